/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cpu/draw.h"

/* Limited-range chroma swings 112 about 128, so this much cover leaves room for any colour. */
#define KEEP_PER_COLOUR 8

typedef struct {
  const GlassDrawContext *context;
  const GlassEdgeMap *edge_map;
  GlassFaceMaker *maker;
  GlassFacePlanes face;
  const GlassFacePlanes *beneath;
  GlassHighlightMath highlight;
} Drawing;

/* `position` is in sub-pixels. */
static GlassRowMix
face_rows (const GlassFacePlanes *face, int channel, int x, int position)
{
  const int bits = GLASS_SUBPIXEL_BITS;
  int v = CLAMP (position - (face->box.y0 << bits), 0, (face->box.y1 - face->box.y0 - 1) << bits);
  const guint16 *above =
      face->planes[channel] + (gsize) (v >> bits) * face->stride + (x - face->box.x0);

  return glass_row_mix (above, above + face->stride, (v << (16 - bits)) & 65535);
}

static GlassHighlightMath
highlight_math (GlassHighlight colour)
{
  const float one = 1 << 13;

  return (GlassHighlightMath){lrintf (one * colour.offset),
                              lrintf (one * (colour.gain - colour.chroma)),
                              lrintf (one * (1 + colour.chroma))};
}

static void
highlight_flat_run (const Drawing *drawing, GlassOverlayRow out, GlassFlatRun flat, int n)
{
  GlassBlock block;

  for (int i = 0; i < GLASS_BLOCK; i++) {
    block.gain[i] = flat.gain;
    block.highlight[i] = flat.highlight;
  }
  drawing->context->kernels->highlight (out, &block, 0, n / GLASS_BLOCK, drawing->highlight);
}

static void
draw_run (const Drawing *drawing, GlassRowBlender *blender, const GlassStrip *strip,
          const GlassRun *run, int y)
{
  const GlassKernels *kernels = blender->kernels;
  GlassOverlayRow out = glass_blender_at (blender, run->from, y);
  int n = run->to - run->from;

  if (run->kind == GLASS_RUN_BLOCKS) {
    const GlassBlock *blocks = (const GlassBlock *) strip->blocks.data + run->first;

    kernels->shade_blocks (out, &drawing->face, blocks, n / GLASS_BLOCK,
                           drawing->edge_map->has_fringe, run->from, y);
    if (drawing->edge_map->pane.edge.highlight.extent_px > 0)
      kernels->highlight (out, blocks, 1, n / GLASS_BLOCK, drawing->highlight);
  } else if (run->kind == GLASS_RUN_SHADOW) {
    kernels->darken (out, (const guint16 *) strip->keeps.data + run->first, 0, n);
  } else if (run->flat.gain == 0) {
    glass_blender_darken (blender, run->from, run->to, y, run->flat.keep);
  } else {
    int green = (y << GLASS_SUBPIXEL_BITS) + run->flat.dy;

    for (int c = 0; c < 3; c++)
      kernels->shade_run (
          out.colour[c],
          face_rows (&drawing->face, c, run->from, green + (1 - c) * run->flat.fringe_y), run->flat,
          n);
    kernels->fill (out.keep, run->flat.keep, n);
    if (run->flat.highlight > 0)
      highlight_flat_run (drawing, out, run->flat, n);
  }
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

static void
add_beneath (const GlassFacePlanes *beneath, GlassOverlayRow row, int from, int to, int y)
{
  const guint16 *levels[3];

  for (int c = 0; c < 3; c++)
    levels[c] = face_rows (beneath, c, from, y << GLASS_SUBPIXEL_BITS).near;
  add_levels (row.colour[0], row.colour[1], row.colour[2], row.keep, levels, to - from);
}

/* `rows` are those of `y` and the next. */
static void
draw_two_rows (const Drawing *drawing, GlassRowBlender *blender, const GlassStrip *strip,
               const struct GlassStripRow rows[2], int y)
{
  const GlassRun *runs = strip->runs.data;
  int from = G_MAXINT, to = 0;

  for (int i = 0; i < 2; i++)
    if (rows[i].n_runs > 0) {
      from = MIN (from, runs[rows[i].first_run].from);
      to = MAX (to, runs[rows[i].first_run + rows[i].n_runs - 1].to);
    }
  if (from >= to)
    return;

  for (int i = 0; i < 2; i++) {
    int x = from;

    for (int j = rows[i].first_run; j < rows[i].first_run + rows[i].n_runs; x = runs[j++].to) {
      glass_blender_darken (blender, x, runs[j].from, y + i, GLASS_ONE);
      draw_run (drawing, blender, strip, &runs[j], y + i);
    }
    glass_blender_darken (blender, x, to, y + i, GLASS_ONE);
    if (drawing->beneath)
      add_beneath (drawing->beneath, glass_blender_at (blender, from, y + i), from, to, y + i);
  }
  glass_blender_blend (blender, from, to, y);
}

/* The edge maps of many glasses outgrow the cache. A kernel prefetches only within a strip. */
INLINE void
prefetch_strip (const GlassEdgeMap *edge_map, int index)
{
  if (index >= edge_map->n_strips)
    return;

  const GlassStrip *strip = &g_array_index (edge_map->strips, GlassStrip, index);

  glass_prefetch (strip, sizeof *strip);
  glass_prefetch (strip->runs.data, strip->runs.length * sizeof (GlassRun));
  glass_prefetch (strip->keeps.data, strip->keeps.length * sizeof (guint16));
  glass_prefetch (strip->blocks.data,
                  MIN (strip->blocks.length, GLASS_BLOCKS_AHEAD) * sizeof (GlassBlock));
}

static void
draw_strip (gpointer data, int index, int worker)
{
  Drawing drawing = *(const Drawing *) data;
  const GlassDrawContext *context = drawing.context;
  const GlassStrip *strip = &g_array_index (drawing.edge_map->strips, GlassStrip, index);
  GlassBox box = drawing.edge_map->box;
  GlassRowBlender *blender = &context->blenders[worker];

  prefetch_strip (drawing.edge_map, index + 1);
  if (context->cache &&
      glass_strip_cache_restore (context->cache, drawing.edge_map, index, context->target))
    return;
  if (drawing.edge_map->face_by_strips && !glass_box_is_empty (strip->seen))
    drawing.face = glass_face_maker_make_part (drawing.maker, worker, strip->seen);
  glass_blender_start (blender, context->kernels, context->target, box.x0, box.x1);
  for (int i = 0, y = box.y0 + index * GLASS_STRIP_ROWS; i < GLASS_STRIP_ROWS && y < box.y1;
       i += 2, y += 2) {
    struct GlassStripRow rows[2] = {strip->rows[i]};

    if (y + 1 < box.y1)
      rows[1] = strip->rows[i + 1];
    draw_two_rows (&drawing, blender, strip, rows, y);
  }
  if (context->cache)
    glass_strip_cache_store (context->cache, drawing.edge_map, index, context->target);
}

void
glass_draw_pane (const GlassDrawContext *context, const GlassEdgeMap *edge_map,
                 GlassFaceMaker *maker, const GlassFacePlanes *beneath)
{
  /* A shadow alone shows no face, but its blocks may still look one up. */
  static guint16 blank[2];
  Drawing drawing = {context, edge_map,
                     maker,   {{blank, blank, blank}, 0, {0, 0, 1, 1}},
                     beneath, highlight_math (edge_map->pane.edge.highlight_colour)};

  prefetch_strip (edge_map, 0);
  if (!glass_box_is_empty (edge_map->seen)) {
    glass_face_maker_prepare (maker, context->runner);
    if (!edge_map->face_by_strips)
      drawing.face = glass_face_maker_make (maker, context->runner);
  }
  glass_task_runner_run (context->runner, edge_map->n_strips, draw_strip, &drawing);
}
