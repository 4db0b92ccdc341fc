/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "model/blend.h"

/* A length of 0 stands for something that is absent, and so takes the other's. */
static void
move_length (float *length_px, float to_px, float fraction)
{
  *length_px = *length_px > 0 && to_px > 0 ? glass_lerp (*length_px, to_px, fraction)
                                           : MAX (*length_px, to_px);
}

static void
move_curve (GlassCurve *curve, const GlassCurve *to, float fraction)
{
  move_length (&curve->extent_px, to->extent_px, fraction);
  glass_lerp_floats (curve->values, to->values, sizeof curve->values, fraction);
}

/* What one of the two lacks takes the other's settings, and only its weight runs from 0. */
static float
fraction_between (gboolean from_has, gboolean to_has, float fraction)
{
  return from_has && to_has ? fraction : to_has;
}

#define MOVE(from, to, field, fraction)                                                            \
  glass_lerp_floats (&(from)->field, &(to)->field, sizeof (from)->field, fraction)

void
glass_face_lerp (GlassFace *face, const GlassFace *to, float fraction)
{
  float wide = fraction_between (glass_face_has_wide (face), glass_face_has_wide (to), fraction);
  float bleed = fraction_between (glass_face_has_bleed (face), glass_face_has_bleed (to), fraction);
  float box_px = face->backdrop.box_px;

  move_length (&box_px, to->backdrop.box_px, fraction);
  MOVE (face, to, backdrop, fraction);
  face->backdrop.box_px = box_px;
  move_curve (&face->level, &to->level, fraction);
  MOVE (face, to, wide_level, wide);
  MOVE (face, to, wide_lighter, fraction);
  MOVE (face, to, wide_darker, fraction);
  MOVE (face, to, tone, fraction);
  MOVE (face, to, bleed, bleed);
  MOVE (face, to, bleed_tone, bleed);
  MOVE (face, to, bleed_on_light, fraction);
  MOVE (face, to, bleed_on_dark, fraction);
  MOVE (face, to, tint, fraction);
}

static const GlassCurve *
along_straights (const GlassEdge *edge)
{
  return edge->straight_fade_px > 0 ? &edge->straight_shift : &edge->shift;
}

static void
move_ramp (GlassRamp *ramp, GlassRamp to, float fraction)
{
  float value = glass_lerp (ramp->value, to.value, fraction);

  glass_lerp_floats (ramp, &to, sizeof to,
                     fraction_between (ramp->value > 0, to.value > 0, fraction));
  ramp->value = value;
}

static void
move_lines (GlassEdge *edge, const GlassEdge *to, float fraction)
{
  float strength = glass_lerp (edge->highlight.strength, to->highlight.strength, fraction);

  MOVE (edge, to, highlight,
        fraction_between (edge->highlight.strength > 0, to->highlight.strength > 0, fraction));
  edge->highlight.strength = strength;
  MOVE (edge, to, contour, fraction);
  MOVE (edge, to, diagonal_softness, fraction);
  move_curve (&edge->fade, &to->fade, fraction);
  move_curve (&edge->rim, &to->rim, fraction);
  MOVE (edge, to, rim_lobe, fraction);
  move_ramp (&edge->lip, to->lip, fraction);
}

static void
move_shadows (GlassEdge *edge, const GlassEdge *to, float fraction)
{
  MOVE (edge, to, drop_px, fraction);
  move_curve (&edge->shade, &to->shade, fraction);
  move_curve (&edge->shadow, &to->shadow, fraction);
  MOVE (edge, to, shadow_lobe, fraction);
  MOVE (edge, to, cast, fraction_between (edge->cast.level > 0, to->cast.level > 0, fraction));
  MOVE (edge, to, cast_tone, fraction);
}

void
glass_edge_lerp (GlassEdge *edge, const GlassEdge *to, float fraction)
{
  if (edge->straight_fade_px > 0 || to->straight_fade_px > 0) {
    edge->straight_shift = *along_straights (edge);
    move_curve (&edge->straight_shift, along_straights (to), fraction);
    move_length (&edge->straight_fade_px, to->straight_fade_px, fraction);
  }
  move_curve (&edge->shift, &to->shift, fraction);
  move_curve (&edge->fringe, &to->fringe, fraction);
  MOVE (edge, to, filtering, fraction);
  MOVE (edge, to, roundness, fraction);
  MOVE (edge, to, side_squeeze, fraction);
  MOVE (edge, to, zoom_pull, fraction);
  MOVE (edge, to, outer, fraction_between (edge->outer.level > 0, to->outer.level > 0, fraction));
  move_ramp (&edge->outer_weight, to->outer_weight, fraction);
  move_lines (edge, to, fraction);
  move_shadows (edge, to, fraction);
  MOVE (edge, to, under, fraction);
  MOVE (edge, to, dim, fraction);
  if (edge->dim > 0)
    edge->cast = (GlassBlurView){0};
}
