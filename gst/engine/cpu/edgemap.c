/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cpu/edgemap.h"

/* Depth can change a little faster than position: continuous corners and SDFs are not exact. */
#define MAX_DEPTH_SLOPE 1.2f
/* Fitted to the benchmark. */
#define CACHED_FACE_PIXELS 500000
#define MAX_STRIP_OVERLAP 1.4
/* Authored: the steepest shade or shadow that is interpolated. A blurred step of this slope is then
 * off by less than half a level. */
#define MAX_SOFT_LEVELS_PER_PX 1.5f
/* Keeps rounding from putting a line's last pixel beyond its reach. */
#define LINE_MARGIN_PX 0.0625f

/* Blocks are sorted into regions by depths that are found for this many rows at once. */
#define TILE_ROWS 4
#define STRETCH_PX (GLASS_BLOCK * GLASS_BLOCK)
#define MAX_STRETCHES (GLASS_MAX_FRAME_PX / STRETCH_PX + 1)

/* What all strips share. */
typedef struct {
  GlassEdgeMap *edge_map;
  const GlassKernels *kernels;
  GlassTraceInput input;
  GlassBox shape_box;
  float inner_px, outer_px; /* Further from the outline than these, nothing depends on it. */
  float margin_px;          /* How far the depth within a tile can be from that at its middle. */
  GlassFlatRun inside, outside;
  /* A lone rectangle's edge is the same all along its sides, from this far past their ends.
   * Otherwise infinite. */
  float straight_px;
  /* The same for rows within `lead_depth_px` of a side that leads into its corner. */
  float lead_px, lead_depth_px;
  float repeat_px; /* Rows this far from its top and bottom are all the same. */
} Tracing;

/* The state of one strip while it is traced. */
typedef struct {
  const Tracing *tracing;
  GlassStrip *strip;
  struct GlassStripRow *row;
  int straight_from, straight_to;
  GlassReadBounds seen;
  /* For each stretch of a row, the depths of its tiles, and the row they were found at, or 0. */
  float (*depths_px)[GLASS_BLOCK];
  int depths_y[MAX_STRETCHES];
} Tracer;

static void
clear_strip (gpointer data)
{
  GlassStrip *strip = data;

  g_aligned_free (strip->runs.data);
  g_aligned_free (strip->blocks.data);
  g_aligned_free (strip->keeps.data);
}

/* Makes room for `n` more items, and returns the first. The length stays. */
static gpointer
reserve (GlassStripArray *array, int n, gsize item_size)
{
  if (array->length + n > array->capacity) {
    gpointer old = array->data;

    array->capacity = array->length * 3 / 2 + n;
    array->data = g_aligned_alloc (array->capacity, item_size, GLASS_CACHE_LINE);
    if (old)
      memcpy (array->data, old, array->length * item_size);
    g_aligned_free (old);
  }
  return (char *) array->data + array->length * item_size;
}

GlassEdgeMap *
glass_edge_map_new (void)
{
  GlassEdgeMap *edge_map = g_new0 (GlassEdgeMap, 1);

  edge_map->strips = g_array_new (FALSE, TRUE, sizeof (GlassStrip));
  g_array_set_clear_func (edge_map->strips, clear_strip);
  return edge_map;
}

void
glass_edge_map_free (GlassEdgeMap *edge_map)
{
  g_array_unref (edge_map->strips);
  g_free (edge_map);
}

static gboolean
flat_runs_match (GlassFlatRun a, GlassFlatRun b)
{
  return a.dy == b.dy && a.fringe_y == b.fringe_y && a.light == b.light && a.gain == b.gain &&
         a.keep == b.keep && a.highlight == b.highlight;
}

static gboolean
changes_nothing (const GlassRun *run)
{
  return run->kind == GLASS_RUN_FLAT && run->flat.gain == 0 && run->flat.keep == GLASS_ONE;
}

static GlassRun *
run_of (const GlassStrip *strip, const struct GlassStripRow *row, int index)
{
  return (GlassRun *) strip->runs.data + row->first_run + index;
}

INLINE void
add_run (Tracer *tracer, GlassRun run)
{
  struct GlassStripRow *row = tracer->row;
  GlassRun *last = row->n_runs > 0 ? run_of (tracer->strip, row, row->n_runs - 1) : NULL;

  if (last && last->kind == run.kind &&
      (run.kind != GLASS_RUN_FLAT || flat_runs_match (last->flat, run.flat))) {
    last->to = run.to;
  } else if (last || !changes_nothing (&run)) {
    *(GlassRun *) reserve (&tracer->strip->runs, 1, sizeof run) = run;
    tracer->strip->runs.length++;
    row->n_runs++;
  }
}

static float
depth_below_top_or_bottom (const Tracing *tracing, int y)
{
  GlassRect rect = tracing->input.pane->shape.members[0].rect;
  float y_px = tracing->input.grid.top_px + y * tracing->input.grid.row_px;

  return MIN (y_px - rect.y, rect.y + rect.height - y_px);
}

/* Finds the pixels of a row that must all be alike, by lying along a straight side. */
static void
find_straight (Tracer *tracer, int y)
{
  const Tracing *tracing = tracer->tracing;
  GlassRect rect = tracing->input.pane->shape.members[0].rect;
  float column_px = tracing->input.grid.column_px;
  float last = tracing->edge_map->box.x1 + GLASS_BLOCK - 1;
  float depth_px = depth_below_top_or_bottom (tracing, y);
  float inset_px = MAX (depth_px < tracing->lead_depth_px ? tracing->lead_px : tracing->straight_px,
                        MIN (depth_px + tracing->input.pane->edge.drop_px, tracing->inner_px));
  float from = (rect.x + inset_px) / column_px, to = (rect.x + rect.width - inset_px) / column_px;

  tracer->straight_from = CLAMP (from + 1, 0, last);
  tracer->straight_to = CLAMP (to, 0, last);
}

/* The end of the block at `x`, or of all the blocks from there that are along a straight side. */
static int
end_of_alike (const Tracer *tracer, int x)
{
  int n_blocks = x < tracer->straight_from ? 1 : (tracer->straight_to - x) / GLASS_BLOCK;

  return x + GLASS_BLOCK * MAX (n_blocks, 1);
}

/* Traces blocks from `x`, and returns the end of what it added, which may be further. */
static int
trace_blocks (Tracer *tracer, int n_blocks, int x, int y)
{
  const Tracing *tracing = tracer->tracing;
  GlassStripArray *blocks = &tracer->strip->blocks;
  GlassBlock *block = reserve (blocks, n_blocks, sizeof *block);
  guint flats = tracing->kernels->trace (block, &tracer->seen, &tracing->input, n_blocks, x, y);
  int first = blocks->length;

  for (int i = 0, n; i < n_blocks; i += n) {
    GlassRun run = {x, x + GLASS_BLOCK, GLASS_RUN_BLOCKS, first + i};

    n = flats >> i & 1 ? 1 : __builtin_ctz ((flats | 1 << n_blocks) >> i);
    if (flats >> i & 1) {
      run.kind = GLASS_RUN_FLAT;
      run.flat = (GlassFlatRun){*block[i].dy,   *block[i].fringe_y, *block[i].light,
                                *block[i].gain, *block[i].keep,     *block[i].highlight};
      if (i == n_blocks - 1)
        run.to = end_of_alike (tracer, x);
    } else {
      run.to = x + n * GLASS_BLOCK;
      blocks->length = first + i + n;
    }
    add_run (tracer, run);
    x = run.to;
  }
  return x;
}

/* As trace_blocks (), for a shadow alone. */
static int
trace_shadow (Tracer *tracer, int n_blocks, int x, int y)
{
  GlassStripArray *keeps = &tracer->strip->keeps;
  guint16 *keep = reserve (keeps, n_blocks * GLASS_BLOCK, sizeof *keep);
  int first = keeps->length;

  tracer->tracing->kernels->trace_shadow (keep, &tracer->tracing->input, n_blocks, x, y);
  keeps->length += n_blocks * GLASS_BLOCK;
  for (int i = 0; i < n_blocks; i++, keep += GLASS_BLOCK) {
    GlassRun run = {x, x + GLASS_BLOCK, GLASS_RUN_SHADOW, first + i * GLASS_BLOCK};

    if (memcmp (keep, keep + 1, (GLASS_BLOCK - 1) * sizeof *keep) == 0)
      run = (GlassRun){x, i == n_blocks - 1 ? end_of_alike (tracer, x) : run.to, GLASS_RUN_FLAT,
                       .flat.keep = *keep};
    add_run (tracer, run);
    x = run.to;
  }
  return x;
}

static gboolean
glows (const Tracing *tracing, int x, int y, float margin_px)
{
  const GlassGlow *glow = &tracing->input.pane->glow;
  GlassGrid grid = tracing->input.grid;
  float across_px = (x + GLASS_BLOCK / 2.0f) * grid.column_px - glow->x;
  float down_px = grid.top_px + y * grid.row_px - glow->y, reach_px = glow->radius_px + margin_px;

  return glow->amount > 0 && across_px * across_px + down_px * down_px < reach_px * reach_px;
}

typedef enum {
  OUTSIDE,
  IN_SHADOW,
  ON_EDGE,
  INSIDE
} Region;

static Region
region_at (const Tracing *tracing, float depth_px, int x, int y)
{
  float margin_px = tracing->margin_px;

  if (depth_px < -tracing->outer_px - margin_px)
    return OUTSIDE;
  if (depth_px < -tracing->input.lines_outer_px - margin_px && tracing->input.is_soft)
    return IN_SHADOW;
  return depth_px > tracing->inner_px + margin_px && !glows (tracing, x, y, margin_px) ? INSIDE
                                                                                       : ON_EDGE;
}

INLINE Region
block_region (Tracer *tracer, int x, int y)
{
  const Tracing *tracing = tracer->tracing;
  GlassBox box = tracing->edge_map->box;
  guint block = (guint) (x - box.x0) / GLASS_BLOCK, stretch = block / GLASS_BLOCK;
  int middle = y - (y - box.y0) % TILE_ROWS + TILE_ROWS / 2;

  if (tracer->depths_y[stretch] != middle) {
    int from = box.x0 + stretch * STRETCH_PX;

    tracing->kernels->block_depths (tracer->depths_px[stretch], &tracing->input,
                                    MIN ((box.x1 - from - 1) / GLASS_BLOCK + 1, GLASS_BLOCK), from,
                                    middle);
    tracer->depths_y[stretch] = middle;
  }
  return region_at (tracing, tracer->depths_px[stretch][block % GLASS_BLOCK], x, y);
}

/* Adds the blocks from `x` that are in one region, at most GLASS_BLOCK of them and then a straight
 * run. Returns where that ends. */
static int
trace_region (Tracer *tracer, int x, int y)
{
  const Tracing *tracing = tracer->tracing;
  Region region = block_region (tracer, x, y);
  int to = MIN (x + STRETCH_PX, tracing->edge_map->box.x1);
  int last = x, end = end_of_alike (tracer, x);

  while (end == last + GLASS_BLOCK && end < to && block_region (tracer, end, y) == region) {
    last = end;
    end = end_of_alike (tracer, last);
  }
  if (region == ON_EDGE)
    return trace_blocks (tracer, (last - x) / GLASS_BLOCK + 1, x, y);
  if (region == IN_SHADOW)
    return trace_shadow (tracer, (last - x) / GLASS_BLOCK + 1, x, y);
  add_run (tracer, (GlassRun){x, end, GLASS_RUN_FLAT,
                              .flat = region == INSIDE ? tracing->inside : tracing->outside});
  return end;
}

static void
trace_row (Tracer *tracer, int y)
{
  const Tracing *tracing = tracer->tracing;
  GlassBox box = tracing->edge_map->box;

  find_straight (tracer, y);
  if (y < tracing->shape_box.y0 || y >= tracing->shape_box.y1)
    add_run (tracer, (GlassRun){box.x0, box.x1, GLASS_RUN_FLAT, .flat = tracing->outside});
  else
    for (int x = box.x0; x < box.x1;)
      x = trace_region (tracer, x, y);
  if (tracer->row->n_runs > 0 &&
      changes_nothing (run_of (tracer->strip, tracer->row, tracer->row->n_runs - 1)))
    tracer->row->n_runs--;
}

/* From sub-pixels to the pixels that they are interpolated from. Clamped to the frame. */
static GlassBox
pixels_at (GlassBox frame, int x0, int y0, int x1, int y1)
{
  const int bits = GLASS_SUBPIXEL_BITS, up = (1 << bits) - 1;

  return (GlassBox){CLAMP (x0 >> bits, 0, frame.x1 - 1), CLAMP (y0 >> bits, 0, frame.y1 - 1),
                    CLAMP ((x1 + up) >> bits, 0, frame.x1 - 1) + 1,
                    CLAMP ((y1 + up) >> bits, 0, frame.y1 - 1) + 1};
}

static void
widen_seen_by_runs (Tracer *tracer, int y, gboolean is_repeat)
{
  const int bits = GLASS_SUBPIXEL_BITS;
  GlassStrip *strip = tracer->strip;

  /* A repeated row reads only sideways. */
  if (is_repeat && !glass_box_is_empty (strip->seen))
    strip->seen.y1 = MAX (strip->seen.y1, y + 1);
  if (is_repeat)
    *tracer->seen.y1 = MAX (*tracer->seen.y1, y << bits);
  for (int i = 0; i < tracer->row->n_runs && !is_repeat; i++) {
    const GlassRun *run = run_of (strip, tracer->row, i);
    int middle = (y << bits) + run->flat.dy, spread = ABS (run->flat.fringe_y);

    if (run->flat.gain > 0)
      strip->seen = glass_box_union (
          strip->seen, pixels_at (tracer->tracing->edge_map->frame, run->from << bits,
                                  middle - spread, (run->to - 1) << bits, middle + spread));
  }
}

static void
trace_strip (gpointer data, int index, int worker)
{
  const Tracing *tracing = data;
  const GlassEdgeMap *edge_map = tracing->edge_map;
  GlassStrip *strip = &g_array_index (edge_map->strips, GlassStrip, index);
  float depths_px[MAX_STRETCHES][GLASS_BLOCK];
  Tracer tracer = {tracing, strip, strip->rows, .depths_px = depths_px};
  GlassReadBounds *seen = &tracer.seen;
  int top = edge_map->box.y0 + index * GLASS_STRIP_ROWS;
  gboolean was_between_corners = FALSE;

  for (guint i = 0; i < G_N_ELEMENTS (seen->x0); i++) {
    seen->x0[i] = seen->y0[i] = 1 << 28;
    seen->x1[i] = seen->y1[i] = -(1 << 28);
  }
  strip->seen = (GlassBox){0};
  strip->runs.length = strip->blocks.length = strip->keeps.length = 0;
  for (int y = top; y < MIN (top + GLASS_STRIP_ROWS, edge_map->box.y1); y++, tracer.row++) {
    gboolean between_corners = depth_below_top_or_bottom (tracing, y) > tracing->repeat_px;
    gboolean is_repeat = between_corners && was_between_corners;

    *tracer.row = is_repeat ? tracer.row[-1] : (struct GlassStripRow){strip->runs.length};
    if (!is_repeat)
      trace_row (&tracer, y);
    widen_seen_by_runs (&tracer, y, is_repeat);
    was_between_corners = between_corners;
  }

  for (guint i = 1; i < G_N_ELEMENTS (seen->x0); i++) {
    *seen->x0 = MIN (*seen->x0, seen->x0[i]);
    *seen->y0 = MIN (*seen->y0, seen->y0[i]);
    *seen->x1 = MAX (*seen->x1, seen->x1[i]);
    *seen->y1 = MAX (*seen->y1, seen->y1[i]);
  }
  if (*seen->x0 <= *seen->x1)
    strip->seen = glass_box_union (
        strip->seen, pixels_at (edge_map->frame, *seen->x0, *seen->y0, *seen->x1, *seen->y1));
}

static guint16
fixed (float fraction)
{
  return lroundf (glass_saturate (fraction) * GLASS_ONE);
}

static void
find_straight_sides (Tracing *tracing, const GlassMember *member, const GlassEdge *edge)
{
  gboolean is_wide = member->rect.width > member->rect.height;
  float lead_px = glass_member_dip_px (member) > 0 ? member->radius_px + member->lead_px : 0;

  tracing->straight_px = MAX (member->turn_px, member->corner_px + edge->straight_fade_px);
  tracing->lead_px = MAX (tracing->straight_px, is_wide ? lead_px : 0);
  tracing->lead_depth_px = GLASS_LEAD_DEPTH * member->lead_px;
  tracing->repeat_px =
      MAX (MAX (tracing->straight_px, is_wide ? 0 : lead_px), tracing->inner_px) + edge->drop_px;
}

static gboolean
is_gentle (const GlassCurve *curve, float column_px)
{
  float max_step = MAX_SOFT_LEVELS_PER_PX / 255 / column_px * curve->extent_px /
                   (GLASS_CURVE_STEPS * GLASS_CURVE_STEPS);
  gboolean gentle = TRUE;

  /* Entries i and i + 1 are 2 i + 1 times as far apart as the first two. */
  for (int i = 0; i < GLASS_CURVE_STEPS; i++)
    gentle &= fabsf (curve->values[i + 1] - curve->values[i]) <= max_step * (2 * i + 1);
  return gentle || curve->extent_px == 0;
}

static gboolean
is_soft (const GlassEdge *edge, GlassGrid grid)
{
  gboolean soft = edge->side_squeeze == 0 && edge->shade.extent_px + edge->shadow.extent_px > 0;

  for (int i = 1; i <= GLASS_LOBE_STEPS; i++)
    soft &= edge->shadow_lobe.values[i] == edge->shadow_lobe.values[0];
  return soft && is_gentle (&edge->shade, grid.column_px) &&
         is_gentle (&edge->shadow, grid.column_px);
}

static GlassTraceInput
trace_input (const GlassPane *pane, GlassGrid grid)
{
  const GlassEdge *edge = &pane->edge;
  float ramp_px = glass_lerp (1, G_SQRT2, edge->diagonal_softness) / 2 + LINE_MARGIN_PX;
  float line_px = edge->contour_width_px / 2 + ramp_px;
  float curves_px =
      MAX (MAX (edge->fade.extent_px, edge->rim.extent_px), edge->highlight.extent_px);

  return (GlassTraceInput){pane, grid, MAX (line_px - edge->contour_depth_px, ramp_px),
                           MAX (MAX (line_px + edge->contour_depth_px, ramp_px), curves_px),
                           is_soft (edge, grid)};
}

static Tracing
tracing_of (const GlassPane *pane, GlassGrid grid)
{
  const GlassEdge *edge = &pane->edge;
  GlassTraceInput input = trace_input (pane, grid);
  float coverage = 1 - edge->fade.values[GLASS_CURVE_STEPS];
  Tracing tracing = {
      .input = input,
      .inner_px = input.lines_inner_px,
      .outer_px = MAX (input.lines_outer_px, edge->shadow.extent_px),
      .margin_px =
          MAX_DEPTH_SLOPE * hypotf (GLASS_BLOCK * grid.column_px, TILE_ROWS * grid.row_px) / 2,
      .inside = {.gain = fixed (coverage * (1 - edge->shade.values[GLASS_CURVE_STEPS])),
                 .keep = fixed ((1 - coverage) * (1 - edge->dim) + coverage * edge->under)},
      .outside = {.keep = fixed (1 - edge->dim)},
      .straight_px = INFINITY,
      .repeat_px = INFINITY,
      .lead_px = INFINITY,
  };
  const GlassCurve *curves[] = {&edge->shift, &edge->straight_shift, &edge->fringe, &edge->shade};

  for (guint i = 0; i < G_N_ELEMENTS (curves); i++)
    tracing.inner_px = MAX (tracing.inner_px, curves[i]->extent_px);
  if (pane->shape.n_members == 1 && edge->roundness == 0 && pane->glow.amount == 0)
    find_straight_sides (&tracing, pane->shape.members, edge);
  return tracing;
}

/* Equal floats with different bits, such as 0 and -0, only cost another trace. */
static gboolean
same_bits (gconstpointer a, gconstpointer b, gsize size)
{
  return memcmp (a, b, size) == 0;
}

static gboolean
is_up_to_date (const GlassEdgeMap *edge_map, const GlassPane *pane, const GlassSurface *surface)
{
  return edge_map->frame.x1 == surface->width && edge_map->frame.y1 == surface->height &&
         same_bits (&edge_map->grid, &surface->grid, sizeof surface->grid) &&
         same_bits (&edge_map->pane.shape, &pane->shape, sizeof pane->shape) &&
         same_bits (&edge_map->pane.edge, &pane->edge, sizeof pane->edge) &&
         same_bits (&edge_map->pane.glow, &pane->glow, sizeof pane->glow) &&
         edge_map->pane.reads_output == pane->reads_output &&
         (!pane->shape.sdf || pane->shape.sdf->id == edge_map->sdf_id);
}

static void
gather_seen (GlassEdgeMap *edge_map)
{
  double by_strips = 0;

  edge_map->seen = (GlassBox){0};
  for (int i = 0; i < edge_map->n_strips; i++) {
    GlassBox seen = g_array_index (edge_map->strips, GlassStrip, i).seen;

    edge_map->seen = glass_box_union (edge_map->seen, seen);
    by_strips += glass_box_area (seen);
  }
  edge_map->face_by_strips = !edge_map->pane.reads_output &&
                             glass_box_area (edge_map->seen) > CACHED_FACE_PIXELS &&
                             by_strips < MAX_STRIP_OVERLAP * glass_box_area (edge_map->seen);
}

void
glass_edge_map_update (GlassEdgeMap *edge_map, const GlassKernels *kernels, GlassTaskRunner *runner,
                       const GlassPane *pane, const GlassPlan *plan, const GlassSurface *surface)
{
  if (is_up_to_date (edge_map, pane, surface))
    return;

  Tracing tracing = tracing_of (pane, surface->grid);
  GlassBox *box = &edge_map->box;

  tracing.edge_map = edge_map;
  tracing.kernels = kernels;
  tracing.shape_box = glass_surface_field_box (surface, glass_pane_box (pane, plan));
  edge_map->pane = *pane;
  edge_map->sdf_id = pane->shape.sdf ? pane->shape.sdf->id : 0;
  edge_map->grid = surface->grid;
  edge_map->frame = glass_surface_box (surface);
  edge_map->has_fringe = pane->edge.fringe.extent_px > 0;
  *box = pane->edge.dim > 0 ? edge_map->frame : tracing.shape_box;
  if (glass_box_is_empty (*box))
    *box = (GlassBox){0};
  box->x0 &= ~1;
  box->y0 &= ~1;

  edge_map->n_strips = (box->y1 - box->y0 + GLASS_STRIP_ROWS - 1) / GLASS_STRIP_ROWS;
  if ((int) edge_map->strips->len < edge_map->n_strips)
    g_array_set_size (edge_map->strips, edge_map->n_strips);
  glass_task_runner_run (runner, edge_map->n_strips, trace_strip, &tracing);

  gather_seen (edge_map);
}
