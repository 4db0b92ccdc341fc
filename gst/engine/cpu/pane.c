/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cpu/draw.h"
#include "cpu/shademath.h"

/* Limited-range chroma swings 112 about 128, so this much cover leaves room for any colour. */
#define KEEP_PER_COLOUR 8
/* How far ahead of their use blocks are fetched. */
#define PREFETCH_BYTES 6144

/* What all strips share. */
typedef struct {
  const GlassDrawContext *context;
  const GlassPane *pane;
  const GlassEdgeMap *edge_map;
  GlassBackdropImages *backdrop;
  gboolean reads_apart; /* Its lens has a fringe or a spread. */
  GlassShadeMath math;
} Drawing;

/* The rows that pixels are gathered or read into. The first two have the runs of two rows end to
 * end, so that one long loop gathers them all. */
enum {
  LENS_ROW,
  OUTER_ROW,
  FRAME_ROW,
  OWN_ROW,
  N_ROWS
};

/* One strip while it is drawn. */
typedef struct {
  const Drawing *drawing;
  const GlassKernels *kernels;
  const GlassStrip *strip;
  GlassRowBlender *blender;
  GlassTexels images[2]; /* These three are for LENS_ROW and OUTER_ROW. */
  GlassSources sources[2];
  int n_gathered[2];
  GlassPlanes lens_rows;
  guint16 *spare[N_ROWS][3];
  GlassShadeRows rows;
} Painter;

/* Field by field: GCC copies a whole struct through the stack, and the load then stalls. */
INLINE void
set_row (GlassLevelRow *row, GlassLevelRow to)
{
  row->above = to.above;
  row->below = to.below;
  row->pitch = to.pitch;
  row->x = to.x;
  row->down = to.down;
}

/* A spare row whose entry 0 is for column `x`. */
INLINE GlassLevelRow
spare_row (const Painter *painter, int index, int x)
{
  guint16 *const *channels = painter->spare[index];

  return (GlassLevelRow){*channels, *channels, channels[1] - channels[0], x};
}

/* The next run's part of what has been gathered. */
INLINE GlassLevelRow
take_gathered (Painter *painter, int index, const GlassRun *run)
{
  painter->n_gathered[index] += run->to - run->from;
  return spare_row (painter, index, run->to - painter->n_gathered[index]);
}

INLINE gboolean
gathers_lens (const Painter *painter, const GlassRun *run)
{
  return (run->parts & (GLASS_BLOCK_LENS | GLASS_BLOCK_FLAT)) == GLASS_BLOCK_LENS &&
         !painter->drawing->reads_apart;
}

INLINE gboolean
gathers_outer (const Painter *painter, const GlassRun *run)
{
  return run->parts & GLASS_BLOCK_RIM && painter->drawing->math.has_outer;
}

INLINE void
locate (Painter *painter, int index, const GlassRun *run, int y, const GlassShifts *shifts,
        const gint16 *weights)
{
  painter->kernels->locate (
      glass_sources_from (painter->sources[index], painter->n_gathered[index]),
      &painter->images[index],
      &(GlassReads){run->from, y, glass_block_stride (run->parts), shifts, NULL, weights},
      run->to - run->from);
  painter->n_gathered[index] += run->to - run->from;
}

/* `rows` are those of `y` and the next. */
static void
gather_two_rows (Painter *painter, const struct GlassStripRow rows[2], int y)
{
  painter->n_gathered[LENS_ROW] = painter->n_gathered[OUTER_ROW] = 0;
  for (int i = 0; i < 2; i++) {
    const GlassRun *runs = (const GlassRun *) painter->strip->runs.data + rows[i].first_run;

    for (const GlassRun *run = runs; run < runs + rows[i].n_runs; run++) {
      const guint8 *block = painter->strip->blocks.data + run->first;
      const GlassRim *rim = glass_block_part (block, run->parts, GLASS_BLOCK_RIM);

      if (gathers_lens (painter, run))
        locate (painter, LENS_ROW, run, y + i,
                glass_block_part (block, run->parts, GLASS_BLOCK_LENS), rim ? rim->coverage : NULL);
      if (gathers_outer (painter, run))
        locate (painter, OUTER_ROW, run, y + i, &rim->outer, rim->outer_weight);
    }
  }
  for (int index = LENS_ROW; index <= OUTER_ROW; index++) {
    if (painter->n_gathered[index] > 0)
      painter->kernels->gather (painter->spare[index], &painter->images[index],
                                painter->sources[index], painter->n_gathered[index]);
    painter->n_gathered[index] = 0;
  }
}

static void
read_frame (Painter *painter, int from, int to, int y)
{
  const GlassSurface *target = painter->drawing->context->target;

  set_row (&painter->rows.frame, spare_row (painter, FRAME_ROW, from));
  painter->kernels->read_pixels (painter->spare[FRAME_ROW], target, from, y,
                                 MIN (to, target->width) - from);
  if (target->hdr) {
    glass_surface_decode (target, painter->kernels, painter->spare[FRAME_ROW], to - from);
    painter->kernels->extend (painter->spare[FRAME_ROW], target->hdr, to - from);
  }
}

/* For a run that gather_two_rows () has left out. */
static void
read_lens (Painter *painter, const GlassRun *run, const guint8 *block, int y)
{
  const GlassShifts *shifts = glass_block_part (block, run->parts, GLASS_BLOCK_LENS);
  const GlassExtras *extras = glass_block_part (block, run->parts, GLASS_BLOCK_EXTRAS);
  int position = (y << GLASS_SUBPIXEL_BITS) + (shifts ? *shifts->y : 0), n = run->to - run->from;

  if (!shifts ||
      (run->parts & GLASS_BLOCK_FLAT && !(extras && (*extras->fringe_y || *extras->spread_y)))) {
    set_row (&painter->rows.lens, glass_planes_row_at (&painter->lens_rows, position));
    return;
  }
  set_row (&painter->rows.lens, spare_row (painter, OWN_ROW, run->from));
  if (!(run->parts & GLASS_BLOCK_FLAT) || *extras->spread_y) {
    painter->kernels->gather_apart (
        painter->spare[OWN_ROW], &painter->images[LENS_ROW],
        &(GlassReads){run->from, y, glass_block_stride (run->parts), shifts, extras}, n);
    return;
  }
  for (int c = 0; c < 3; c++) {
    GlassLevelRow own =
        glass_planes_row_at (&painter->lens_rows, position + (1 - c) * *extras->fringe_y);

    painter->kernels->mix (painter->spare[OWN_ROW][c], glass_level_row_mix (&own, c, run->from), n);
  }
}

static void
draw_run (Painter *painter, const GlassRun *run, int y)
{
  const GlassKernels *kernels = painter->kernels;
  const GlassShadeMath *math = &painter->drawing->math;
  const guint8 *block = painter->strip->blocks.data + run->first;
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
  if (run->parts & GLASS_BLOCK_RIM)
    read_frame (painter, run->from, run->to, y);
  if (gathers_lens (painter, run))
    set_row (&painter->rows.lens, take_gathered (painter, LENS_ROW, run));
  else
    read_lens (painter, run, block, y);
  if (gathers_outer (painter, run))
    set_row (&painter->rows.outer, take_gathered (painter, OUTER_ROW, run));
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

/* Whether any pixel has more colour than it covers of the frame. */
static gboolean
adds_light (GlassOverlayRow row, int n)
{
  guint16 adds = 0;

  for (int i = 0; i < n; i++) {
    gint16 red = row.colour[0][i], green = row.colour[1][i], blue = row.colour[2][i];

    adds |= (guint16) (MAX (MAX (red, green), blue) + row.keep[i]) > GLASS_ONE;
  }
  return adds;
}

/* Added light must be added in R'G'B', to clip at white, and since an overlay's chroma is unsigned.
 */
static void
add_frame (Painter *painter, int from, int to, int y)
{
  GlassOverlayRow row = glass_blender_at (painter->blender, from, y);
  guint16 *const *levels = painter->spare[FRAME_ROW];

  if (!adds_light (row, to - from))
    return;
  read_frame (painter, from, to, y);
  glass_surface_decode (painter->drawing->context->target, painter->kernels, levels, to - from);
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
    set_row (&painter->rows.wide, glass_planes_row_at (&images[GLASS_MIX_WIDE], position));
  if (drawing->math.has_bleed)
    set_row (&painter->rows.bleed, glass_planes_row_at (&images[GLASS_MIX_BLEED], position));
  if (drawing->math.has_cast)
    set_row (&painter->rows.cast, glass_planes_row_at (&images[GLASS_MIX_CAST], position));
  for (int i = 0; i < row.n_runs; x = runs[i++].to) {
    glass_blender_darken (painter->blender, x, runs[i].from, y, GLASS_ONE);
    draw_run (painter, &runs[i], y);
  }
  glass_blender_darken (painter->blender, x, to, y, GLASS_ONE);
  if (row.n_runs > 0 && drawing->pane->edge.under > 0 && drawing->context->target->needs_encoding &&
      !drawing->math.is_extended)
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
  gather_two_rows (painter, rows, y);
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
reserve_rows (Painter *painter, int n)
{
  GlassPlanes spare = glass_planes_in (&painter->blender->texels, (GlassBox){0, 0, n, N_ROWS});

  for (int i = 0; i < 3 * N_ROWS; i++)
    painter->spare[i / 3][i % 3] = glass_planes_row (&spare, i % 3, i / 3);
  painter->sources[LENS_ROW] = glass_sources_in (&painter->blender->sources, 2 * n + GLASS_SLACK);
  painter->sources[OUTER_ROW] = glass_sources_from (painter->sources[LENS_ROW], n + GLASS_SLACK);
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
                     {backdrop->texels[GLASS_MIX_LENS], backdrop->texels[GLASS_MIX_OUTER]},
                     .lens_rows = backdrop->rows[GLASS_MIX_LENS]};

  prefetch_strip (edge_map, index + 1);
  if (context->cache &&
      glass_strip_cache_restore (context->cache, edge_map, index, context->target))
    return;
  if (edge_map->reads_by_strips && !glass_box_is_empty (strip->seen)) {
    painter.lens_rows = glass_base_level_make_part (&backdrop->base, worker, strip->seen);
    if (backdrop->input.lens_px > 0)
      painter.images[LENS_ROW] =
          glass_planes_interleave (&painter.lens_rows, context->kernels, &backdrop->spares[worker]);
  }
  reserve_rows (&painter, 2 * (box.x1 - box.x0 + GLASS_BLOCK));
  glass_blender_start (painter.blender, context->kernels, context->target, box.x0, box.x1,
                       GLASS_WHITE);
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
  Drawing drawing = {context, pane, edge_map, backdrop,
                     pane->edge.filtering > 0 || pane->edge.fringe.extent_px > 0 ||
                         pane->edge.fringe.values[GLASS_CURVE_STEPS] != 0};

  glass_shade_math_set (&drawing.math, pane, backdrop->pyramid, context->target->hdr != NULL);
  drawing.math.decoding = context->target->decoding;
  glass_backdrop_make (backdrop, context->runner, !edge_map->reads_by_strips);
  prefetch_strip (edge_map, 0);
  glass_task_runner_run (context->runner, edge_map->n_strips, draw_strip, &drawing);
}
