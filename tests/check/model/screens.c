/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The element's pixels match Apple's screenshots of real apps, zone by zone. */
#include "captures.h"
#include "rig.h"

/* A large icon on a small button comes to a third. */
#define MAX_INK_FRACTION 0.5

GST_START_TEST (each_glass_is_within_its_releases_limits)
{
  const Capture *capture = &captures[__i__];
  g_auto (Score) score = {0};

  if (!capture_score (capture, "", &score))
    SKIP_TEST ("the evidence folder lacks %s, or this build cannot read it", capture->file);
  ck_assert (score.ink_fraction < MAX_INK_FRACTION && !isnan (score.errors[ZONE_RIM]));
  for (int zone = 0; zone < N_ZONES; zone++)
    ck_assert_msg (
        !(score.errors[zone] > (capture->limits[zone] ?: capture->release->limits[zone])),
        "%s, %s: %s is %.2f levels rms out", capture->file, capture->name, zone_names[zone],
        score.errors[zone]);
}
GST_END_TEST

GST_START_TEST (a_wrong_material_is_not_taken_for_ink)
{
  g_auto (Score) right = {0}, wrong = {0};

  if (!capture_score (&captures[1], "", &right) ||
      !capture_score (&captures[1], "dark=true", &wrong))
    SKIP_TEST ("the evidence folder lacks %s, or this build cannot read it", captures[1].file);
  ck_assert (wrong.ink_fraction == right.ink_fraction && wrong.errors[ZONE_FACE] > 50);
}
GST_END_TEST

static Suite *
screens_suite (void)
{
  Suite *suite = suite_create ("screens");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, each_glass_is_within_its_releases_limits, 0, n_captures);
  tcase_add_test (tests, a_wrong_material_is_not_taken_for_ink);
  return suite;
}

GST_CHECK_MAIN (screens)
