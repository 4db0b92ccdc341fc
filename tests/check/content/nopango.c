/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Labels in a build without Pango, where none can be drawn. */
#include "scenes.h"
#include "show.h"

GST_START_TEST (a_label_at_the_start_is_an_error)
{
  g_autoptr (Show) show = show_new (64, 64, NULL, "label=Hello");

  ck_assert (!rig_push (show->rig, show->backdrop, &show->info, 0));

  g_autofree char *error = rig_pop_complaint (show->rig, GST_MESSAGE_ERROR);

  ck_assert (strstr (error, "no Pango"));
}
GST_END_TEST

GST_START_TEST (a_later_label_warns_once_and_the_picture_goes_on)
{
  g_autoptr (Show) show = show_new (64, 64, NULL, "tint=20");

  show_at (show, 0);

  g_autofree char *bare = show_checksum (show);

  rig_set (show->rig, "label=Hello glass1::role=clock glass1::label=9:41");
  show_play (show, 0.1);

  g_autofree char *later = show_checksum (show);
  g_autofree char *warning = rig_pop_complaint (show->rig, GST_MESSAGE_WARNING);

  ck_assert_str_eq (later, bare);
  ck_assert (strstr (warning, "no Pango") && !rig_pop_complaint (show->rig, GST_MESSAGE_WARNING));
}
GST_END_TEST

static Suite *
nopango_suite (void)
{
  Suite *suite = suite_create ("nopango");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, a_label_at_the_start_is_an_error);
  tcase_add_test (tests, a_later_label_warns_once_and_the_picture_goes_on);
  return suite;
}

GST_CHECK_MAIN (nopango)
