/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Letters of glass. A role's material is made for shapes far wider than a stroke, and would leave
 * them flat and faint. All of this is authored, in units of the stroke's width. */
#include "model/curves.h"
#include "model/material.h"
#include "model/tone.h"

/* The lens spans the stroke, as a round rod's does. */
#define LENS_AMOUNT 1.1f
/* The wide blur is not bent, so less of it is mixed in. */
#define WIDE_BLUR_SHARE 0.35f
/* Over mid grey, light letters are at least this light, and dark ones at most this. */
#define LIGHT_LUMA 0.68f
#define DARK_LUMA 0.28f
#define SHADOW_DROP 0.14f
#define SHADOW_SIGMA 0.2f
#define SHADOW_ON_DARK 0.4f
#define SHADOW_ON_LIGHT 0.62f
#define RIM_DEPTH 0.3f
#define RIM_LIGHT 0.55f
static const GlassKnot rim_lobe[] = {{0, 1}, {90, 0.55f}, {180, 0.8f}};

static void
widen (GlassCurve *curve, float extent_px, float gain)
{
  curve->extent_px = curve->extent_px > 0 ? extent_px : 0;
  for (int i = 0; i <= GLASS_CURVE_STEPS; i++)
    curve->values[i] *= gain;
}

void
glass_material_letters (const GlassMaterialParams *params, GlassFace *face, GlassEdge *edge)
{
  const GlassSettings *settings = params->settings;
  float stroke_px = params->short_side_px, presence = settings->presence;
  float grey = glass_face_luma (face, 0.5f), dark = params->darkness * presence;
  float dimming = dark * glass_saturate (1 - DARK_LUMA / MAX (grey, 0.01f));
  float veil = (presence - dark) * glass_saturate ((LIGHT_LUMA - grey) / MAX (1 - grey, 0.01f));

  if (settings->dim < 0 && !settings->tint_color) {
    glass_tone_veil (&face->tone, 0, dimming);
    glass_tone_veil (&face->tone, 1, veil);
  }
  face->wide_lighter *= WIDE_BLUR_SHARE;
  face->wide_darker *= WIDE_BLUR_SHARE;
  if (settings->lens_amount < 0 && settings->lens_height < 0 && edge->shift.values[0] > 0) {
    float gain = presence * LENS_AMOUNT * stroke_px / edge->shift.values[0];

    widen (&edge->shift, stroke_px / 2, gain);
    widen (&edge->fringe, stroke_px / 2, gain);
    edge->straight_fade_px = edge->roundness = 0;
  }
  edge->outer_weight.value = edge->cast.level = 0;
  edge->shade = (GlassCurve){0};
  edge->drop_px = SHADOW_DROP * stroke_px;
  glass_edge_cast_shadow (edge,
                          (presence - 0.8f * dark) *
                              glass_lerp (SHADOW_ON_DARK, SHADOW_ON_LIGHT, params->mean_luma),
                          SHADOW_SIGMA * stroke_px);
  edge->rim.extent_px = RIM_DEPTH * stroke_px;
  for (int i = 0; i <= GLASS_CURVE_STEPS; i++)
    edge->rim.values[i] =
        presence * RIM_LIGHT * powf (1 - powf ((float) i / GLASS_CURVE_STEPS, 2), 3);
  edge->rim_lobe = (GlassLobe){0};
  glass_lobe_add (&edge->rim_lobe, glass_angle_from_top, GLASS_KNOTS (rim_lobe), 1);
}
