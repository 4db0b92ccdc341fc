/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "referenceoutline.h"

/* The outward normal of a box with round corners, in the quadrant where both axes are positive.
 * `q` is measured from the centre of the corner's arc. */
static Vector
box_normal (Vector q)
{
  if (crealf (q) > 0 && cimagf (q) > 0)
    return unit (q);
  return crealf (q) > cimagf (q) ? 1 : I;
}

/* `beyond` is measured from the corner of the rectangle. Each side goes from the smooth curve to an
 * arc as it runs out of room. */
static float
continuous_depth (const GlassMember *member, Vector beyond)
{
  const float reach = GLASS_CORNER_REACH, reach_px = member->reach_px;
  float a = MAX (crealf (beyond) / reach_px + 1, 0), b = MAX (cimagf (beyond) / reach_px + 1, 0);
  float rho = hypotf (a, b), tau = MIN (a, b) / MAX (MAX (a, b), 1e-9f), polynomial = 0;

  for (guint i = 0; i < G_N_ELEMENTS (glass_corner_polynomial); i++)
    polynomial = polynomial * tau + glass_corner_polynomial[i];

  float smooth = rho + 1 - 1 / (1 - tau * tau * MIN (rho, 1) * polynomial);
  float arc = hypotf (MAX (reach * a - reach + 1, 0), MAX (reach * b - reach + 1, 0)) / reach + 1 -
              1 / reach;
  float tightness = glass_lerp (member->tightness_x, member->tightness_y,
                                glass_saturate (b > a ? tau - 0.5f : 1.5f - tau));

  return reach_px * (1 - glass_lerp (smooth, arc, tightness));
}

static Outline
member_outline (const GlassMember *member, float roundness, Vector point)
{
  Vector half = (member->rect.width + I * member->rect.height) / 2;
  Vector p = point - (member->rect.x + I * member->rect.y) - half;
  Vector folded = fabsf (crealf (p)) + I * fabsf (cimagf (p));
  Vector q = folded - half + member->corner_px * (1 + I);
  float qx = crealf (q), qy = cimagf (q);
  float depth =
      -MIN (MAX (qx, qy), 0) + (member->reach_px > member->radius_px
                                    ? continuous_depth (member, folded - half)
                                    : member->radius_px - hypotf (MAX (qx, 0), MAX (qy, 0)));
  Vector normal = box_normal (q);
  Vector ray = unit (crealf (folded) / crealf (half) + I * cimagf (folded) / cimagf (half));
  Vector turned = box_normal (folded - half + member->turn_px * (1 + I));
  Vector toward = unit ((1 - roundness) * turned + roundness * ray);
  float sign_x = copysignf (1, crealf (p)), sign_y = copysignf (1, cimagf (p));

  Vector facing = unit ((1 - roundness) * normal + roundness * ray);

  return (Outline){depth, sign_x * crealf (normal) + I * sign_y * cimagf (normal),
                   sign_x * crealf (facing) + I * sign_y * cimagf (facing),
                   sign_x * crealf (toward) + I * sign_y * cimagf (toward), MAX (-MIN (qx, qy), 0)};
}

/* The share of the second of two shapes in a polynomial smooth minimum. */
static float
merge_fraction (float first_depth, float second_depth, float k)
{
  return glass_saturate (0.5f + 0.5f * (second_depth - first_depth) / MAX (k, 1e-3f));
}

static Outline
merge (Outline a, Outline b, const GlassShape *shape)
{
  float k = glass_lerp (shape->aligned_merge_px, shape->merge_px,
                        (1 - crealf (a.normal * conjf (b.normal))) / 2);
  float fraction = merge_fraction (a.depth, b.depth, k);
  float turn = merge_fraction (a.depth, b.depth, shape->turn_merge_px);

  return (Outline){
      glass_lerp (a.depth, b.depth, fraction) + k * fraction * (1 - fraction),
      a.normal + (b.normal - a.normal) * fraction,
      a.facing + (b.facing - a.facing) * fraction,
      a.toward + (b.toward - a.toward) * turn,
      glass_lerp (a.past_arc, b.past_arc, turn),
  };
}

static Outline
sdf_outline (const GlassSdf *sdf, GlassRect rect, Vector point)
{
  float zoom = rect.width / sdf->width;
  float x = (crealf (point) - rect.x) / zoom - 0.5f, y = (cimagf (point) - rect.y) / zoom - 0.5f;
  float beyond = hypotf (x - CLAMP (x, 0, sdf->width - 1), y - CLAMP (y, 0, sdf->height - 1));
  Outline outline = {.depth = -beyond * zoom};

  for (int j = floorf (y); j <= floorf (y) + 1; j++)
    for (int i = floorf (x); i <= floorf (x) + 1; i++) {
      float weight = (1 - fabsf (x - i)) * (1 - fabsf (y - j));
      struct GlassSdfPoint at =
          sdf->points[CLAMP (j, 0, sdf->height - 1) * sdf->width + CLAMP (i, 0, sdf->width - 1)];

      outline.depth += weight * at.depth * zoom;
      outline.toward += weight * (at.toward_x + I * at.toward_y);
    }
  outline.normal = outline.facing = unit (outline.toward);
  return outline;
}

Outline
reference_outline (const GlassPane *pane, Vector point)
{
  const GlassShape *shape = &pane->shape;

  if (shape->sdf)
    return sdf_outline (shape->sdf, shape->sdf_rect, point);
  if (shape->n_members == 0)
    return (Outline){.depth = 1e9f, .normal = I, .facing = I};

  Outline outline = member_outline (&shape->members[0], pane->edge.roundness, point);

  for (int i = 1; i < shape->n_members; i++)
    outline =
        merge (outline, member_outline (&shape->members[i], pane->edge.roundness, point), shape);
  return outline;
}
