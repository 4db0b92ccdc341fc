/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "model/curves.h"

#define PREFILTER_SAMPLES 8

/* Where a pixel is larger than the phone's, it averages the table, so that thin lines keep their
 * strength and do not flicker as they move. */
void
glass_curve_fill (GlassCurve *curve, const GlassKnot *knots, int n_knots, float gain, float scale)
{
  float phone_px = GLASS_PHONE_PX_PER_PT / scale, window = MAX (phone_px - 1, 0);
  int n_samples = window > 0.25f ? PREFILTER_SAMPLES : 1;

  curve->extent_px = (knots[n_knots - 1].at + window / 2) / phone_px;
  for (int i = 0; i < GLASS_CURVE_STEPS; i++) {
    float from = MAX (glass_curve_distance (curve, i) * phone_px - window / 2, 0), sum = 0;

    for (int j = 0; j < n_samples; j++)
      sum += glass_knots_read (knots, n_knots, from + window * (j + 0.5f) / n_samples);
    curve->values[i] = gain * sum / n_samples;
  }
  curve->values[GLASS_CURVE_STEPS] = 0;
}

/* The inverse of glass_lobe_position (). */
float
glass_angle_from_top (int entry)
{
  float normal_y = 2.0f * entry / GLASS_LOBE_STEPS - 1;

  return atan2f (1 - fabsf (normal_y), -normal_y) * (float) (180 / G_PI);
}

float
glass_angle_from_top_or_bottom (int entry)
{
  return glass_angle_from_top (MIN (entry, GLASS_LOBE_STEPS - entry));
}

void
glass_lobe_add (GlassLobe *lobe, GlassLobeAngle angle, const GlassKnot *knots, int n_knots,
                float gain)
{
  for (int i = 0; i <= GLASS_LOBE_STEPS && gain > 0; i++)
    lobe->values[i] += gain * glass_knots_read (knots, n_knots, angle (i));
}

void
glass_lobe_fill (GlassLobe *lobe, float value)
{
  for (int i = 0; i <= GLASS_LOBE_STEPS; i++)
    lobe->values[i] = value;
}

void
glass_edge_place_contour (GlassEdge *edge, float width_px, float scale)
{
  edge->contour.to_px = width_px / 2 * scale / GLASS_PHONE_PX_PER_PT;
  edge->contour.from_px = -edge->contour.to_px;
  edge->contour.darkening = 1;
}

/* What is left of a blurred step, this many sigmas past it. This is formula 26.2.19 of Abramowitz
 * and Stegun. It is within 2e-7 and, unlike erfcf (), lets the compiler vectorise a loop. */
static float
blurred_step (float sigmas)
{
  static const float terms[] = {
      5.383e-6f, 4.88906e-5f, 3.80036e-5f, 3.2776263e-3f, 2.11410061e-2f, 4.9867347e-2f, 1};
  float sum = terms[0];

  for (guint i = 1; i < G_N_ELEMENTS (terms); i++)
    sum = sum * fabsf (sigmas) + terms[i];
  sum = 1 / sum;
  for (int i = 0; i < 4; i++)
    sum *= sum;
  return 0.5f - copysignf (0.5f - sum / 2, sigmas);
}

/* A band of `opacity` between two distances, blurred. The curve ends where it would take less than
 * half a level from white, since its extent decides how many pixels are drawn. */
static void
fill_blurred_band (GlassCurve *curve, float opacity, float sigma_px, float from_px, float to_px)
{
  float sigmas = sqrtf (2 * logf (MAX (255 * opacity, 1))) - 0.45f;

  curve->extent_px = MAX (to_px + sigmas * sigma_px, 0);
  for (int i = 0; i < GLASS_CURVE_STEPS; i++) {
    float distance_px = glass_curve_distance (curve, i);

    curve->values[i] = opacity * (blurred_step ((distance_px - to_px) / sigma_px) -
                                  blurred_step ((distance_px - from_px) / sigma_px));
  }
  curve->values[GLASS_CURVE_STEPS] = 0;
}

void
glass_edge_cast_shadow (GlassEdge *edge, float opacity, float sigma_px)
{
  fill_blurred_band (&edge->shadow, opacity, sigma_px, -INFINITY, edge->drop_px);
  glass_lobe_fill (&edge->shadow_lobe, 1);
}

void
glass_edge_cast_shade (GlassEdge *edge, float opacity, float sigma_px, float from_px, float to_px)
{
  fill_blurred_band (&edge->shade, opacity, sigma_px, edge->drop_px + from_px,
                     edge->drop_px + to_px);
}
