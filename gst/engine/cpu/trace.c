/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Follows draw_pixel () of the reference renderer, a group of N_LANES pixels at a time. Each step
 * is a loop of its own, because one long loop would stall on its dependency chain. A step passes
 * over a group only where it would change none of its bits, so the width does not change a result.
 */
#include "cpu/outline.h"
#include "cpu/plain.h"

#define SUBPIXELS ((float) (1 << GLASS_SUBPIXEL_BITS))
/* Further than any frame is wide, and still safe to add to a position. */
#define MAX_SHIFT_SUBPIXELS (2.0f * GLASS_MAX_FRAME_PX * SUBPIXELS)

#define GROUPS_PER_BLOCK (GLASS_BLOCK / N_LANES)
#define MAX_GROUPS (GLASS_BLOCK * GROUPS_PER_BLOCK)

/* Where a group's entries of a GlassBlock's array begin. */
#define ENTRIES(blocks, array, group)                                                              \
  ((blocks)[(guint) (group) / GROUPS_PER_BLOCK].array +                                            \
   (guint) (group) % GROUPS_PER_BLOCK * N_LANES)

INLINE Floats
load_group (const float *row, int group)
{
  Floats values;

  memcpy (&values, row + group * N_LANES, sizeof values);
  return values;
}

INLINE void
store_group (float *row, int group, Floats values)
{
  memcpy (row + group * N_LANES, &values, sizeof values);
}

static void
find_depths (Outline *outlines, const GlassPane *pane, const Points *points)
{
  find_outlines (outlines, pane, *points, NULL);
}

INLINE gboolean
is_zero_curve (const GlassCurve *curve)
{
  return curve->extent_px == 0 && curve->values[GLASS_CURVE_STEPS] == 0;
}

/* The depth from which the lens moves nothing. */
INLINE float
lens_depth_px (const GlassEdge *edge)
{
  const GlassCurve *curves[] = {&edge->shift, &edge->straight_shift, &edge->fringe};
  float depth_px = -INFINITY;

  for (guint i = 0; i < G_N_ELEMENTS (curves); i++)
    if (!is_zero_curve (curves[i]))
      depth_px = curves[i]->values[GLASS_CURVE_STEPS] == 0 && edge->side_squeeze >= 0
                     ? MAX (depth_px, curves[i]->extent_px)
                     : INFINITY;
  return depth_px;
}

/* The depths at which anything depends on the way that the outline faces. */
static DepthRange
directed_depths (const GlassTraceInput *input)
{
  const GlassEdge *edge = &input->pane->edge;
  gboolean has_lobes = edge->diagonal_softness != 0 || edge->contour_width_px != 0 ||
                       !is_zero_curve (&edge->rim) || !is_zero_curve (&edge->highlight);
  float lens_px = lens_depth_px (edge);

  if (!input->is_soft && !(is_zero_curve (&edge->shade) && is_zero_curve (&edge->shadow)))
    return (DepthRange){-INFINITY, INFINITY};
  return (DepthRange){-input->lines_outer_px,
                      has_lobes ? MAX (lens_px, input->lines_inner_px) : lens_px};
}

static void
find_depths_and_directions (Outline *outlines, const GlassTraceInput *input, const Points *points)
{
  DepthRange directed = directed_depths (input);

  find_outlines (outlines, input->pane, *points, &directed);
}

INLINE Points
points_of (const GlassTraceInput *input, int n_points, int x, int step, int y)
{
  return (Points){(n_points + N_LANES - 1) / N_LANES, x, step, input->grid.column_px,
                  input->grid.top_px + y * input->grid.row_px};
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

INLINE Floats
table_at (const float *values, int steps, Floats position)
{
  Ints below = to_ints (min (position, splat (steps - 1)));
  Floats first, second;

  look_up_pairs (values, steps, below, &first, &second);
  return lerp (first, second, position - to_floats (below));
}

/* What curve_at () needs of a GlassCurve, worked out before a loop. */
typedef struct {
  const float *values;
  float extent_px, squared_steps_per_px, beyond;
} Curve;

INLINE Curve
curve_of (const GlassCurve *curve)
{
  if (curve->extent_px == 0)
    return (Curve){curve->values, -INFINITY, 0, curve->values[GLASS_CURVE_STEPS]};
  return (Curve){curve->values, curve->extent_px,
                 GLASS_CURVE_STEPS * GLASS_CURVE_STEPS / curve->extent_px,
                 curve->values[GLASS_CURVE_STEPS]};
}

INLINE Floats
curve_at (Curve curve, Floats distance_px)
{
  Ints on_curve = distance_px < curve.extent_px;

  if (!any (on_curve))
    return splat (curve.beyond);
  return where (on_curve,
                table_at (curve.values, GLASS_CURVE_STEPS,
                          root (max (distance_px * curve.squared_steps_per_px, splat (0)))),
                splat (curve.beyond));
}

INLINE Floats
times_lobe (Floats strength, const GlassLobe *lobe, Vectors normal)
{
  if (!any (strength != 0))
    return strength;
  return strength * table_at (lobe->values, GLASS_LOBE_STEPS,
                              GLASS_LOBE_STEPS * clamp (0.5f + 0.5f * normal.y /
                                                                   (magnitude (normal.x) +
                                                                    magnitude (normal.y) + 1e-9f),
                                                        0, 1));
}

INLINE Floats
smoothstep (float from, float to, Floats value)
{
  Floats t = clamp ((value - from) * (1 / (to - from)), 0, 1);

  return t * t * (3 - 2 * t);
}

INLINE Ints
fixed (Floats fraction, float one)
{
  return to_ints (clamp (fraction, 0, 1) * one + 0.5f);
}

/* The lens's depth over the outline's. */
INLINE Floats
squeeze_at (const Outline *outline, float side_squeeze)
{
  Floats sideways = outline->toward.x * outline->toward.x;

  return 1 + side_squeeze * sideways * sideways;
}

/* The fractions by which the face and the frame are darkened. */
typedef struct {
  _Alignas(Floats) float shade[MAX_GROUPS * N_LANES], shadow[MAX_GROUPS * N_LANES];
} Darkening;

static void
find_darkening (Darkening *out, const GlassPane *pane, const Outline *outlines, Points points)
{
  const GlassEdge *edge = &pane->edge;
  const Curve shade = curve_of (&edge->shade), shadow = curve_of (&edge->shadow);
  const float drop_px = edge->drop_px, side_squeeze = edge->side_squeeze;
  Outline dropped[MAX_GROUPS];

  points.y_px -= drop_px;
  if (drop_px != 0)
    find_depths (dropped, pane, &points);
  for (int i = 0; i < points.n_groups; i++) {
    Floats depth = drop_px != 0 ? dropped[i].depth : outlines[i].depth;

    store_group (out->shade, i,
                 curve_at (shade, drop_px + depth * squeeze_at (&outlines[i], side_squeeze)));
    store_group (
        out->shadow, i,
        times_lobe (curve_at (shadow, drop_px - depth), &edge->shadow_lobe, outlines[i].normal));
  }
}

/* Group `i` of a row, from `samples` of every fourth pixel. */
INLINE Floats
interpolate_samples (const float *samples, int i)
{
  const float *first = samples + i * N_LANES / GLASS_SOFT_STEP;

  return lerp (load_each_4_times (first), load_each_4_times (first + 1),
               to_floats (LANE_NUMBERS % GLASS_SOFT_STEP) / GLASS_SOFT_STEP);
}

/* A shadow ends at its last sample, so that it never reaches past the pane's box. */
INLINE Floats
interpolate_shadow (const float *samples, int i)
{
  const float *first = samples + i * N_LANES / GLASS_SOFT_STEP;
  Ints within = min (load_each_4_times (first), load_each_4_times (first + 1)) > 0;

  return (Floats) (within & (Ints) interpolate_samples (samples, i));
}

G_STATIC_ASSERT (GLASS_SOFT_STEP == 4);

/* Each sample stands for GLASS_SOFT_STEP pixels. See GlassTraceInput.is_soft. */
static void
sample_darkening (Darkening *out, const GlassTraceInput *input, gboolean with_shade, int n_blocks,
                  int x, int y)
{
  const GlassEdge *edge = &input->pane->edge;
  const Curve shade = curve_of (&edge->shade), shadow = curve_of (&edge->shadow);
  const float drop_px = edge->drop_px, lobe = edge->shadow_lobe.values[0];
  Points points =
      points_of (input, n_blocks * GLASS_BLOCK / GLASS_SOFT_STEP + 1, x, GLASS_SOFT_STEP, y);
  Outline dropped[MAX_GROUPS / GLASS_SOFT_STEP + 1];

  points.y_px -= drop_px;
  find_depths (dropped, input->pane, &points);
  g_assert (points.n_groups > 0);
  for (int i = 0; i < points.n_groups; i++) {
    store_group (out->shadow, i, lobe * curve_at (shadow, drop_px - dropped[i].depth));
    if (with_shade)
      store_group (out->shade, i, curve_at (shade, drop_px + dropped[i].depth));
  }
}

void
KERNEL (trace_shadow) (guint16 *keep, const GlassTraceInput *input, int n_blocks, int x, int y)
{
  const float undimmed = 1 - input->pane->edge.dim;
  Darkening samples;

  sample_darkening (&samples, input, FALSE, n_blocks, x, y);
  for (int i = 0; i < n_blocks * GROUPS_PER_BLOCK; i++)
    store_words (keep + i * N_LANES,
                 fixed (undimmed * (1 - interpolate_shadow (samples.shadow, i)), GLASS_ONE));
}

/* What the thin lines along the outline make of a group. */
typedef struct {
  Floats coverage, contour_factor, light;
  Ints highlight;
} Lines;

typedef struct {
  Curve fade, rim, highlight;
} LineCurves;

/* `curve` times the rim's lobe. */
INLINE Floats
light_at (const GlassEdge *edge, Curve curve, Vectors normal, Floats depth)
{
  Vectors slanted = {normal.x - edge->rim_slant * normal.y, normal.y + edge->rim_slant * normal.x};

  return times_lobe (curve_at (curve, depth), &edge->rim_lobe, slanted);
}

INLINE void
find_lines_on_outline (Lines *out, const GlassEdge *edge, const LineCurves *curves, Vectors normal,
                       Floats depth, gboolean is_merged)
{
  Floats steepness = splat (1);

  if (edge->diagonal_softness != 0) {
    Vectors along = is_merged ? unit (normal) : normal;

    steepness /= 1 + edge->diagonal_softness *
                         max (magnitude (along.x) + magnitude (along.y) - 1, splat (0));
  }

  Floats coverage = clamp (depth * steepness + 0.5f, 0, 1) * (1 - curve_at (curves->fade, depth));
  Floats past_line = (depth - edge->contour_depth_px) * steepness + 0.5f;
  Floats half_line = edge->contour_width_px / 2 * steepness;
  Floats on_line = clamp (past_line + half_line, 0, 1) - clamp (past_line - half_line, 0, 1);

  *out = (Lines){coverage, 1 - times_lobe (on_line, &edge->contour_lobe, normal)};
  if (!any (coverage > 0))
    return;

  Floats weight = light_at (edge, curves->highlight, normal, depth);
  Floats spread = 1 + (1 - coverage) * clamp (-edge->highlight_colour.gain * weight, 0, 1);

  out->light = light_at (edge, curves->rim, normal, depth);
  out->highlight = (coverage > 0) & fixed (weight / (2 * spread), G_MAXINT16);
  out->coverage *= spread;
}

/* The same where the face covers every pixel, clear of the contour. */
INLINE Lines
lines_within_face (const GlassEdge *edge, const LineCurves *curves, Vectors normal, Floats depth)
{
  return (Lines){splat (1), splat (1), light_at (edge, curves->rim, normal, depth),
                 fixed (light_at (edge, curves->highlight, normal, depth) / 2, G_MAXINT16)};
}

static void
find_lines (Lines *out, const GlassTraceInput *input, const Outline *outlines, int n_groups)
{
  const GlassEdge *edge = &input->pane->edge;
  const gboolean is_merged = input->pane->shape.n_members > 1;
  const DepthRange reach = {-input->lines_outer_px, input->lines_inner_px};
  const LineCurves curves = {curve_of (&edge->fade), curve_of (&edge->rim),
                             curve_of (&edge->highlight)};
  const Floats inner_coverage = splat (1 - curves.fade.beyond);
  /* A ramp is at most 1 + diagonal_softness wide. */
  const float contour_px = MAX (edge->contour_depth_px + edge->contour_width_px / 2, 0);
  const float covered_px = curves.fade.beyond != 0 ? INFINITY
                                                   : MAX (contour_px + 1 + edge->diagonal_softness,
                                                          curves.fade.extent_px);

  for (int i = 0; i < n_groups; i++) {
    Floats depth = outlines[i].depth;

    if (is_merged)
      depth /= max (length (outlines[i].normal), splat (GLASS_MIN_SLOPE));
    if (!any_within (depth, reach))
      out[i] = (Lines){(Floats) ((depth > 0) & (Ints) inner_coverage), splat (1)};
    else if (any (~(depth > covered_px)))
      find_lines_on_outline (&out[i], edge, &curves, outlines[i].normal, depth, is_merged);
    else
      out[i] = lines_within_face (edge, &curves, outlines[i].normal, depth);
  }
}

static void
add_glow (Lines *lines, GlassGlow glow, Points points)
{
  for (int i = 0; i < points.n_groups; i++) {
    Vectors point = group_points (points, i);

    lines[i].light +=
        glow.amount * smoothstep (glow.radius_px, glow.radius_px / 2,
                                  length ((Vectors){point.x - glow.x, point.y - glow.y}));
  }
}

/* `shown` gets a mask of the pixels that show any of the face. */
static void
store_weights (GlassBlock *blocks, Ints *shown, const GlassTraceInput *input, const Lines *lines,
               const Darkening *darkening, int n_groups)
{
  const float undimmed = 1 - input->pane->edge.dim, under = input->pane->edge.under;
  const float hidden = input->pane->edge.contour_hidden;
  const gboolean is_soft = input->is_soft;

  for (int i = 0; i < n_groups; i++) {
    Floats coverage = lines[i].coverage, contour_factor = lines[i].contour_factor;
    Floats inside = coverage * (contour_factor + (1 - contour_factor) * hidden),
           kept = inside * under;
    Floats shade =
        is_soft ? interpolate_samples (darkening->shade, i) : load_group (darkening->shade, i);
    Ints gain = fixed (inside * (1 - shade), GLASS_ONE);

    if (any (coverage != 1))
      kept += (1 - coverage) * undimmed * contour_factor *
              (1 - (is_soft ? interpolate_shadow (darkening->shadow, i)
                            : load_group (darkening->shadow, i)));
    shown[i] = gain > 0;
    store_words (ENTRIES (blocks, gain, i), gain);
    store_words (ENTRIES (blocks, keep, i), fixed (kept, GLASS_ONE));
    store_words (ENTRIES (blocks, light, i), shown[i] & fixed (lines[i].light, GLASS_WHITE));
    store_words (ENTRIES (blocks, highlight, i), lines[i].highlight);
  }
}

typedef struct {
  Ints lowest, highest;
} Bounds;

INLINE Bounds
widen (Bounds bounds, Ints shown, Ints position, Ints fringe)
{
  Ints spread = max_ints (fringe, -fringe) - (~shown & 1 << 29);

  return (Bounds){min_ints (bounds.lowest, position - spread),
                  max_ints (bounds.highest, position + spread)};
}

INLINE Ints
subpixels (Ints shown, Floats shift, float limit)
{
  return shown & nearest (clamp (shift, -limit, limit));
}

/* `is_plain`, a constant, leaves out what most lenses lack. */
INLINE void
store_shifts (GlassBlock *blocks, GlassReadBounds *seen, const GlassTraceInput *input,
              const Outline *outlines, const Ints *shown, int n_groups, int x, int y,
              gboolean is_plain)
{
  const GlassEdge *edge = &input->pane->edge;
  const Curve shifts = curve_of (&edge->shift), straight_shifts = curve_of (&edge->straight_shift);
  const Curve fringes = curve_of (&edge->fringe);
  const float side_squeeze = is_plain ? 0 : edge->side_squeeze;
  const float straight_fade_px = is_plain ? 0 : edge->straight_fade_px;
  const float inward_x = -SUBPIXELS / input->grid.column_px,
              inward_y = -SUBPIXELS / input->grid.row_px;
  const float lens_px = lens_depth_px (edge);
  Bounds across = {load_ints (seen->x0), load_ints (seen->x1)};
  Bounds down = {load_ints (seen->y0), load_ints (seen->y1)};

  for (int i = 0; i < n_groups; i++) {
    Ints dx = {0}, dy = {0}, fringe_x = {0}, fringe_y = {0};

    if (any (shown[i] & ~(outlines[i].depth >= lens_px))) {
      Floats squeeze = side_squeeze > 0 ? squeeze_at (&outlines[i], side_squeeze) : splat (1);
      Floats depth = outlines[i].depth * squeeze, shift = curve_at (shifts, depth);
      Vectors inward = {outlines[i].toward.x * inward_x, outlines[i].toward.y * inward_y};

      if (straight_fade_px > 0)
        shift = lerp (shift, curve_at (straight_shifts, depth),
                      smoothstep (0, straight_fade_px, outlines[i].past_arc));
      if (side_squeeze > 0)
        shift /= squeeze;
      dx = subpixels (shown[i], inward.x * shift, MAX_SHIFT_SUBPIXELS);
      dy = subpixels (shown[i], inward.y * shift, MAX_SHIFT_SUBPIXELS);
      if (!is_plain && fringes.extent_px > 0) {
        Floats fringe = curve_at (fringes, depth);

        fringe_x = subpixels (shown[i], inward.x * fringe, G_MAXINT16);
        fringe_y = subpixels (shown[i], inward.y * fringe, G_MAXINT16);
      }
    }
    across = widen (across, shown[i],
                    ((x + i * N_LANES + LANE_NUMBERS) << GLASS_SUBPIXEL_BITS) + dx, fringe_x);
    down = widen (down, shown[i], (y << GLASS_SUBPIXEL_BITS) + dy, fringe_y);
    store_ints (ENTRIES (blocks, dx, i), dx);
    store_ints (ENTRIES (blocks, dy, i), dy);
    store_words (ENTRIES (blocks, fringe_x, i), fringe_x);
    store_words (ENTRIES (blocks, fringe_y, i), fringe_y);
  }
  store_ints (seen->x0, across.lowest);
  store_ints (seen->x1, across.highest);
  store_ints (seen->y0, down.lowest);
  store_ints (seen->y1, down.highest);
}

static gboolean
is_flat (const GlassBlock *block)
{
#define IS_LEVEL(array)                                                                            \
  (memcmp (block->array, block->array + 1, sizeof block->array - sizeof *block->array) == 0)
  return *block->dx == 0 && *block->fringe_x == 0 && IS_LEVEL (gain) && IS_LEVEL (keep) &&
         IS_LEVEL (dx) && IS_LEVEL (dy) && IS_LEVEL (fringe_x) && IS_LEVEL (fringe_y) &&
         IS_LEVEL (light) && IS_LEVEL (highlight);
#undef IS_LEVEL
}

guint
KERNEL (trace) (GlassBlock *blocks, GlassReadBounds *seen, const GlassTraceInput *input,
                int n_blocks, int x, int y)
{
  const GlassPane *pane = input->pane;
  const GlassEdge *edge = &pane->edge;
  Points points = points_of (input, n_blocks * GLASS_BLOCK, x, 1, y);
  Outline outlines[MAX_GROUPS];
  Darkening darkening;
  Lines lines[MAX_GROUPS];
  Ints shown[MAX_GROUPS];
  guint flats = 0;

  /* An edge map outgrows the cache, and the stores below would wait for their lines. */
  glass_prefetch (blocks, n_blocks * sizeof *blocks);
  find_depths_and_directions (outlines, input, &points);
  if (input->is_soft)
    sample_darkening (&darkening, input, TRUE, n_blocks, x, y);
  else
    find_darkening (&darkening, pane, outlines, points);
  find_lines (lines, input, outlines, points.n_groups);
  if (pane->glow.amount > 0)
    add_glow (lines, pane->glow, points);
  store_weights (blocks, shown, input, lines, &darkening, points.n_groups);
  if (edge->side_squeeze == 0 && edge->straight_fade_px == 0 && edge->fringe.extent_px == 0)
    store_shifts (blocks, seen, input, outlines, shown, points.n_groups, x, y, TRUE);
  else
    store_shifts (blocks, seen, input, outlines, shown, points.n_groups, x, y, FALSE);
  for (int i = 0; i < n_blocks; i++)
    flats |= is_flat (&blocks[i]) << i;
  return flats;
}
