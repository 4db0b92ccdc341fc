/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Each kernel of every set that this processor runs against the portable one, on seeded rows that
 * are random, or all extremes. Run with ORC_CODE=backup, it holds ORC's C to the same bits. */
#include <gst/check/gstcheck.h>

#include "cpu/colour.h"
#include "cpu/edgemap.h"
#include "cpu/shademath.h"
#include "skip.h"

#define LONGEST 600
#define MARGIN 32
#define ROW (MARGIN + 4 * LONGEST + 2 * GLASS_SLACK)
#define N_ROWS 41
#define LARGEST_SAMPLE (8191 << 2)

/* Both sets start from the same one, and must leave the same. */
typedef struct {
  GRand *random;
  gboolean extreme;
  int n;
  guint16 memory[N_ROWS][ROW];
  guint16 *rows[N_ROWS];
} Bench;

/* Runs one kernel, and returns how many entries of rows 0 to 3 it defines. */
typedef int (*Exercise) (const GlassKernels *kernels, Bench *bench);

static int
up_to (Bench *bench, int max)
{
  return bench->extreme ? max * g_rand_boolean (bench->random)
                        : g_rand_int_range (bench->random, 0, max + 1);
}

static void
scatter (Bench *bench, int first_row, int n_rows, int max)
{
  for (int row = first_row; row < first_row + n_rows; row++)
    for (int i = 0; i < ROW; i++)
      bench->memory[row][i] = up_to (bench, max);
}

static GlassRowMix
some_mix (Bench *bench, int row)
{
  return glass_row_mix (bench->rows[row], bench->rows[row + 1], g_rand_int (bench->random) >> 16);
}

static GlassOverlayRow
overlay_row (Bench *bench)
{
  return (GlassOverlayRow){{bench->rows[0], bench->rows[1], bench->rows[2]}, bench->rows[3]};
}

static const GlassUnit *
some_unit (Bench *bench)
{
  static const GlassUnit units[] = {
      {1, {{1, 0, 8}}},
      {1, {{2, 0, 8}}},
      {1, {{2, 8, 8}}},
      {1, {{2, 0, 10}}},
      {1, {{2, 6, 10}}},
      {1, {{2, 0, 12}}},
      {1, {{2, 4, 12}}},
      {1, {{2, 0, 16}}},
      {2, {{4, 4, 12}, {4, 20, 12}}},
      {2, {{4, 0, 16}, {4, 16, 16}}},
      {2, {{2, 0, 8}, {2, 8, 8}}},
      {2, {{2, 8, 8}, {2, 0, 8}}},
      {2, {{4, 8, 8}, {4, 24, 8}}},
      {2, {{4, 0, 8}, {4, 16, 8}}},
      {2, {{4, 6, 10}, {4, 22, 10}}},
      {3, {{3, 0, 8}, {3, 8, 8}, {3, 16, 8}}},
      {3, {{3, 16, 8}, {3, 8, 8}, {3, 0, 8}}},
      {3, {{4, 0, 8}, {4, 8, 8}, {4, 16, 8}}},
      {3, {{4, 16, 8}, {4, 8, 8}, {4, 0, 8}}},
      {3, {{4, 8, 8}, {4, 16, 8}, {4, 24, 8}}},
      {3, {{4, 24, 8}, {4, 16, 8}, {4, 8, 8}}},
      {3, {{8, 0, 16}, {8, 16, 16}, {8, 32, 16}}},
      {3, {{8, 32, 16}, {8, 16, 16}, {8, 0, 16}}},
      {3, {{8, 16, 16}, {8, 32, 16}, {8, 48, 16}}},
      {3, {{8, 48, 16}, {8, 32, 16}, {8, 16, 16}}},
  };

  return &units[g_rand_int_range (bench->random, 0, G_N_ELEMENTS (units))];
}

static GstVideoInfo
some_format (Bench *bench)
{
  static const GstVideoFormat formats[] = {GST_VIDEO_FORMAT_NV12, GST_VIDEO_FORMAT_RGBA,
                                           GST_VIDEO_FORMAT_GBR_12LE};
  GstVideoInfo info;

  gst_video_info_set_format (
      &info, formats[g_rand_int_range (bench->random, 0, G_N_ELEMENTS (formats))], 64, 64);
  return info;
}

static int
read_rows (const GlassKernels *kernels, Bench *bench)
{
  const GlassUnit *unit = some_unit (bench);
  int halvings = g_rand_int_range (bench->random, 0, 6);

  scatter (bench, 4, 1 << halvings, G_MAXUINT16);
  for (int c = 0; c < unit->n_channels; c++)
    kernels->read (bench->rows[c], (const guint8 *const *) bench->rows + 4, halvings, bench->n,
                   glass_packing_for_reading (unit->packings[c], halvings));
  return bench->n;
}

static int
resample (const GlassKernels *kernels, Bench *bench)
{
  scatter (bench, 4, 2, LARGEST_SAMPLE);
  kernels->halve (bench->rows[0], bench->rows[4], bench->n);
  kernels->upsample (bench->rows[1], bench->rows[4], g_rand_boolean (bench->random), bench->n);
  kernels->mix (bench->rows[2], some_mix (bench, 4), bench->n);
  return bench->n;
}

static int
filter (const GlassKernels *kernels, Bench *bench)
{
  GlassFilter with = {g_rand_int_range (bench->random, 1, 8), up_to (bench, 24)};

  scatter (bench, 4, 2 * with.radius + 1, LARGEST_SAMPLE);
  for (int i = 0; i <= with.radius; i++)
    with.weights[i] = up_to (bench, GLASS_ONE / (with.radius + 1));
  kernels->filter (bench->rows[0], (const guint16 *const *) bench->rows + 4 + with.radius, &with,
                   bench->n);
  return bench->n;
}

static int
decode (const GlassKernels *kernels, Bench *bench)
{
  GstVideoInfo info = some_format (bench);
  GlassDecoding decoding = glass_colour_decoding (&info);
  GlassBlurRows rows = {.detail = up_to (bench, 31000)};
  int n_blurs = g_rand_int_range (bench->random, 1, 4);
  gboolean is_plain = g_rand_boolean (bench->random);

  scatter (bench, 4, 12, LARGEST_SAMPLE);
  for (int c = 0; c < 3; c++) {
    rows.wide[c] = some_mix (bench, 4 + 4 * c);
    if (is_plain)
      rows.wide[c].weight = 0;
    rows.fine[c] = n_blurs > 1 ? bench->rows[6 + 4 * c] : NULL;
    rows.line[c] = n_blurs > 2 ? bench->rows[7 + 4 * c] : NULL;
  }
  kernels->decode (bench->rows, &rows, &decoding, bench->n);
  return bench->n;
}

static int
reduce (const GlassKernels *kernels, Bench *bench)
{
  GlassConstant weights[GLASS_MAX_LEVEL_PAIRS];
  int n_pairs = g_rand_int_range (bench->random, 2, GLASS_MAX_LEVEL_PAIRS + 1);

  scatter (bench, 4, 2 * n_pairs + 1, GLASS_WHITE);
  for (int j = 0; j < n_pairs; j++)
    glass_constant_set (&weights[j], up_to (bench, G_MAXINT16 / n_pairs));
  kernels->reduce (bench->rows[0], (const guint16 *const *) bench->rows + 4, weights, n_pairs,
                   (GlassRowSet){bench->n, 2, ROW, ROW});
  return bench->n;
}

static int
interleave (const GlassKernels *kernels, Bench *bench)
{
  scatter (bench, 4, 3, GLASS_WHITE);
  kernels->interleave (bench->rows[0], (const guint16 *const *) bench->rows + 4, bench->n / 2);
  return bench->n / 2 * 4;
}

static int
make_levels (const GlassKernels *kernels, Bench *bench)
{
  scatter (bench, 4, 3, GLASS_WHITE);
  scatter (bench, 7, 1, G_MAXINT16);
  kernels->split (bench->rows[0], bench->rows[1], bench->rows[4], bench->n);
  kernels->pair_means (bench->rows[2], bench->rows[7], bench->n);
  kernels->mix_levels (bench->rows[3], some_mix (bench, 4), some_mix (bench, 5),
                       (gint16 *) bench->rows[7], up_to (bench, GLASS_MAX_LEVELS - 1), bench->n);
  return bench->n;
}

static int
darken (const GlassKernels *kernels, Bench *bench)
{
  scatter (bench, 0, 5, GLASS_ONE);
  kernels->darken (overlay_row (bench), g_rand_boolean (bench->random) ? bench->rows[4] : NULL,
                   up_to (bench, GLASS_ONE), bench->n);
  return bench->n;
}

static int
either_way (Bench *bench, int max)
{
  return up_to (bench, 2 * max) - max;
}

static int
gather (const GlassKernels *kernels, Bench *bench)
{
  GlassTexels image = {bench->rows[4], 3 * ROW, {5, 7, 600, 12}};
  struct {
    GlassShifts shifts;
    GlassExtras extras;
  } blocks[LONGEST / GLASS_BLOCK + 2] = {0};
  int n_blocks = bench->n / GLASS_BLOCK + 1, reach = bench->extreme ? 1 << 23 : 1000;

  scatter (bench, 4, 18, GLASS_WHITE);
  image.x_shift = up_to (bench, 2);
  image.y_shift = up_to (bench, 1);
  for (int b = 0; b < n_blocks; b++)
    for (int i = 0; i < GLASS_BLOCK; i++) {
      blocks[b].shifts.x[i] = either_way (bench, reach);
      blocks[b].shifts.y[i] = either_way (bench, reach);
      blocks[b].extras.fringe_x[i] = either_way (bench, 300 * (i > 9));
      blocks[b].extras.fringe_y[i] = either_way (bench, 300 * (i > 9));
      blocks[b].extras.spread_x[i] = either_way (bench, 900 * (b % 2) * (i < 4));
      blocks[b].extras.spread_y[i] = either_way (bench, 900 * (b % 2) * (i < 4));
    }

  const GlassReads reads = {2, 9, sizeof *blocks, &blocks->shifts, &blocks->extras};
  guint32 index[LONGEST + 2 * GLASS_SLACK], fractions[LONGEST + 2 * GLASS_SLACK] = {0};

  if (g_rand_boolean (bench->random)) {
    kernels->gather_apart (bench->rows, &image, &reads, n_blocks * GLASS_BLOCK);
  } else {
    kernels->locate ((GlassSources){index, fractions}, &image, &reads, n_blocks * GLASS_BLOCK);
    kernels->gather (bench->rows, &image, (GlassSources){index, fractions}, n_blocks * GLASS_BLOCK);
  }
  return n_blocks * GLASS_BLOCK;
}

/* For a structure that holds nothing but floats. */
static void
scatter_floats (Bench *bench, gpointer floats, gsize size)
{
  for (gsize i = 0; i < size / sizeof (float); i++)
    ((float *) floats)[i] = up_to (bench, 100) / 100.0f;
}

static void
some_math (Bench *bench, GlassShadeMath *math)
{
  GlassPyramid pyramid = {0};
  GlassPane pane;

  scatter_floats (bench, &pane.face, sizeof pane.face);
  scatter_floats (bench, &pane.edge, sizeof pane.edge);
  for (int kind = 0; kind < GLASS_N_MIXES; kind++)
    pyramid.mixes[kind].shown = (GlassBox){0, 0, 1, up_to (bench, 1)};
  if (g_rand_boolean (bench->random)) {
    pyramid.mixes[GLASS_MIX_BLEED].shown = pyramid.mixes[GLASS_MIX_CAST].shown = (GlassBox){0};
    pane.face.tint = (GlassTint){0};
    pane.edge.under = 0;
    for (int c = 0; c < 3; c++)
      pane.face.tone.offset[c] = pane.edge.highlight.tone.offset[c] = 0.3f;
  }
  glass_shade_math_set (math, &pane, &pyramid, g_rand_int_range (bench->random, 0, 4) == 0);

  GstVideoInfo info = some_format (bench);

  math->decoding = glass_colour_decoding (&info);
}

static int
shade (const GlassKernels *kernels, Bench *bench)
{
  guint parts = GLASS_BLOCK_FACE | (g_rand_int (bench->random) &
                                    (GLASS_BLOCK_RIM | GLASS_BLOCK_EXTRAS | GLASS_BLOCK_FLAT));
  int n = (bench->n / 13 / GLASS_BLOCK + 1) * GLASS_BLOCK;
  GlassOverlayRow out = overlay_row (bench);
  GlassLevelRow rows[sizeof (GlassShadeRows) / sizeof (GlassLevelRow)];
  GlassShadeRows named;
  GlassShadeMath math;

  some_math (bench, &math);
  scatter (bench, 4, 36, GLASS_WHITE);
  scatter (bench, 40, 1, G_MAXINT16);
  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    rows[i] = (GlassLevelRow){bench->rows[4 + 6 * i], bench->rows[7 + 6 * i], ROW, 3,
                              up_to (bench, G_MAXINT16)};
  memcpy (&named, rows, sizeof named);
  for (int i = 0; i < ROW - MARGIN && parts & GLASS_BLOCK_FLAT; i++)
    bench->rows[40][i] = bench->rows[40][i / GLASS_BLOCK * GLASS_BLOCK];
  kernels->shade (&out, &math, &named, (guint8 *) bench->rows[40], parts, 5, n);
  if (g_rand_boolean (bench->random))
    kernels->cast (&out, &math, &named.cast, 5, n);
  return n;
}

static int
encode (const GlassKernels *kernels, Bench *bench)
{
  GstVideoInfo info = some_format (bench);
  GlassEncoding encoding = glass_colour_encoding (&info);

  scatter (bench, 0, 3, 4 * GLASS_WHITE);
  scatter (bench, 3, 1, GLASS_ONE);
  kernels->encode (overlay_row (bench), &encoding, bench->n);
  return bench->n;
}

static GlassEncoding
yuv_encoding (void)
{
  GstVideoInfo info;

  gst_video_info_set_format (&info, GST_VIDEO_FORMAT_NV12, 64, 64);
  return glass_colour_encoding (&info);
}

static GlassOverlayRow
some_overlay (Bench *bench, int first_row)
{
  guint16 **rows = bench->rows + first_row;

  scatter (bench, first_row, 3, 4 * GLASS_WHITE);
  scatter (bench, first_row + 3, 1, GLASS_ONE);
  return (GlassOverlayRow){{rows[0], rows[1], rows[2]}, rows[3]};
}

static int
encode_chroma (const GlassKernels *kernels, Bench *bench)
{
  GlassEncoding encoding = yuv_encoding ();
  GlassOverlayRow out = overlay_row (bench), above = some_overlay (bench, 4);
  GlassOverlayRow below = some_overlay (bench, 8);

  kernels->encode_chroma (&out, &above, &below, &encoding, g_rand_boolean (bench->random),
                          bench->n);
  return bench->n;
}

static int
sprite (const GlassKernels *kernels, Bench *bench)
{
  const gint64 pixel = (gint64) 1 << 32;
  GlassImage *image = glass_image_new (1 + up_to (bench, 90), 3);
  g_autofree guint16 *scratch = g_new (guint16, 4 * (image->width + 2 + bench->n));
  GlassSpriteRow row = {image};

  for (int i = 0; i < 4 * image->width * image->height; i++)
    image->pixels[i] = up_to (bench, 255);
  row.u = (up_to (bench, 2000) - 1000) * pixel / 100;
  row.v = (up_to (bench, 500) - 150) * pixel / 100;
  row.step = g_rand_boolean (bench->random) ? pixel : 1 + up_to (bench, 200) * pixel / 100;
  row.opacity = up_to (bench, 10) / 10.0f;
  kernels->sprite (overlay_row (bench), &row, scratch, bench->n);
  g_atomic_rc_box_release (image);
  return bench->n;
}

/* These write to a frame, so they must agree beyond its end, too. */
static int
write_frame (const GlassKernels *kernels, Bench *bench)
{
  GlassRowMix mixes[3];

  scatter (bench, 0, 3, G_MAXUINT16);
  scatter (bench, 4, 4, LARGEST_SAMPLE);
  scatter (bench, 8, 1, GLASS_ONE);
  for (int c = 0; c < 3; c++)
    mixes[c] = some_mix (bench, 4 + c);
  kernels->blend ((guint8 *) bench->rows[0] + g_rand_int_range (bench->random, 0, 4),
                  (const guint16 *const *) bench->rows + 4, bench->rows[8], bench->n,
                  some_unit (bench));
  kernels->store ((guint8 *) bench->rows[1], (guint8 *) bench->rows[2], mixes, bench->n,
                  some_unit (bench));
  return ROW - MARGIN;
}

static int
blend_luma (const GlassKernels *kernels, Bench *bench)
{
  GlassEncoding encoding = yuv_encoding ();
  GlassOverlayRow overlay = some_overlay (bench, 4);
  GlassUnit unit = {1, {some_unit (bench)->packings[0]}};

  scatter (bench, 0, 2, G_MAXUINT16);
  kernels->blend_luma ((guint8 *) bench->rows[0] + g_rand_int_range (bench->random, 0, 4), &overlay,
                       &encoding, bench->n, &unit);
  return ROW - MARGIN;
}

static void
scribble (Bench *bench, GlassCurve *curve, float max)
{
  curve->extent_px = up_to (bench, 40);
  for (int i = 0; i < GLASS_CURVE_STEPS; i++)
    curve->values[i] = g_rand_double (bench->random) * max;
}

static GlassSdf *
some_sdf (Bench *bench)
{
  int width = 2 + up_to (bench, 60), height = 2 + up_to (bench, 9);
  GlassSdf *sdf = g_malloc (sizeof *sdf + sizeof *sdf->points * width * height);

  sdf->width = width;
  sdf->height = height;
  for (int i = 0; i < width * height; i++)
    sdf->points[i] =
        (struct GlassSdfPoint){up_to (bench, 200) / 10.0f - 5, up_to (bench, 14) / 10.0f - 0.7f,
                               up_to (bench, 14) / 10.0f - 0.7f};
  return sdf;
}

static void
some_edge (Bench *bench, GlassEdge *edge)
{
  GlassCurve *fractions[] = {&edge->shade, &edge->fade, &edge->rim, &edge->shadow};
  gboolean is_simple = g_rand_boolean (bench->random);

  scribble (bench, &edge->shift, bench->extreme ? 1e6f : 30);
  scribble (bench, &edge->straight_shift, -30);
  scribble (bench, &edge->fringe, bench->extreme ? 1e3f : 2);
  for (guint i = 0; i < G_N_ELEMENTS (fractions); i++)
    scribble (bench, fractions[i], 1);
  scatter_floats (bench, &edge->rim_lobe, sizeof edge->rim_lobe);
  edge->contour =
      (GlassContour){-up_to (bench, 2), up_to (bench, 1), edge->rim_lobe, 0.5f, 1, 0.9f, 0.6f};
  edge->shadow_lobe = edge->rim_lobe;
  edge->highlight = (GlassHighlight){up_to (bench, 1),  2,    0.6f, 0.8f, 3, 0.7f, -0.2f,
                                     up_to (bench, 20), 0.6f, 11};
  edge->outer = (GlassBlurView){1, 40, 30};
  edge->outer_weight = edge->lip = (GlassRamp){up_to (bench, 1) / 2.0f, 1, 3};
  edge->filtering = up_to (bench, 1);
  edge->zoom_pull = up_to (bench, 1) / 2.0f;
  edge->drop_px = up_to (bench, 3);
  edge->diagonal_softness = up_to (bench, 1);
  edge->straight_fade_px = is_simple ? 0 : up_to (bench, 9);
  edge->roundness = is_simple ? 0 : up_to (bench, 2) / 2.0f;
  edge->side_squeeze = is_simple ? 0 : up_to (bench, 3);
}

static int
trace (const GlassKernels *kernels, Bench *bench)
{
  GlassPane pane = {
      .shape = {g_rand_int_range (bench->random, 1, 4), .merge_px = up_to (bench, 20)},
      .glow = {30, 10, 20, up_to (bench, 1)}};
  g_autofree GlassSdf *sdf = g_rand_int_range (bench->random, 0, 4) ? NULL : some_sdf (bench);
  GlassReadBounds seen = {{0}};
  guint16 *const *rows = bench->rows;
  float shades[2][2 * GLASS_BLOCK], shadows[2][2 * GLASS_BLOCK];
  const GlassSoftRows soft = {{shades[0], shades[1]}, {shadows[0], shadows[1]}, 0.25f};
  int y = bench->n % 50;

  for (GlassMember *member = pane.shape.members; member < pane.shape.members + 3; member++) {
    member->rect = (GlassRect){up_to (bench, 400) / 8.0f, up_to (bench, 80) / 8.0f, 60, 40};
    member->radius_px = 1 + up_to (bench, 10);
    member->reach_px = member->radius_px * (up_to (bench, 1) ? GLASS_CORNER_REACH : 1);
    member->tightness_y = up_to (bench, 2) / 2.0f;
    member->corner_px = member->reach_px;
    member->turn_px = member->corner_px + up_to (bench, 1) * 5;
  }
  some_edge (bench, &pane.edge);
  scribble (bench, &pane.face.level, 3);
  pane.shape.n_members *= !sdf;
  pane.shape.sdf = sdf;
  pane.shape.sdf_rect = (GlassRect){10, 5, 70};

  GlassTraceInput input = glass_trace_input (&pane, &(GlassPlan){0}, (GlassGrid){1.5f, 1, 0.5f});

  input.is_soft = pane.edge.side_squeeze == 0 && g_rand_boolean (bench->random);
  for (int i = 0; i < 4; i++)
    kernels->trace_darkening (shades[i / 2] + i % 2 * GLASS_BLOCK,
                              shadows[i / 2] + i % 2 * GLASS_BLOCK, &input,
                              i % 2 * GLASS_BLOCK * GLASS_SOFT_STEP, y + i / 2 * GLASS_SOFT_STEP);
  kernels->trace ((guint8 *) rows[0], (guint8 *) rows[1], &seen, &input, &soft, 3, 0, y);
  kernels->block_depths ((float *) (rows[1] + GLASS_BLOCK), &input, GLASS_BLOCK, 0, y);
  kernels->trace_soft ((guint8 *) rows[2], y % 2 ? GLASS_BLOCK_FACE : GLASS_BLOCK_SHADOW, &input,
                       &soft, 4);
  kernels->trace_levels ((gint16 *) rows[3], &input, 0, y, 4 * GLASS_BLOCK);
  kernels->trace_moves ((GlassShifts *) (rows[3] + 4 * GLASS_BLOCK), &input,
                        &(GlassMix){.view = pane.edge.outer, .zoom_pull = pane.edge.zoom_pull},
                        input.grid, 0, y, 4 * GLASS_BLOCK);
  return 2 * LONGEST;
}

static GlassColourSpace
some_hdr (Bench *bench)
{
  return glass_colour_space (&(GstVideoColorimetry){
      .transfer = g_rand_boolean (bench->random) ? GST_VIDEO_TRANSFER_ARIB_STD_B67
                                                 : GST_VIDEO_TRANSFER_SMPTE2084});
}

/* Levels that lie anywhere from all over the range to close together, since a kernel may pass
 * over a vector that has no highlight. */
static void
scatter_levels (Bench *bench, int first_row)
{
  int spread = GLASS_WHITE >> up_to (bench, 5), least = up_to (bench, GLASS_WHITE - spread);

  scatter (bench, first_row, 3, spread);
  for (int row = first_row; row < first_row + 3; row++)
    for (int i = 0; i < ROW; i++)
      bench->memory[row][i] += least;
}

static int
extend (const GlassKernels *kernels, Bench *bench)
{
  GlassColourSpace hdr = some_hdr (bench);

  scatter_levels (bench, 0);
  kernels->extend (bench->rows, &hdr, bench->n);
  return bench->n;
}

/* Stretches of the overlay are opaque, empty or only a shadow, since a kernel may take those by the
 * vector. */
static int
recode (const GlassKernels *kernels, Bench *bench)
{
  GlassOverlayRow row = some_overlay (bench, 0);
  GlassColourSpace hdr = some_hdr (bench);

  scatter_levels (bench, 4);
  for (int i = 0; i < bench->n; i++) {
    int kind = i / 21 % 4;

    row.keep[i] = kind == 1 ? 0 : kind == 2 ? GLASS_ONE : row.keep[i];
    for (int c = 0; c < 3; c++)
      row.colour[c][i] = kind >= 2 ? 0 : row.colour[c][i] - GLASS_WHITE;
  }
  kernels->recode (row, GLASS_WHITE, bench->rows + 4, &hdr, bench->n);
  return bench->n;
}

static const Exercise exercises[] = {read_rows,   resample,      filter, decode,      reduce,
                                     make_levels, interleave,    darken, gather,      shade,
                                     encode,      encode_chroma, sprite, write_frame, blend_luma,
                                     trace,       extend,        recode};

static int
run (Exercise exercise, const GlassKernels *kernels, Bench *bench, guint seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);

  bench->random = random;
  bench->extreme = seed % 4 == 0;
  bench->n = g_rand_int_range (random, 1, seed % 3 ? 40 : LONGEST);
  memset (bench->memory, 0, sizeof bench->memory);
  for (int row = 0; row < N_ROWS; row++)
    bench->rows[row] = bench->memory[row] + MARGIN;
  return exercise (kernels, bench);
}

GST_START_TEST (fast_kernels_give_the_portable_bits)
{
  static Bench portable, fast;

  if (!glass_kernels_get (1))
    SKIP_TEST ("this processor runs only the portable kernels");
  for (guint seed = 0; seed < 200; seed++) {
    int n = run (exercises[__i__], &glass_kernels_portable, &portable, seed);

    for (guint set = 1; glass_kernels_get (set); set++) {
      run (exercises[__i__], glass_kernels_get (set), &fast, seed);
      for (int row = 0; row < 4; row++)
        ck_assert_msg (memcmp (portable.rows[row], fast.rows[row], n * sizeof (guint16)) == 0,
                       "%s, seed %u, row %d", glass_kernels_get (set)->name, seed, row);
    }
  }
}
GST_END_TEST

static Suite *
kernels_suite (void)
{
  Suite *suite = suite_create ("kernels");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, fast_kernels_give_the_portable_bits, 0, G_N_ELEMENTS (exercises));
  return suite;
}

GST_CHECK_MAIN (kernels)
