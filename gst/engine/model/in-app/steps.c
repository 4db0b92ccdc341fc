/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "model/in-app/steps.h"

#include "model/curves.h"
#include "model/levels.h"
#include "model/material.h"
#include "model/roles.h"
#include "model/tone.h"

/* Authored: the lens of large glass has turned towards its centre by this size. */
#define WHOLLY_TURNED_PT 80.0f

/* Apple's parameters, as are all the numbers below. */
#define BLEED_FULL_PT 160.0f
#define BLEED_PER_SIDE 0.35f
#define DROP_PT 8.0f
#define RING_WIDTH_PT 4.0f
#define RING_SIGMA_PT 5.0f
#define CONTOUR_EASE 0.5f
/* Against px per pt. Only 2 and 3 were measured. Below 2 and above 3, the width is in proportion to
 * the scale. */
static const GlassKnot contour_width_px[] = {{0, 0}, {2, 1}, {2.5f, 1.6f}, {3, 1.6f}, {75, 40}};
static const GlassKnot contour_darkening[] = {{2, 0.25f}, {2.5f, 0.3f}};

void
glass_steps_add_bleed (GlassSteps *steps, const GlassMaterialParams *params, gboolean is_dark,
                       float dark_black)
{
  float size = glass_material_size (params, GLASS_LARGE_PT, BLEED_FULL_PT);

  steps->bleed_radius = BLEED_PER_SIDE * params->short_side_px / params->frame->scale;
  steps->bleed_on_light = is_dark ? 0 : 0.5f * size;
  steps->bleed_on_dark = is_dark ? 0.8f * size : 0;
  steps->bleed_tone =
      is_dark ? glass_tone_graded (dark_black, 0.5f, 1) : glass_tone_graded (0.9f, 1, 1.2f);
}

static void
apply_accessibility (GlassSteps *steps, const GlassFrameParams *frame, gboolean is_dark)
{
  if (frame->reduce_transparency) {
    steps->radius = 50;
    steps->centre_share = steps->edge_share = 1;
    steps->lens.amount = steps->outer_weight.value = steps->wide_lighter = steps->wide_darker = 0;
    steps->tone =
        is_dark ? glass_tone_graded (0.2f, 0.2f, 0) : glass_tone_graded (0.9f, 1.03f, 0.9f);
  }
  if (frame->increase_contrast) {
    steps->tone =
        is_dark ? glass_tone_graded (0.1f, 0.3f, 0.8f) : glass_tone_graded (0.5f, 1.03f, 0.8f);
    glass_tone_veil (&steps->tone, is_dark ? 0.12f : 1, is_dark ? 0.4f : 0.45f);
  }
  if (frame->reduce_transparency || frame->increase_contrast)
    steps->bleed_on_light = steps->bleed_on_dark = 0;
}

static gboolean
is_clear (const GlassMaterialParams *params)
{
  return glass_roles[params->settings->role].lines == GLASS_LINES_CLEAR;
}

/* Blends Apple's sets of parameters, by how dark, clear, large and scrolled the glass is. */
static GlassSteps
steps_of (const GlassMaterialParams *params)
{
  const float fractions[] = {params->darkness, is_clear (params),
                             glass_material_size (params, GLASS_LARGE_PT, GLASS_WHOLLY_LARGE_PT),
                             params->scrolled};
  gboolean has_white_ink = glass_roles[params->settings->role].ink == GLASS_INK_WHITE;
  GlassSteps mean = {0};
  float total = 0;

  for (guint bits = 0; bits < 1 << G_N_ELEMENTS (fractions); bits++) {
    GlassStepsKind kind = {bits & 1, bits >> 1 & 1, bits >> 2 & 1, bits >> 3 & 1};
    float weight = 1;

    for (guint i = 0; i < G_N_ELEMENTS (fractions); i++)
      weight *= bits >> i & 1 ? fractions[i] : 1 - fractions[i];
    if (weight <= 0)
      continue;
    kind.is_large &= !kind.is_clear;
    kind.is_scrolled &= !kind.is_clear && !kind.is_large;

    GlassSteps steps = glass_profile_of (params)->steps (params, kind);

    apply_accessibility (&steps, params->frame, kind.is_dark || has_white_ink);
    total += weight;
    glass_lerp_floats (&mean, &steps, sizeof steps, weight / total);
  }
  return mean;
}

/* On large glass Apple's pyramid starts one level coarser, which widens the narrower blurs. */
static float
lens_level (const GlassSteps *steps, float radius)
{
  float level = glass_level_of_radius (radius, steps->box);

  if (steps->skip == 0)
    return level;
  return glass_lerp (level, 1 + glass_level_of_radius (radius / 2, steps->box), steps->skip);
}

/* The share of the blur is constant within 1 pt of the outline, and linear from there to the
 * centre. */
static void
fill_lens_levels (GlassCurve *curve, const GlassSteps *steps, const GlassMaterialParams *params)
{
  float scale = params->frame->scale;

  curve->values[GLASS_CURVE_STEPS] = lens_level (steps, steps->radius * steps->centre_share);
  if (steps->radius * steps->centre_share == steps->radius * steps->edge_share) {
    for (int i = 0; i < GLASS_CURVE_STEPS; i++)
      curve->values[i] = curve->values[GLASS_CURVE_STEPS];
    return;
  }
  curve->extent_px = MAX (params->short_side_px / 2, 2 * scale);
  for (int i = 0; i < GLASS_CURVE_STEPS; i++) {
    float inward =
        glass_saturate ((glass_curve_distance (curve, i) - scale) / (curve->extent_px - scale));

    curve->values[i] = lens_level (
        steps, steps->radius * glass_lerp (steps->edge_share, steps->centre_share, inward));
  }
}

static GlassBlurView
view_of (const GlassSteps *steps, float radius, GlassStepsLens lens, float scale)
{
  return (GlassBlurView){glass_level_of_radius (radius, steps->box), lens.amount * scale,
                         lens.height * scale};
}

GlassFace
glass_steps_face (const GlassMaterialParams *params)
{
  GlassSteps steps = steps_of (params);
  float scale = params->frame->scale, bleed_pt = BLEED_PER_SIDE * params->short_side_px / scale;
  GlassFace face = {
      .backdrop = {.box_px = steps.box * scale,
                   .region = glass_rect_grow ((GlassRect){0}, steps.margin * scale,
                                              steps.margin * scale)},
      .wide_level = glass_level_of_radius (steps.wide_radius, steps.box),
      .wide_lighter = steps.wide_lighter,
      .wide_darker = steps.wide_darker,
      .tone = steps.tone,
      .bleed = view_of (&steps, steps.bleed_radius, (GlassStepsLens){bleed_pt, bleed_pt}, scale),
      .bleed_tone = steps.bleed_tone,
      .bleed_on_light = steps.bleed_on_light,
      .bleed_on_dark = steps.bleed_on_dark,
  };

  fill_lens_levels (&face.level, &steps, params);
  return face;
}

GlassLens
glass_steps_lens (const GlassMaterialParams *params)
{
  GlassStepsLens lens = steps_of (params).lens;
  float scale = params->frame->scale;
  float ray =
      is_clear (params) ? 0 : glass_material_size (params, GLASS_LARGE_PT, WHOLLY_TURNED_PT);

  return (GlassLens){glass_circle_law, lens.amount * scale, lens.height * scale,
                     .roundness = ray / (1 + ray)};
}

/* Apple adds a lobe from the left to one from the right, each eased. The table has the one lobe
 * that eases to their sum. */
static void
fill_contour (GlassContour *contour, const GlassSteps *steps, float scale)
{
  float cosine = glass_cosine (steps->contour_degrees);
  float darkening = glass_knots_read (GLASS_KNOTS (contour_darkening), scale);

  *contour = (GlassContour){-glass_knots_read (GLASS_KNOTS (contour_width_px), scale),
                            .ease = CONTOUR_EASE, .toning = steps->contour_opacity,
                            .darkening = 3 * darkening * steps->contour_opacity,
                            .sparing = 2 * darkening * steps->contour_opacity};
  for (int i = 0; i <= GLASS_LOBE_STEPS; i++) {
    float down = 2.0f * i / GLASS_LOBE_STEPS - 1, across = 1 - fabsf (down), sum = 0;

    for (int side = -1; side <= 1; side += 2)
      sum += glass_ease (
          glass_saturate ((side * across / sqrtf (across * across + down * down) - cosine) /
                          (1 - cosine)),
          CONTOUR_EASE);
    contour->lobe.values[i] = sum * (1 + CONTOUR_EASE) / (1 + CONTOUR_EASE * sum);
  }
}

static void
set_outline (GlassEdge *edge, const GlassSteps *steps, float scale)
{
  edge->diagonal_softness = 1;
  edge->highlight = steps->highlight;
  edge->highlight.line_px *= scale;
  edge->highlight.sheen_px *= scale;
  if (steps->contour_opacity > 0)
    fill_contour (&edge->contour, steps, scale);
}

/* Only in-app glass has a large kind, so the rest keep the outline of the smallest. */
void
glass_steps_outline (const GlassMaterialParams *params, GlassEdge *edge)
{
  GlassMaterialParams small = *params;

  small.short_side_px = 0;

  GlassSteps steps = steps_of (&small);

  set_outline (edge, &steps, params->frame->scale);
}

static GlassRamp
ramp_in_px (GlassRamp ramp, float scale)
{
  return (GlassRamp){ramp.value, ramp.full_px * scale, ramp.gone_px * scale};
}

void
glass_steps_lines (const GlassMaterialParams *params, GlassEdge *edge)
{
  GlassSteps steps = steps_of (params);
  float scale = params->frame->scale;

  set_outline (edge, &steps, scale);
  edge->lip = ramp_in_px (steps.lip, scale);
  /* With `blur`, it shows nothing else. */
  if (steps.outer_weight.value > 0 && params->settings->blur < 0) {
    edge->outer = view_of (&steps, steps.radius, steps.outer, scale);
    edge->outer_weight = ramp_in_px (steps.outer_weight, scale);
  }
  if (steps.shadow_opacity == 0)
    return;
  edge->drop_px = DROP_PT * scale;
  if (steps.ring_opacity > 0)
    glass_edge_cast_shade (edge, steps.ring_opacity, RING_SIGMA_PT * scale, 0,
                           RING_WIDTH_PT * scale);
  glass_edge_cast_shadow (edge, steps.shadow_opacity,
                          steps.shadow_radius * scale / (float) G_SQRT2);
  if (steps.cast_tone.gain > 0) {
    edge->cast = view_of (&steps, steps.cast_radius, steps.cast_lens, scale);
    edge->cast_tone = steps.cast_tone;
  }
}
