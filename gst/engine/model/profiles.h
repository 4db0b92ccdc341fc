/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Profiles as rows: each is one set of numbers for the same equation. */
#pragma once

#include <glib-object.h>

#include "model/in-app/parameters.h"

/* A lens at rest: how much further in a pixel reads, against its depth inside the outline. */
typedef struct {
  float (*shape) (float fraction_of_band); /* The shift, over `amount_px`. */
  float amount_px, band_px;
  float fringe_px, fringe_fraction; /* Red less blue: a fixed part, and a part of the shift. */
  gboolean arcs_only;
  float roundness;
} GlassLens;

/* A tab bar's indicator is the bar as drawn, blurred, under a straight tone. */
typedef struct {
  float gain, offset, chroma; /* On levels from 0 to 1. */
} GlassIndicatorTone;

/* Measured on dark bars. The analytic model has none of its own. */
#define GLASS_STUDY_INDICATOR                                                                      \
  {                                                                                                \
    0.857f, -17 / 255.0f, 0.857f                                                                   \
  }
#define GLASS_STUDY_FEATHER_PT (4 / 3.0f)

/* The material of pills, buttons, bars and in-app menus. Each source has a file in model/in-app. */
typedef struct {
  GlassFace (*face) (const GlassMaterialParams *params); /* At full presence. */
  GlassLens (*lens) (const GlassMaterialParams *params);
  void (*lines) (const GlassMaterialParams *params, GlassEdge *edge); /* Into a zeroed edge. */
  gboolean has_steps;        /* It follows Apple's steps, for clear glass and accessibility too. */
  gboolean follows_backdrop; /* They read the mean luma behind the glass. */
  gboolean continuous_corners;

  GlassIndicatorTone indicator[2]; /* Light and dark. */
  float indicator_sigma_pt, indicator_feather_pt;
} GlassInAppMaterial;

extern const GlassInAppMaterial glass_in_app_ios27, glass_in_app_ios26, glass_in_app_study,
    glass_in_app_analytic;

/* Makes a copy of an analytic edge into that of its mirrored echo. */
void glass_analytic_echo (const GlassMaterialParams *params, GlassEdge *edge);

typedef struct {
  const char *name, *description;

  const GlassInAppMaterial *in_app;
  /* Apple's parameters for its release of iOS. Cards and the held lens take their outline from
   * these. */
  GlassSteps (*steps) (const GlassMaterialParams *params, GlassStepsKind kind);
  /* Every role that has a lens uses the in-app lens and lines, and adds a mirrored echo. */
  gboolean analytic_optics;
  /* The shell and the held lens use the study's formulas, not the later readings. */
  gboolean study_formulas;

  float clear_gain; /* Clear glass's tone. 0 keeps the role's. */
  float clear_dim;  /* Its default `dim`. */

  float press_gain;          /* A press scales the face by 1 + this. 0: it adds levels instead. */
  float press_glow_fraction; /* Of the full glow under a finger. */
} GlassProfileRow;

extern const GlassProfileRow glass_profiles[GLASS_N_PROFILES];

GType glass_profile_get_type (void);

static inline const GlassProfileRow *
glass_profile_of (const GlassMaterialParams *params)
{
  return &glass_profiles[params->frame->profile];
}
