/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* In-app glass on iOS 27. The numbers are Apple's parameters: see docs/material.md. */
#include "model/in-app/steps.h"
#include "model/material.h"
#include "model/tone.h"

/* Authored: Apple's blur skips a level at once at 104 pt. Ours goes over within these sizes. */
#define SKIP_FROM_PT 101.0f
#define SKIP_BY_PT 107.0f

/* The face takes less of the backdrop as that gets lighter, down to `cap` of it at white. */
static GlassTone
capped_tone (float black, float white, float saturation, float cap)
{
  GlassTone tone = glass_tone_graded (black, white, saturation);
  float lost = 1 - cap;

  tone.bend = -lost * tone.gain;
  tone.chroma_slope = -0.7f * lost * saturation;
  tone.chroma_bend = -0.3f * lost * lost * saturation;
  return tone;
}

static GlassHighlight
highlight_of (const GlassMaterialParams *params, GlassTone tone)
{
  float degrees = 80 + 6.67f * glass_material_size (params, 96, 160);

  return (GlassHighlight){.strength = 1,
                          .most = 2,
                          .axis_y = 1,
                          .line_px = 1,
                          .line_fall = 0.75f,
                          .line_cosine = glass_cosine (degrees),
                          .sheen_px = 8,
                          .sheen_cosine = glass_cosine (0.65f * degrees),
                          .sheen_ease = 11.33f,
                          .tone = tone};
}

static void
make_clear (GlassSteps *steps, const GlassMaterialParams *params, float side, float tint)
{
  steps->margin = 0.53f;
  steps->radius = MIN (1.5f * tint, 0.75f);
  steps->centre_share = 1;
  steps->edge_share = 0.5f;
  steps->lens = (GlassStepsLens){MIN (0.65f * side, 60), MIN (0.36f * side, 20)};
  steps->wide_lighter = steps->wide_darker = MAX (2 * tint - 1, 0);
  steps->tone = glass_tone_graded (0.125f, 1.08f, 1.06f);
  steps->highlight = highlight_of (params, glass_tone_graded (0.2f, 1.4667f, 1.3333f));
}

static void
make_light (GlassSteps *steps, float tint, float size, float one_sided)
{
  steps->wide_lighter = one_sided;
  steps->tone = capped_tone (0.4f, 1.03f, 1.2f, 0.94f);
  glass_tone_veil (&steps->tone, 1, MAX (0.4f * tint, 0.6f * tint - 0.1f));
  steps->shadow_opacity = 0.3f * (0.04f + 0.36f * size);
  steps->contour_degrees = 106;
}

static void
make_dark (GlassSteps *steps, const GlassMaterialParams *params, float tint, float size,
           float one_sided)
{
  float cap = glass_lerp (0.6f, MAX (0.35f, 0.45f - 0.2f * tint),
                          glass_material_size (params, GLASS_LARGE_PT, 104));

  steps->wide_darker = one_sided;
  steps->tone = capped_tone (0.125f, 1.125f, 1.3f, cap);
  glass_tone_veil (&steps->tone, 0.125f * fabsf (1 - 2 * tint), MAX (tint - 0.5f, 0));
  steps->shadow_opacity = 0.3f * (0.04f + 0.56f * size);
}

GlassSteps
glass_ios27_steps (const GlassMaterialParams *params, GlassStepsKind kind)
{
  float side = params->short_side_px / params->frame->scale, tint = params->settings->tint / 100;
  float size = glass_material_size (params, GLASS_LARGE_PT, 160);
  /* The wide blur is mixed in twice: first only where it lightens (or darkens), then everywhere. */
  float one_sided = glass_lerp (MIN (0.9f, 0.675f + 0.45f * tint), 1, tint);
  GlassSteps steps = {
      .margin = kind.is_large ? 0.35f * side : 16,
      .box = 2 / 3.0f,
      .wide_radius = 8,
      .outer = {MAX (side / 4, 16), MAX (side / 5, 16)},
      .outer_weight.gone_px = 1,
      .shadow_radius = 4 + 20 * size,
      .contour_opacity = 1,
      .contour_degrees = 75,
  };

  glass_steps_add_bleed (&steps, params, kind.is_dark, 0.125f);
  if (kind.is_clear) {
    steps.bleed_on_light = steps.bleed_on_dark = 0;
    make_clear (&steps, params, side, tint);
    return steps;
  }
  steps.radius = 5;
  steps.centre_share = 0.8f * size;
  steps.edge_share = 0.4f * size;
  steps.skip = glass_material_size (params, SKIP_FROM_PT, SKIP_BY_PT);
  steps.lens = (GlassStepsLens){MIN (side / 2, 60), MIN (side / 4, 20)};
  steps.wide_lighter = steps.wide_darker = tint;
  steps.outer_weight.value = 0.6f;
  steps.ring_opacity = 0.06f;
  steps.highlight = highlight_of (params, glass_tone_graded (0.1471f, 1.0589f, 1.1765f));
  if (kind.is_dark)
    make_dark (&steps, params, tint, size, one_sided);
  else
    make_light (&steps, tint, size, one_sided);
  return steps;
}

const GlassInAppMaterial glass_in_app_ios27 = {
    glass_steps_face,           glass_steps_lens,
    glass_steps_lines,          .has_steps = TRUE,
    .continuous_corners = TRUE, .indicator = {{1.13f, -0.2f, 1.2f}, {0.87f, -0.07f, 1.12f}},
    .indicator_sigma_pt = 2,
};
