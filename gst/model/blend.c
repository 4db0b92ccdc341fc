#include "model/blend.h"

#include "model/tone.h"

static void
move (float *value, float to, float share)
{
  *value = glass_lerp (*value, to, share);
}

/* A length of 0 stands for something that is absent, and so takes the other's. */
static void
move_length (float *length_px, float to_px, float share)
{
  *length_px =
      *length_px > 0 && to_px > 0 ? glass_lerp (*length_px, to_px, share) : MAX (*length_px, to_px);
}

static void
move_curve (GlassCurve *curve, const GlassCurve *to, float share)
{
  move_length (&curve->extent_px, to->extent_px, share);
  for (int i = 0; i <= GLASS_CURVE_STEPS; i++)
    move (&curve->values[i], to->values[i], share);
}

static void
move_lobe (GlassLobe *lobe, const GlassLobe *to, float share)
{
  for (int i = 0; i <= GLASS_LOBE_STEPS; i++)
    move (&lobe->values[i], to->values[i], share);
}

void
glass_face_move (GlassFace *face, GlassFace to, float share)
{
  move (&face->wide_sigma_px, to.wide_sigma_px, share);
  move (&face->fine_sigma_px, to.fine_sigma_px, share);
  move (&face->line_sigma_x_px, to.line_sigma_x_px, share);
  move (&face->line_sigma_y_px, to.line_sigma_y_px, share);
  move (&face->detail, to.detail, share);
  move (&face->contrast, to.contrast, share);
  glass_tone_move (&face->tone, to.tone, share);
}

static const GlassCurve *
along_straights (const GlassEdge *edge)
{
  return edge->straight_fade_px > 0 ? &edge->straight_shift : &edge->shift;
}

void
glass_edge_move (GlassEdge *edge, const GlassEdge *to, float share)
{
  if (edge->straight_fade_px > 0 || to->straight_fade_px > 0) {
    edge->straight_shift = *along_straights (edge);
    move_curve (&edge->straight_shift, along_straights (to), share);
    move_length (&edge->straight_fade_px, to->straight_fade_px, share);
  }
  move_curve (&edge->shift, &to->shift, share);
  move_curve (&edge->fringe, &to->fringe, share);
  move (&edge->roundness, to->roundness, share);
  move (&edge->side_squeeze, to->side_squeeze, share);

  move_curve (&edge->shade, &to->shade, share);
  move_curve (&edge->fade, &to->fade, share);
  move_curve (&edge->rim, &to->rim, share);
  move_lobe (&edge->rim_lobe, &to->rim_lobe, share);
  move (&edge->contour_depth_px, to->contour_depth_px, share);
  move_length (&edge->contour_width_px, to->contour_width_px, share);
  move_lobe (&edge->contour_lobe, &to->contour_lobe, share);
  move_curve (&edge->shadow, &to->shadow, share);
  move_lobe (&edge->shadow_lobe, &to->shadow_lobe, share);
  move (&edge->under, to->under, share);
  move (&edge->dim, to->dim, share);
}
