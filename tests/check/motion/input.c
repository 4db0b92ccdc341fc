/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Keys, the mouse and the wheel, as each kind of sink sends them. */
#include "show.h"

#define LIVE "scale=1 interactive=true"
#define SLIDER "glass, name=s, role=slider, rectangle=<20,120,337,34>, value=0.5\n"
/* Not listed in reading order, and not quite in line. */
#define BUTTONS                                                                                    \
  "glass, name=c, role=button, x=20, y=200\nglass, name=b, role=button, x=300, y=10\n"             \
  "glass, name=a, role=button, x=20, y=20\n"
#define CLICK(name) "glass-press " name "; glass-release " name " inside=true; "

GST_START_TEST (keys_are_known_by_the_text_that_gtk_sends)
{
  g_autoptr (Show) show =
      show_new (400, 300, BUTTONS "glass, name=m, role=popup-menu, source=b, items=<x,y>\n", LIVE);

  show_at (show, 0);
  show_press_keys (show, "\t \t \r");
  show_assert_heard (show, CLICK ("b"));
  ck_assert (show_value (show, "m::value") == 1);
  show_press_keys (show, "\x1b");
  ck_assert (show_value (show, "m::value") == 0);
}
GST_END_TEST

GST_START_TEST (tab_goes_round_in_reading_order_and_home_and_end_go_to_its_ends)
{
  g_autoptr (Show) show = show_new (400, 300, BUTTONS, LIVE);

  show_at (show, 0);
  show_press_keys (show, "Tab Return Tab Return Tab Return Tab Return");
  show_assert_heard (show, CLICK ("a") CLICK ("b") CLICK ("c") CLICK ("a"));
  show_press_keys (show, "ISO_Left_Tab Return Home Return End");
  gst_harness_push_upstream_event (
      show->rig->harness,
      gst_navigation_event_new_key_press ("Tab", GST_NAVIGATION_MODIFIER_SHIFT_MASK));
  show_press_keys (show, "Return");
  show_assert_heard (show, CLICK ("c") CLICK ("a") CLICK ("b"));
}
GST_END_TEST

GST_START_TEST (home_and_end_send_a_slider_to_its_ends_and_keep_the_focus)
{
  g_autoptr (Show) show = show_new (400, 300, BUTTONS SLIDER, LIVE);

  show_at (show, 0);
  show_press_keys (show, "Tab Tab Tab End End Home Home End");
  show_assert_heard (show, "glass-value-changed s value=1; glass-value-changed s value=0; "
                           "glass-value-changed s value=1; ");
}
GST_END_TEST

GST_START_TEST (a_click_on_a_sliders_track_brings_the_knob_under_the_pointer)
{
  g_autoptr (Show) show = show_new (4, 4, SLIDER, LIVE);

  show_at (show, 0);
  show_button (show, 1, TRUE, 200, 137);
  show_button (show, 1, FALSE, 200, 137);
  show_assert_heard (show, CLICK ("s"));
  show_button (show, 1, TRUE, 263.5, 137);
  show_assert_heard (show, "glass-press s; glass-value-changed s value=0.75; ");
  for (int x = 250; x >= 100; x -= 50) {
    show_play (show, 1 / 60.0);
    show_hover (show, x, 137);
  }
  show_button (show, 1, FALSE, 100, 137);
  show_play (show, 1);
  assert_near (rect_centre_x (show_rect (show, "s.knob")), 100, 1e-3);
  show_button (show, 1, TRUE, 21, 137);
  show_button (show, 1, FALSE, 21, 137);
  ck_assert (show_value (show, "s::value") == 0);
}
GST_END_TEST

GST_START_TEST (a_notch_of_the_wheel_is_one_step_from_any_sink)
{
  g_autoptr (Show) show = show_new (4, 4, SLIDER, LIVE);

  show_at (show, 0);
  show_turn_wheel (show, 50, 137, 1);
  show_turn_wheel (show, 50, 137, 20);
  show_turn_wheel (show, 50, 137, 120);
  show_turn_wheel (show, 50, 137, NAN);
  show_turn_wheel (show, 50, 10, 1);
  assert_near (show_value (show, "s::value"), 0.65, 1e-9);
  show_button (show, 5, TRUE, 50, 137);
  show_button (show, 5, FALSE, 50, 137);
  assert_near (show_value (show, "s::value"), 0.6, 1e-9);
}
GST_END_TEST

static const char *
pick (GRand *random, const char *const *choices)
{
  return choices[g_rand_int_range (random, 0, g_strv_length ((char **) choices))];
}

static void
act_at_random (Show *show, GRand *random)
{
  static const char *const keys[] = {"Up",  "Down", "Left",   "Right",  "Home",
                                     "End", "Tab",  "Return", "Escape", NULL};
  static const char *const phases[] = {"down", "move", "move", "up", "cancel", NULL};
  static const char *const glasses[] = {"m", "s", "t", "a", NULL};
  static const char *const changes[] = {"minimized=true",
                                        "minimized=false",
                                        "checked=1",
                                        "checked=200",
                                        "selected=9",
                                        "items=<>",
                                        "items=<-,-,x>",
                                        "items=<a,b>",
                                        "items=<a,b,c,-,d,e,f,g,h,i,j>",
                                        "icons=<symbol:star>",
                                        "role=popup-menu",
                                        "role=tab-bar",
                                        "role=segmented",
                                        "role=alert",
                                        "height=0",
                                        "height=70",
                                        "width=3",
                                        "width=150",
                                        "sensitive=false",
                                        "sensitive=true",
                                        "value=1",
                                        "clip=true",
                                        NULL};
  int action = g_rand_int_range (random, 0, 10);
  double x = g_rand_double_range (random, -20, 180), y = g_rand_double_range (random, -20, 220);

  if (action < 3)
    show_touch (show, pick (random, phases), x, y);
  else if (action < 6)
    show_press_keys (show, pick (random, keys));
  else if (action < 7)
    show_turn_wheel (show, x, y, g_rand_int_range (random, -1, 2));
  else if (action < 8)
    show_hover (show, x, y);
  else
    rig_set (show->rig, "%s::%s", pick (random, glasses), pick (random, changes));
}

GST_START_TEST (whatever_is_done_to_the_controls_they_come_to_rest)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (__i__);
  g_autoptr (Show) show = show_new (
      160, 200,
      "glass, name=m, role=popup-menu, rectangle=<0,0,150,90>, items=<1,2,3,4,5,6,7,8,9>\n"
      "glass, name=s, role=segmented, inside=m, rectangle=<0,95,150,32>, items=<a,b,c>\n"
      "glass, name=t, role=tab-bar, rectangle=<0,130,160,62>, tabs=<a,b>\n"
      "glass, name=a, role=alert, source=t, label=Sure?, items=<No,Yes>\n",
      LIVE);

  show_at (show, 0);
  for (int i = 1; i <= 400; i++) {
    act_at_random (show, random);
    if (i % 4 == 0)
      show_at (show, i * 0.01);
  }
  show_touch (show, "up", 0, 0);
  show_at (show, 30);

  g_autoptr (GstBuffer) rest = gst_buffer_ref (show->frame);

  show_at (show, 31);
  ck_assert (frames_match (show->frame, rest, &show->info));
  ck_assert (!rig_pop_complaint (show->rig, GST_MESSAGE_ERROR));
}
GST_END_TEST

static Suite *
input_suite (void)
{
  Suite *suite = suite_create ("input");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, keys_are_known_by_the_text_that_gtk_sends);
  tcase_add_test (tests, tab_goes_round_in_reading_order_and_home_and_end_go_to_its_ends);
  tcase_add_test (tests, home_and_end_send_a_slider_to_its_ends_and_keep_the_focus);
  tcase_add_test (tests, a_click_on_a_sliders_track_brings_the_knob_under_the_pointer);
  tcase_add_test (tests, a_notch_of_the_wheel_is_one_step_from_any_sink);
  tcase_add_loop_test (tests, whatever_is_done_to_the_controls_they_come_to_rest, 0, 3);
  return suite;
}

GST_CHECK_MAIN (input)
