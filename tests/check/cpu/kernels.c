/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Each kernel of every set that this processor runs against the portable one, on seeded rows that
 * are random, or all extremes. Run with ORC_CODE=backup, it holds ORC's C to the same bits. */
#include <gst/check/gstcheck.h>

#include "cpu/colour.h"
#include "cpu/kernels.h"
#include "skip.h"

#define LONGEST 600
#define MARGIN 32
#define ROW (MARGIN + 2 * LONGEST + 2 * GLASS_SLACK)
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
face (const GlassKernels *kernels, Bench *bench)
{
  GstVideoInfo info = some_format (bench);
  GlassFaceMath math = {glass_colour_decoding (&info), up_to (bench, 31000),
                        up_to (bench, 22000) - 11000};
  GlassFaceRows rows = {0};
  int n_blurs = g_rand_int_range (bench->random, 1, 4);
  gboolean is_plain = g_rand_boolean (bench->random);

  scatter (bench, 4, 12, LARGEST_SAMPLE);
  for (int c = 0; c < 3; c++) {
    gint16 *terms[] = {math.offset, math.gain, math.bend, math.chroma, math.chroma_slope};

    for (guint i = 0; i < G_N_ELEMENTS (terms); i++)
      terms[i][c] = up_to (bench, G_MAXUINT16) + G_MININT16;
    math.luma[c] = glass_luma_weights[c] * 65536;
    rows.wide[c] = some_mix (bench, 4 + 4 * c);
    if (is_plain)
      rows.wide[c].weight = math.bend[c] = math.chroma_slope[c] = 0;
    rows.fine[c] = n_blurs > 1 ? bench->rows[6 + 4 * c] : NULL;
    rows.line[c] = n_blurs > 2 ? bench->rows[7 + 4 * c] : NULL;
  }
  kernels->face (bench->rows, &rows, &math, bench->n);
  return bench->n;
}

static int
shade_run (const GlassKernels *kernels, Bench *bench)
{
  GlassFlatRun flat = {.light = up_to (bench, GLASS_WHITE), .gain = up_to (bench, GLASS_ONE)};

  scatter (bench, 4, 2, GLASS_WHITE);
  kernels->shade_run (bench->rows[0], some_mix (bench, 4), flat, bench->n);
  kernels->fill (bench->rows[3], up_to (bench, GLASS_ONE), bench->n);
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
shade_blocks (const GlassKernels *kernels, Bench *bench)
{
  GlassFacePlanes planes = {
      {bench->rows[4], bench->rows[5], bench->rows[6]}, 3 * ROW, {5, 7, 600, 12}};
  GlassBlock blocks[LONGEST / GLASS_BLOCK + 1];
  int n_blocks = bench->n / GLASS_BLOCK + 1, reach = bench->extreme ? 1 << 23 : 1000;

  scatter (bench, 4, 18, GLASS_WHITE);
  for (GlassBlock *block = blocks; block < blocks + n_blocks; block++)
    for (int i = 0; i < GLASS_BLOCK; i++) {
      block->dx[i] = up_to (bench, 2 * reach) - reach;
      block->dy[i] = up_to (bench, 2 * reach) - reach;
      if ((block - blocks) % 3 == 0)
        block->dx[i] = block->dy[i] = 0;
      block->fringe_x[i] = up_to (bench, 600) - 300;
      block->fringe_y[i] = up_to (bench, 600) - 300;
      block->light[i] = up_to (bench, GLASS_WHITE);
      block->gain[i] = block == blocks + 1 ? 0 : up_to (bench, GLASS_ONE);
      block->keep[i] = up_to (bench, GLASS_ONE);
      block->highlight[i] = block == blocks + 2 ? 0 : up_to (bench, G_MAXINT16);
    }
  kernels->shade_blocks (overlay_row (bench), &planes, blocks, n_blocks,
                         g_rand_boolean (bench->random), 2, 9);
  if (g_rand_boolean (bench->random))
    kernels->highlight (
        overlay_row (bench), blocks, 1, n_blocks,
        (GlassHighlightMath){up_to (bench, 8192), -up_to (bench, 16384), up_to (bench, 24576)});
  return n_blocks * GLASS_BLOCK;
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
  row.step = g_rand_boolean (bench->random) ? pixel : up_to (bench, 200) * pixel / 100;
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

static int
trace (const GlassKernels *kernels, Bench *bench)
{
  GlassPane pane = {
      .shape = {g_rand_int_range (bench->random, 1, 4), .merge_px = up_to (bench, 20)},
      .glow = {30, 10, 20, up_to (bench, 1)}};
  GlassEdge *edge = &pane.edge;
  GlassCurve *fractions[] = {&edge->shade, &edge->fade, &edge->rim, &edge->highlight,
                             &edge->shadow};
  GlassTraceInput input = {&pane, {1.5f, 1, 0.5f}, 2, 2, g_rand_boolean (bench->random)};
  g_autofree GlassSdf *sdf = g_rand_int_range (bench->random, 0, 4) ? NULL : some_sdf (bench);
  GlassReadBounds seen = {{0}};
  GlassBlock blocks[4];
  float depths_px[GLASS_BLOCK];

  for (GlassMember *member = pane.shape.members; member < pane.shape.members + 3; member++) {
    member->rect = (GlassRect){up_to (bench, 400) / 8.0f, up_to (bench, 80) / 8.0f, 60, 40};
    member->radius_px = up_to (bench, 10);
    member->corner_px = member->radius_px + up_to (bench, 5);
    member->turn_px = member->corner_px + up_to (bench, 5);
    member->lead_px = up_to (bench, 10);
  }
  scribble (bench, &edge->shift, bench->extreme ? 1e6f : 30);
  scribble (bench, &edge->straight_shift, -30);
  scribble (bench, &edge->fringe, bench->extreme ? 1e3f : 2);
  for (guint i = 0; i < G_N_ELEMENTS (fractions); i++)
    scribble (bench, fractions[i], 1);
  for (int i = 0; i <= GLASS_LOBE_STEPS; i++)
    edge->rim_lobe.values[i] = edge->contour_lobe.values[i] = edge->shadow_lobe.values[i] =
        g_rand_double (bench->random);
  edge->straight_fade_px = up_to (bench, 9);
  edge->drop_px = up_to (bench, 3);
  edge->diagonal_softness = up_to (bench, 1);
  edge->rim_slant = up_to (bench, 1);
  edge->roundness = up_to (bench, 2) / 2.0f;
  edge->side_squeeze = up_to (bench, 3);
  edge->contour_width_px = up_to (bench, 2);
  pane.shape.sdf = sdf;
  pane.shape.sdf_rect = (GlassRect){10, 5, 70};
  input.lines_inner_px +=
      MAX (MAX (edge->fade.extent_px, edge->rim.extent_px), edge->highlight.extent_px);
  kernels->block_depths (depths_px, &input, GLASS_BLOCK, 0, bench->n % 50);
  *bench->rows[2] = kernels->trace (blocks, &seen, &input, 4, 0, bench->n % 50);
  kernels->trace_shadow (bench->rows[3], &input, 4, 0, bench->n % 50);
  memcpy (bench->rows[0], blocks, sizeof blocks);
  memcpy (bench->rows[1], depths_px, sizeof depths_px);
  return sizeof blocks / 2;
}

static const Exercise exercises[] = {read_rows,   resample,     filter, face,          shade_run,
                                     darken,      shade_blocks, encode, encode_chroma, sprite,
                                     write_frame, blend_luma,   trace};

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
