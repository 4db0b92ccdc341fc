/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The geometry in draw_pixel () of the reference renderer, a group of N_LANES pixels at a time.
 * Each part is a loop of its own, because one long loop would stall on its dependency chain. A step
 * passes over a group only where it would change none of its bits, so the width does not change a
 * result. */
#include "cpu/plain.h"
#include "cpu/tables.h"

/* The fractions by which the face and the frame are darkened. */
typedef struct {
  _Alignas(Floats) float shade[MAX_GROUPS * N_LANES], shadow[MAX_GROUPS * N_LANES];
} Darkening;

/* Some blocks of a row while they are traced. */
typedef struct {
  const GlassTraceInput *input;
  const GlassSoftRows *soft;
  Points points;
  int n_blocks, y;
  guint8 *blocks[GLASS_BLOCK];
  const guint8 *parts;
  Outline outlines[MAX_GROUPS];
  Darkening darkening;
} Row;

/* Goes through the groups of the blocks that have a part. `i` counts groups, and `at` is the first
 * entry of one within `part`. */
#define FOR_GROUPS(row, type, bit)                                                                 \
  for (int block = 0; block < (row)->n_blocks; block++)                                            \
    for (__typeof__ (type) *part =                                                                 \
             glass_block_part ((row)->blocks[block], (row)->parts[block], bit);                    \
         part; part = NULL)                                                                        \
      for (int i = block * GROUPS_PER_BLOCK, at = 0; at < GLASS_BLOCK; i++, at += N_LANES)

static void
find_depths (Outline *outlines, const GlassPane *pane, const Points *points)
{
  find_outlines (outlines, pane, *points, NULL);
}

void
KERNEL (block_depths) (float *depths_px, const GlassTraceInput *input, int n_blocks, int x, int y)
{
  Points middles = points_of (input, n_blocks, x + GLASS_BLOCK / 2, GLASS_BLOCK, y);
  Outline outlines[GROUPS_PER_BLOCK];

  find_depths (outlines, input->pane, &middles);
  for (int i = 0; i < middles.n_groups; i++)
    store_group (depths_px, i, outlines[i].depth);
}

/* The lens's depth over the outline's. */
INLINE Floats
squeeze_at (const Outline *outline, float side_squeeze)
{
  Floats sideways = outline->toward.x * outline->toward.x;

  return 1 + side_squeeze * sideways * sideways;
}

/* In all that follows, `simple` is a constant: is_simple (). */
INLINE Vectors
facing_of (const Outline *outline, gboolean simple)
{
  return simple ? outline->normal : outline->facing;
}

INLINE Vectors
toward_of (const Outline *outline, gboolean simple)
{
  return simple ? outline->normal : outline->toward;
}

INLINE void
find_darkening (Row *row, gboolean simple)
{
  const GlassEdge *edge = &row->input->pane->edge;
  const Curve shade = curve_of (&edge->shade), shadow = curve_of (&edge->shadow);
  const float drop_px = edge->drop_px;
  Points points = row->points;
  Outline dropped[MAX_GROUPS];

  points.y_px -= drop_px;
  if (drop_px != 0)
    find_depths (dropped, row->input->pane, &points);
  for (int i = 0; i < points.n_groups; i++) {
    const Outline *outline = &row->outlines[i];
    Floats depth = drop_px != 0 ? dropped[i].depth : outline->depth;
    Floats squeezed = simple ? depth : depth * squeeze_at (outline, edge->side_squeeze);

    store_group (row->darkening.shade, i, curve_at (shade, drop_px + squeezed));
    store_group (row->darkening.shadow, i,
                 times_lobe (curve_at (shadow, drop_px - depth), &edge->shadow_lobe,
                             facing_of (outline, simple)));
  }
}

void
KERNEL (trace_darkening) (float *shades, float *shadows, const GlassTraceInput *input, int x, int y)
{
  const GlassEdge *edge = &input->pane->edge;
  const Curve shade = curve_of (&edge->shade), shadow = curve_of (&edge->shadow);
  const float drop_px = edge->drop_px, lobe = edge->shadow_lobe.values[0];
  Points points = points_of (input, GLASS_BLOCK, x, GLASS_SOFT_STEP, y);
  Outline dropped[GROUPS_PER_BLOCK];

  points.y_px -= drop_px;
  find_outlines (dropped, input->pane, points, NULL);
  for (int i = 0; i < points.n_groups; i++) {
    store_group (shadows, i, lobe * curve_at (shadow, drop_px - dropped[i].depth));
    store_group (shades, i, curve_at (shade, drop_px + dropped[i].depth));
  }
}

/* Each sample stands for GLASS_SOFT_STEP pixels of the row. */
INLINE void
sample_darkening (Darkening *out, const GlassSoftRows *soft, int n_blocks)
{
  const Floats down = splat (soft->down);

  for (guint i = 0; i <= (guint) n_blocks * GLASS_BLOCK / GLASS_SOFT_STEP / N_LANES; i++) {
    store_group (out->shade, i,
                 lerp (load_group (soft->shade[0], i), load_group (soft->shade[1], i), down));
    store_group (out->shadow, i,
                 lerp (load_group (soft->shadow[0], i), load_group (soft->shadow[1], i), down));
  }
}

/* A shadow ends at its last sample, so that it never reaches past the pane's box. */
INLINE Floats
interpolate_shadow (const float *samples, int i)
{
  const float *first = samples + i * N_LANES / GLASS_SOFT_STEP;
  Ints within = min (load_each_4_times (first), load_each_4_times (first + 1)) > 0;

  return (Floats) (within & (Ints) interpolate_samples (samples, i));
}

INLINE Floats
shade_of (const Row *row, int i)
{
  return row->input->is_soft ? interpolate_samples (row->darkening.shade, i)
                             : load_group (row->darkening.shade, i);
}

/* The fraction of the frame that the shadow and the dimming leave. */
INLINE Floats
unshadowed (const Row *row, int i)
{
  const float *shadow = row->darkening.shadow;

  return (1 - row->input->pane->edge.dim) *
         (1 - (row->input->is_soft ? interpolate_shadow (shadow, i) : load_group (shadow, i)));
}

/* From a gain of 0 to 2. */
INLINE Ints
brightening (Floats gain)
{
  return nearest (clamp (gain - 1, -1, 1) * G_MAXINT16);
}

void
KERNEL (trace_soft) (guint8 *blocks, guint part, const GlassTraceInput *input,
                     const GlassSoftRows *soft, int n_blocks)
{
  const float undimmed = 1 - input->pane->edge.dim;
  GlassWeights *weights = (GlassWeights *) blocks;
  Darkening samples;

  sample_darkening (&samples, soft, n_blocks);
  for (guint i = 0; i < (guint) n_blocks * GROUPS_PER_BLOCK; i++) {
    guint block = i / GROUPS_PER_BLOCK, at = i % GROUPS_PER_BLOCK * N_LANES;

    if (part == GLASS_BLOCK_SHADOW) {
      store_words (((GlassShadow *) blocks)[block].keep + at,
                   fixed (undimmed * (1 - interpolate_shadow (samples.shadow, i)), GLASS_ONE));
    } else {
      store_words (weights[block].brightening + at,
                   brightening (1 - interpolate_samples (samples.shade, i)));
      store_words (weights[block].highlight + at, (Ints){0});
    }
  }
}

/* A merged field is flatter than a distance; dividing by its slope keeps the lines thin. */
INLINE Floats
line_depth (const Row *row, int i, gboolean simple)
{
  const Outline *outline = &row->outlines[i];

  if (simple || row->input->pane->shape.n_members < 2)
    return outline->depth;
  return outline->depth / max (length (outline->normal), splat (GLASS_MIN_SLOPE));
}

/* Gives each block its parts and its place. Returns all the parts that any has. */
INLINE guint
lay_out (Row *row, guint8 *blocks, guint8 *parts, gboolean simple)
{
  const GlassTraceInput *input = row->input;
  guint all = 0;

  for (int block = 0; block < row->n_blocks; block++) {
    Floats least = splat (INFINITY), most = -least, least_for_lens = least;

    for (int i = block * GROUPS_PER_BLOCK; i < (block + 1) * GROUPS_PER_BLOCK; i++) {
      least = min (least, line_depth (row, i, simple));
      most = max (most, line_depth (row, i, simple));
      least_for_lens = min (least_for_lens, row->outlines[i].depth);
    }
    parts[block] = !any (most > -input->lines_outer_px)
                       ? GLASS_BLOCK_SHADOW
                       : input->parts | (any (least < input->rim_px) ? GLASS_BLOCK_RIM : 0) |
                             (any (least_for_lens < input->lens_px) ? GLASS_BLOCK_LENS : 0);
    row->blocks[block] = blocks;
    blocks += glass_block_size (parts[block]);
    all |= parts[block];
  }
  return all;
}

/* 1 over the width of a pixel's ramp. */
INLINE Floats
steepness_at (const Row *row, int i, gboolean simple)
{
  Vectors normal = row->outlines[i].normal;

  if (!simple && row->input->pane->shape.n_members > 1)
    normal = unit (normal);
  return 1 / (1 + row->input->pane->edge.diagonal_softness *
                      max (magnitude (normal.x) + magnitude (normal.y) - 1, splat (0)));
}

INLINE Floats
lobe (Floats along, float cosine)
{
  return max ((along - cosine) * (1 / (1 - cosine)), splat (0));
}

INLINE Floats
highlight_at (const Row *row, const GlassHighlight *light, int i, Floats depth, gboolean simple)
{
  Vectors facing = facing_of (&row->outlines[i], simple);

  if (!simple && row->input->pane->shape.n_members > 1)
    facing = unit (facing);

  Floats along = min (magnitude (light->axis_x * facing.x + light->axis_y * facing.y), splat (1));
  Floats sheen = light->sheen_px > 0 ? clamp (1 - depth * (1 / light->sheen_px), 0, 1) *
                                           lobe (along, light->sheen_cosine)
                                     : splat (0);
  Floats line = splat (0);

  /* A ramp is under 2 px wide. */
  if (any (depth < light->line_px + 1)) {
    Floats steepness = steepness_at (row, i, simple), within = (light->line_px - depth) * steepness;
    Floats coverage = clamp (depth * steepness + 0.5f, 0, 1);

    sheen *= coverage;
    line = coverage * (1 - light->line_fall * clamp (depth * (1 / light->line_px), 0, 1)) *
           clamp (0.5f + min (within, GLASS_LINE_CUT * within), 0, 1) *
           (lobe (along, light->line_cosine) + lobe (-along, light->line_cosine));
  }
  return light->strength / 2 * min (line + ease (sheen, light->sheen_ease), splat (light->most));
}

INLINE Floats
gain_at (const Row *row, int i, Floats depth)
{
  GlassRamp lip = row->input->pane->edge.lip;

  return lip.value > 0 ? (1 - shade_of (row, i)) * (1 + ramp_at (lip, depth))
                       : 1 - shade_of (row, i);
}

INLINE void
store_weights (const Row *row, gboolean simple)
{
  const GlassHighlight light = row->input->pane->edge.highlight;
  const DepthRange lit = {-1, light.strength > 0 ? MAX (light.line_px + 1, light.sheen_px) : -1};

  FOR_GROUPS (row, GlassWeights, GLASS_BLOCK_FACE) {
    Floats depth = line_depth (row, i, simple);

    store_words (part->brightening + at, brightening (gain_at (row, i, depth)));
    store_words (part->highlight + at, any_within (depth, lit)
                                           ? fraction (highlight_at (row, &light, i, depth, simple))
                                           : (Ints){0});
  }
}

/* From px along a direction to sub-pixels. */
INLINE Vectors
in_subpixels (const Row *row, Vectors direction)
{
  return (Vectors){direction.x * (SUBPIXELS / row->input->grid.column_px),
                   direction.y * (SUBPIXELS / row->input->grid.row_px)};
}

INLINE void
store_rims (const Row *row, gboolean simple)
{
  const GlassEdge *edge = &row->input->pane->edge;
  const GlassContour *contour = &edge->contour;
  const DepthRange near = {-row->input->lines_outer_px, row->input->rim_px};
  const GlassBlurView outer = edge->outer;

  FOR_GROUPS (row, GlassRim, GLASS_BLOCK_RIM) {
    Floats depth = line_depth (row, i, simple);
    Ints coverage = (depth > 0) & G_MAXINT16, line = {0}, weight = {0}, x = {0}, y = {0};

    if (any_within (depth, near)) {
      Floats steepness = steepness_at (row, i, simple);
      Floats covered = clamp ((depth - contour->from_px) * steepness + 0.5f, 0, 1) *
                       clamp ((contour->to_px - depth) * steepness + 0.5f, 0, 1);

      coverage = fraction (depth * steepness + 0.5f);
      if (contour->darkening > 0)
        line = fraction (
            ease (times_lobe (covered, &contour->lobe, facing_of (&row->outlines[i], simple)),
                  contour->ease));
      if (edge->outer_weight.value > 0) {
        Vectors outward = in_subpixels (row, toward_of (&row->outlines[i], simple));
        Floats shift = outer.amount_px * circle_law (row->outlines[i].depth * (1 / outer.band_px));

        weight = (coverage > 0) & fraction (ramp_at (edge->outer_weight, depth));
        x = (weight > 0) & subpixels (outward.x * shift, MAX_SHIFT_SUBPIXELS);
        y = (weight > 0) & subpixels (outward.y * shift, MAX_SHIFT_SUBPIXELS);
      }
    }
    store_words (part->coverage + at, coverage);
    store_words (part->contour + at, line);
    store_words (part->shadow + at, fraction (1 - unshadowed (row, i)));
    store_words (part->outer_weight + at, weight);
    store_ints (part->outer.x + at, x);
    store_ints (part->outer.y + at, y);
  }
}

typedef struct {
  Curve shift, straight_shift;
} LensCurves;

INLINE Floats
shift_at (const GlassEdge *edge, LensCurves curves, const Outline *outline, float deeper_px,
          gboolean simple)
{
  Floats depth = deeper_px != 0 ? outline->depth + deeper_px : outline->depth;

  if (simple)
    return curve_at (curves.shift, depth);

  Floats squeeze = edge->side_squeeze > 0 ? squeeze_at (outline, edge->side_squeeze) : splat (1);
  Floats shift = curve_at (curves.shift, depth * squeeze);

  if (edge->straight_fade_px > 0)
    shift = lerp (shift, curve_at (curves.straight_shift, depth * squeeze),
                  smoothstep (0, edge->straight_fade_px, outline->past_arc));
  return edge->side_squeeze > 0 ? shift / squeeze : shift;
}

INLINE Ints
shows (const Row *row, int i, gboolean simple)
{
  return line_depth (row, i, simple) > -row->input->lines_outer_px;
}

/* Rare enough to have one loop for all of it, and one version. */
static void
store_extras (const Row *row, gboolean simple)
{
  const GlassPane *pane = row->input->pane;
  const GlassEdge *edge = &pane->edge;
  const LensCurves curves = {curve_of (&edge->shift), curve_of (&edge->straight_shift)};
  const Curve rim = curve_of (&edge->rim), fades = curve_of (&edge->fade),
              fringes = curve_of (&edge->fringe);
  const GlassGlow glow = pane->glow;

  FOR_GROUPS (row, GlassExtras, GLASS_BLOCK_EXTRAS) {
    const Outline *outline = &row->outlines[i];
    Floats depth = line_depth (row, i, simple), fade = curve_at (fades, depth);
    Floats light = times_lobe (curve_at (rim, depth), &edge->rim_lobe, facing_of (outline, simple));
    Floats fringe =
        curve_at (fringes, simple ? outline->depth
                                  : outline->depth * squeeze_at (outline, edge->side_squeeze));
    Floats spread = splat (0), glowing = splat (0);
    Vectors point = group_points (row->points, i),
            outward = in_subpixels (row, toward_of (outline, simple));
    Ints shown = shows (row, i, simple);

    if (glow.amount > 0)
      glowing = glow.amount * clamp (depth * steepness_at (row, i, simple) + 0.5f, 0, 1) *
                smoothstep (glow.radius_px, glow.radius_px / 2,
                            length ((Vectors){point.x - glow.x, point.y - glow.y}));
    if (edge->filtering > 0) {
      Floats covered = magnitude (1 + shift_at (edge, curves, outline, 0.5f, simple) -
                                  shift_at (edge, curves, outline, -0.5f, simple));

      spread = edge->filtering / 2 *
               max (min (covered - 1, 3 * (covered - GLASS_UNFILTERED_PX)), splat (0));
    }
    outward = (Vectors){outward.x * (1 - edge->zoom_pull), outward.y * (1 - edge->zoom_pull)};
    store_words (part->light + at, shown & fixed (light, GLASS_WHITE));
    store_words (part->glow + at, fixed (glowing, GLASS_WHITE));
    store_words (part->fade + at, fraction (fade));
    store_words (part->faded_keep + at, fraction (fade * unshadowed (row, i)));
    store_words (part->fringe_x + at, shown & subpixels (-outward.x * fringe, G_MAXINT16));
    store_words (part->fringe_y + at, shown & subpixels (-outward.y * fringe, G_MAXINT16));
    store_words (part->spread_x + at, shown & subpixels (outward.x * spread, G_MAXINT16));
    store_words (part->spread_y + at, shown & subpixels (outward.y * spread, G_MAXINT16));
  }
}

typedef struct {
  Ints lowest, highest;
} Bounds;

INLINE Bounds
widen (Bounds bounds, Ints shown, Ints position, Ints reach)
{
  reach -= ~shown & 1 << 29;
  return (Bounds){min_ints (bounds.lowest, position - reach),
                  max_ints (bounds.highest, position + reach)};
}

/* How far from its place a pixel reads along one axis. */
INLINE Ints
reach_of (const gint16 *fringe, const gint16 *spread)
{
  Ints reach;

  for (int lane = 0; lane < N_LANES; lane++)
    reach[lane] = ABS (fringe[lane]) + ABS (spread[lane]);
  return reach;
}

INLINE void
store_shifts (const Row *row, GlassReadBounds *seen, gboolean simple)
{
  const GlassTraceInput *input = row->input;
  const GlassEdge *edge = &input->pane->edge;
  const LensCurves curves = {curve_of (&edge->shift), curve_of (&edge->straight_shift)};
  const float pull = edge->zoom_pull;
  Bounds across = {load_ints (seen->x0), load_ints (seen->x1)};
  Bounds down = {load_ints (seen->y0), load_ints (seen->y1)};
  Floats inward[MAX_GROUPS];

  FOR_GROUPS (row, GlassShifts, GLASS_BLOCK_LENS)
    inward[i] = shift_at (edge, curves, &row->outlines[i], 0, simple);
  FOR_GROUPS (row, GlassShifts, GLASS_BLOCK_LENS) {
    const GlassExtras *extras =
        glass_block_part (row->blocks[block], row->parts[block], GLASS_BLOCK_EXTRAS);
    const Outline *outline = &row->outlines[i];
    Ints shown = shows (row, i, simple);
    Vectors toward = toward_of (outline, simple);
    Vectors moved = {toward.x * -inward[i], toward.y * -inward[i]};

    if (pull > 0) {
      Vectors point = group_points (row->points, i);

      moved = lerp_vectors (moved,
                            (Vectors){input->centre_x_px - point.x, input->centre_y_px - point.y},
                            splat (pull));
    }
    moved = in_subpixels (row, moved);

    Ints x = shown & subpixels (moved.x, MAX_SHIFT_SUBPIXELS);
    Ints y = shown & subpixels (moved.y, MAX_SHIFT_SUBPIXELS);

    across = widen (across, shown,
                    ((row->points.x + i * N_LANES + LANE_NUMBERS) << GLASS_SUBPIXEL_BITS) + x,
                    extras ? reach_of (extras->fringe_x + at, extras->spread_x + at) : (Ints){0});
    down = widen (down, shown, (row->y << GLASS_SUBPIXEL_BITS) + y,
                  extras ? reach_of (extras->fringe_y + at, extras->spread_y + at) : (Ints){0});
    store_ints (part->x + at, x);
    store_ints (part->y + at, y);
  }
  store_ints (seen->x0, across.lowest);
  store_ints (seen->x1, across.highest);
  store_ints (seen->y0, down.lowest);
  store_ints (seen->y1, down.highest);
}

/* The depths at which anything depends on the way that the outline faces. */
static DepthRange
directed_depths (const GlassTraceInput *input)
{
  const GlassEdge *edge = &input->pane->edge;

  if (!input->is_soft && edge->shade.extent_px + edge->shadow.extent_px > 0)
    return (DepthRange){-INFINITY, INFINITY};
  return (DepthRange){-input->lines_outer_px, MAX (input->lens_px, input->lines_inner_px)};
}

INLINE void
trace_row (Row *row, guint8 *blocks, guint8 *parts, GlassReadBounds *seen, gboolean simple)
{
  const GlassTraceInput *input = row->input;
  DepthRange directed = directed_depths (input);

  if (simple)
    find_member_outlines (row->outlines, input->pane->shape.members[0], row->points, TRUE);
  else
    find_outlines (row->outlines, input->pane, row->points, &directed);

  guint all = lay_out (row, blocks, parts, simple);

  if (input->is_soft)
    sample_darkening (&row->darkening, row->soft, row->n_blocks);
  else
    find_darkening (row, simple);
  FOR_GROUPS (row, GlassShadow, GLASS_BLOCK_SHADOW)
    store_words (part->keep + at, fixed (unshadowed (row, i), GLASS_ONE));
  store_weights (row, simple);
  if (all & GLASS_BLOCK_RIM)
    store_rims (row, simple);
  if (all & GLASS_BLOCK_EXTRAS)
    store_extras (row, simple);
  store_shifts (row, seen, simple);
}

void
KERNEL (trace) (guint8 *blocks, guint8 *parts, GlassReadBounds *seen, const GlassTraceInput *input,
                const GlassSoftRows *soft, int n_blocks, int x, int y)
{
  Row row;

  row.input = input;
  row.soft = soft;
  row.points = points_of (input, n_blocks * GLASS_BLOCK, x, 1, y);
  row.n_blocks = n_blocks;
  row.y = y;
  row.parts = parts;
  if (is_simple (input->pane))
    trace_row (&row, blocks, parts, seen, TRUE);
  else
    trace_row (&row, blocks, parts, seen, FALSE);
}
