/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Follows outline_at () and draw_pixel () of the reference renderer, several pixels at a time. */
#include "cpu/plain.h"

#include "cpu/lanes.h"

#define SUBPIXELS ((float) (1 << GLASS_SUBPIXEL_BITS))
/* Further than any frame is wide, and still safe to add to a position. */
#define MAX_SHIFT_SUBPIXELS (2.0f * GLASS_MAX_FRAME_PX * SUBPIXELS)

typedef struct {
  Floats x, y;
} Vectors;

typedef struct {
  Floats depth;
  Vectors normal, toward;
  Floats past_arc;
} Outline;

INLINE Floats
length (Vectors v)
{
  return root (v.x * v.x + v.y * v.y);
}

INLINE Vectors
unit (Vectors v)
{
  Floats scale = 1 / (length (v) + 1e-9f);

  return (Vectors){v.x * scale, v.y * scale};
}

INLINE Vectors
lerp_vectors (Vectors from, Vectors to, Floats fraction)
{
  return (Vectors){lerp (from.x, to.x, fraction), lerp (from.y, to.y, fraction)};
}

INLINE Vectors
beyond_centre (Vectors q)
{
  return (Vectors){max (q.x, splat (0)), max (q.y, splat (0))};
}

INLINE Vectors
box_normal (Vectors q)
{
  Ints on_arc = min (q.x, q.y) > 0, sideways = q.x > q.y;
  Vectors ray = unit (beyond_centre (q));

  return (Vectors){where (on_arc, ray.x, (Floats) (sideways & (Ints) splat (1))),
                   where (on_arc, ray.y, (Floats) (~sideways & (Ints) splat (1)))};
}

INLINE Outline
member_outline (const GlassMember *member, float roundness, Vectors point)
{
  float half_x = member->rect.width / 2, half_y = member->rect.height / 2;
  Vectors p = {point.x - member->rect.x - half_x, point.y - member->rect.y - half_y};
  Vectors beyond = {magnitude (p.x) - half_x, magnitude (p.y) - half_y};
  Vectors q = {beyond.x + member->corner_px, beyond.y + member->corner_px};
  Floats from_centre = length (beyond_centre (q));
  Floats depth = member->corner_px - from_centre - min (max (q.x, q.y), splat (0));
  Vectors normal = box_normal (q), toward = normal;

  if (member->corner_px > member->radius_px) {
    Floats s = 4 * normal.x * normal.x * normal.y * normal.y;

    depth += (float) (G_SQRT2 - 1) * (member->corner_px - member->radius_px) * s *
             (1 - GLASS_CORNER_PINCH * (1 - s)) * min (from_centre / member->corner_px, splat (1));
  }
  if (glass_member_dip_px (member) > 0) {
    Floats along = (half_x > half_y ? beyond.x : beyond.y) + member->radius_px;
    Floats t = clamp (along * (1 / member->lead_px), -1, 1), left = 1 - magnitude (t);

    depth -= glass_member_dip_px (member) * left *
             (1 + GLASS_LEAD_BULGE * max (t, splat (0)) * left * left) *
             clamp (1 - depth * (1 / (GLASS_LEAD_DEPTH * member->lead_px)), 0, 1);
  }
  if (member->turn_px != member->corner_px)
    toward = box_normal ((Vectors){beyond.x + member->turn_px, beyond.y + member->turn_px});
  if (roundness > 0) {
    Vectors ray = unit ((Vectors){magnitude (p.x) / half_x, magnitude (p.y) / half_y});

    toward = unit (lerp_vectors (toward, ray, splat (roundness)));
  }
  return (Outline){depth,
                   {with_sign_of (normal.x, p.x), with_sign_of (normal.y, p.y)},
                   {with_sign_of (toward.x, p.x), with_sign_of (toward.y, p.y)},
                   max (-min (q.x, q.y), splat (0))};
}

INLINE Outline
merge (Outline a, Outline b, const GlassShape *shape)
{
  Floats lead = b.depth - a.depth;
  Floats fraction = clamp (0.5f + lead * (0.5f / MAX (shape->merge_px, 1e-3f)), 0, 1);
  Floats turn = clamp (0.5f + lead * (0.5f / MAX (shape->turn_merge_px, 1e-3f)), 0, 1);

  return (Outline){
      lerp (a.depth, b.depth, fraction) + shape->merge_px * fraction * (1 - fraction),
      lerp_vectors (a.normal, b.normal, fraction),
      lerp_vectors (a.toward, b.toward, turn),
      lerp (a.past_arc, b.past_arc, turn),
  };
}

static Outline
sdf_outline (const GlassSdf *sdf, GlassRect rect, Vectors point)
{
  float zoom = rect.width / sdf->width;
  Vectors at = {(point.x - rect.x) / zoom - 0.5f, (point.y - rect.y) / zoom - 0.5f};
  Vectors held = {clamp (at.x, 0, sdf->width - 1), clamp (at.y, 0, sdf->height - 1)};
  Ints left = to_ints (min (held.x, splat (sdf->width - 2)));
  Ints top = to_ints (min (held.y, splat (sdf->height - 2)));
  Floats corners[4][3] = {{{0}}}, mixed[3];

  for (int lane = 0; lane < N_LANES; lane++)
    for (int i = 0; i < 4; i++) {
      struct GlassSdfPoint corner =
          sdf->points[(top[lane] + i / 2) * sdf->width + left[lane] + i % 2];

      corners[i][0][lane] = corner.depth;
      corners[i][1][lane] = corner.toward_x;
      corners[i][2][lane] = corner.toward_y;
    }
  for (int i = 0; i < 3; i++)
    mixed[i] = lerp (lerp (corners[0][i], corners[1][i], held.x - to_floats (left)),
                     lerp (corners[2][i], corners[3][i], held.x - to_floats (left)),
                     held.y - to_floats (top));

  Vectors toward = {mixed[1], mixed[2]};

  return (Outline){(mixed[0] - length ((Vectors){at.x - held.x, at.y - held.y})) * zoom,
                   unit (toward), toward};
}

INLINE Outline
outline_at (const GlassPane *pane, Vectors point)
{
  const GlassShape *shape = &pane->shape;

  if (shape->sdf)
    return sdf_outline (shape->sdf, shape->sdf_rect, point);
  if (shape->n_members == 0)
    return (Outline){splat (1e9f), {splat (0), splat (1)}};

  Outline outline = member_outline (&shape->members[0], pane->edge.roundness, point);

  for (int i = 1; i < shape->n_members; i++)
    outline =
        merge (outline, member_outline (&shape->members[i], pane->edge.roundness, point), shape);
  return outline;
}

INLINE Vectors
centres (GlassGrid grid, Ints x, int y)
{
  return (Vectors){(to_floats (x) + 0.5f) * grid.column_px, splat (grid.top_px + y * grid.row_px)};
}

void
KERNEL (block_depths) (float *depths_px, const GlassPane *pane, GlassGrid grid, int x, int y)
{
  for (int i = 0; i < GLASS_BLOCK; i += N_LANES) {
    Ints middles = x + (LANE_NUMBERS + i) * GLASS_BLOCK + GLASS_BLOCK / 2;
    Floats depths = outline_at (pane, centres (grid, middles, y)).depth;

    memcpy (depths_px + i, &depths, sizeof depths);
  }
}

INLINE Floats
table_at (const float *values, int steps, Floats fraction)
{
  Floats position = clamp (fraction, 0, 1) * (float) steps, first, second;
  Ints below = to_ints (min (position, splat (steps - 1)));

  look_up_pairs (values, steps, below, &first, &second);
  return lerp (first, second, position - to_floats (below));
}

INLINE Floats
curve_at (const GlassCurve *curve, Floats distance_px)
{
  Floats beyond = splat (curve->values[GLASS_CURVE_STEPS]);
  Ints on_curve = distance_px < curve->extent_px;

  if (curve->extent_px == 0 || !any (on_curve))
    return beyond;
  return where (on_curve,
                table_at (curve->values, GLASS_CURVE_STEPS,
                          root (max (distance_px, splat (0)) * (1 / curve->extent_px))),
                beyond);
}

INLINE Floats
times_lobe (Floats strength, const GlassLobe *lobe, Vectors normal)
{
  if (!any (strength != 0))
    return strength;
  return strength *
         table_at (lobe->values, GLASS_LOBE_STEPS,
                   0.5f + 0.5f * normal.y / (magnitude (normal.x) + magnitude (normal.y) + 1e-9f));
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

#define GROUPS_PER_BLOCK (GLASS_BLOCK / N_LANES)

/* The working values of N_LANES pixels of a block. */
typedef struct {
  Outline outline;
  Floats depth;     /* For the rim and the contour. */
  Floats dropped;   /* Inside the outline that casts the shade and the shadow. */
  Floats steepness; /* Of the coverage's ramp. */
  Floats squeeze;   /* The lens's depth over the outline's. */
  Ints light, gain, keep, highlight;
  Ints dx, dy, fringe_x, fringe_y;
} Group;

INLINE void
find_depths (Group *group, const GlassPane *pane, Vectors point)
{
  Outline outline = outline_at (pane, point);
  Vectors normal = outline.normal;
  Floats sideways = outline.toward.x * outline.toward.x;

  group->outline = outline;
  group->squeeze = 1 + pane->edge.side_squeeze * sideways * sideways;
  group->depth = group->dropped = outline.depth;
  if (pane->edge.drop_px != 0)
    group->dropped = outline_at (pane, (Vectors){point.x, point.y - pane->edge.drop_px}).depth;
  if (pane->shape.n_members > 1) {
    group->depth /= max (length (normal), splat (GLASS_MIN_SLOPE));
    normal = unit (normal);
  }
  group->steepness = 1 / (1 + pane->edge.diagonal_softness *
                                  max (magnitude (normal.x) + magnitude (normal.y) - 1, splat (0)));
}

INLINE Vectors
slanted_normal (const Group *group, const GlassEdge *edge)
{
  Vectors normal = group->outline.normal;

  return (Vectors){normal.x - edge->rim_slant * normal.y, normal.y + edge->rim_slant * normal.x};
}

/* Returns the coverage with the highlight's part in it. */
INLINE Floats
find_highlight (Group *group, const GlassEdge *edge, Floats coverage)
{
  Ints shown = coverage > 0;

  group->highlight = (Ints){0};
  if (edge->highlight.extent_px == 0 || !any (shown))
    return coverage;

  Floats weight = times_lobe (curve_at (&edge->highlight, group->depth), &edge->rim_lobe,
                              slanted_normal (group, edge));
  Floats spread = 1 + (1 - coverage) * clamp (-edge->highlight_colour.gain * weight, 0, 1);

  group->highlight = shown & fixed (weight / (2 * spread), G_MAXINT16);
  return coverage * spread;
}

INLINE void
find_factors (Group *group, const GlassEdge *edge)
{
  Floats depth = group->depth;
  Floats coverage = find_highlight (group, edge,
                                    clamp (depth * group->steepness + 0.5f, 0, 1) *
                                        (1 - curve_at (&edge->fade, depth)));
  Floats past_line = (depth - edge->contour_depth_px) * group->steepness + 0.5f;
  Floats half_line = edge->contour_width_px / 2 * group->steepness;
  Floats on_line = clamp (past_line + half_line, 0, 1) - clamp (past_line - half_line, 0, 1);
  Floats contour_factor = 1 - times_lobe (on_line, &edge->contour_lobe, group->outline.normal);
  Floats outside = (1 - coverage) * (1 - edge->dim);
  Floats shade = curve_at (&edge->shade, edge->drop_px + group->dropped * group->squeeze);

  if (any (outside > 0))
    outside *= 1 - times_lobe (curve_at (&edge->shadow, edge->drop_px - group->dropped),
                               &edge->shadow_lobe, group->outline.normal);
  group->gain = fixed (coverage * (1 - shade) * contour_factor, GLASS_ONE);
  group->keep = fixed ((outside + coverage * edge->under) * contour_factor, GLASS_ONE);
}

INLINE void
find_light (Group *group, const GlassPane *pane, Vectors point)
{
  const GlassGlow *glow = &pane->glow;
  const GlassEdge *edge = &pane->edge;
  Floats light = times_lobe (curve_at (&edge->rim, group->depth), &edge->rim_lobe,
                             slanted_normal (group, edge));

  if (glow->amount > 0)
    light += glow->amount * smoothstep (glow->radius_px, glow->radius_px / 2,
                                        length ((Vectors){point.x - glow->x, point.y - glow->y}));
  group->light = (group->gain > 0) & fixed (light, GLASS_WHITE);
}

INLINE void
find_shifts (Group *group, const GlassEdge *edge, GlassGrid grid)
{
  Floats lens_depth = group->outline.depth * group->squeeze;
  Floats shift = curve_at (&edge->shift, lens_depth);
  Vectors inward = {group->outline.toward.x * (-SUBPIXELS / grid.column_px),
                    group->outline.toward.y * (-SUBPIXELS / grid.row_px)};
  Ints shown = group->gain > 0;

  if (edge->straight_fade_px > 0)
    shift = lerp (shift, curve_at (&edge->straight_shift, lens_depth),
                  smoothstep (0, edge->straight_fade_px, group->outline.past_arc));
  if (edge->side_squeeze > 0)
    shift /= group->squeeze;
  group->dx = shown & nearest (clamp (inward.x * shift, -MAX_SHIFT_SUBPIXELS, MAX_SHIFT_SUBPIXELS));
  group->dy = shown & nearest (clamp (inward.y * shift, -MAX_SHIFT_SUBPIXELS, MAX_SHIFT_SUBPIXELS));
  if (edge->fringe.extent_px > 0) {
    Floats fringe = curve_at (&edge->fringe, lens_depth);

    group->fringe_x = shown & nearest (clamp (inward.x * fringe, -G_MAXINT16, G_MAXINT16));
    group->fringe_y = shown & nearest (clamp (inward.y * fringe, -G_MAXINT16, G_MAXINT16));
  }
}

INLINE void
widen (gint32 *lowest, gint32 *highest, Ints shown, Ints position, Ints fringe)
{
  Ints spread = max_ints (fringe, -fringe), hidden = ~shown & 1 << 29;

  store_ints (lowest, min_ints (load_ints (lowest), position - spread + hidden));
  store_ints (highest, max_ints (load_ints (highest), position + spread - hidden));
}

/* Returns whether the block is a flat run. */
INLINE gboolean
pack_block (GlassBlock *block, const Group *groups)
{
  Ints unlike = {0};

  for (const Group *group = groups; group < groups + GROUPS_PER_BLOCK; group++) {
    int i = (group - groups) * N_LANES;

    store_ints (block->dx + i, group->dx);
    store_ints (block->dy + i, group->dy);
    store_words (block->fringe_x + i, group->fringe_x);
    store_words (block->fringe_y + i, group->fringe_y);
    store_words (block->light + i, group->light);
    store_words (block->gain + i, group->gain);
    store_words (block->keep + i, group->keep);
    store_words (block->highlight + i, group->highlight);
    unlike |= group->dx | group->fringe_x;
  }
  for (const Group *group = groups; group < groups + GROUPS_PER_BLOCK && !any (unlike); group++)
    unlike = (group->dy ^ groups->dy[0]) | (group->fringe_y ^ groups->fringe_y[0]) |
             (group->light ^ groups->light[0]) | (group->gain ^ groups->gain[0]) |
             (group->keep ^ groups->keep[0]) | (group->highlight ^ groups->highlight[0]);
  return !any (unlike);
}

/* Several short loops, because one long one would stall on its own dependency chain. */
guint
KERNEL (trace) (GlassBlock *blocks, int n_blocks, GlassReadBounds *seen, const GlassPane *pane,
                GlassGrid grid, int x, int y)
{
  Group groups[GLASS_BLOCK * GROUPS_PER_BLOCK];
  int n_groups = n_blocks * GROUPS_PER_BLOCK;
  guint flats = 0;

  for (int i = 0; i < n_groups; i++)
    find_depths (&groups[i], pane, centres (grid, x + i * N_LANES + LANE_NUMBERS, y));
  for (int i = 0; i < n_groups; i++)
    find_factors (&groups[i], &pane->edge);
  for (Group *group = groups; group < groups + n_groups; group++) {
    Ints columns = x + (int) (group - groups) * N_LANES + LANE_NUMBERS, shown = group->gain > 0;

    group->light = group->dx = group->dy = group->fringe_x = group->fringe_y = (Ints){0};
    if (!any (shown))
      continue;
    find_light (group, pane, centres (grid, columns, y));
    find_shifts (group, &pane->edge, grid);
    widen (seen->x0, seen->x1, shown, (columns << GLASS_SUBPIXEL_BITS) + group->dx,
           group->fringe_x);
    widen (seen->y0, seen->y1, shown, (y << GLASS_SUBPIXEL_BITS) + group->dy, group->fringe_y);
  }
  for (int i = 0; i < n_blocks; i++)
    flats |= pack_block (&blocks[i], &groups[i * GROUPS_PER_BLOCK]) << i;
  return flats;
}
