/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cpu/draw.h"
#include "cpu/shademath.h"

/* Limited-range chroma swings 112 about 128, so this much cover leaves room for any colour. */
#define KEEP_PER_COLOUR 8
/* How far ahead of their use blocks are fetched. */
#define PREFETCH_BYTES 2048

/* What all strips share. */
typedef struct {
  const GlassDrawContext *context;
  const GlassPane *pane;
  const GlassEdgeMap *edge_map;
  GlassBackdropImages *backdrop;
  GlassShadeMath math;
} Drawing;

/* The rows that a run's pixels are gathered or read into. */
enum {
  LENS_ROW,
  OUTER_ROW,
  FRAME_ROW,
  N_ROWS
};

/* One strip while it is drawn. */
typedef struct {
  const Drawing *drawing;
  const GlassKernels *kernels;
  const GlassStrip *strip;
  GlassRowBlender *blender;
  GlassTexels lens;
  GlassPlanes lens_rows;
  GlassPlanes spare; /* Of N_ROWS. */
  GlassShadeRows rows;
} Painter;

/* Points `row` at a spare row, for the columns from `x`, and gives its channels. */
static void
use_spare (const Painter *painter, int index, int x, GlassLevelRow *row, guint16 *channels[3])
{
  for (int c = 0; c < 3; c++)
    channels[c] = glass_planes_row (&painter->spare, c, index);
  *row = (GlassLevelRow){*channels, *channels, channels[1] - channels[0], x};
}

static void
read_frame (Painter *painter, int from, int to, int y)
{
  const GlassSurface *target = painter->drawing->context->target;
  guint16 *row[3];

  use_spare (painter, FRAME_ROW, from, &painter->rows.frame, row);
  painter->kernels->read_pixels (row, target, from, y, MIN (to, target->width) - from);
}

static void
read_lens (Painter *painter, const GlassRun *run, const guint8 *block, int y)
{
  const GlassShifts *shifts = glass_block_part (block, run->parts, GLASS_BLOCK_LENS);
  const GlassExtras *extras = glass_block_part (block, run->parts, GLASS_BLOCK_EXTRAS);
  int position = (y << GLASS_SUBPIXEL_BITS) + (shifts ? *shifts->y : 0), n = run->to - run->from;
  guint16 *row[3];

  if (!shifts ||
      (run->parts & GLASS_BLOCK_FLAT && !(extras && (*extras->fringe_y || *extras->spread_y)))) {
    painter->rows.lens = glass_planes_row_at (&painter->lens_rows, position);
    return;
  }
  use_spare (painter, LENS_ROW, run->from, &painter->rows.lens, row);
  if (!(run->parts & GLASS_BLOCK_FLAT) || *extras->spread_y) {
    painter->kernels->gather (row, &painter->lens, shifts, extras, glass_block_stride (run->parts),
                              run->from, y, n);
    return;
  }
  for (int c = 0; c < 3; c++) {
    GlassLevelRow own =
        glass_planes_row_at (&painter->lens_rows, position + (1 - c) * *extras->fringe_y);

    painter->kernels->mix (row[c], glass_level_row_mix (&own, c, run->from), n);
  }
}

static void
draw_run (Painter *painter, const GlassRun *run, int y)
{
  const GlassKernels *kernels = painter->kernels;
  const GlassShadeMath *math = &painter->drawing->math;
  const guint8 *block = painter->strip->blocks.data + run->first;
  const GlassRim *rim = glass_block_part (block, run->parts, GLASS_BLOCK_RIM);
  GlassOverlayRow out = glass_blender_at (painter->blender, run->from, y);
  int n = run->to - run->from;

  glass_prefetch (block + PREFETCH_BYTES, glass_block_stride (run->parts) * (n / GLASS_BLOCK));
  if (run->parts & GLASS_BLOCK_SHADOW) {
    const guint16 *keep = (gconstpointer) block;

    kernels->darken (out, run->parts & GLASS_BLOCK_FLAT ? NULL : keep, *keep, n);
    if (math->has_cast)
      kernels->cast (&out, math, &painter->rows.cast, run->from, n);
    return;
  }
  if (rim)
    read_frame (painter, run->from, run->to, y);
  read_lens (painter, run, block, y);
  if (rim && math->has_outer) {
    guint16 *row[3];

    use_spare (painter, OUTER_ROW, run->from, &painter->rows.outer, row);
    kernels->gather (row, &painter->drawing->backdrop->texels[GLASS_MIX_OUTER], &rim->outer, NULL,
                     glass_block_stride (run->parts), run->from, y, n);
  }
  kernels->shade (&out, math, &painter->rows, block, run->parts, run->from, n);
}

static inline guint16
times_level (guint16 level, guint16 weight)
{
  return (guint16) (8 * level) * (guint) weight >> 16;
}

/* The sum, clipped at white, less what is `left` of the target for the blend to add. */
static inline guint16
add_level (guint16 colour, guint16 level, guint16 kept, guint16 left)
{
  guint16 sum = colour + times_level (level, kept);

  return MIN (sum, 4 * GLASS_WHITE) - times_level (level, left);
}

/* Moves some of what the overlay keeps of the target into its colour: enough for its chroma to stay
 * positive, and no more, because subsampled chroma blurs on the way out of the target and back.
 * The rows come apart, so that the compiler vectorises the loop. */
static void
add_levels (guint16 *restrict red, guint16 *restrict green, guint16 *restrict blue,
            guint16 *restrict keep, const guint16 *const levels[3], int n)
{
  const guint16 *reds = levels[0], *greens = levels[1], *blues = levels[2];

  for (int i = 0; i < n; i++) {
    gint16 brightest = MAX (MAX ((gint16) red[i], (gint16) green[i]), (gint16) blue[i]);
    guint16 moved = KEEP_PER_COLOUR * MIN (brightest, (gint16) (GLASS_ONE / KEEP_PER_COLOUR));
    guint16 kept = keep[i], left = kept > moved ? kept - moved : 0;

    red[i] = add_level (red[i], reds[i], kept, left);
    green[i] = add_level (green[i], greens[i], kept, left);
    blue[i] = add_level (blue[i], blues[i], kept, left);
    keep[i] = left;
  }
}

/* Added light must be added in R'G'B', to clip at white, and since an overlay's chroma is unsigned.
 */
static void
add_frame (Painter *painter, int from, int to, int y)
{
  const GlassLevelRow *frame = &painter->rows.frame;
  GlassOverlayRow row = glass_blender_at (painter->blender, from, y);

  GlassBlurRows samples = {0};
  GlassLevelRow unused;
  guint16 *levels[3];

  read_frame (painter, from, to, y);
  use_spare (painter, LENS_ROW, from, &unused, levels);
  for (int c = 0; c < 3; c++)
    samples.wide[c] = glass_level_row_mix (frame, c, from);
  painter->kernels->decode (levels, &samples, &painter->drawing->math.decoding, to - from);
  add_levels (row.colour[0], row.colour[1], row.colour[2], row.keep,
              (const guint16 *const *) levels, to - from);
}

/* Writes the overlay from `from` up to `to`, which take in all of the row's runs. */
static void
draw_row (Painter *painter, struct GlassStripRow row, int from, int to, int y)
{
  const Drawing *drawing = painter->drawing;
  const GlassRun *runs = (const GlassRun *) painter->strip->runs.data + row.first_run;
  const GlassPlanes *images = drawing->backdrop->rows;
  int x = from, position = y << GLASS_SUBPIXEL_BITS;

  if (drawing->math.has_wide)
    painter->rows.wide = glass_planes_row_at (&images[GLASS_MIX_WIDE], position);
  if (drawing->math.has_bleed)
    painter->rows.bleed = glass_planes_row_at (&images[GLASS_MIX_BLEED], position);
  if (drawing->math.has_cast)
    painter->rows.cast = glass_planes_row_at (&images[GLASS_MIX_CAST], position);
  for (int i = 0; i < row.n_runs; x = runs[i++].to) {
    glass_blender_darken (painter->blender, x, runs[i].from, y, GLASS_ONE);
    draw_run (painter, &runs[i], y);
  }
  glass_blender_darken (painter->blender, x, to, y, GLASS_ONE);
  if (row.n_runs > 0 && drawing->pane->edge.under > 0 && drawing->context->target->needs_encoding)
    add_frame (painter, from, to, y);
}

/* `rows` are those of `y` and the next. */
static void
draw_two_rows (Painter *painter, const struct GlassStripRow rows[2], int y)
{
  const GlassRun *runs = (const GlassRun *) painter->strip->runs.data;
  int from = G_MAXINT, to = 0;

  for (int i = 0; i < 2; i++)
    if (rows[i].n_runs > 0) {
      from = MIN (from, runs[rows[i].first_run].from);
      to = MAX (to, runs[rows[i].first_run + rows[i].n_runs - 1].to);
    }
  if (from >= to)
    return;
  for (int i = 0; i < 2; i++)
    draw_row (painter, rows[i], from, to, y + i);
  glass_blender_clip (painter->blender, &painter->drawing->pane->clips, from, to, y);
  glass_blender_blend (painter->blender, from, to, y);
}

/* The edge maps of many glasses outgrow the cache. */
INLINE void
prefetch_strip (const GlassEdgeMap *edge_map, int index)
{
  if (index >= edge_map->n_strips)
    return;

  const GlassStrip *strip = &g_array_index (edge_map->strips, GlassStrip, index);

  glass_prefetch (strip, sizeof *strip);
  glass_prefetch (strip->runs.data, strip->runs.length);
  glass_prefetch (strip->blocks.data, MIN (strip->blocks.length, PREFETCH_BYTES));
}

static void
draw_strip (gpointer data, int index, int worker)
{
  const Drawing *drawing = data;
  const GlassDrawContext *context = drawing->context;
  const GlassEdgeMap *edge_map = drawing->edge_map;
  GlassBackdropImages *backdrop = drawing->backdrop;
  const GlassStrip *strip = &g_array_index (edge_map->strips, GlassStrip, index);
  GlassBox box = edge_map->box;
  Painter painter = {drawing,
                     context->kernels,
                     strip,
                     &context->blenders[worker],
                     backdrop->texels[GLASS_MIX_LENS],
                     backdrop->rows[GLASS_MIX_LENS]};

  prefetch_strip (edge_map, index + 1);
  if (context->cache &&
      glass_strip_cache_restore (context->cache, edge_map, index, context->target))
    return;
  if (edge_map->reads_by_strips && !glass_box_is_empty (strip->seen)) {
    painter.lens_rows = glass_base_level_make_part (&backdrop->base, worker, strip->seen);
    if (backdrop->input.lens_px > 0)
      painter.lens =
          glass_planes_interleave (&painter.lens_rows, context->kernels, &backdrop->spares[worker]);
  }
  painter.spare = glass_planes_in (&painter.blender->texels,
                                   (GlassBox){box.x0, 0, box.x1 + GLASS_BLOCK, N_ROWS});
  glass_blender_start (painter.blender, context->kernels, context->target, box.x0, box.x1);
  for (int i = 0, y = box.y0 + index * GLASS_STRIP_ROWS; i < GLASS_STRIP_ROWS && y < box.y1;
       i += 2, y += 2) {
    struct GlassStripRow rows[2] = {strip->rows[i]};

    if (y + 1 < box.y1)
      rows[1] = strip->rows[i + 1];
    draw_two_rows (&painter, rows, y);
  }
  if (context->cache)
    glass_strip_cache_store (context->cache, edge_map, index, context->target);
}

void
glass_draw_pane (const GlassDrawContext *context, const GlassPane *pane,
                 const GlassEdgeMap *edge_map, GlassBackdropImages *backdrop)
{
  Drawing drawing = {context, pane, edge_map, backdrop};

  glass_shade_math_set (&drawing.math, pane, backdrop->pyramid);
  drawing.math.decoding = context->target->decoding;
  glass_backdrop_make (backdrop, context->runner, !edge_map->reads_by_strips);
  prefetch_strip (edge_map, 0);
  glass_task_runner_run (context->runner, edge_map->n_strips, draw_strip, &drawing);
}
