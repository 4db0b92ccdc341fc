/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What the material of one glass depends on. */
#pragma once

#include "model/plan.h"
#include "model/settings.h"

/* Encoded, from 0 to 1. */
typedef struct {
  float of[3];
} GlassRgb;

/* Lengths are square px. */
typedef struct {
  const GlassSettings *settings;
  const GlassFrameParams *frame;
  float short_side_px;
  float radius_px;  /* At most half of the short side. */
  gboolean upright; /* Taller than wide. */
  float bottom_px;  /* For the cover sheet, the pull. */
  float darkness;   /* The appearance, from light (0) to dark (1). */
  float clearness;  /* 1 takes away the face and the shadow, and leaves the lens. */
  float scrolled;   /* How far it lies over a scroll edge, 0 to 1. */
  float carded;     /* For the cover sheet, how far a notification shows on it, 0 to 1. */
  /* Of the luma behind the glass; needed where glass_material_looks_behind (). */
  float mean_luma, luma_deviation;
  float eased_luma; /* The mean as iOS 26 follows it: in steps, on a spring. */

  /* For legibility.h. */
  gboolean has_ink;
  float ink;           /* Where it turns with the picture: from dark (0) to white (1). */
  float ink_shortfall; /* The darkest colour in its markup is this far below white in luminance. */
  float lens_veil;     /* The opacity of the white that a lens lays between its face and its ink. */
  gboolean has_looked; /* It has probed its backdrop, for the lumas and colours. */
  GlassRgb mean, lightest, darkest; /* The mean, and the lightest and darkest patch. */
} GlassMaterialParams;
