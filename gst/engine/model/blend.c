/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "model/blend.h"

#include "model/tone.h"

static void
move (float *value, float to, float fraction)
{
  *value = glass_lerp (*value, to, fraction);
}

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
  for (int i = 0; i <= GLASS_CURVE_STEPS; i++)
    move (&curve->values[i], to->values[i], fraction);
}

static void
move_lobe (GlassLobe *lobe, const GlassLobe *to, float fraction)
{
  for (int i = 0; i <= GLASS_LOBE_STEPS; i++)
    move (&lobe->values[i], to->values[i], fraction);
}

void
glass_face_lerp (GlassFace *face, GlassFace to, float fraction)
{
  move (&face->wide_sigma_px, to.wide_sigma_px, fraction);
  move (&face->fine_sigma_px, to.fine_sigma_px, fraction);
  move (&face->line_sigma_x_px, to.line_sigma_x_px, fraction);
  move (&face->line_sigma_y_px, to.line_sigma_y_px, fraction);
  move (&face->detail, to.detail, fraction);
  move (&face->contrast, to.contrast, fraction);
  glass_tone_lerp (&face->tone, to.tone, fraction);
}

static const GlassCurve *
along_straights (const GlassEdge *edge)
{
  return edge->straight_fade_px > 0 ? &edge->straight_shift : &edge->shift;
}

/* An edge without a highlight has no say in its colour. */
static void
move_colour (GlassEdge *edge, const GlassEdge *to, float fraction)
{
  if (edge->highlight.extent_px == 0 || to->highlight.extent_px == 0)
    fraction = edge->highlight.extent_px == 0;
  move (&edge->highlight_colour.offset, to->highlight_colour.offset, fraction);
  move (&edge->highlight_colour.gain, to->highlight_colour.gain, fraction);
  move (&edge->highlight_colour.chroma, to->highlight_colour.chroma, fraction);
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
  move (&edge->roundness, to->roundness, fraction);
  move (&edge->side_squeeze, to->side_squeeze, fraction);

  move_curve (&edge->shade, &to->shade, fraction);
  move (&edge->diagonal_softness, to->diagonal_softness, fraction);
  move_curve (&edge->fade, &to->fade, fraction);
  move_curve (&edge->rim, &to->rim, fraction);
  move_colour (edge, to, fraction);
  move_curve (&edge->highlight, &to->highlight, fraction);
  move (&edge->rim_slant, to->rim_slant, fraction);
  move_lobe (&edge->rim_lobe, &to->rim_lobe, fraction);
  move (&edge->contour_depth_px, to->contour_depth_px, fraction);
  move_length (&edge->contour_width_px, to->contour_width_px, fraction);
  move (&edge->contour_hidden, to->contour_hidden, fraction);
  move_lobe (&edge->contour_lobe, &to->contour_lobe, fraction);
  move (&edge->drop_px, to->drop_px, fraction);
  move_curve (&edge->shadow, &to->shadow, fraction);
  move_lobe (&edge->shadow_lobe, &to->shadow_lobe, fraction);
  move (&edge->under, to->under, fraction);
  move (&edge->dim, to->dim, fraction);
}
