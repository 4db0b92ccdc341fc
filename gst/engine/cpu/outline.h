/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A shape's depth and directions along a row. Follows outline_at () of the reference renderer,
 * N_LANES points at a time. */
#pragma once

#include "cpu/lanes.h"

typedef struct {
  Floats x, y;
} Vectors;

typedef struct {
  Floats depth;
  Vectors normal, toward; /* Outward. The lens reads along `toward`. */
  Floats past_arc;        /* How far along a straight side. */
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
             (1 - GLASS_CORNER_PINCH * (1 - s)) *
             min (from_centre * (1 / member->corner_px), splat (1));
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
    Vectors ray = unit ((Vectors){magnitude (p.x) * (1 / half_x), magnitude (p.y) * (1 / half_y)});

    toward = unit (lerp_vectors (toward, ray, splat (roundness)));
  }
  return (Outline){depth,
                   {with_sign_of (normal.x, p.x), with_sign_of (normal.y, p.y)},
                   {with_sign_of (toward.x, p.x), with_sign_of (toward.y, p.y)},
                   max (-min (q.x, q.y), splat (0))};
}

INLINE Outline
merge (Outline a, Outline b, float merge_px, float turn_merge_px)
{
  Floats lead = b.depth - a.depth;
  Floats fraction = clamp (0.5f + lead * (0.5f / MAX (merge_px, 1e-3f)), 0, 1);
  Floats turn = clamp (0.5f + lead * (0.5f / MAX (turn_merge_px, 1e-3f)), 0, 1);

  return (Outline){
      lerp (a.depth, b.depth, fraction) + merge_px * fraction * (1 - fraction),
      lerp_vectors (a.normal, b.normal, fraction),
      lerp_vectors (a.toward, b.toward, turn),
      lerp (a.past_arc, b.past_arc, turn),
  };
}

/* `n_groups` times N_LANES points of a row, from the centre of column `x`, `step` columns apart. */
typedef struct {
  int n_groups, x, step;
  float column_px, y_px;
} Points;

INLINE Vectors
group_points (Points points, int group)
{
  Ints columns = points.x + group * N_LANES * points.step + LANE_NUMBERS * points.step;

  return (Vectors){(to_floats (columns) + 0.5f) * points.column_px, splat (points.y_px)};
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
      out[i].normal = out[i].toward = (Vectors){splat (0), splat (0)};
      continue;
    }

    Quads c = look_up_quads (above + 2, 3 * left), d = look_up_quads (below + 2, 3 * left);

    out[i].toward = (Vectors){bilinear (a.of[1], c.of[2], b.of[1], d.of[2], at),
                              bilinear (c.of[0], c.of[3], d.of[0], d.of[3], at)};
    out[i].normal = unit (out[i].toward);
  }
}

INLINE void
keep_outline (Outline *out, Outline outline, gboolean depth_only)
{
  if (depth_only)
    out->depth = outline.depth;
  else
    *out = outline;
}

/* Directions are wanted only at the depths of `directed`, and if that is NULL they are not written.
 * One member at a time, and a copy of it, so that its numbers stay in registers. */
INLINE void
find_outlines (Outline *out, const GlassPane *pane, Points points, const DepthRange *directed)
{
  const GlassShape *shape = &pane->shape;
  const float roundness = pane->edge.roundness;
  const float merge_px = shape->merge_px, turn_merge_px = shape->turn_merge_px;

  if (shape->sdf) {
    read_sdf (out, shape->sdf, shape->sdf_rect, points, directed);
    return;
  }
  for (int i = 0; i < points.n_groups && shape->n_members == 0; i++)
    out[i] = (Outline){splat (1e9f), {splat (0), splat (1)}};
  for (int m = 0; m < shape->n_members; m++) {
    const GlassMember member = shape->members[m];

    for (int i = 0; i < points.n_groups; i++) {
      Outline outline = member_outline (&member, roundness, group_points (points, i));

      keep_outline (&out[i], m == 0 ? outline : merge (out[i], outline, merge_px, turn_merge_px),
                    !directed);
    }
  }
}
