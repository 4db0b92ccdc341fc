/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Fills the curves and lobes of an edge from measured tables. */
#pragma once

#include "model/knots.h"
#include "model/plan.h"

/* The distance from the outline of one entry of a curve. */
static inline float
glass_curve_distance (const GlassCurve *curve, int entry)
{
  return curve->extent_px * (entry * entry) / (GLASS_CURVE_STEPS * GLASS_CURVE_STEPS);
}

/* The knots are in the phone's px, and end at 0. `scale` is the frame's px per pt. */
void glass_curve_fill (GlassCurve *curve, const GlassKnot *knots, int n_knots, float gain,
                       float scale);

/* An angle in degrees, for each entry of a lobe. */
typedef float (*GlassLobeAngle) (int entry);
float glass_angle_from_top (int entry);
float glass_angle_from_top_or_bottom (int entry);

void glass_lobe_add (GlassLobe *lobe, GlassLobeAngle angle, const GlassKnot *knots, int n_knots,
                     float gain);
void glass_lobe_fill (GlassLobe *lobe, float value);

/* A contour that only darkens, centred on the outline. `width_px` is the phone's. */
void glass_edge_place_contour (GlassEdge *edge, float width_px, float scale);

/* Sets `shadow` to that of the outline, moved down by `drop_px` and blurred. */
void glass_edge_cast_shadow (GlassEdge *edge, float opacity, float sigma_px);

/* Sets `shade` likewise, to that of a ring which runs from `from_px` to `to_px` deep. */
void glass_edge_cast_shade (GlassEdge *edge, float opacity, float sigma_px, float from_px,
                            float to_px);
