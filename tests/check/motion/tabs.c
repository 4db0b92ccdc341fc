/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A segmented control, a minimized tab bar, and the ink on a held lens. */
#include "show.h"

#define LIVE "scale=1 interactive=true"
#define SEGMENTED                                                                                  \
  "glass, name=s, role=segmented, rectangle=<20,20,300,32>, "                                      \
  "icons=<symbol:stop,symbol:stop,symbol:stop>\n"
#define CLICK(name) "glass-press " name "; glass-release " name " inside=true; "
#define BAR                                                                                        \
  "glass, name=bar, role=tab-bar, rectangle=<10,20,274,62>, selected=2, accent-color=0xffff0000, " \
  "icons=<symbol:stop,symbol:stop,symbol:stop>\n"

GST_START_TEST (a_segment_is_chosen_as_the_finger_lifts_and_the_platter_travels_as_a_lens)
{
  g_autoptr (Show) show = show_new (340, 72, SEGMENTED, LIVE);

  show_at (show, 0);
  show_assert_colour (show, 40, 36, 255, 255, 255);
  show_assert_colour (show, 240, 36, 238, 238, 239);
  show_assert_colour (show, 70, 36, 18, 18, 18);
  show_touch (show, "down", 270, 36);
  show_play (show, 0.2);
  show_assert_heard (show, "glass-press s; ");
  assert_near (show_field (show, "s.lens", "x"), 22, 1e-3);
  assert_near (show_field (show, "s.lens", "height"), 28, 1e-3);
  show_touch (show, "up", 270, 36);
  show_assert_heard (show, "glass-release s inside=true; glass-tab-changed s selected=2; ");
  show_play (show, 0.15);
  ck_assert (show_field (show, "s.lens", "height") > 33 && show_field (show, "s.lens", "x") > 100);
  rig_set (show->rig, "s::dark=true s::accent-color=0xff102080");
  show_at (show, 5);
  show_assert_colour (show, 40, 36, 28, 28, 31);
  show_assert_colour (show, 240, 36, 16, 32, 128);
  show_assert_colour (show, 270, 36, 255, 255, 255);
}
GST_END_TEST

GST_START_TEST (only_the_selected_segment_can_be_dragged_and_keys_move_it)
{
  g_autoptr (Show) show = show_new (40, 40, SEGMENTED, LIVE);

  show_at (show, 0);
  show_touch (show, "down", 170, 36);
  show_touch (show, "move", 270, 200);
  show_touch (show, "up", 270, 200);
  show_assert_heard (show, "glass-press s; glass-release s inside=false; ");
  show_at (show, 1);
  show_touch (show, "down", 50, 36);
  show_touch (show, "move", 130, 36);
  show_at (show, 4);
  assert_near (rect_centre_x (show_rect (show, "s.lens")), 150, 0.01);
  assert_near (show_field (show, "s.lens", "width"), 120, 0.01);
  assert_near (show_field (show, "s.lens", "height"), 44, 0.01);
  show_touch (show, "up", 130, 36);
  show_assert_heard (show, CLICK ("s") "glass-tab-changed s selected=1; ");
  show_press_keys (show, "End Left");
  show_assert_heard (show, "glass-tab-changed s selected=2; glass-tab-changed s selected=1; ");
}
GST_END_TEST

GST_START_TEST (more_segments_than_can_be_selected_get_a_warning)
{
  g_autoptr (Show) show = show_new (4, 4,
                                    "glass, name=s, role=segmented, rectangle=<0,0,320,32>, "
                                    "items=<1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17>",
                                    LIVE);

  show_at (show, 0);

  g_autofree char *warning = rig_pop_complaint (show->rig, GST_MESSAGE_WARNING);

  ck_assert (warning && strstr (warning, "more than 16"));
  show_tap (show, 315, 16);
  show_assert_heard (show, CLICK ("s") "glass-tab-changed s selected=15; ");
}
GST_END_TEST

GST_START_TEST (a_minimized_bar_is_a_button_that_holds_its_selected_icon)
{
  g_autoptr (Show) show = show_new (300, 100, BAR, LIVE " bar::minimized=true");

  show_at (show, 0);
  assert_near (show_field (show, "bar", "x"), 17, 1e-3);
  assert_near (show_field (show, "bar", "y"), 27, 1e-3);
  assert_near (show_field (show, "bar", "width"), 48, 1e-3);
  show_assert_colour (show, 41, 51, 255, 0, 0);
  show_assert_colour (show, 233, 51, SHOW_GREY, SHOW_GREY, SHOW_GREY);
  ck_assert (!show_touch (show, "down", 150, 51));
  show_tap (show, 41, 51);
  show_press_keys (show, "Left Home");
  show_assert_heard (show, CLICK ("bar"));
  rig_set (show->rig, "bar::minimized=false");
  show_play (show, 1 / 60.0);
  show_at (show, 1.9);
  show_assert_colour (show, 233, 51, 255, 0, 0);
  show_tap (show, 61, 51);
  show_assert_heard (show, CLICK ("bar") "glass-tab-changed bar selected=0; ");
}
GST_END_TEST

/* It turns back in mid-flight. */
GST_START_TEST (a_scene_a_property_and_a_command_minimize_it_alike)
{
  g_autoptr (Show) scene = show_new (4, 4,
                                     BAR "animate, glass=bar, time=1, minimized=true\n"
                                         "animate, glass=bar, time=1.1, minimized=false\n",
                                     LIVE);
  g_autoptr (Show) live = show_new (4, 4, BAR, LIVE);
  float width = 274, least = width;
  gboolean applied;

  show_at (live, 1);
  rig_set (live->rig, "bar::minimized=true");
  for (int i = 1; i <= 90; i++) {
    if (i == 7)
      g_signal_emit_by_name (live->rig->filter, "apply", "animate, glass=bar, minimized=false",
                             &applied);
    show_at (scene, 1 + i / 60.0);
    show_at (live, 1 + i / 60.0);
    assert_near (show_field (live, "bar", "width"), show_field (scene, "bar", "width"), 0.01);
    assert_near (show_field (live, "bar", "width"), width, 32);
    least = MIN (least, width = show_field (live, "bar", "width"));
  }
  ck_assert (least < 130 && live->n_settled == 1);
  assert_near (width, 274, 0.01);
}
GST_END_TEST

GST_START_TEST (no_ink_spills_out_of_a_bar_as_it_minimizes)
{
  g_autoptr (Show) show = show_new (300, 100, BAR "animate, glass=bar, time=0, minimized=true\n",
                                    LIVE " bar::dark=true");

  for (int i = 1; i < 8; i++) {
    show_at (show, i * 0.025);

    GlassRect bar = show_rect (show, "bar");

    for (int x = bar.x + bar.width + 2; x < 300; x++)
      assert_near (show_level (show, x, 51), SHOW_GREY - 3, 4);
  }
}
GST_END_TEST

/* The accent is pure red, and nothing else has any colour. */
static int
count_ink_on_rim (const Show *show, float within_px)
{
  g_autoptr (Picture) picture = frame_to_picture (show->frame, &show->info);
  GlassRect lens = show_rect (show, "bar.lens");
  float radius_px = lens.height / 2;
  int count = 0;

  for (int y = 0; y < picture->height; y++)
    for (int x = 0; x < picture->width; x++) {
      float beside = MAX (fabsf (x + 0.5f - rect_centre_x (lens)) - lens.width / 2 + radius_px, 0);

      count += radius_px - hypotf (beside, y + 0.5f - lens.y - radius_px) < within_px &&
               picture_at (picture, x, y)[0] > picture_at (picture, x, y)[1] + 20;
    }
  return count;
}

GST_START_TEST (a_lens_that_rests_on_a_tab_is_centred_and_has_no_ink_on_its_rim)
{
  g_autoptr (Show) show =
      show_new (760, 200,
                "glass, name=bar, role=tab-bar, rectangle=<30,38,700,124>, selected=3, press=1, "
                "accent-color=0xffff0000, "
                "tabs=<a,b,c,Favourites,e>, "
                "icons=<symbol:stop,symbol:stop,symbol:stop,symbol:stop,symbol:stop>\n"
                "touch, time=1, phase=down, x=490, y=100\n",
                "scale=2");

  show_at (show, 0);
  assert_near (rect_centre_x (show_rect (show, "bar.lens")), 380 + 1.05 * 133.04, 0.05);
  ck_assert_int_eq (count_ink_on_rim (show, 8), 0);
  ck_assert_int_gt (count_ink_on_rim (show, 999), 1000);
  /* The label now ends 3 pt short of the rim, which draws it out. */
  show_at (show, 3);
  ck_assert_int_gt (count_ink_on_rim (show, 3), 10);
}
GST_END_TEST

static Suite *
tabs_suite (void)
{
  Suite *suite = suite_create ("tabs");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, a_segment_is_chosen_as_the_finger_lifts_and_the_platter_travels_as_a_lens);
  tcase_add_test (tests, only_the_selected_segment_can_be_dragged_and_keys_move_it);
  tcase_add_test (tests, more_segments_than_can_be_selected_get_a_warning);
  tcase_add_test (tests, a_minimized_bar_is_a_button_that_holds_its_selected_icon);
  tcase_add_test (tests, a_scene_a_property_and_a_command_minimize_it_alike);
  tcase_add_test (tests, no_ink_spills_out_of_a_bar_as_it_minimizes);
  tcase_add_test (tests, a_lens_that_rests_on_a_tab_is_centred_and_has_no_ink_on_its_rim);
  return suite;
}

GST_CHECK_MAIN (tabs)
