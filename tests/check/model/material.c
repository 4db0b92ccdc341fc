/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The element's pixels meet the figures that were measured on Apple's glass. */
#include "skip.h"
#include "survey.h"

GST_START_TEST (the_figures_are_met)
{
  const Subject *subject = &survey_subjects[__i__];
  g_autoptr (GString) misses = g_string_new (NULL);

  for (int profile = 0; profile < N_PROFILES; profile++) {
    if (!(subject->held & 1 << profile))
      continue;

    g_autoptr (GArray) figures = survey_take (subject, profile);

    if (figures->len == 0)
      SKIP_TEST ("the evidence folder lacks the files of \"%s\"", subject->title);
    for (guint i = 0; i < figures->len; i++) {
      const Figure *figure = &g_array_index (figures, Figure, i);

      if (figure->held & 1 << profile && !figure_is_met (figure))
        g_string_append_printf (misses, "\n%s, %s: %.3f is not within %g of %g to %g",
                                survey_profile_names[profile], figure->name, figure->ours,
                                figure->tolerance, figure->least, figure->most);
    }
  }
  ck_assert_msg (misses->len == 0, "%s%.1500s", subject->title, misses->str);
}
GST_END_TEST

static Suite *
material_suite (void)
{
  Suite *suite = suite_create ("material");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, the_figures_are_met, 0, survey_n_subjects);
  return suite;
}

GST_CHECK_MAIN (material)
