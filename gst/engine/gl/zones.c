/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "gl/zones.h"

/* Room for the antialiased edge and for bilinear reading. */
#define SLACK_PX 2

typedef struct {
  float min, max;
} Range;

/* The range of a curve's values, after adding to each `depth_fraction` times its own depth. */
static Range
range_of (const GlassCurve *curve, float depth_fraction)
{
  Range range = {G_MAXFLOAT, -G_MAXFLOAT};

  for (int i = 0; i <= GLASS_CURVE_STEPS; i++) {
    float along = (float) i / GLASS_CURVE_STEPS;
    float value = curve->values[i] + depth_fraction * curve->extent_px * along * along;

    range = (Range){MIN (range.min, value), MAX (range.max, value)};
  }
  return range;
}

/* How far inward the lens reads, in any colour. With a `depth_fraction` of 0 that is measured from
 * the pixel drawn, and with 1 from the outline. */
static Range
lens_range (const GlassEdge *edge, float depth_fraction)
{
  Range shift = range_of (&edge->shift, depth_fraction), fringe = range_of (&edge->fringe, 0);
  Range straight =
      edge->straight_fade_px > 0 ? range_of (&edge->straight_shift, depth_fraction) : shift;
  float spread_px = MAX (fringe.max, -fringe.min) + edge->filtering * (shift.max - shift.min);

  return (Range){MIN (shift.min, straight.min) - spread_px,
                 MAX (shift.max, straight.max) + spread_px};
}

/* The depth within which the lens reads nothing of the backdrop. It is negative where the lens
 * reads outside the rectangle. */
static float
hidden_depth_px (const GlassMember *member, const GlassEdge *edge)
{
  float side_px = glass_rect_short_side (member->rect);
  Range moved = lens_range (edge, 0), depth = lens_range (edge, 1);
  float hidden_px = MIN (MIN (moved.min, 0), side_px / 2 - moved.max);

  if (edge->roundness != 0 || edge->side_squeeze != 0 || member->turn_px != member->radius_px ||
      member->reach_px > member->radius_px || edge->shift.values[GLASS_CURVE_STEPS] != 0)
    return hidden_px;
  /* Along the true normal, a shift adds to the depth until it passes the centre of an arc. */
  return MAX (hidden_px, MIN (MIN (depth.min, member->radius_px), side_px - depth.max));
}

/* The depth beyond which the edge has no effect. It is infinite if there is none. */
static float
flat_depth_px (const GlassPane *pane)
{
  const GlassEdge *edge = &pane->edge;
  const GlassCurve *curves[] = {&edge->shift, &edge->straight_shift, &edge->fringe,
                                &edge->shade, &edge->fade,           &edge->rim};
  float depth_px =
      fmaxf (fmaxf (edge->contour.to_px, MAX (edge->highlight.line_px, edge->highlight.sheen_px)),
             fmaxf (edge->outer_weight.gone_px, edge->lip.gone_px));

  for (guint i = 0; i < G_N_ELEMENTS (curves); i++)
    depth_px =
        MAX (depth_px, curves[i]->values[GLASS_CURVE_STEPS] == 0 ? curves[i]->extent_px : INFINITY);
  return pane->glow.amount > 0 ? INFINITY : depth_px;
}

/* A rectangle's pixels, grown by the slack if `sign` is 1, or shrunk by it if `sign` is -1. */
static GlassBox
pixels_of (GlassRect rect, int sign, const GlassPlan *plan)
{
  float slack = sign * SLACK_PX, aspect = plan->pixel_aspect;

  return (GlassBox){
      lrintf (CLAMP (rect.x / aspect - slack * MAX (1, 1 / aspect), 0, plan->width)),
      lrintf (CLAMP (rect.y - slack, 0, plan->height)),
      lrintf (CLAMP ((rect.x + rect.width) / aspect + slack * MAX (1, 1 / aspect), 0, plan->width)),
      lrintf (CLAMP (rect.y + rect.height + slack, 0, plan->height)),
  };
}

/* Reads beyond the frame are clamped to its edge, so the box is never empty. */
static GlassBox
pixels_seen (GlassRect rect, const GlassPlan *plan)
{
  return glass_box_hold_within (pixels_of (rect, 1, plan),
                                (GlassBox){0, 0, plan->width, plan->height});
}

static void
divide_member (GlassGlZones *zones, const GlassPane *pane, const GlassPlan *plan)
{
  const GlassMember *member = &pane->shape.members[0];
  float hidden_px = hidden_depth_px (member, &pane->edge), band_px = flat_depth_px (pane);

  zones->seen = pixels_seen (glass_rect_grow (member->rect, -hidden_px, -hidden_px), plan);
  zones->body =
      glass_box_intersect (glass_box_grow (glass_pane_body_box (pane, plan), 1, 1), zones->all);
  if (isinf (band_px))
    return;

  /* Along the longer side, the flat part stops short of the corners. */
  float end_px = MAX (band_px, member->reach_px) + pane->edge.drop_px;
  GlassRect flat = member->rect.width > member->rect.height
                       ? glass_rect_grow (member->rect, -end_px, -band_px)
                       : glass_rect_grow (member->rect, -band_px, -end_px);

  zones->flat = glass_box_intersect (pixels_of (flat, -1, plan), zones->body);
}

GlassGlZones
glass_gl_zones (const GlassPane *pane, GlassGlPicture picture)
{
  const GlassPlan *plan = picture.plan;
  Range moved = lens_range (&pane->edge, 0);
  /* A strong lens reads right through a small glass, so allow for either way. */
  float reach_px = MAX (moved.max, -moved.min);
  GlassRect seen = glass_rect_grow (glass_shape_bounds (&pane->shape, plan), reach_px, reach_px);
  GlassGlZones zones = {glass_pane_box (pane, plan), glass_pane_box (pane, plan),
                        .seen = pixels_seen (seen, plan)};
  /* A field is read from between rows that are further apart. */
  int more_rows = picture.n_fields - 1;

  if (glass_box_is_empty (glass_gl_picture_part (picture, zones.all)))
    return (GlassGlZones){0};
  if (!pane->shape.sdf && pane->shape.n_members == 1)
    divide_member (&zones, pane, plan);
  else if (!pane->shape.sdf && pane->shape.n_members == 0 && !isinf (flat_depth_px (pane)))
    zones.flat = zones.all;

  return (GlassGlZones){
      glass_gl_picture_part (picture, zones.all),
      glass_gl_picture_part (picture, zones.body),
      glass_gl_picture_part (picture, zones.flat),
      glass_box_intersect (
          glass_box_grow (glass_gl_picture_part (picture, zones.seen), 0, more_rows),
          glass_gl_picture_box (picture)),
  };
}
