/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cpu/edgemap.h"

#include "cpu/baselevel.h"

/* Depth can change a little faster than position: continuous corners and SDFs are not exact. */
#define MAX_DEPTH_SLOPE 1.2f
/* So can the width over which members merge. */
#define MAX_MERGED_SLOPE 2.0f
/* Fitted to the benchmark. */
#define CACHED_PIXELS 500000
#define MAX_STRIP_OVERLAP 1.4
/* Authored: the steepest shade or shadow that is interpolated. A blurred step of this slope is then
 * off by less than half a level. */
#define MAX_SOFT_LEVELS_PER_PX 1.5f
/* Keeps rounding from putting a line's last pixel beyond its reach. */
#define LINE_MARGIN_PX 0.0625f

/* Blocks are sorted into regions for this many rows at once, which share a soft edge's samples. */
#define TILE_ROWS GLASS_SOFT_STEP
#define STRETCH_PX (GLASS_BLOCK * GLASS_BLOCK)
#define MAX_SEGMENTS (GLASS_MAX_FRAME_PX / GLASS_BLOCK + 1)

/* A soft edge is sampled in chunks of this many pixels, when a block first needs them. */
#define CHUNK_PX (GLASS_BLOCK * GLASS_SOFT_STEP)
#define MAX_CHUNKS (GLASS_MAX_FRAME_PX / CHUNK_PX + 3)

/* One row of those samples. */
typedef struct {
  float shade[MAX_CHUNKS * GLASS_BLOCK], shadow[MAX_CHUNKS * GLASS_BLOCK];
} SoftRow;

typedef enum {
  OUTSIDE,
  IN_SHADOW,
  ON_EDGE,
  IN_SHADE,
  INSIDE
} Region;

/* At most GLASS_BLOCK blocks of one region. Along a straight side, the last stands for all up to
 * `to`. */
typedef struct {
  Region region;
  int from, n_blocks, to;
} Segment;

/* What all strips share. */
typedef struct {
  GlassEdgeMap *edge_map;
  const GlassKernels *kernels;
  GlassTraceInput input;
  float inner_px, outer_px; /* Further from the outline than these, nothing depends on it. */
  float shaded_px;          /* From this depth on, only the shade does. */
  float margin_px;          /* How far the depth within a tile can be from that at its middle. */
  /* A lone rectangle's edge is the same all along its sides, from this far past their ends.
   * Otherwise infinite. */
  float straight_px;
  float repeat_px;   /* Rows this far from its top and bottom are all the same. */
  gboolean has_rays; /* Its lens turns towards its centre, and so differs all along them. */
} Tracing;

/* The state of one strip while it is traced. */
typedef struct {
  const Tracing *tracing;
  GlassStrip *strip;
  struct GlassStripRow *row;
  GlassReadBounds seen;
  Segment *segments; /* Of the tiles that begin at row `tile_y`. */
  int n_segments, tile_y;
  /* An even row of samples and an odd one, and for each chunk 1 more than its row in the strip. */
  SoftRow *soft;
  guint8 soft_rows[2][MAX_CHUNKS];
} Tracer;

static void
clear_strip (gpointer data)
{
  GlassStrip *strip = data;

  g_aligned_free (strip->runs.data);
  g_aligned_free (strip->blocks.data);
}

/* Makes room for more bytes, and returns the first. The length stays. */
static gpointer
reserve (GlassStripArray *array, int n_bytes)
{
  if (array->length + n_bytes > array->capacity) {
    gpointer old = array->data;

    array->capacity = array->length * 3 / 2 + n_bytes;
    array->data = g_aligned_alloc0 (1, array->capacity, GLASS_CACHE_LINE);
    if (old)
      memcpy (array->data, old, array->length);
    g_aligned_free (old);
  }
  return array->data + array->length;
}

/* A kernel may read one block past a run. */
static guint8 *
reserve_blocks (GlassStrip *strip, int n_blocks)
{
  return reserve (&strip->blocks, (n_blocks + 1) * glass_block_size (~0u));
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

static GlassRun *
run_of (const GlassStrip *strip, const struct GlassStripRow *row, int index)
{
  return (GlassRun *) strip->runs.data + row->first_run + index;
}

/* Takes the next blocks, which have been written past the strip's length, as a run. */
INLINE void
add_run (Tracer *tracer, guint parts, int from, int to)
{
  GlassStrip *strip = tracer->strip;
  struct GlassStripRow *row = tracer->row;
  GlassRun run = {from, to, parts, strip->blocks.length};
  GlassRun *last = row->n_runs > 0 ? run_of (strip, row, row->n_runs - 1) : NULL;
  int size =
      glass_block_size (parts) * (parts & GLASS_BLOCK_FLAT ? 1 : (guint) (to - from) / GLASS_BLOCK);

  strip->blocks.length += size;
  if (last && last->parts == parts &&
      (!(parts & GLASS_BLOCK_FLAT) ||
       memcmp (strip->blocks.data + last->first, strip->blocks.data + run.first, size) == 0)) {
    last->to = to;
  } else {
    *(GlassRun *) reserve (&strip->runs, sizeof run) = run;
    strip->runs.length += sizeof run;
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

/* The pixels that must all be alike in each row of the tiles around row `y`, by lying along a
 * straight side. */
static struct GlassSpan
find_straight (const Tracing *tracing, int y)
{
  const GlassTraceInput *input = &tracing->input;
  GlassRect rect = input->pane->shape.members[0].rect;
  float column_px = input->grid.column_px, last = tracing->edge_map->box.x1 + GLASS_BLOCK - 1;
  float depth_px = depth_below_top_or_bottom (tracing, y) + TILE_ROWS / 2.0f * input->grid.row_px;
  float inset_px =
      MAX (tracing->straight_px, MIN (depth_px + input->pane->edge.drop_px, tracing->inner_px));
  float from = (rect.x + inset_px) / column_px, to = (rect.x + rect.width - inset_px) / column_px;

  return (struct GlassSpan){CLAMP (from + 1, 0, last), CLAMP (to, 0, last)};
}

#define IS_LEVEL(array) (memcmp (array, (array) + 1, sizeof (array) - sizeof *(array)) == 0)

static gboolean
are_straight (const GlassShifts *shifts)
{
  return shifts->x[0] == 0 && IS_LEVEL (shifts->y) && IS_LEVEL (shifts->x);
}

/* Whether its pixels are all alike, and read straight up or down. */
INLINE gboolean
is_flat (const guint8 *block, guint parts)
{
  const GlassShifts *lens = glass_block_part (block, parts, GLASS_BLOCK_LENS);
  const GlassRim *rim = glass_block_part (block, parts, GLASS_BLOCK_RIM);
  const GlassExtras *extras = glass_block_part (block, parts, GLASS_BLOCK_EXTRAS);
  const GlassWeights *face = (gconstpointer) block;

  if (parts & GLASS_BLOCK_SHADOW)
    return IS_LEVEL (((const GlassShadow *) block)->keep);
  return (!lens || are_straight (lens)) && IS_LEVEL (face->brightening) &&
         IS_LEVEL (face->highlight) &&
         (!rim || (IS_LEVEL (rim->coverage) && IS_LEVEL (rim->contour) && IS_LEVEL (rim->shadow) &&
                   IS_LEVEL (rim->outer_weight) && are_straight (&rim->outer))) &&
         (!extras ||
          (IS_LEVEL (extras->light) && IS_LEVEL (extras->glow) && IS_LEVEL (extras->fade) &&
           IS_LEVEL (extras->faded_keep) && extras->fringe_x[0] == 0 &&
           IS_LEVEL (extras->fringe_x) && IS_LEVEL (extras->fringe_y) &&
           IS_LEVEL (extras->spread_x) && IS_LEVEL (extras->spread_y)));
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

INLINE Region
region_at (const Tracing *tracing, float depth_px, int x, int y)
{
  float margin_px = tracing->margin_px;

  if (depth_px < -tracing->outer_px - margin_px)
    return OUTSIDE;
  if (depth_px < -tracing->input.lines_outer_px - margin_px && tracing->input.is_soft)
    return IN_SHADOW;
  if (depth_px <= tracing->shaded_px + margin_px || glows (tracing, x, y, margin_px))
    return ON_EDGE;
  return depth_px > tracing->inner_px + margin_px ? INSIDE : IN_SHADE;
}

/* Makes the samples above and below the tiles that begin at row `y`, where they are not there. */
static void
sample_soft_edge (Tracer *tracer, int from, int to, int y)
{
  const Tracing *tracing = tracer->tracing;
  GlassBox box = tracing->edge_map->box;
  guint row = (guint) (y - box.y0) % GLASS_STRIP_ROWS / TILE_ROWS;

  for (guint end = row + 2; row < end; row++, y += TILE_ROWS)
    for (int chunk = (from - box.x0) / CHUNK_PX; box.x0 + chunk * CHUNK_PX <= to; chunk++)
      if (tracer->soft_rows[row % 2][chunk] != row + 1) {
        SoftRow *soft = &tracer->soft[row % 2];

        tracing->kernels->trace_darkening (soft->shade + chunk * GLASS_BLOCK,
                                           soft->shadow + chunk * GLASS_BLOCK, &tracing->input,
                                           box.x0 + chunk * CHUNK_PX, y);
        tracer->soft_rows[row % 2][chunk] = row + 1;
      }
}

static gboolean
is_level (Region region)
{
  return region == OUTSIDE || region == INSIDE;
}

/* For the tiles that begin at row `y`. */
static void
find_segments (Tracer *tracer, int y)
{
  const Tracing *tracing = tracer->tracing;
  const int end = tracing->edge_map->box.x1, middle = y + TILE_ROWS / 2;
  struct GlassSpan straight = find_straight (tracing, middle);
  Segment *last = NULL;
  float depths_px[GLASS_BLOCK];

  tracer->n_segments = 0;
  for (int x = tracing->edge_map->box.x0, first = -STRETCH_PX; x < end; x = last->to) {
    if (x >= first + STRETCH_PX) {
      first = x;
      tracing->kernels->block_depths (depths_px, &tracing->input,
                                      MIN ((end - x - 1) / GLASS_BLOCK + 1, GLASS_BLOCK), x,
                                      middle);
    }

    Region region = region_at (tracing, depths_px[(x - first) / GLASS_BLOCK], x, middle);
    gboolean can_repeat = x >= straight.from && (region != ON_EDGE || !tracing->has_rays);

    if (!last || last->region != region ||
        (!is_level (region) &&
         (last->n_blocks == GLASS_BLOCK || last->from + last->n_blocks * GLASS_BLOCK < x)))
      *(last = &tracer->segments[tracer->n_segments++]) = (Segment){region, x};
    last->n_blocks++;
    last->to = x + GLASS_BLOCK * (can_repeat ? MAX ((straight.to - x) / GLASS_BLOCK, 1) : 1);
  }
}

/* Beyond the reach of the outline, on one side of it or the other. */
static void
add_level_run (Tracer *tracer, Region region, int from, int to)
{
  guint8 *block = reserve_blocks (tracer->strip, 1);
  guint16 keep = lrintf ((1 - tracer->tracing->input.pane->edge.dim) * GLASS_ONE);

  memset (block, 0, sizeof (GlassWeights));
  for (int i = 0; i < GLASS_BLOCK && region == OUTSIDE; i++)
    ((GlassShadow *) block)->keep[i] = keep;
  add_run (tracer, GLASS_BLOCK_FLAT | (region == OUTSIDE ? GLASS_BLOCK_SHADOW : GLASS_BLOCK_FACE),
           from, to);
}

INLINE GlassSoftRows
soft_rows_at (const Tracer *tracer, int x, int y)
{
  GlassBox box = tracer->tracing->edge_map->box;
  guint at = (guint) (x - box.x0) / GLASS_SOFT_STEP, row = y - box.y0;
  const SoftRow *above = &tracer->soft[row / TILE_ROWS % 2];
  const SoftRow *below = &tracer->soft[(row / TILE_ROWS + 1) % 2];

  return (GlassSoftRows){{above->shade + at, below->shade + at},
                         {above->shadow + at, below->shadow + at},
                         (float) (row % TILE_ROWS) / TILE_ROWS};
}

/* Returns where what was added ends. That is short of the segment's end if its last block turns out
 * not to be flat. */
static int
add_traced (Tracer *tracer, Segment segment, int y)
{
  const Tracing *tracing = tracer->tracing;
  const int n_blocks = segment.n_blocks, end = segment.from + n_blocks * GLASS_BLOCK;
  guint8 *block = reserve_blocks (tracer->strip, n_blocks), parts[GLASS_BLOCK];
  GlassSoftRows soft = soft_rows_at (tracer, segment.from, y);
  int from = segment.from;

  if (segment.region == ON_EDGE) {
    tracing->kernels->trace (block, parts, &tracer->seen, &tracing->input, &soft, n_blocks, from,
                             y);
  } else {
    memset (parts, segment.region == IN_SHADE ? GLASS_BLOCK_FACE : GLASS_BLOCK_SHADOW,
            sizeof parts);
    tracing->kernels->trace_soft (block, *parts, &tracing->input, &soft, n_blocks);
  }
  /* A lone rectangle's straight sides are known. Any other shape's are looked for, where they would
   * save a gather. */
  for (int i = 0, x = from; i < n_blocks; block += glass_block_size (parts[i++])) {
    gboolean repeats = i == n_blocks - 1 && segment.to > end;

    x += GLASS_BLOCK;
    if ((repeats || (parts[i] > GLASS_BLOCK_FACE && isinf (tracing->straight_px))) &&
        is_flat (block, parts[i])) {
      if (from < x - GLASS_BLOCK)
        add_run (tracer, parts[i], from, x - GLASS_BLOCK);
      from = repeats ? segment.to : x;
      add_run (tracer, parts[i] | GLASS_BLOCK_FLAT, x - GLASS_BLOCK, from);
    } else if (i == n_blocks - 1 || parts[i + 1] != parts[i]) {
      add_run (tracer, parts[i], from, x);
      from = x;
    }
  }
  return from;
}

/* `is_sampled` if an earlier row of its tiles has made their soft samples. */
static void
add_segment (Tracer *tracer, Segment segment, int y, gboolean is_sampled)
{
  if (is_level (segment.region)) {
    add_level_run (tracer, segment.region, segment.from, segment.to);
    return;
  }
  while (segment.from < segment.to) {
    if (tracer->tracing->input.is_soft && !is_sampled)
      sample_soft_edge (tracer, segment.from, segment.from + segment.n_blocks * GLASS_BLOCK,
                        tracer->tile_y);
    segment.from = add_traced (tracer, segment, y);
    segment.n_blocks = 1;
    is_sampled = FALSE;
  }
}

/* Takes the blocks that change nothing off one end of a run. Returns whether that was all. */
static gboolean
trim_run (const GlassStrip *strip, GlassRun *run, gboolean is_start)
{
  const int stride = glass_block_stride (run->parts);

  while (run->parts & GLASS_BLOCK_SHADOW && run->from < run->to) {
    int at = is_start ? 0 : (run->to - run->from) / GLASS_BLOCK - 1;
    const GlassShadow *block = (gconstpointer) (strip->blocks.data + run->first + at * stride);
    int step = stride ? GLASS_BLOCK : run->to - run->from;
    guint16 all = GLASS_ONE; /* No smaller keep has its bit. */

    for (int i = 0; i < GLASS_BLOCK; i++)
      all &= block->keep[i];
    if (!all)
      break;
    run->first += is_start ? stride : 0;
    run->from += is_start ? step : 0;
    run->to -= is_start ? 0 : step;
  }
  return run->from >= run->to;
}

static void
trim_row (const GlassStrip *strip, struct GlassStripRow *row)
{
  while (row->n_runs > 0 && trim_run (strip, run_of (strip, row, 0), TRUE))
    *row = (struct GlassStripRow){row->first_run + 1, row->n_runs - 1};
  while (row->n_runs > 0 && trim_run (strip, run_of (strip, row, row->n_runs - 1), FALSE))
    row->n_runs--;
}

static void
trace_row (Tracer *tracer, int y)
{
  const int top = y - (y - tracer->tracing->edge_map->box.y0) % TILE_ROWS;
  const gboolean is_new = top != tracer->tile_y;

  tracer->tile_y = top;
  if (is_new)
    find_segments (tracer, top);
  for (int i = 0; i < tracer->n_segments; i++)
    add_segment (tracer, tracer->segments[i], y, !is_new);
  trim_row (tracer->strip, tracer->row);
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
    const guint8 *block = strip->blocks.data + run->first;
    const GlassShifts *lens = glass_block_part (block, run->parts, GLASS_BLOCK_LENS);
    const GlassExtras *extras = glass_block_part (block, run->parts, GLASS_BLOCK_EXTRAS);

    /* The kernel has seen to the blocks that have a lens, but not to how far a flat one goes on. */
    if (!(run->parts & GLASS_BLOCK_FACE) || (lens && !(run->parts & GLASS_BLOCK_FLAT)))
      continue;

    int middle = (y << bits) + (lens ? *lens->y : 0);
    int spread = extras ? ABS (*extras->fringe_y) + ABS (*extras->spread_y) : 0;

    strip->seen = glass_box_union (strip->seen, pixels_at (tracer->tracing->edge_map->frame,
                                                           run->from << bits, middle - spread,
                                                           (run->to - 1) << bits, middle + spread));
  }
}

static void
trace_strip (gpointer data, int index, int worker)
{
  const Tracing *tracing = data;
  const GlassEdgeMap *edge_map = tracing->edge_map;
  GlassStrip *strip = &g_array_index (edge_map->strips, GlassStrip, index);
  Segment segments[MAX_SEGMENTS];
  SoftRow soft[2];
  Tracer tracer = {tracing, strip, strip->rows, .segments = segments, .tile_y = -1, .soft = soft};
  GlassReadBounds *seen = &tracer.seen;
  int top = edge_map->box.y0 + index * GLASS_STRIP_ROWS;
  gboolean was_between_corners = FALSE;

  for (guint i = 0; i < G_N_ELEMENTS (seen->x0); i++) {
    seen->x0[i] = seen->y0[i] = 1 << 28;
    seen->x1[i] = seen->y1[i] = -(1 << 28);
  }
  strip->seen = (GlassBox){0};
  strip->runs.length = strip->blocks.length = 0;
  for (int y = top; y < MIN (top + GLASS_STRIP_ROWS, edge_map->box.y1); y++, tracer.row++) {
    gboolean between_corners = depth_below_top_or_bottom (tracing, y) > tracing->repeat_px;
    gboolean is_repeat = between_corners && was_between_corners;

    *tracer.row = is_repeat ? tracer.row[-1]
                            : (struct GlassStripRow){strip->runs.length / (int) sizeof (GlassRun)};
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

/* For a px. */
static float
steepest_slope (const GlassCurve *curve)
{
  float steepest = 0;

  /* Entries i and i + 1 are 2 i + 1 times as far apart as the first two. */
  for (int i = 0; i < GLASS_CURVE_STEPS && curve->extent_px > 0; i++)
    steepest = MAX (steepest, fabsf (curve->values[i + 1] - curve->values[i]) / (2 * i + 1));
  return steepest > 0 ? steepest * GLASS_CURVE_STEPS * GLASS_CURVE_STEPS / curve->extent_px : 0;
}

static gboolean
is_gentle (const GlassCurve *curve, GlassGrid grid)
{
  return 255 * steepest_slope (curve) * MAX (grid.column_px, grid.row_px) <= MAX_SOFT_LEVELS_PER_PX;
}

static gboolean
is_soft (const GlassEdge *edge, GlassGrid grid)
{
  gboolean soft = edge->side_squeeze == 0 && edge->shade.extent_px + edge->shadow.extent_px > 0;

  for (int i = 1; i <= GLASS_LOBE_STEPS; i++)
    soft &= edge->shadow_lobe.values[i] == edge->shadow_lobe.values[0];
  return soft && is_gentle (&edge->shade, grid) && is_gentle (&edge->shadow, grid);
}

/* The depth from which a curve is 0, if it comes to that. */
static float
end_of (const GlassCurve *curve)
{
  if (curve->values[GLASS_CURVE_STEPS] != 0)
    return INFINITY;
  return curve->extent_px > 0 ? curve->extent_px : -INFINITY;
}

static float
end_of_ramp (GlassRamp ramp)
{
  return ramp.value > 0 ? ramp.gone_px : 0;
}

GlassTraceInput
glass_trace_input (const GlassPane *pane, const GlassPlan *plan, GlassGrid grid)
{
  const GlassEdge *edge = &pane->edge;
  const GlassHighlight *highlight = &edge->highlight;
  GlassRect bounds = glass_shape_bounds (&pane->shape, plan);
  float ramp_px = glass_lerp (1, G_SQRT2, edge->diagonal_softness) / 2 + LINE_MARGIN_PX;
  float rim_px = fmaxf (MAX (edge->contour.to_px, 0) + ramp_px,
                        fmaxf (end_of_ramp (edge->outer_weight), end_of_ramp (edge->lip)));
  float lit_px =
      highlight->strength > 0 ? MAX (highlight->line_px + ramp_px, highlight->sheen_px) : 0;
  float extras_px =
      fmaxf (fmaxf (end_of (&edge->rim), end_of (&edge->fade)), end_of (&edge->fringe));
  float lens_px =
      fmaxf (fmaxf (end_of (&edge->shift), end_of (&edge->straight_shift)), end_of (&edge->fringe));
  gboolean has_extras = extras_px > 0 || edge->filtering > 0 || pane->glow.amount > 0;

  return (GlassTraceInput){
      pane,
      grid,
      .lines_outer_px = MAX (-edge->contour.from_px, 0) + ramp_px,
      .lines_inner_px = fmaxf (fmaxf (rim_px, lit_px), extras_px),
      .rim_px = rim_px,
      .lens_px = edge->zoom_pull > 0 ? INFINITY : lens_px + edge->filtering,
      .level_slope = steepest_slope (&pane->face.level),
      .centre_x_px = bounds.x + bounds.width / 2,
      .centre_y_px = bounds.y + bounds.height / 2,
      .parts = GLASS_BLOCK_FACE | (has_extras ? GLASS_BLOCK_EXTRAS : 0),
  };
}

static Tracing
tracing_of (const GlassPane *pane, const GlassPlan *plan, GlassGrid grid)
{
  const GlassEdge *edge = &pane->edge;
  const GlassMember *member = pane->shape.members;
  GlassTraceInput input = glass_trace_input (pane, plan, grid);

  input.is_soft = is_soft (edge, grid);

  float lines_px = MAX (input.lines_inner_px, input.lens_px);
  float inner_px = fmaxf (lines_px, end_of (&edge->shade));
  float slope = pane->shape.n_members > 1 ? MAX_MERGED_SLOPE : MAX_DEPTH_SLOPE;
  Tracing tracing = {
      .input = input,
      .inner_px = inner_px,
      .shaded_px = input.is_soft ? lines_px : inner_px,
      .outer_px = MAX (input.lines_outer_px, edge->shadow.extent_px),
      .margin_px = slope * hypotf (GLASS_BLOCK * grid.column_px, TILE_ROWS * grid.row_px) / 2,
      .straight_px = INFINITY,
      .repeat_px = INFINITY,
      .has_rays = edge->roundness > 0,
  };

  if (pane->shape.n_members != 1 || pane->glow.amount > 0 || edge->zoom_pull > 0)
    return tracing;
  tracing.straight_px =
      fmaxf (MAX (member->turn_px, member->corner_px + edge->straight_fade_px), member->reach_px);
  if (!tracing.has_rays)
    tracing.repeat_px =
        MAX (tracing.straight_px, inner_px) + edge->drop_px + GLASS_SOFT_STEP * grid.row_px;
  return tracing;
}

/* Equal floats with different bits, such as 0 and -0, only cost another trace. */
static gboolean
same_bits (gconstpointer a, gconstpointer b, gsize size)
{
  return memcmp (a, b, size) == 0;
}

/* Its lens reads only level 0, and that has a cell for each pixel. */
static gboolean
is_sharp (const GlassPane *pane, GlassGrid grid)
{
  return glass_face_reads_only_level_0 (&pane->face) &&
         !glass_base_level_has_cells (&pane->face, grid);
}

gboolean
glass_edge_map_fits (const GlassEdgeMap *edge_map, const GlassPane *pane,
                     const GlassSurface *surface)
{
  return edge_map->frame.x1 == surface->width && edge_map->frame.y1 == surface->height &&
         same_bits (&edge_map->grid, &surface->grid, sizeof surface->grid) &&
         same_bits (&edge_map->pane.shape, &pane->shape, sizeof pane->shape) &&
         same_bits (&edge_map->pane.edge, &pane->edge, sizeof pane->edge) &&
         same_bits (&edge_map->pane.glow, &pane->glow, sizeof pane->glow) &&
         edge_map->pane.reads_output == pane->reads_output &&
         is_sharp (&edge_map->pane, edge_map->grid) == is_sharp (pane, surface->grid) &&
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
  edge_map->reads_by_strips = !edge_map->pane.reads_output &&
                              is_sharp (&edge_map->pane, edge_map->grid) &&
                              glass_box_area (edge_map->seen) > CACHED_PIXELS &&
                              by_strips < MAX_STRIP_OVERLAP * glass_box_area (edge_map->seen);
}

void
glass_edge_map_update (GlassEdgeMap *edge_map, const GlassKernels *kernels, GlassTaskRunner *runner,
                       const GlassPane *pane, const GlassPlan *plan, const GlassSurface *surface)
{
  if (glass_edge_map_fits (edge_map, pane, surface))
    return;

  Tracing tracing = tracing_of (pane, plan, surface->grid);
  GlassBox *box = &edge_map->box;

  tracing.edge_map = edge_map;
  tracing.kernels = kernels;
  edge_map->pane = *pane;
  edge_map->sdf_id = pane->shape.sdf ? pane->shape.sdf->id : 0;
  edge_map->grid = surface->grid;
  edge_map->frame = glass_surface_box (surface);
  *box = pane->edge.dim > 0 ? edge_map->frame
                            : glass_surface_field_box (surface, glass_pane_box (pane, plan));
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
