/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Each kernel alone, on rows that stay in the cache. */
#include "bench.h"
#include "cpu/colour.h"
#include "cpu/edgemap.h"
#include "cpu/shademath.h"
#include "now.h"

#define N_PIXELS (GLASS_BLOCK * GLASS_BLOCK)
#define N_ROWS 26
#define MARGIN 32
#define ROW (MARGIN + 2 * N_PIXELS + GLASS_SLACK)
#define N_CALLS 2000

typedef struct {
  GlassShadeMath math;
  _Alignas(GLASS_CACHE_LINE) guint8 blocks[(GLASS_BLOCK + 1) * 1024];
  guint16 memory[N_ROWS][ROW];
  guint16 *rows[N_ROWS];
  const guint16 *const *in; /* Rows that no kernel writes. */
  GlassOverlayRow overlay, source;
  GlassImage *image;
  GlassRowMix mix;
  GlassShadeRows shade_rows;
  GlassPane pane;
  GlassTraceInput tracing;
  GlassShifts shifts[GLASS_BLOCK];
  GlassColourSpace hdr;
  GlassDecoding decoding;
  GlassEncoding encoding;
  GlassFilter filter;
  guint32 index[N_PIXELS + GLASS_SLACK], fractions[N_PIXELS + GLASS_SLACK];
  guint16 scratch[4 * (2 * N_PIXELS + 2)];
  guint8 parts[GLASS_BLOCK];
} Inputs;

static const GlassUnit luma = {1, {{1, 0, 8}}};

/* Each runs a kernel over N_PIXELS entries, as NV12 would have it run. */
#define CALL(name, ...)                                                                            \
  static void call_##name (const GlassKernels *kernels, Inputs *with)                              \
  {                                                                                                \
    kernels->name (__VA_ARGS__);                                                                   \
  }
CALL (read, with->rows[0], (const guint8 *const *) with->in, 0, N_PIXELS, luma.packings[0])
CALL (halve, with->rows[0], with->in[0], N_PIXELS)
CALL (filter, with->rows[0], with->in + with->filter.radius, &with->filter, N_PIXELS)
CALL (upsample, with->rows[0], with->in[0], FALSE, N_PIXELS / 2)
CALL (mix, with->rows[0], with->mix, N_PIXELS)
CALL (pair_means, with->rows[0], with->in[0], N_PIXELS)
CALL (decode, with->rows, &(GlassBlurRows){{with->mix, with->mix, with->mix}}, &with->decoding,
      N_PIXELS)
CALL (trace, with->blocks, with->parts, &(GlassReadBounds){{0}}, &with->tracing, NULL, GLASS_BLOCK,
      0, 20)
CALL (darken, with->overlay, with->in[0], 0, N_PIXELS)
CALL (gather, with->rows, &(GlassTexels){with->rows[4], 3 * ROW, {0, 20, N_PIXELS, 25}},
      (GlassSources){with->index, with->fractions}, N_PIXELS)
CALL (shade, &with->overlay, &with->math, &with->shade_rows, (guint8 *) with->shifts,
      GLASS_BLOCK_FACE, 0, N_PIXELS)
CALL (block_depths, (float *) with->rows[0], &with->tracing, GLASS_BLOCK, 0, 20)
CALL (encode, with->overlay, &with->encoding, N_PIXELS)
CALL (encode_chroma, &with->overlay, &with->source, &with->source, &with->encoding, TRUE,
      N_PIXELS / 4)
CALL (blend_luma, (guint8 *) with->rows[0], &with->source, &with->encoding, N_PIXELS, &luma)
CALL (sprite, with->overlay, &(GlassSpriteRow){with->image, .step = (gint64) 1 << 32, .opacity = 1},
      with->scratch, N_PIXELS)
CALL (blend, (guint8 *) with->rows[0], with->in, with->in[1], N_PIXELS, &luma)
CALL (store, (guint8 *) with->rows[0], (guint8 *) with->rows[0], &with->mix, N_PIXELS, &luma)
CALL (extend, with->rows, &with->hdr, N_PIXELS)
CALL (recode, with->overlay, GLASS_WHITE, NULL, &with->hdr, N_PIXELS)

static void
set_up (Inputs *with)
{
  GlassEdge *edge = &with->pane.edge;
  GlassCurve *curves[] = {&edge->shift, &edge->shade, &edge->shadow};
  GstVideoInfo info;

  gst_video_info_set_format (&info, GST_VIDEO_FORMAT_NV12, 1920, 1080);
  for (int row = 0; row < N_ROWS; row++)
    with->rows[row] = with->memory[row] + MARGIN;
  with->in = (const guint16 *const *) with->rows + 4;
  with->overlay = (GlassOverlayRow){{with->rows[0], with->rows[1], with->rows[2]}, with->rows[3]};
  with->source = (GlassOverlayRow){{with->rows[4], with->rows[5], with->rows[6]}, with->rows[7]};
  with->image = glass_image_new (N_PIXELS, 1);
  memset (with->image->pixels, 255, sizeof (guint32) * N_PIXELS);
  with->mix = glass_row_mix (with->in[0], with->in[1], 20000);
  with->filter.radius = 4;
  with->decoding = glass_colour_decoding (&info);
  with->encoding = glass_colour_encoding (&info);

  /* The row crosses a circle near its top. */
  with->pane.shape = (GlassShape){1, {{{0, 0, N_PIXELS, N_PIXELS}, 128, 128, 1, 1, 128, 128}}};
  for (guint i = 0; i < G_N_ELEMENTS (curves); i++) {
    curves[i]->extent_px = 60;
    for (int step = 0; step < GLASS_CURVE_STEPS; step++)
      curves[i]->values[step] = 0.5f - 0.5f * step / GLASS_CURVE_STEPS;
  }
  for (int step = 0; step <= GLASS_LOBE_STEPS; step++)
    edge->rim_lobe.values[step] = edge->shadow_lobe.values[step] = 1;
  edge->highlight = (GlassHighlight){1, 2, 0, 1, 3, 0.75f, 0.17f, 24, 0.6f, 11};
  with->tracing = glass_trace_input (&with->pane, &(GlassPlan){0}, (GlassGrid){1, 1, 0.5f});
  glass_shade_math_set (&with->math, &with->pane,
                        &(GlassPyramid){.mixes[GLASS_MIX_WIDE].shown = {0, 0, 1, 1}}, FALSE);
  with->shade_rows.lens = with->shade_rows.wide =
      (GlassLevelRow){with->in[0], with->in[3], ROW, 0, 9000};
  call_trace (&glass_kernels_portable, with);

  with->hdr =
      glass_colour_space (&(GstVideoColorimetry){.transfer = GST_VIDEO_TRANSFER_ARIB_STD_B67});
}

typedef void (*Call) (const GlassKernels *kernels, Inputs *with);

/* For as many entries as a 1080p frame has pixels. */
static double
frame_ms (Call call, const GlassKernels *kernels, Inputs *with, int n_rounds)
{
  double least_ms = INFINITY;

  for (int round = 0; round <= n_rounds; round++) {
    double before_ms = now_ms (CLOCK_THREAD_CPUTIME_ID);

    for (int i = 0; i < N_CALLS; i++)
      call (kernels, with);
    least_ms = fmin (least_ms, now_ms (CLOCK_THREAD_CPUTIME_ID) - before_ms);
  }
  return least_ms / N_CALLS / N_PIXELS * 1920 * 1080;
}

void
bench_kernels (Bench *bench)
{
#define KERNEL_ROW(name)                                                                           \
  {                                                                                                \
#name, call_##name                                                                             \
  }
  static const struct {
    const char *name;
    Call call;
  } rows[] = {
      KERNEL_ROW (read),   KERNEL_ROW (halve),  KERNEL_ROW (filter),        KERNEL_ROW (upsample),
      KERNEL_ROW (mix),    KERNEL_ROW (decode), KERNEL_ROW (block_depths),  KERNEL_ROW (trace),
      KERNEL_ROW (gather), KERNEL_ROW (shade),  KERNEL_ROW (pair_means),    KERNEL_ROW (darken),
      KERNEL_ROW (sprite), KERNEL_ROW (encode), KERNEL_ROW (encode_chroma), KERNEL_ROW (blend_luma),
      KERNEL_ROW (blend),  KERNEL_ROW (store),  KERNEL_ROW (extend),        KERNEL_ROW (recode),
  };
  _Alignas(GLASS_CACHE_LINE) static Inputs inputs;

  set_up (&inputs);
  for (guint row = 0, n_printed = 0; row < G_N_ELEMENTS (rows); row++) {
    if (!bench_wants (bench, "kernels", rows[row].name))
      continue;
    if (n_printed++ == 0)
      bench_print_heading (bench, "Kernel");
    g_print ("| `%s` |", rows[row].name);
    for (int set = 0; set < bench->n_sets; set++)
      g_print (" %.3f |", frame_ms (rows[row].call, bench->sets[set], &inputs, bench->n_rounds) /
                              bench_unit_ms (bench));
    g_print ("\n");
  }
  g_atomic_rc_box_release (inputs.image);
}
