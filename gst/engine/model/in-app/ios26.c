/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* In-app glass on iOS 26. The numbers are Apple's parameters: see docs/material.md. */
#include "model/in-app/steps.h"
#include "model/knots.h"
#include "model/material.h"
#include "model/tone.h"

/* Authored: the veil that `tint` adds at 100, and takes away at 0. iOS 26 has no such setting. */
#define TINT_VEIL 0.2f

/* Authored: half way onto a scroll edge, the blur is this much wider. That hides the change from
 * one size of box to the other. */
#define CROSSING_RADIUS_PT 1.3f

/* The face is darkened by this factor, except in its outermost third of a pt. */
#define FACE_GAIN 0.97f

/* The highlight's angle against the short side. */
static const GlassKnot highlight_degrees[] = {{160, 90}, {180, 118}, {200, 157}, {220, 160}};
/* The opacity of small light glass's shadow against the mean luma. Apple's drops at once at 0.95,
 * which lies between two of the mean's steps. */
static const GlassKnot light_shadow[] = {{0.4f, 0.3f}, {29 / 31.0f, 0.1832f}, {30 / 31.0f, 0.05f}};

static GlassTone
regular_tone (const GlassMaterialParams *params, GlassStepsKind kind)
{
  float mean = params->eased_luma, white = MIN (kind.is_dark ? 0.9f : 1.03f, mean + 0.45f);
  GlassTone tone = glass_tone_graded (MAX (0.1f, mean - 0.15f), white, 1);
  float veil = kind.is_dark ? 0.25f + 0.25f * glass_saturate (mean / 0.7f)
                            : 0.6f - 0.35f * glass_saturate ((mean - 0.3f) / 0.7f);

  if (kind.is_scrolled) {
    tone = glass_tone_graded (MAX (0.1f, mean - 0.2f), white, kind.is_dark ? 1.3f : 1.1f);
    veil = 0;
  }
  if (kind.is_large) {
    tone = kind.is_dark ? glass_tone_graded (0.2f, 0.6f, 1) : glass_tone_graded (0.5f, 1.03f, 1);
    veil = 0.4f;
  }
  veil += TINT_VEIL * (params->settings->tint / 50 - 1);
  glass_tone_veil (&tone, !kind.is_dark, MAX (veil, 0));
  return tone;
}

/* Part of the shadow is black. On large glass, the rest is the backdrop's own colour. */
static void
add_shadow (GlassSteps *steps, const GlassMaterialParams *params, GlassStepsKind kind, float growth)
{
  float black =
      0.08f + 0.16f * growth +
      (kind.is_dark    ? 0
       : kind.is_large ? 0.12f
                       : glass_knots_read (GLASS_KNOTS (light_shadow), params->eased_luma));
  float coloured = (1 - black) * glass_material_size (params, GLASS_LARGE_PT, 160);

  steps->shadow_opacity =
      (kind.is_dark ? 0.4f - 0.15f * growth : 0.5f - 0.25f * growth) * (black + coloured);
  steps->cast_tone = kind.is_dark ? glass_tone_graded (0, 0.5f, 1) : glass_tone_graded (0, 1, 1.8f);
  glass_tone_scale_output (&steps->cast_tone, coloured / (black + coloured));
}

static GlassHighlight
highlight_of (float side, gboolean is_dark)
{
  return (GlassHighlight){
      .strength = 1,
      .most = 1,
      .axis_x = 1 / G_SQRT2,
      .axis_y = 1 / G_SQRT2,
      .line_px = 1,
      .line_fall = 0.7f,
      .line_cosine = glass_cosine (glass_knots_read (GLASS_KNOTS (highlight_degrees), side)),
      .tone = is_dark ? glass_tone_graded (0.15f, 1.5f, 3) : glass_tone_graded (0.9f, 1, 1.5f)};
}

GlassSteps
glass_ios26_steps (const GlassMaterialParams *params, GlassStepsKind kind)
{
  float side = params->short_side_px / params->frame->scale;
  float growth = glass_material_size (params, 48, 160), cast = MIN (0.625f * side, 75);
  GlassSteps steps = {
      .margin = kind.is_large ? MAX (cast + 8, 0.35f * side) : 0.2f * side,
      .box = kind.is_clear || kind.is_scrolled ? 2 / 3.0f : 4 / 3.0f,
      .radius = kind.is_clear      ? 1
                : kind.is_scrolled ? 2 / 3.0f
                                   : (4 + 8 * growth) / 3,
      .centre_share = 1,
      .edge_share = 0.5f,
      .lens = {MIN (0.8f * side, 60), MIN (side / 4, 20)},
      .outer = {0.2f * side, 0.125f * side},
      .outer_weight = {kind.is_clear ? 0 : 0.3f, 2 / 3.0f, 1},
      .lip = {1 / FACE_GAIN - 1, 1 / 3.0f, 2 / 3.0f},
      .shadow_radius = 24,
      .cast_lens = {cast, 0.4f * side},
      .cast_radius = 20,
      .highlight = highlight_of (side, kind.is_dark),
  };

  glass_steps_add_bleed (&steps, params, kind.is_dark, 0);
  steps.bleed_radius = MIN (steps.bleed_radius, 80);
  if (kind.is_clear) {
    steps.margin = steps.bleed_on_light = steps.bleed_on_dark = 0;
    steps.lens = (GlassStepsLens){MIN (side, 60), MIN (0.36f * side, 20)};
    steps.tone = glass_tone_graded (0.075f, 1.15f, 1.06f);
  } else {
    steps.tone = regular_tone (params, kind);
    steps.radius +=
        CROSSING_RADIUS_PT * 4 * params->scrolled * (1 - params->scrolled) * !kind.is_large;
    add_shadow (&steps, params, kind, growth);
  }
  glass_tone_scale_output (&steps.tone, FACE_GAIN);
  glass_tone_scale_output (&steps.bleed_tone, FACE_GAIN);
  return steps;
}

const GlassInAppMaterial glass_in_app_ios26 = {
    glass_steps_face,
    glass_steps_lens,
    glass_steps_lines,
    .has_steps = TRUE,
    .follows_backdrop = TRUE,
    .continuous_corners = TRUE,
    .indicator = {{1.13f, -0.2f, 1.2f}, {0.958f, 0.135f, 1.12f}},
    .indicator_sigma_pt = 2,
};
