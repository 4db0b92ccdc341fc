/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "survey.h"

const Subject survey_subjects[] = {
    {"In-app glass on the calibration target (levels; iPhone 13)", survey_target_tones, BOTH},
    {"Dark in-app glass over flat greys (levels; iPhone 13)", survey_dark_greys, REFINED},
    {"The in-app lens (px; iPhone 13, and the tab bar on an iPhone 17 Pro Max)", survey_in_app_lens,
     BOTH, 2},
    {"The in-app rim, contour and shadow (iPhone 13)", survey_in_app_lines, BOTH},
    {"Tones of the other roles (levels; iPhone 13)", survey_role_tones, BOTH},
    {"Blurs (sigma in px; iPhone 13)", survey_role_blurs, BOTH, 1},
    {"Dims and gains (iPhone 13)", survey_gains, BOTH, 3},
    {"Shell lenses (inward shift in px; iPhone 13)", survey_role_lenses, BOTH, 1},
    {"The cover sheet's edge (iPhone 13)", survey_sheet_edge, BOTH, 1},
    {"The tab bar and the held lens (iPhone 13)", survey_tab_bar, BOTH, 1},
    {"A clear capsule's lens (inward shift in pt; iOS 27 simulator)", survey_clear_lens, BOTH, 2},
    {"Clear glass against screenshots (levels rms; iOS 26 simulator)", survey_screenshots, REFINED,
     1},
};
const int survey_n_subjects = G_N_ELEMENTS (survey_subjects);
const char *const survey_profile_names[N_PROFILES] = {"refined", "measured", "legacy"};

static void
clear_figure (gpointer figure)
{
  g_free (((Figure *) figure)->name);
}

GArray *
survey_take (const Subject *subject, int profile)
{
  g_autoptr (Rig) rig = rig_new ("profile=%s", survey_profile_names[profile]);
  Survey survey = {rig, 1 << profile, g_array_new (FALSE, FALSE, sizeof (Figure))};

  g_array_set_clear_func (survey.figures, clear_figure);
  subject->take (&survey);
  return survey.figures;
}

void
survey_add (Survey *survey, Figure figure, double ours, const char *name, ...)
{
  va_list arguments;

  va_start (arguments, name);
  figure.name = g_strdup_vprintf (name, arguments);
  va_end (arguments);
  figure.ours = ours;
  g_array_append_val (survey->figures, figure);
}

gboolean
figure_is_met (const Figure *figure)
{
  return figure->ours >= figure->least - figure->tolerance &&
         figure->ours <= figure->most + figure->tolerance;
}
