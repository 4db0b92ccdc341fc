/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The parameters of Apple's steps for drawing in-app glass. docs/material.md has the steps and
 * their sources. Lengths are pt. */
#pragma once

#include "model/params.h"

/* Glass with a longer short side than this is large. */
#define GLASS_LARGE_PT 64.0f
/* Authored: Apple switches to its large parameters at once, and we blend to them up to this size.
 * It is that of the smallest large glass in a screenshot. */
#define GLASS_WHOLLY_LARGE_PT 70.0f

/* Apple has one set of parameters for each of these. We blend them, so that nothing jumps. */
typedef struct {
  gboolean is_dark, is_clear, is_large, is_scrolled;
} GlassStepsKind;

typedef struct {
  float amount, height;
} GlassStepsLens;

/* Only floats, so that two can be mixed. */
typedef struct {
  float margin, box;
  float radius, centre_share, edge_share; /* The blur, and the part of it that the lens sees. */
  float skip;                             /* How far the lens skips the finest levels, 0 to 1. */
  GlassStepsLens lens;
  float wide_radius, wide_lighter, wide_darker;
  GlassStepsLens outer;
  GlassRamp outer_weight, lip;
  GlassTone tone;

  float bleed_radius, bleed_on_light, bleed_on_dark;
  GlassTone bleed_tone;

  float ring_opacity, shadow_opacity, shadow_radius;
  GlassStepsLens cast_lens;
  float cast_radius;
  GlassTone cast_tone; /* All zeros for a black shadow. */

  float contour_opacity, contour_degrees;
  GlassHighlight highlight;
} GlassSteps;

GlassSteps glass_ios27_steps (const GlassMaterialParams *params, GlassStepsKind kind);
GlassSteps glass_ios26_steps (const GlassMaterialParams *params, GlassStepsKind kind);

static inline float
glass_cosine (float degrees)
{
  return cosf (degrees * (float) (G_PI / 180));
}
