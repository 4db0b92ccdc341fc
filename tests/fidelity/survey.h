/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Each figure measured on Apple's glass, beside the same measurement of ours. The `material` suite
 * holds ours to them, and `table` prints them. */
#pragma once

#include "gauge.h"

/* Sets of profiles. */
enum {
  REFINED = 1 << 0,
  MEASURED = 1 << 1,
  LEGACY = 1 << 2,
  BOTH = REFINED | MEASURED,
  N_PROFILES = 3
};

typedef struct {
  double least, most; /* The device's figure, or its range. */
  double tolerance;
  guint held; /* The profiles that have to be within the tolerance. */
  guint
      fitted; /* The profiles with a constant that was fitted to this figure, or is this figure. */
  double ours;
  char *name;
} Figure;

typedef struct {
  Rig *rig;
  guint profile;
  GArray *figures;
} Survey;

typedef struct {
  const char *title; /* With the unit, and where the figures were recorded. */
  void (*take) (Survey *survey);
  guint held; /* The profiles that any of its figures hold. */
  int decimals;
} Subject;

extern const Subject survey_subjects[];
extern const int survey_n_subjects;
extern const char *const survey_profile_names[N_PROFILES];

/* An array of Figure, for the profile with this index. Empty where the evidence is absent. */
GArray *survey_take (const Subject *subject, int profile);

gboolean figure_is_met (const Figure *figure);

/* For the subjects. */

#define ABOUT(value, tolerance) value, value, tolerance
#define WITHIN(least, most) least, most, 0

void survey_add (Survey *survey, Figure figure, double ours, const char *name, ...)
    G_GNUC_PRINTF (4, 5);

void survey_target_tones (Survey *survey);
void survey_dark_greys (Survey *survey);
void survey_in_app_lens (Survey *survey);
void survey_in_app_lines (Survey *survey);
void survey_role_tones (Survey *survey);
void survey_role_blurs (Survey *survey);
void survey_role_lenses (Survey *survey);
void survey_sheet_edge (Survey *survey);
void survey_gains (Survey *survey);
void survey_tab_bar (Survey *survey);
void survey_clear_lens (Survey *survey);
void survey_screenshots (Survey *survey);
