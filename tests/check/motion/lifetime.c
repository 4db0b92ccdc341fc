/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* `start`, `end` and `transition`; the anchor's own margin; and `auto-reload`. */
#include "show.h"

#define TITLE "glass, name=a, rectangle=<100,60,200,40>, start=1, end=0:03"
#define BADGE "\nglass, name=b, inside=a, rectangle=<10,-30,60,20>"

static gboolean
is_bare (const Show *show)
{
  return frames_match (show->frame, show->backdrop, &show->info);
}

static char *
checksum_at (const char *scene, double time_s)
{
  g_autoptr (Show) show = show_new (400, 160, scene, "scale=1");

  show_at (show, time_s);
  return show_checksum (show);
}

GST_START_TEST (a_glass_and_what_is_inside_it_are_there_only_from_start_to_end)
{
  static const char *const transitions[] = {"form", "drop", "cut"};
  g_autofree char *scene = g_strconcat (TITLE ", transition=", transitions[__i__], BADGE, NULL);
  g_autofree char *plain = checksum_at ("glass, name=a, rectangle=<100,60,200,40>" BADGE, 0);
  g_autofree char *sought = checksum_at (scene, 1.2);
  g_autoptr (Show) show = show_new (400, 160, scene, "scale=1");

  for (int i = 0; i <= 35; i++) {
    show_at (show, i / 10.0);

    g_autofree char *checksum = show_checksum (show);

    ck_assert_msg (is_bare (show) == (i < (__i__ == 2 ? 10 : 11) || i >= 30), "frame %d", i);
    ck_assert (show_field (show, "b", "presence") <= show_field (show, "a", "presence"));
    ck_assert (i != 12 || g_str_equal (checksum, sought));
    ck_assert (i != 24 || g_str_equal (checksum, plain));
  }
}
GST_END_TEST

GST_START_TEST (form_shrinks_to_its_size_and_a_drop_opens_from_its_anchor)
{
  g_autoptr (Show) formed = show_new (400, 160, TITLE BADGE, "scale=1");
  g_autoptr (Show) dropped = show_new (400, 160, TITLE ", transition=drop, anchor=left", "scale=1");

  show_at (formed, 1.2);
  assert_near (show_field (formed, "a", "presence"), 0.5, 0.01);
  assert_near (show_rect (formed, "a").width, 220, 0.1);
  assert_near (rect_centre_x (show_rect (formed, "a")), 200, 0.1);
  assert_near (show_rect (formed, "b").x, 200 - 1.1 * 90, 0.1);
  for (int i = 0; i < 2; i++) {
    show_at (dropped, i ? 2.9 : 1.15);
    assert_near (show_rect (dropped, "a").x, 100, 0.1);
    assert_near (show_rect (dropped, "a").width, 40, 0.1);
  }
}
GST_END_TEST

GST_START_TEST (presence_still_removes_it_and_a_short_life_is_whole_for_a_moment)
{
  g_autoptr (Show) removed = show_new (400, 160, TITLE BADGE, "a::presence=0");
  g_autoptr (Show) brief = show_new (400, 160, NULL, "start=1 end=1.35");
  g_autoptr (Show) wrong = show_new (400, 160, NULL, "start=2 end=1");
  g_autofree char *warning = NULL;

  show_at (removed, 2);
  ck_assert (is_bare (removed));
  show_at (brief, 1.2);
  assert_near (show_field (brief, "glass0", "presence"), 1, 0.001);
  show_at (wrong, 1.5);
  warning = rig_pop_complaint (wrong->rig, GST_MESSAGE_WARNING);
  ck_assert (is_bare (wrong) && warning && strstr (warning, "end=1 is not after start=2"));
}
GST_END_TEST

GST_START_TEST (in_a_command_they_count_from_the_next_frame)
{
  g_autoptr (Show) show = show_new (400, 160, NULL, "presence=0");
  gboolean is_taken;

  show_at (show, 50);
  g_signal_emit_by_name (show->rig->filter, "apply",
                         "glass, name=a, start=0.5, end=9\nanimate, glass=a, time=1, end=2",
                         &is_taken);
  ck_assert (is_taken);
  for (int i = 0; i < 5; i++) {
    show_play (show, i == 0 ? 0.45 : 0.4);
    ck_assert_msg (is_bare (show) == (i == 0 || i == 4), "step %d", i);
  }
}
GST_END_TEST

GST_START_TEST (writing_back_a_commands_times_changes_nothing)
{
  g_autoptr (Show) show = show_new (400, 160, NULL, "presence=0");
  gboolean is_taken;

  show_at (show, 50);
  g_signal_emit_by_name (show->rig->filter, "apply", "glass, name=a, start=0, end=2", &is_taken);
  show_play (show, 0.5);
  rig_set (show->rig, "a::start=0 a::end=2");
  show_play (show, 0.5);
  ck_assert (!is_bare (show));
  show_play (show, 1.2);
  ck_assert (is_bare (show));
}
GST_END_TEST

GST_START_TEST (an_anchor_alone_keeps_a_margin)
{
  static const struct {
    const char *scene, *properties;
    float x, y;
  } cases[] = {
      {NULL, "anchor=bottom-left", 24, 160 - 24 - 44},
      {"glass, name=glass0, anchor=top-right", "", 400 - 24 - 160, 24},
      {NULL, "anchor=top x=7", 7, 24},
      {NULL, "anchor=top margin=3", 120, 3},
      {NULL, "anchor=top role=spotlight", 0, 0},
      {"scene, width=400, height=160\nglass, name=glass0, anchor=top", "", 120, 58},
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (Show) show = show_new (400, 160, cases[i].scene, cases[i].properties);

    rig_set (show->rig, "scale=1");
    show_at (show, 0);
    assert_near (show_rect (show, "glass0").x, cases[i].x, 0.01);
    assert_near (show_rect (show, "glass0").y, cases[i].y, 0.01);
  }
}
GST_END_TEST

static void
save_and_await (Show *show, double x)
{
  g_autofree char *scene = g_strdup_printf ("glass, name=a, x=%g", x);

  ck_assert (g_file_set_contents (show->path, scene, -1, NULL));
  for (int i = 0; show_rect (show, "a").x != x; i++) {
    ck_assert_int_lt (i, 2000);
    g_usleep (10000);
    show_at (show, 0);
  }
}

GST_START_TEST (a_saved_scene_is_read_again_and_a_wrong_one_only_warns)
{
  g_autoptr (Show) show = show_new (64, 64, "glass, name=a, x=1", "auto-reload=true");

  show_at (show, 0);
  save_and_await (show, 2);
  ck_assert (g_file_set_contents (show->path, "glass, name=a, x=oops", -1, NULL));

  g_autoptr (GstMessage) warning =
      gst_bus_timed_pop_filtered (show->rig->bus, 20 * GST_SECOND, GST_MESSAGE_WARNING);

  show_at (show, 0);
  ck_assert (warning && show_rect (show, "a").x == 2);
  save_and_await (show, 3);
}
GST_END_TEST

static Suite *
lifetime_suite (void)
{
  Suite *suite = suite_create ("lifetime");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, a_glass_and_what_is_inside_it_are_there_only_from_start_to_end, 0, 3);
  tcase_add_test (tests, form_shrinks_to_its_size_and_a_drop_opens_from_its_anchor);
  tcase_add_test (tests, presence_still_removes_it_and_a_short_life_is_whole_for_a_moment);
  tcase_add_test (tests, in_a_command_they_count_from_the_next_frame);
  tcase_add_test (tests, writing_back_a_commands_times_changes_nothing);
  tcase_add_test (tests, an_anchor_alone_keeps_a_margin);
  tcase_add_test (tests, a_saved_scene_is_read_again_and_a_wrong_one_only_warns);
  return suite;
}

GST_CHECK_MAIN (lifetime)
