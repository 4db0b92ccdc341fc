/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What switches, sliders, toolbars, menus and tab bars draw and post, under a finger, a pointer and
 * keys. */
#include <gst/controller/controller.h>

#include "scenes.h"
#include "show.h"

#define SWITCH "glass, name=s, role=switch, x=20, y=20\n"
#define SLIDER "glass, name=s, role=slider, rectangle=<20,20,300,34>, value=0.5\n"
#define TOOLBAR "glass, name=t, role=toolbar, rectangle=<10,10,250,48>, items=<Cut,Copy,Paste>\n"
#define MENU                                                                                       \
  "glass, name=b, role=button, rectangle=<120,14,44,44>\n"                                         \
  "glass, name=m, role=popup-menu, source=b, items=<One,-,Two>, "                                  \
  "icons=<symbol:star,-,symbol:trash>\n"
#define BAR                                                                                        \
  "glass, name=bar, role=tab-bar, rectangle=<10,20,274,62>, tabs=<Home,Find,You>, "                \
  "icons=<symbol:stop,symbol:stop,symbol:stop>, accent-color=0xffff0000\n"

GST_START_TEST (a_tap_turns_a_switch_green_and_writes_its_value)
{
  g_autoptr (Show) show = show_new (110, 70, SWITCH, "scale=1");

  show_at (show, 0);
  show_assert_colour (show, 40, 34, 255, 255, 255);
  show_assert_colour (show, 74, 34, 60, 60, 62);
  show_tap (show, 74, 34);
  ck_assert (show_value (show, "s::value") == 1);
  show_assert_heard (show,
                     "glass-press s; glass-release s inside=true; glass-value-changed s value=1; ");
  show_at (show, 3);
  show_assert_colour (show, 28, 34, 52, 199, 89);
  show_assert_colour (show, 62, 34, 255, 255, 255);
  rig_set (show->rig, "s::value=0.49");
  show_at (show, 3.1);
  show_assert_colour (show, 40, 34, 255, 255, 255);
  rig_set (show->rig, "s::value=0.5 s::accent-color=0xff102030");
  show_at (show, 3.2);
  show_assert_colour (show, 28, 34, 16, 32, 48);
}
GST_END_TEST

GST_START_TEST (a_dragged_switch_commits_at_its_end_and_stretches_a_rubber_band)
{
  g_autoptr (Show) show =
      show_new (4, 4,
                SWITCH "touch, time=1, phase=down, x=40, y=34\ntouch, time=1, phase=move, x=50\n"
                       "touch, time=2, phase=up\ntouch, time=3, phase=down, x=40, y=34\n"
                       "touch, time=3, phase=move, x=87.2\ntouch, time=5, phase=up\n",
                "scale=1");

  show_at (show, 0);
  show_at (show, 2.9);
  assert_near (rect_centre_x (show_rect (show, "s.knob")), 40.5, 0.01);
  show_assert_heard (show, "glass-press s; glass-release s inside=true; ");
  /* 22.2 pt past the end, at a slope of 0.54, is half of the 12 pt limit. */
  show_at (show, 4.9);
  assert_near (rect_centre_x (show_rect (show, "s.knob")), 62.5 + 6, 0.02);
  show_assert_heard (show, "glass-press s; glass-value-changed s value=1; ");
  show_at (show, 7);
  assert_near (rect_centre_x (show_rect (show, "s.knob")), 62.5, 0.01);
}
GST_END_TEST

GST_START_TEST (a_held_knob_is_glass_that_shows_its_track)
{
  g_autoptr (Show) show =
      show_new (340, 74, SLIDER "touch, time=1, phase=down, x=170, y=37\n", "scale=1");

  show_at (show, 0);
  show_assert_colour (show, 160, 37, 255, 255, 255);
  show_assert_colour (show, 60, 37, 0, 136, 255);
  show_assert_colour (show, 280, 37, 54, 54, 54);
  show_at (show, 2);

  g_autoptr (Picture) picture = frame_to_picture (show->frame, &show->info);

  ck_assert (picture_at (picture, 162, 37)[2] > picture_at (picture, 162, 37)[0] + 180);
  ck_assert (picture_at (picture, 180, 37)[1] < 110);
}
GST_END_TEST

GST_START_TEST (a_slider_writes_and_posts_as_it_moves_and_ignores_a_tap)
{
  g_autoptr (Show) show = show_new (4, 4, SLIDER, "scale=1");

  show_at (show, 0);
  show_tap (show, 300, 37);
  show_play (show, 0.1);
  assert_near (show_field (show, "s.knob", "width"), 37, 1e-3);
  show_assert_heard (show, "glass-press s; glass-release s inside=true; ");
  show_touch (show, "down", 170, 37);
  show_touch (show, "move", 180, 37);
  ck_assert (show_value (show, "s::value") == 0.5);
  show_touch (show, "move", 256, 37);
  assert_near (show_value (show, "s::value"), 0.75, 1e-9);
  show_play (show, 0.2);
  assert_near (rect_centre_x (show_rect (show, "s.knob")), 38.5 + 0.75 * 263, 1e-3);
  show_touch (show, "move", 9000, 37);
  show_play (show, 0.2);
  assert_near (rect_centre_x (show_rect (show, "s.knob")), 301.5 + 13, 0.1);
  show_touch (show, "up", 9000, 37);
  show_assert_heard (
      show, "glass-press s; glass-value-changed s value=0.75; glass-value-changed s value=1; "
            "glass-release s inside=false; ");
  show_play (show, 0.05);
  ck_assert (rect_centre_x (show_rect (show, "s.knob")) > 305);
  rig_set (show->rig, "s::value=0");
  show_play (show, 0.05);
  assert_near (rect_centre_x (show_rect (show, "s.knob")), 38.5, 1e-3);
}
GST_END_TEST

GST_START_TEST (value_can_be_animated_and_bound)
{
  g_autoptr (Show) show =
      show_new (4, 4,
                SLIDER "glass, name=w, role=switch, x=0, y=99\n"
                       "animate, glass=w, time=1, duration=1, ease=linear, value=1\n",
                "scale=1");
  g_autoptr (GObject) slider =
      gst_child_proxy_get_child_by_name (GST_CHILD_PROXY (show->rig->filter), "s");
  g_autoptr (GstControlSource) source = gst_interpolation_control_source_new ();

  gst_timed_value_control_source_set (GST_TIMED_VALUE_CONTROL_SOURCE (source), 0, 0.25);
  gst_object_add_control_binding (
      GST_OBJECT (slider), gst_direct_control_binding_new (GST_OBJECT (slider), "value", source));
  show_at (show, 1.25);
  assert_near (rect_centre_x (show_rect (show, "s.knob")), 38.5 + 0.25 * 263, 1e-3);
  assert_near (rect_centre_x (show_rect (show, "w.knob")), 20.5 + 5.5, 1e-3);
}
GST_END_TEST

GST_START_TEST (a_toolbars_items_are_separate_buttons)
{
  g_autoptr (Show) show = show_new (4, 4, TOOLBAR, "scale=1");

  show_at (show, 0);
  show_tap (show, 215, 34);
  show_assert_heard (show,
                     "glass-press t; glass-release t inside=true; glass-item-chosen t index=2; ");
  show_touch (show, "down", 55, 34);
  show_touch (show, "up", 135, 34);
  show_assert_heard (show, "glass-press t; glass-release t inside=true; ");
}
GST_END_TEST

GST_START_TEST (a_menu_opens_on_a_tap_and_closes_on_a_choice_or_a_touch_beside_it)
{
  g_autoptr (Show) show =
      show_new (300, 200, MENU "glass, name=below, rectangle=<0,150,60,40>\n", "scale=1");

  show_at (show, 0);
  ck_assert (show_field (show, "m", "presence") == 0);

  g_autofree char *closed = show_checksum (show);

  for (int beside = 0; beside <= 1; beside++) {
    show_tap (show, 142, 36);
    show_at (show, 5 + 10 * beside);
    ck_assert (show_value (show, "m::value") == 1);
    assert_near (show_field (show, "m", "y"), 10, 1e-3);
    assert_near (show_field (show, "m", "height"), 125, 1e-3);
    show_tap (show, 142, 72);
    show_assert_heard (
        show,
        "glass-press b; glass-release b inside=true; glass-press m; glass-release m inside=true; ");
    show_tap (show, beside ? 30 : 142, beside ? 170 : 104);
    show_assert_heard (
        show, beside ? "glass-press m; glass-release m inside=false; "
                     : "glass-press m; glass-release m inside=true; glass-item-chosen m index=2; ");
    show_at (show, 10 + 10 * beside);

    g_autofree char *again = show_checksum (show);

    ck_assert_str_eq (again, closed);
  }
}
GST_END_TEST

GST_START_TEST (a_double_tap_on_a_menus_source_chooses_nothing)
{
  g_autoptr (Show) show = show_new (300, 200, MENU, "scale=1");

  show_at (show, 0);
  show_tap (show, 142, 36);
  show_play (show, 0.15);
  show_tap (show, 142, 36);
  ck_assert (!strstr (show->heard->str, "glass-item-chosen") && show_value (show, "m::value") == 1);
}
GST_END_TEST

GST_START_TEST (a_menu_keeps_its_source_when_another_is_mistyped_and_stays_within_the_frame)
{
  g_autoptr (Show) show = show_new (300, 100, MENU, "scale=1");

  show_at (show, 0);
  rig_set (show->rig, "m::source=mroe");
  show_at (show, 1);
  show_tap (show, 142, 36);
  show_at (show, 5);

  GlassRect menu = show_rect (show, "m");

  ck_assert (show_field (show, "m", "presence") == 1 && menu.y >= 0 && menu.y + menu.height <= 100);
}
GST_END_TEST

GST_START_TEST (a_live_finger_takes_over_from_a_scenes)
{
  g_autoptr (Show) show = show_new (
      4, 4, SWITCH "touch, time=0, phase=down, x=40, y=34\ntouch, time=0.1, phase=up\n", "scale=1");

  show_at (show, 2);
  for (int on = 0; on <= 1; on++) {
    show_tap (show, 50, 34);
    show_play (show, 2);
    assert_near (rect_centre_x (show_rect (show, "s.knob")), 40.5 + 22 * on, 0.01);
    ck_assert (show_value (show, "s::value") == on);
  }
}
GST_END_TEST

GST_START_TEST (a_command_takes_over_from_a_scenes_finger_until_its_next_touch)
{
  g_autoptr (Show) show =
      show_new (4, 4,
                SWITCH "touch, time=0, phase=down, x=40, y=34\ntouch, time=0.1, phase=up\n"
                       "touch, time=5, phase=down, x=40, y=34\ntouch, time=5.1, phase=cancel\n",
                "scale=1");
  gboolean applied;

  show_at (show, 2);
  g_signal_emit_by_name (show->rig->filter, "apply", "animate, glass=s, value=0", &applied);
  show_play (show, 2);
  assert_near (rect_centre_x (show_rect (show, "s.knob")), 40.5, 0.01);
  show_play (show, 3);
  assert_near (rect_centre_x (show_rect (show, "s.knob")), 62.5, 0.01);
}
GST_END_TEST

GST_START_TEST (an_open_menu_is_drawn_over_later_glass)
{
  g_autoptr (Show) show = show_new (
      300, 200, MENU "glass, rectangle=<100,60,60,60>, tint-color=red, label=XXX\n", "scale=1");

  show_at (show, 0);
  g_assert_cmpfloat (show_level (show, 130, 70), <, 30);
  show_tap (show, 142, 36);
  show_at (show, 2);
  g_assert_cmpfloat (show_level (show, 130, 70), >, 100);
}
GST_END_TEST

GST_START_TEST (keys_pass_over_what_is_covered_and_over_the_card_under_controls)
{
  g_autoptr (Show) show = show_new (340, 300,
                                    "glass, name=hidden, role=switch, x=20, y=20\n"
                                    "glass, role=panel, rectangle=<0,0,340,70>\n"
                                    "glass, name=card, rectangle=<10,80,300,200>\n"
                                    "glass, name=a, role=button, inside=card, x=20, y=20\n"
                                    "glass, name=b, role=button, inside=card, x=20, y=140\n",
                                    "scale=1 interactive=true");

  show_at (show, 0);
  show_press_keys (show, "Down Down Return");
  show_assert_heard (show, "glass-press b; glass-release b inside=true; ");
  show_press_keys (show, "Up Up Return");
  show_assert_heard (show, "glass-press a; glass-release a inside=true; ");
}
GST_END_TEST

GST_START_TEST (a_drag_wins_over_a_value_set_meanwhile_and_ends_if_it_is_not_sensitive)
{
  g_autoptr (Show) show = show_new (4, 4, SLIDER, "scale=1");

  show_at (show, 0);
  show_touch (show, "down", 170, 37);
  show_touch (show, "move", 256, 37);
  rig_set (show->rig, "s::value=0.1");
  show_play (show, 0.2);
  show_touch (show, "up", 256, 37);
  assert_near (show_value (show, "s::value"), 0.75, 1e-9);

  show_play (show, 1);
  show_touch (show, "down", 236, 37);
  show_touch (show, "move", 100, 37);
  rig_set (show->rig, "s::sensitive=false");
  show_play (show, 0.2);
  show_touch (show, "move", 50, 37);
  assert_near (show_value (show, "s::value"), 0.75, 1e-9);
  ck_assert (!show_touch (show, "up", 50, 37));
}
GST_END_TEST

GST_START_TEST (the_accent_is_on_whatever_ink_lies_under_the_indicator)
{
  g_autoptr (Show) show = show_new (
      300, 100, BAR "animate, glass=bar, time=1, duration=0.86, ease=linear, selected=1\n",
      "scale=1");

  show_at (show, 0);
  assert_near (show_field (show, "bar.lens", "width"), 94, 1e-3);
  show_assert_colour (show, 61, 43, 255, 0, 0);
  show_assert_colour (show, 147, 43, 18, 18, 18);
  /* The indicator's end is over the middle of the second icon. */
  show_at (show, 1.4);
  show_assert_colour (show, 143, 44, 255, 0, 0);
  show_assert_colour (show, 151, 44, 18, 18, 18);
}
GST_END_TEST

GST_START_TEST (after_a_tap_the_lens_stays_up_until_it_arrives)
{
  g_autoptr (Show) show =
      show_new (4, 4, BAR "touch, time=1, phase=down, x=233, y=51\ntouch, time=1.03, phase=up\n",
                "scale=1 reduce-motion=false");

  for (show_at (show, 1.12); rect_centre_x (show_rect (show, "bar.lens")) < 233 - 10;
       show_play (show, 1 / 60.0))
    ck_assert (show_field (show, "bar", "width") > 274 * 1.04);
}
GST_END_TEST

GST_START_TEST (a_button_leans_towards_the_finger)
{
  g_autoptr (Show) show =
      show_new (4, 4,
                "glass, name=b, role=button, rectangle=<78,78,44,44>\n"
                "touch, time=1, phase=down, x=100, y=100\ntouch, time=1, phase=move, x=316.5\n",
                "scale=1");

  /* 22 pt inside and 194.5 outside give a pull of 0.1. */
  show_at (show, 3);
  assert_near (rect_centre_x (show_rect (show, "b")), 106, 0.01);
  assert_near (show_field (show, "b", "width"), 66, 0.01);
  assert_near (show_field (show, "b", "height"), 54, 0.01);
}
GST_END_TEST

GST_START_TEST (what_is_not_sensitive_lets_touches_through)
{
  g_autoptr (Show) show = show_new (4, 4, "glass, name=below, rectangle=<0,0,99,99>\n" SWITCH,
                                    "scale=1 s::sensitive=false");

  show_at (show, 0);
  show_tap (show, 50, 34);
  show_assert_heard (show, "glass-press below; glass-release below inside=true; ");
}
GST_END_TEST

GST_START_TEST (hover_shows_on_each_control_and_goes_with_the_pointer)
{
  static const char *const scenes[] = {"glass, role=button, rectangle=<20,14,44,44>", SWITCH,
                                       TOOLBAR, (BAR),
                                       "glass, role=popup-menu, x=0, y=0, items=<a,b>"};

  for (guint i = 0; i < G_N_ELEMENTS (scenes); i++) {
    g_autoptr (Show) show = show_new (300, 110, scenes[i], "scale=1 interactive=true");

    show_at (show, 0);

    g_autoptr (GstBuffer) rest = gst_buffer_ref (show->frame);

    show_hover (show, 42, 36);
    show_at (show, 1);
    ck_assert_msg (!frames_match (show->frame, rest, &show->info), "%s", scenes[i]);
    show_hover (show, 299, 109);
    show_at (show, 3);
    ck_assert_msg (frames_match (show->frame, rest, &show->info), "%s", scenes[i]);
    show_assert_heard (show, "");
  }
}
GST_END_TEST

GST_START_TEST (a_remote_control_reaches_every_control)
{
  g_autoptr (Show) show =
      show_new (340, 400,
                MENU "glass, name=t, role=toolbar, rectangle=<10,100,250,48>, items=<a,b,c>\n"
                     "glass, name=off, role=button, x=120, y=150, sensitive=false\n"
                     "glass, name=w, role=switch, x=120, y=200\nglass, name=s, role=slider, "
                     "rectangle=<20,250,300,34>\n"
                     "glass, name=bar, role=tab-bar, rectangle=<10,320,274,62>, tabs=<a,b,c>\n",
                "scale=1 interactive=true");

  show_at (show, 0);
  show_press_keys (show, "Down Return");
  show_assert_heard (show, "glass-press b; glass-release b inside=true; ");
  show_at (show, 1);
  show_press_keys (show, "Down Down Down Return");
  show_assert_heard (show,
                     "glass-press m; glass-release m inside=true; glass-item-chosen m index=2; ");
  show_at (show, 3);
  show_press_keys (show, "Return Escape");
  show_assert_heard (show, "glass-press b; glass-release b inside=true; ");
  ck_assert (show_value (show, "m::value") == 0);
  show_at (show, 5);
  show_press_keys (show, "Down Right Right Return");
  show_assert_heard (show,
                     "glass-press t; glass-release t inside=true; glass-item-chosen t index=2; ");
  show_press_keys (show, "Left Down Return Down Right Right Down Right");
  show_assert_heard (show,
                     "glass-press w; glass-release w inside=true; glass-value-changed w value=1; "
                     "glass-value-changed s value=0.050000000000000003; glass-value-changed s "
                     "value=0.10000000000000001; glass-tab-changed bar selected=1; ");
}
GST_END_TEST

GST_START_TEST (a_frame_is_the_same_at_any_rate_and_after_a_seek)
{
  static const char scene[] = MENU "glass, name=s, role=slider, rectangle=<20,150,200,34>\n"
                                   "touch, time=0.1, phase=down, x=38, y=167\ntouch, time=0.1, "
                                   "phase=move, x=150, duration=0.2, ease=linear\n"
                                   "touch, time=0.3, phase=up\ntouch, time=0.2, phase=down, x=142, "
                                   "y=36, finger=1\ntouch, time=0.3, phase=up, finger=1\n";
  g_autoptr (Show) played = show_new (280, 200, scene, "scale=1");
  g_autoptr (Show) sought = show_new (280, 200, scene, "scale=1");

  for (int i = 0; i <= 9; i++)
    show_at (played, i * 0.05);
  show_at (sought, 9);
  show_seek (sought, 0.45, 9, 1);
  show_at (sought, 0.45);
  ck_assert (frames_match (played->frame, sought->frame, &played->info));
  ck_assert (show_field (played, "m", "presence") == 1 &&
             show_field (played, "s.knob", "height") > 25);
}
GST_END_TEST

static Suite *
controls_suite (void)
{
  Suite *suite = suite_create ("controls");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, a_tap_turns_a_switch_green_and_writes_its_value);
  tcase_add_test (tests, a_dragged_switch_commits_at_its_end_and_stretches_a_rubber_band);
  tcase_add_test (tests, a_held_knob_is_glass_that_shows_its_track);
  tcase_add_test (tests, a_slider_writes_and_posts_as_it_moves_and_ignores_a_tap);
  tcase_add_test (tests, value_can_be_animated_and_bound);
  tcase_add_test (tests, a_toolbars_items_are_separate_buttons);
  tcase_add_test (tests, a_menu_opens_on_a_tap_and_closes_on_a_choice_or_a_touch_beside_it);
  tcase_add_test (tests, a_double_tap_on_a_menus_source_chooses_nothing);
  tcase_add_test (tests,
                  a_menu_keeps_its_source_when_another_is_mistyped_and_stays_within_the_frame);
  tcase_add_test (tests, a_live_finger_takes_over_from_a_scenes);
  tcase_add_test (tests, a_command_takes_over_from_a_scenes_finger_until_its_next_touch);
  tcase_add_test (tests, an_open_menu_is_drawn_over_later_glass);
  tcase_add_test (tests, keys_pass_over_what_is_covered_and_over_the_card_under_controls);
  tcase_add_test (tests, a_drag_wins_over_a_value_set_meanwhile_and_ends_if_it_is_not_sensitive);
  tcase_add_test (tests, the_accent_is_on_whatever_ink_lies_under_the_indicator);
  tcase_add_test (tests, after_a_tap_the_lens_stays_up_until_it_arrives);
  tcase_add_test (tests, a_button_leans_towards_the_finger);
  tcase_add_test (tests, what_is_not_sensitive_lets_touches_through);
  tcase_add_test (tests, hover_shows_on_each_control_and_goes_with_the_pointer);
  tcase_add_test (tests, a_remote_control_reaches_every_control);
  tcase_add_test (tests, a_frame_is_the_same_at_any_rate_and_after_a_seek);
  return suite;
}

GST_CHECK_MAIN (controls)
