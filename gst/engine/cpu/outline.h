/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A shape's depth and directions along a row. Follows reference_outline (),
 * N_LANES points at a time. */
#pragma once

#include "cpu/lanes.h"

typedef struct {
  Floats x, y;
} Vectors;

typedef struct {
  Floats depth;
  Vectors normal, facing, toward; /* Outward. Lights follow `facing`, and lenses `toward`. */
  Floats past_arc;                /* How far along a straight side. */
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
  Ints is_beyond = max (q.x, q.y) > 1e-3f, sideways = q.x > q.y;
  Vectors ray = beyond_centre (q);
  Floats size = length (ray);

  /* Dividing each part makes a straight side's normal exactly 1. */
  return (Vectors){where (is_beyond, ray.x / size, (Floats) (sideways & (Ints) splat (1))),
                   where (is_beyond, ray.y / size, (Floats) (~sideways & (Ints) splat (1)))};
}

/* `n_groups` times N_LANES points of a row, from the centre of column `x`, `step` columns apart. */
typedef struct {
  int n_groups, x, step;
  float column_px, y_px;
} Points;

#define GROUPS_PER_BLOCK (GLASS_BLOCK / N_LANES)
#define MAX_GROUPS (GLASS_BLOCK * GROUPS_PER_BLOCK)

INLINE Vectors
group_points (Points points, int group)
{
  Ints columns = points.x + group * N_LANES * points.step + LANE_NUMBERS * points.step;

  return (Vectors){(to_floats (columns) + 0.5f) * points.column_px, splat (points.y_px)};
}

INLINE Vectors
from_centre (const GlassMember *member, Vectors point)
{
  return (Vectors){point.x - (member->rect.x + member->rect.width / 2),
                   point.y - (member->rect.y + member->rect.height / 2)};
}

/* How far a point is outside the sides, when they are moved in by `inset_px`. */
INLINE Vectors
past_sides (const GlassMember *member, Vectors p, float inset_px)
{
  return (Vectors){magnitude (p.x) + (inset_px - member->rect.width / 2),
                   magnitude (p.y) + (inset_px - member->rect.height / 2)};
}

/* The depth under a continuous corner, and its weight against that under an arc. */
typedef struct {
  Floats depth, weight;
} Corner;

INLINE gboolean
is_continuous (const GlassMember *member)
{
  return member->reach_px > member->radius_px;
}

/* Two short loops, since one would stall on its divisions. */
INLINE void
find_corners (Corner *corners, const GlassMember *member, Points points)
{
  const float reach_px = member->reach_px;
  Floats taus[MAX_GROUPS];

  for (int i = 0; i < points.n_groups; i++) {
    Vectors at = beyond_centre (
        past_sides (member, from_centre (member, group_points (points, i)), reach_px));
    Floats tau = taus[i] = min (at.x, at.y) / max (at.x, max (at.y, splat (1e-9f)));

    corners[i].depth = length (at);
    corners[i].weight = lerp (splat (1 - member->tightness_x), splat (1 - member->tightness_y),
                              clamp (where (at.y > at.x, tau - 0.5f, 1.5f - tau), 0, 1));
  }
  for (int i = 0; i < points.n_groups; i++) {
    const float *terms = glass_corner_polynomial;
    Floats tau = taus[i], square = tau * tau, rho_px = corners[i].depth;
    Floats polynomial =
        (terms[0] * square + (terms[1] * tau + terms[2])) * square + (terms[3] * tau + terms[4]);

    corners[i].depth =
        reach_px / (1 - square * min (rho_px * (1 / reach_px), splat (1)) * polynomial) - rho_px;
  }
}

/* Outward, for a member whose corners are arcs of this radius. */
INLINE Vectors
normal_at (const GlassMember *member, Vectors p, float radius_px)
{
  Vectors normal = box_normal (past_sides (member, p, radius_px));

  return (Vectors){with_sign_of (normal.x, p.x), with_sign_of (normal.y, p.y)};
}

/* The depth, and the normal if `has_normal`, a constant. The member is a copy, so that its numbers
 * stay in registers. */
INLINE void
find_member_outlines (Outline *out, GlassMember member, Points points, gboolean has_normal)
{
  const float corner_px = member.corner_px, radius_px = member.radius_px;
  Corner corners[MAX_GROUPS];

  if (is_continuous (&member))
    find_corners (corners, &member, points);
  for (int i = 0; i < points.n_groups; i++) {
    Vectors p = from_centre (&member, group_points (points, i));
    Vectors q = past_sides (&member, p, corner_px);
    Floats depth = corner_px - length (beyond_centre (q));

    if (is_continuous (&member)) {
      /* On a capsule, `depth` is that of the arc already. */
      if (corner_px != radius_px)
        depth = radius_px - length (beyond_centre (past_sides (&member, p, radius_px)));
      depth = lerp (depth, corners[i].depth, corners[i].weight);
    }
    out[i].depth = depth - min (max (q.x, q.y), splat (0));
    if (has_normal)
      out[i].normal = normal_at (&member, p, corner_px);
  }
}

/* The rest of outlines that have their normals. Each loop has one root and one division. */
INLINE void
find_directions (Outline *out, GlassMember member, Points points, float roundness)
{
  const gboolean turns_apart = member.turn_px != member.corner_px;
  Vectors rays[MAX_GROUPS];

  for (int i = 0; i < points.n_groups; i++) {
    Vectors p = from_centre (&member, group_points (points, i));
    Vectors q = past_sides (&member, p, member.corner_px);

    out[i].past_arc = max (-min (q.x, q.y), splat (0));
    out[i].facing = out[i].normal;
    out[i].toward = turns_apart ? normal_at (&member, p, member.turn_px) : out[i].normal;
    if (roundness > 0)
      rays[i] = unit ((Vectors){p.x * (2 / member.rect.width), p.y * (2 / member.rect.height)});
  }
  for (int i = 0; i < points.n_groups && roundness > 0; i++) {
    out[i].facing = unit (lerp_vectors (out[i].normal, rays[i], splat (roundness)));
    out[i].toward = turns_apart ? unit (lerp_vectors (out[i].toward, rays[i], splat (roundness)))
                                : out[i].facing;
  }
}

/* Merges `b` into `a`: only the depth and the normal, unless `is_directed`. */
INLINE void
merge (Outline *a, const Outline *b, float merge_px, float aligned_px, float turn_merge_px,
       gboolean is_directed)
{
  Floats lead = b->depth - a->depth;
  Floats k = aligned_px + (merge_px - aligned_px) / 2 *
                              (1 - a->normal.x * b->normal.x - a->normal.y * b->normal.y);
  Floats fraction = clamp (0.5f + lead * 0.5f / max (k, splat (1e-3f)), 0, 1);
  Floats turn = clamp (0.5f + lead * (0.5f / MAX (turn_merge_px, 1e-3f)), 0, 1);

  a->depth = lerp (a->depth, b->depth, fraction) + k * fraction * (1 - fraction);
  a->normal = lerp_vectors (a->normal, b->normal, fraction);
  if (!is_directed)
    return;
  a->facing = lerp_vectors (a->facing, b->facing, fraction);
  a->toward = lerp_vectors (a->toward, b->toward, turn);
  a->past_arc = lerp (a->past_arc, b->past_arc, turn);
}

INLINE Floats
bilinear (Floats above_left, Floats above_right, Floats below_left, Floats below_right, Vectors at)
{
  return lerp (lerp (above_left, above_right, at.x), lerp (below_left, below_right, at.x), at.y);
}

/* The depths between two bounds. */
typedef struct {
  float from_px, to_px;
} DepthRange;

INLINE gboolean
any_within (Floats depth, DepthRange range)
{
  return any ((depth > range.from_px) & (depth < range.to_px));
}

G_STATIC_ASSERT (sizeof (struct GlassSdfPoint) == 3 * sizeof (float));

INLINE void
read_sdf (Outline *out, const GlassSdf *sdf, GlassRect rect, Points points,
          const DepthRange *directed)
{
  const float zoom = rect.width / sdf->width, last_x = sdf->width - 1, last_y = sdf->height - 1;
  const float y = (points.y_px - rect.y) / zoom - 0.5f, held_y = CLAMP (y, 0, last_y);
  const int top = MIN (held_y, last_y - 1);
  const float *above = (const float *) (sdf->points + (gsize) top * sdf->width);
  const float *below = above + 3 * sdf->width;
  /* An SDF outgrows the cache, so the two rows that the next row of pixels reads are prefetched. */
  const float *next =
      above + 3 * sdf->width * (gsize) MIN (held_y - top + 1 / zoom, last_y - 1 - top);
  const float bytes_per_lane = sizeof *sdf->points * points.step * points.column_px / zoom;
  const int lanes_per_line = MAX (1, (int) MIN (GLASS_CACHE_LINE / bytes_per_lane, GLASS_BLOCK));

  for (int i = 0; i < points.n_groups; i++) {
    Floats x = (group_points (points, i).x - rect.x) * (1 / zoom) - 0.5f;
    Floats held_x = clamp (x, 0, last_x);
    Ints left = to_ints (min (held_x, splat (last_x - 1)));
    Vectors at = {held_x - to_floats (left), splat (held_y - top)};
    /* Two neighbouring points are six floats. These are the first four, and then the last. */
    Quads a = look_up_quads (above, 3 * left), b = look_up_quads (below, 3 * left);

    out[i].depth = zoom * (bilinear (a.of[0], a.of[3], b.of[0], b.of[3], at) -
                           length ((Vectors){x - held_x, splat (y - held_y)}));
    for (int lane = 0; lane < N_LANES; lane += lanes_per_line) {
      __builtin_prefetch (next + 3 * left[lane]);
      __builtin_prefetch (next + 3 * (left[lane] + sdf->width));
    }
    if (!directed)
      continue;
    out[i].past_arc = splat (0);
    if (!any_within (out[i].depth, *directed)) {
      out[i].normal = out[i].facing = out[i].toward = (Vectors){splat (0), splat (0)};
      continue;
    }

    Quads c = look_up_quads (above + 2, 3 * left), d = look_up_quads (below + 2, 3 * left);

    out[i].toward = (Vectors){bilinear (a.of[1], c.of[2], b.of[1], d.of[2], at),
                              bilinear (c.of[0], c.of[3], d.of[0], d.of[3], at)};
    out[i].normal = out[i].facing = unit (out[i].toward);
  }
}

/* One rectangle, whose lights and lenses follow its normal. */
INLINE gboolean
is_simple (const GlassPane *pane)
{
  const GlassMember *member = pane->shape.members;

  return pane->shape.n_members == 1 && pane->edge.roundness == 0 &&
         member->turn_px == member->corner_px && pane->edge.straight_fade_px == 0 &&
         pane->edge.side_squeeze == 0;
}

/* Directions are wanted only at the depths of `directed`, or if that is NULL, nowhere. */
INLINE void
find_outlines (Outline *out, const GlassPane *pane, Points points, const DepthRange *directed)
{
  const GlassShape *shape = &pane->shape;
  const float merge_px = shape->merge_px, turn_merge_px = shape->turn_merge_px;
  Outline next[MAX_GROUPS];

  if (shape->sdf) {
    read_sdf (out, shape->sdf, shape->sdf_rect, points, directed);
    return;
  }
  if (shape->n_members == 1 && !directed) {
    find_member_outlines (out, shape->members[0], points, FALSE);
    return;
  }
  for (int i = 0; i < points.n_groups && shape->n_members < 1; i++)
    out[i] = (Outline){splat (1e9f), {splat (0), splat (1)}, {splat (0), splat (1)}};
  for (int m = 0; m < shape->n_members; m++) {
    find_member_outlines (m > 0 ? next : out, shape->members[m], points, TRUE);
    if (directed)
      find_directions (m > 0 ? next : out, shape->members[m], points, pane->edge.roundness);
    for (int i = 0; i < points.n_groups && m > 0; i++)
      merge (&out[i], &next[i], merge_px, shape->aligned_merge_px, turn_merge_px, directed != NULL);
  }
}

INLINE Points
points_of (const GlassTraceInput *input, int n_points, int x, int step, int y)
{
  return (Points){(n_points + N_LANES - 1) / N_LANES, x, step, input->grid.column_px,
                  input->grid.top_px + y * input->grid.row_px};
}
