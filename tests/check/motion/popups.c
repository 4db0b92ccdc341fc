/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Menus that scroll or have a tick, and alerts. */
#include "show.h"

#define LIVE "scale=1 interactive=true"
#define CLICK(name) "glass-press " name "; glass-release " name " inside=true; "
#define CHOICE(name, index) CLICK (name) "glass-item-chosen " name " index=" #index "; "
#define BUTTON "glass, name=b, role=button, x=0, y=0\n"
#define ALERT "glass, name=a, role=alert, label=Delete?, sublabel=Really, items=<No,Yes>"

/* Unscrolled, row N has its middle at y = 51 + 42 N. Five rows are in view. */
static char *
long_menu (int n_rows, const char *more)
{
  GString *scene =
      g_string_new ("glass, name=m, role=popup-menu, rectangle=<50,20,200,230>, icons=<");

  for (int i = 0; i < n_rows; i++)
    g_string_append (scene, i > 0 ? ",symbol:stop" : "symbol:stop");
  g_string_append_printf (scene, ">%s\n", more);
  return g_string_free (scene, FALSE);
}

static Show *
show_long_menu (int side_px, const char *more)
{
  g_autofree char *scene = long_menu (256, more);
  Show *show = show_new (side_px, side_px, scene, LIVE);

  show_at (show, 0);
  return show;
}

static void
forget (Show *show)
{
  show_play (show, 1 / 60.0);
  g_string_truncate (show->heard, 0);
}

GST_START_TEST (a_drag_scrolls_the_rows_within_the_menu_and_chooses_none)
{
  g_autoptr (Show) show = show_long_menu (300, "");

  ck_assert (show_level (show, 90, 51) < 40 && show_level (show, 90, 22) > 100);
  show_touch (show, "down", 150, 200);
  show_touch (show, "move", 150, 200 - 10 - 42 - 31);
  show_at (show, 1);
  show_touch (show, "up", 150, 117);
  show_at (show, 2);
  show_assert_heard (show, CLICK ("m"));
  /* The second icon is cut in half by the top edge. */
  ck_assert (show_level (show, 90, 23) < 40 && show_level (show, 90, 17) > 50);
  show_tap (show, 150, 62);
  show_assert_heard (show, CHOICE ("m", 2));
}
GST_END_TEST

GST_START_TEST (a_flick_glides_on_and_a_touch_only_stops_it)
{
  g_autoptr (Show) show =
      show_long_menu (4, "\ntouch, time=0, phase=down, x=150, y=240\ntouch, time=0, phase=move, "
                         "y=30, duration=0.21, ease=linear\n"
                         "touch, time=0.21, phase=up");
  g_autoptr (Show) live = show_long_menu (4, "");

  /* 200 pt of drag, and 0.5 s at 1000 pt/s. */
  show_at (show, 9);
  forget (show);
  show_tap (show, 150, 51 + 42 * 17 - 700);
  show_assert_heard (show, CHOICE ("m", 17));

  show_touch (live, "down", 150, 240);
  for (int y = 220; y > 100; y -= 20) {
    show_play (live, 1 / 60.0);
    show_touch (live, "move", 150, y);
  }
  show_touch (live, "up", 150, 120);
  show_play (live, 0.1);
  show_tap (live, 150, 135);
  show_assert_heard (live, CLICK ("m") CLICK ("m"));
  show_at (live, 9);
  show_tap (live, 150, 135);
  show_assert_heard (live, CHOICE ("m", 7));
}
GST_END_TEST

GST_START_TEST (the_wheel_and_the_keys_reach_every_row)
{
  g_autoptr (Show) show = show_long_menu (60, "");

  for (int i = 0; i < 3; i++)
    show_turn_wheel (show, 150, 135, -1);
  show_at (show, 1);
  show_tap (show, 150, 51);
  show_assert_heard (show, CHOICE ("m", 6));
  for (int i = 0; i < 20; i++)
    show_press_keys (show, "Down");
  show_press_keys (show, "Return End Return Up Return");
  show_assert_heard (show, CHOICE ("m", 25) CHOICE ("m", 255) CHOICE ("m", 254));
  show_turn_wheel (show, 150, 135, -1);
  show_at (show, 3);
  show_tap (show, 150, 219);
  show_assert_heard (show, CHOICE ("m", 255));
  /* With fewer rows, it scrolls back to their end. */
  rig_set (show->rig, "m::icons=<> m::items=<a,b,c,d,e,f,g,h,i>");
  show_at (show, 4);
  show_tap (show, 150, 219);
  show_assert_heard (show, CHOICE ("m", 8));
}
GST_END_TEST

GST_START_TEST (a_menu_opens_at_its_tick_and_stays_open_after_a_drag_that_ends_beside_it)
{
  g_autoptr (Show) show = show_long_menu (300, ", checked=100, source=b\n" BUTTON);

  for (int turn = 0; turn < 2; turn++) {
    float tick = 255, none = 255;

    show_tap (show, 22, 22);
    show_at (show, 10 * turn + 4);
    for (int x = 70; x < 86; x++) {
      tick = MIN (tick, show_level (show, x, 135));
      none = MIN (none, show_level (show, x, 93));
    }
    ck_assert (tick < none - 40);
    show_touch (show, "down", 150, 135);
    show_touch (show, "move", 290, 135 + 10 + 42);
    show_at (show, 10 * turn + 5);
    show_touch (show, "up", 290, 187);
    forget (show);
    show_tap (show, 150, 135);
    show_assert_heard (show, CHOICE ("m", 99));
    show_at (show, 10 * turn + 9);
  }
  show_press_keys (show, "Return Down Down Return");
  show_assert_heard (show, CLICK ("b") CHOICE ("m", 101));
}
GST_END_TEST

GST_START_TEST (a_menu_of_257_rows_is_refused)
{
  g_autofree char *scene = long_menu (257, "");
  g_autoptr (Show) show = show_new (4, 4, BUTTON, LIVE);
  gboolean applied = TRUE;

  show_at (show, 0);
  g_signal_emit_by_name (show->rig->filter, "apply", scene, &applied);

  g_autofree char *warning = rig_pop_complaint (show->rig, GST_MESSAGE_WARNING);

  ck_assert (!applied && strstr (warning, "at most 256"));
}
GST_END_TEST

GST_START_TEST (a_menu_inside_a_glass_keeps_its_corners)
{
  g_autoptr (Show) show =
      show_new (400, 300,
                "glass, name=card, role=text, rectangle=<0,0,400,300>\n"
                "glass, role=popup-menu, inside=card, rectangle=<50,20,200,200>, items=<One>\n",
                LIVE);

  show_at (show, 0);
  ck_assert (show_level (show, 53, 23) <= SHOW_GREY &&
             show_level (show, 150, 200) > SHOW_GREY + 30);
}
GST_END_TEST

GST_START_TEST (an_alert_dims_the_frame_lies_over_all_and_takes_every_touch)
{
  g_autoptr (Show) show =
      show_new (400, 300,
                ALERT ", checked=1, accent-color=0xff204080\n" BUTTON
                      "glass, role=tile-active, rectangle=<200,0,200,300>, radius=0\n",
                __i__ ? LIVE " profile=ios26" : LIVE);

  show_at (show, 0);

  GlassRect alert = show_rect (show, "a");
  int row = alert.y + alert.height - 40;

  assert_near (alert.width, 320, 1e-3);
  assert_near (show_level (show, 5, 295), 0.8 * SHOW_GREY, 1);
  show_assert_colour (show, 220, row, 32, 64, 128);
  show_tap (show, 22, 22);
  show_assert_heard (show, "glass-press a; glass-release a inside=false; ");
  show_tap (show, 120, row);
  show_tap (show, 280, row);
  show_press_keys (show, "Escape Return Left Return");
  show_assert_heard (show, CHOICE ("a", 0) CHOICE ("a", 1) CHOICE ("a", 1) CHOICE ("a", 0));
  rig_set (show->rig, "a::presence=0");
  show_at (show, 1);
  show_tap (show, 22, 22);
  show_assert_heard (show, CLICK ("b"));
  assert_near (show_level (show, 5, 295), SHOW_GREY, 0);
}
GST_END_TEST

GST_START_TEST (an_alert_shows_the_dimmed_frame)
{
  g_autoptr (Show) show = show_new (400, 300, ALERT, LIVE);
  float levels[2];

  for (int i = 0; i < 2; i++) {
    rig_set (show->rig, "a::dim=%g", 0.6 * i);
    show_at (show, i);
    levels[i] = show_level (show, 340, show_rect (show, "a").y + 40);
  }
  ck_assert_msg (levels[1] < levels[0] - 10, "%g, and dimmed %g", levels[0], levels[1]);
}
GST_END_TEST

GST_START_TEST (an_alert_with_a_source_opens_on_that_and_closes_only_on_a_choice)
{
  g_autoptr (Show) show = show_new (400, 300, BUTTON ALERT ", source=b\n", LIVE);

  show_at (show, 0);
  ck_assert (show_field (show, "a", "presence") == 0);
  show_tap (show, 22, 22);
  ck_assert (show_field (show, "a", "width") > 370 && show_field (show, "a", "presence") < 0.2);
  show_at (show, 2);
  show_tap (show, 5, 295);
  ck_assert (show_value (show, "a::value") == 1);
  forget (show);
  show_tap (show, 280, show_field (show, "a", "y") + show_field (show, "a", "height") - 40);
  show_assert_heard (show, CHOICE ("a", 1));
  show_at (show, 4);
  assert_near (show_level (show, 200, 150), SHOW_GREY, 0);
}
GST_END_TEST

GST_START_TEST (an_alert_grows_with_its_content_as_far_as_the_frame_allows)
{
  g_autoptr (Show) show = show_new (400, 300, ALERT, LIVE);

  show_at (show, 0);

  float height = show_field (show, "a", "height");

  rig_set (show->rig, "a::items=<No,AnAnswerThatIsLong>");
  show_at (show, 1);
  assert_near (show_field (show, "a", "height"), height + 56, 1e-3);
  rig_set (show->rig, "a::items=<a,b,c,d,e,f,g,h> a::icon=symbol:bell");
  show_at (show, 2);
  assert_near (show_field (show, "a", "height"), 285, 1e-3);
  show_tap (show, 200, 292.5 - 18);
  show_assert_heard (show, CHOICE ("a", 7));
}
GST_END_TEST

static Suite *
popups_suite (void)
{
  Suite *suite = suite_create ("popups");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, a_drag_scrolls_the_rows_within_the_menu_and_chooses_none);
  tcase_add_test (tests, a_flick_glides_on_and_a_touch_only_stops_it);
  tcase_add_test (tests, the_wheel_and_the_keys_reach_every_row);
  tcase_add_test (tests, a_menu_opens_at_its_tick_and_stays_open_after_a_drag_that_ends_beside_it);
  tcase_add_test (tests, a_menu_of_257_rows_is_refused);
  tcase_add_loop_test (tests, an_alert_dims_the_frame_lies_over_all_and_takes_every_touch, 0, 2);
  tcase_add_test (tests, a_menu_inside_a_glass_keeps_its_corners);
  tcase_add_test (tests, an_alert_shows_the_dimmed_frame);
  tcase_add_test (tests, an_alert_with_a_source_opens_on_that_and_closes_only_on_a_choice);
  tcase_add_test (tests, an_alert_grows_with_its_content_as_far_as_the_frame_allows);
  return suite;
}

GST_CHECK_MAIN (popups)
