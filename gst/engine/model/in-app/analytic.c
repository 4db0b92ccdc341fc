/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The analytic model that came before the study. None of it was measured on a phone. */
#include "model/curves.h"
#include "model/material.h"
#include "model/profiles.h"
#include "model/roles.h"
#include "model/tone.h"

/* The model's own choices. Its depth, blur and shadow grow between the two sizes. */
#define SMALL_PT 56.0f
#define LARGE_PT 320.0f
#define REFRACTIVE_INDEX 1.5f
#define BAND_PT 26.0f
#define SMALL_DEPTH_PT 9.0f
#define SMALL_CLEAR_DEPTH_PT 11.0f
#define DEPTH_PT 14.0f
#define DISPERSION 0.018f
#define MIRROR 0.18f
#define MIRROR_BAND 0.7f

/* Authored, against degrees from the top. */
static const GlassKnot rim_lobe[] = {{0, 1}, {90, 0.25f}, {180, 0.6f}};
static const GlassKnot shadow_lobe[] = {{0, 0.25f}, {180, 1}};

/* The analytic model gives 10 % white, an adaptivity of 0.65 and a legibility lift of 0.25. How
 * they combine, the blur and the values at the large end are authored. */
static GlassFace
make_face (const GlassMaterialParams *params)
{
  float size = glass_material_size (params, SMALL_PT, LARGE_PT);
  float opacity = glass_lerp (0.1f, 0.25f, size) * params->settings->tint / 50;
  float reach = opacity + 0.65f * 0.25f;
  GlassFace face = {
      .backdrop.wide_sigma_px = glass_lerp (2, 8, size) * params->frame->scale,
      .tone = glass_tone_straight (0, 255),
  };

  glass_tone_veil (&face.tone, 1 - params->darkness, reach);
  /* A ramp, not a fill: the tint is strongest where the backdrop is least like it. */
  face.tone.bend = glass_lerp (0.4f, -0.4f, params->darkness) * reach;
  face.tone.gain -= face.tone.bend;
  return face;
}

/* Snell's deviation for a ray that meets a quarter-circle bevel head on. */
static float
snell_shape (float t)
{
  float incidence = asinf (1 - t);

  return -tanf (incidence - asinf ((1 - t) / REFRACTIVE_INDEX));
}

static GlassLens
make_lens (const GlassMaterialParams *params)
{
  float scale = params->frame->scale;
  float small_pt = glass_roles[params->settings->role].lens == GLASS_LENS_CLEAR
                       ? SMALL_CLEAR_DEPTH_PT
                       : SMALL_DEPTH_PT;
  float depth_pt =
      glass_lerp (small_pt, DEPTH_PT, glass_material_size (params, SMALL_PT, LARGE_PT));

  /* Blue bends most. */
  return (GlassLens){snell_shape, depth_pt * scale, BAND_PT * scale,
                     .fringe_fraction = -DISPERSION};
}

/* Schlick's highlight over the bevel, and a shadow that deepens with size and over detail. The
 * strengths are authored. */
static void
make_lines (const GlassMaterialParams *params, GlassEdge *edge)
{
  float scale = params->frame->scale, size = glass_material_size (params, SMALL_PT, LARGE_PT);
  float busy = glass_smoothstep (0, 0.25f, params->luma_deviation);
  float shadow = glass_lerp (0.06f, 0.2f, busy) * glass_lerp (1, 1.5f, size);

  edge->rim.extent_px = edge->shift.extent_px;
  edge->shadow.extent_px = glass_lerp (6, 20, size) * scale;
  for (int i = 0; i <= GLASS_CURVE_STEPS; i++) {
    float t = (float) (i * i) / (GLASS_CURVE_STEPS * GLASS_CURVE_STEPS);
    float cosine = sqrtf (t * (2 - t));

    /* Head-on reflection, 0.04, is even across the face and is left to the tone. */
    edge->rim.values[i] = 0.96f * powf (1 - cosine, 5);
    edge->shadow.values[i] = shadow * (1 - t) * (1 - t);
  }
  glass_lobe_add (&edge->rim_lobe, glass_angle_from_top, GLASS_KNOTS (rim_lobe), 1);
  glass_lobe_add (&edge->shadow_lobe, glass_angle_from_top, GLASS_KNOTS (shadow_lobe), 1);
}

void
glass_analytic_echo (const GlassMaterialParams *params, GlassEdge *edge)
{
  /* The echo is drawn over its glass, which has darkened the frame already. */
  edge->shadow = edge->fringe = (GlassCurve){0};
  edge->contour = (GlassContour){0};
  edge->dim = 0;
  edge->shift.extent_px = edge->fade.extent_px = MIRROR_BAND * params->short_side_px / 2;
  for (int i = 0; i <= GLASS_CURVE_STEPS; i++) {
    float depth_px = glass_curve_distance (&edge->shift, i);
    float left = 1 - depth_px / edge->shift.extent_px;

    edge->shift.values[i] = i < GLASS_CURVE_STEPS ? -2 * depth_px * params->settings->presence : 0;
    edge->fade.values[i] = 1 - MIRROR * left * left;
  }
}

const GlassInAppMaterial glass_in_app_analytic = {
    make_face,
    make_lens,
    make_lines,
    .follows_backdrop = TRUE,
    .indicator = {GLASS_STUDY_INDICATOR, GLASS_STUDY_INDICATOR},
    .indicator_feather_pt = GLASS_STUDY_FEATHER_PT,
};
