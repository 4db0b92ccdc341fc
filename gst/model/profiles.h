/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Profiles as rows of data: each is one set of numbers for the same equation. */
#pragma once

#include <glib-object.h>

#include "model/settings.h"

/* Which source the material of pills, buttons and bars comes from. */
typedef enum {
  GLASS_IN_APP_IOS27,
  GLASS_IN_APP_STUDY,
  GLASS_IN_APP_ANALYTIC,
  GLASS_N_IN_APP
} GlassInAppKind;

typedef struct {
  const char *name, *description;

  GlassInAppKind in_app;
  /* Every role that has a lens takes the analytic model's lens, highlight and shadow. */
  gboolean analytic_optics;
  /* The shell follows the study's formulas, which later readings replaced. */
  gboolean study_formulas;

  float clear_gain; /* Clear glass multiplies the backdrop by this. 0 keeps the role's tone. */
  float clear_dim;  /* The default `dim` of clear glass. */

  float press_gain;          /* A press scales the face by 1 + this. 0: it adds levels instead. */
  float press_glow_fraction; /* Of the full glow under a finger. */
} GlassProfileRow;

extern const GlassProfileRow glass_profiles[GLASS_N_PROFILES];

GType glass_profile_get_type (void);
