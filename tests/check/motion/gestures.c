/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What fingers do to glass, from a scene file and live. */
#include <gst/controller/controller.h>

#include "scenes.h"
#include "show.h"

/* At 1 px per pt, the tabs' centres are 85.65 apart. */
#define BAR "glass, name=bar, role=tab-bar, rectangle=<20,20,360,62>, tabs=<a,b,c,d>\n"
#define CHILD_BAR "scale=1 role=tab-bar rectangle=<20,20,360,62> tabs=<a,b,c,d>"
#define BUTTON "glass, name=ok, role=button, dark=true, rectangle=<10,10,44,44>\n"

static float
tab_of (const Show *show, const char *lens)
{
  return (rect_centre_x (show_rect (show, lens)) - 71.525f) / 85.65f;
}

static float
bottom_of (const Show *show, const char *name)
{
  return show_field (show, name, "y") + show_field (show, name, "height");
}

/* The wide glass swells over its neighbour. It comes last, so that the neighbour cannot see it. */
GST_START_TEST (light_spreads_from_the_finger_and_onto_neighbours)
{
  g_autoptr (Show) show = show_new (300, 64,
                                    "glass, role=button, dark=true, rectangle=<156,10,44,44>\n"
                                    "glass, role=button, dark=true, rectangle=<250,10,44,44>\n"
                                    "glass, name=wide, dark=true, rectangle=<10,10,140,44>\n"
                                    "touch, time=1, phase=down, x=135, y=32\n"
                                    "touch, time=2, phase=up, x=135, y=200\n",
                                    "scale=1");

  show_at (show, 0);
  float rest = show_level (show, 135, 32), far_rest = show_level (show, 272, 32);
  g_autofree char *before = show_checksum (show);

  show_at (show, 1.06);
  g_assert_cmpfloat (show_level (show, 135, 32), >, show_level (show, 40, 32) + 6);
  show_at (show, 1.9);
  assert_near (show_level (show, 40, 32), rest + 11, 1.01);
  assert_near (show_level (show, 135, 32), rest + 63, 1.01);
  assert_near (show_level (show, 168, 32), rest + 13, 3);
  g_assert_cmpfloat (show_level (show, 272, 32), ==, far_rest);
  assert_near (show_field (show, "wide", "width"), 156, 0.01);
  show_at (show, 4);

  g_autofree char *after = show_checksum (show);

  ck_assert_str_eq (after, before);
  show_assert_heard (show, "glass-press wide; glass-release wide inside=false; ");
}
GST_END_TEST

GST_START_TEST (the_uppermost_visible_glass_takes_a_touch)
{
  g_autoptr (Show) show = show_new (4, 4,
                                    "glass, name=under, radius=0, rectangle=<0,0,64,64>\n" BUTTON
                                    "glass, name=gone, presence=0, rectangle=<0,0,64,64>\n"
                                    "touch, time=1, phase=down, x=32, y=32\n"
                                    "touch, time=1.1, phase=down, x=11, y=11, finger=1\n"
                                    "touch, time=1.2, phase=down, x=33, y=33, finger=2\n"
                                    "touch, time=1.3, phase=down, x=99, y=99, finger=3\n"
                                    "touch, time=1.4, phase=up, finger=2\n"
                                    "touch, time=1.5, phase=cancel, finger=1\n"
                                    "touch, time=1.6, phase=up\n",
                                    "scale=1");

  show_at (show, 0);
  show_at (show, 2);
  show_assert_heard (show, "glass-press ok; glass-press under; glass-release under inside=false; "
                           "glass-release ok inside=true; ");
  show_seek (show, 0, 9, 1);
  show_at (show, 0);
  show_seek (show, 3, 9, 1);
  show_at (show, 3);
  show_assert_heard (show, "");
}
GST_END_TEST

GST_START_TEST (a_held_bar_is_lifted_and_its_lens_settles_on_the_nearest_tab)
{
  g_autoptr (Show) show = show_new (400, 100,
                                    BAR "touch, time=1, phase=down, x=71, y=51\n"
                                        "touch, time=2, phase=move, x=900, duration=0.5\n"
                                        "touch, time=3, phase=move, x=220\n"
                                        "touch, time=4, phase=up\n",
                                    "scale=1");

  show_at (show, 0);
  float rest = show_level (show, 285, 51);

  show_at (show, 1.9);
  assert_near (show_level (show, 285, 51), rest + 16, 1.01);
  show_at (show, 2.95);
  assert_near (show_unswollen_x (show, "bar.lens", "bar", 360), 71.525 + 3 * 85.65 + 4.55, 0.085);
  show_at (show, 3.9);
  assert_near (show_unswollen_x (show, "bar.lens", "bar", 360), 220, 0.01);
  show_at (show, 3600);
  assert_near (tab_of (show, "bar.lens"), 2, 1e-4);
  assert_near (show_field (show, "bar.lens", "height"), 54, 1e-4);
  show_assert_heard (show, "glass-press bar; glass-release bar inside=true; "
                           "glass-tab-changed bar selected=2; ");
}
GST_END_TEST

GST_START_TEST (a_tap_sends_the_lens_over_and_selected_takes_it_back)
{
  g_autoptr (Show) show =
      show_new (4, 4,
                BAR "touch, time=1, phase=down, x=320, y=51\n"
                    "touch, time=1, phase=up\n"
                    "animate, glass=bar, time=3, duration=1, ease=linear, selected=0\n"
                    "animate, glass=bar, time=6, ease=step, selected=1\n",
                "scale=1");

  show_at (show, 1.06);
  assert_near (tab_of (show, "bar.lens"), 0.78, 0.05);
  show_at (show, 1.16);
  g_assert_cmpfloat (show_field (show, "bar", "width"), >, 375);
  show_at (show, 2.9);
  assert_near (tab_of (show, "bar.lens"), 3, 1e-4);
  show_at (show, 3.25);
  assert_near (tab_of (show, "bar.lens"), 2.25, 1e-4);
  show_at (show, 5.9);
  assert_near (tab_of (show, "bar.lens"), 0, 1e-4);
  show_at (show, 6.05);
  assert_near (tab_of (show, "bar.lens"), 1, 1e-4);
  assert_near (show_field (show, "bar.lens", "height"), 54, 1e-3);
}
GST_END_TEST

/* Whether the sheet is drawn just as a still one of that size and formation. */
static gboolean
has_formation (const Show *show, const Picture *backdrop, double formation)
{
  GlassRect rect = show_rect (show, "sheet");
  g_autofree char *properties =
      g_strdup_printf ("scale=1 role=cover-sheet rectangle=<0,%.9g,%.9g,%.9g> formation=%g", rect.y,
                       rect.width, rect.height, formation);
  g_autoptr (Show) still = show_new (4, 4, NULL, properties);

  show_set_backdrop (still, backdrop);
  show_at (still, 0);
  return frames_match (show->frame, still->frame, &show->info);
}

/* At 1 px per pt, 350 and 500 of the phone's px are 117 and 167. */
GST_START_TEST (a_sheet_folds_past_350_px_of_tracked_pull_and_commits_flat)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (7);
  g_autoptr (Picture) backdrop = backdrop_random (random, 120, 300);
  g_autoptr (Show) show = show_new (4, 4,
                                    "glass, name=sheet, role=cover-sheet\n"
                                    "glass, name=rider, inside=sheet, y=250, presence=0\n"
                                    "touch, time=1, phase=down, x=30, y=5\n"
                                    "touch, time=1, phase=move, y=116\n"
                                    "touch, time=2, phase=move, y=141.66667\n"
                                    "touch, time=3, phase=move, y=167\n"
                                    "touch, time=4, phase=up\n"
                                    "touch, time=6, phase=down, x=60, y=200\n"
                                    "touch, time=6, phase=move, y=40\n"
                                    "touch, time=7, phase=up\n",
                                    "scale=1");

  show_set_backdrop (show, backdrop);
  show_at (show, 0);
  g_assert_true (frames_match (show->frame, show->backdrop, &show->info));
  show_at (show, 1.9);
  assert_near (bottom_of (show, "sheet"), 116, 0.01);
  assert_near (show_field (show, "rider", "y"), 66, 0.01);
  g_assert_true (has_formation (show, backdrop, 0));
  show_at (show, 2.9);
  g_assert_false (has_formation (show, backdrop, 0) || has_formation (show, backdrop, 1));
  show_at (show, 3.9);
  g_assert_true (has_formation (show, backdrop, 1));
  show_at (show, 4.1);
  assert_near (bottom_of (show, "sheet"), 230, 30);
  g_assert_true (has_formation (show, backdrop, 0));
  show_at (show, 5.9);
  assert_near (bottom_of (show, "sheet"), 300, 0.01);
  show_at (show, 6.9);
  assert_near (bottom_of (show, "sheet"), 140, 0.01);
  show_at (show, 9);
  g_assert_true (frames_match (show->frame, show->backdrop, &show->info));
  show_assert_heard (show, "glass-press sheet; glass-release sheet inside=true; "
                           "glass-pulled sheet open=true; glass-press sheet; "
                           "glass-release sheet inside=true; glass-pulled sheet open=false; ");
}
GST_END_TEST

GST_START_TEST (a_flick_commits_a_short_pull_and_animate_takes_over)
{
  g_autoptr (Show) show = show_new (40, 400,
                                    "glass, name=sheet, role=cover-sheet, y=0, height=0\n"
                                    "touch, time=1, phase=down, x=10, y=5\n"
                                    "touch, time=1, phase=move, y=120, duration=0.1, ease=linear\n"
                                    "touch, time=1.1, phase=up\n"
                                    "animate, glass=sheet, time=3, duration=1, y=0, height=100\n",
                                    "scale=1");

  show_at (show, 2.9);
  assert_near (bottom_of (show, "sheet"), 400, 0.01);
  show_at (show, 3.5);
  assert_near (bottom_of (show, "sheet"), 250, 0.01);
  show_at (show, 5);
  assert_near (bottom_of (show, "sheet"), 100, 0.01);
}
GST_END_TEST

GST_START_TEST (control_center_blurs_with_the_pull_and_its_tiles_come_last)
{
  g_autoptr (Show) show = show_new (90, 400,
                                    "glass, name=center, role=control-center\n"
                                    "glass, name=sheet, role=cover-sheet\n"
                                    "glass, name=tile, role=tile-active, y=200\n"
                                    "touch, time=1, phase=down, x=85, y=5\n"
                                    "touch, time=1, phase=move, y=45\n"
                                    "touch, time=2, phase=move, y=105\n"
                                    "touch, time=3, phase=up\n",
                                    "scale=1");
  static const double pulls[][2] = {{0.9, 0}, {1.9, 0.25}, {2.9, 0.625}};

  show_at (show, 9);
  float formed = show_level (show, 45, 100);

  g_assert_cmpfloat (formed, <, SHOW_GREY - 20);
  assert_near (show_level (show, 45, 235), 250, 2);
  assert_near (bottom_of (show, "sheet"), 0, 0.01);
  for (guint i = 0; i < G_N_ELEMENTS (pulls); i++) {
    show_at (show, pulls[i][0]);
    assert_near (show_field (show, "center", "presence"), pulls[i][1], 1e-3);
    assert_near (show_level (show, 45, 100), glass_lerp (SHOW_GREY, formed, pulls[i][1]), 1.5);
    g_assert_cmpfloat (show_level (show, 45, 235), ==, show_level (show, 45, 100));
  }
}
GST_END_TEST

GST_START_TEST (drops_merge_and_part)
{
  g_autoptr (Show) show =
      show_new (160, 64,
                "glass, role=button, group=d, spacing=10, rectangle=<10,10,44,44>\n"
                "glass, name=b, role=button, group=d, spacing=10, rectangle=<100,10,44,44>\n"
                "animate, glass=b, time=1, x=60, ease=spring\n"
                "animate, glass=b, time=3, x=100, ease=spring\n",
                "scale=1");

  for (int i = 0; i < 3; i++) {
    show_at (show, 0.9 + 2 * i);
    g_assert_cmpint (show_level (show, 57, 32) > SHOW_GREY + 50, ==, i == 1);
  }
}
GST_END_TEST

GST_START_TEST (a_scenes_finger_finds_a_child_where_its_binding_has_it)
{
  g_autoptr (Show) show = show_new (4, 4,
                                    "touch, time=1, phase=down, x=120, y=20\n"
                                    "touch, time=2, phase=up\n"
                                    "touch, time=5, phase=down, x=20, y=120\n",
                                    "scale=1 role=button rectangle=<0,0,40,40>");
  g_autoptr (GstControlSource) source = gst_interpolation_control_source_new ();
  GstObject *filter = GST_OBJECT (show->rig->filter);

  gst_timed_value_control_source_set (GST_TIMED_VALUE_CONTROL_SOURCE (source), GST_SECOND / 2, 100);
  gst_timed_value_control_source_set (GST_TIMED_VALUE_CONTROL_SOURCE (source), 3 * GST_SECOND, 0);
  gst_object_add_control_binding (filter,
                                  gst_direct_control_binding_new_absolute (filter, "x", source));
  show_at (show, 0);
  show_at (show, 1.9);
  assert_near (show_field (show, "glass0", "width"), 56, 0.01);
  show_assert_heard (show, "glass-press glass0; ");

  /* What is set in mid-stream counts for the touches that are still to come. */
  show_at (show, 4);
  rig_set (show->rig, "y=100");
  show_at (show, 5.9);
  show_assert_heard (show, "glass-release glass0 inside=true; glass-press glass0; ");
  show_seek (show, 1.9, 9, 1);
  show_at (show, 1.9);
  assert_near (show_field (show, "glass0", "width"), 40, 0.01);
}
GST_END_TEST

static void
send_upstream (Show *show, GstEvent *event)
{
  gst_harness_push_upstream_event (show->rig->harness, event);
}

typedef enum {
  BY_MOUSE,
  BY_TOUCH_SCREEN,
  BY_SIGNAL,
} Input;

static void
send_input (Show *show, Input input, int phase, double x, double y)
{
  static const char *const phases[] = {"down", "move", "up"};

  if (input == BY_SIGNAL)
    g_assert_true (show_touch (show, phases[phase], x, y));
  else if (input == BY_MOUSE)
    send_upstream (show, phase == 0   ? gst_navigation_event_new_mouse_button_press (1, x, y, 0)
                         : phase == 1 ? gst_navigation_event_new_mouse_move (x, y, 0)
                                      : gst_navigation_event_new_mouse_button_release (1, x, y, 0));
  else
    send_upstream (show, phase == 0   ? gst_navigation_event_new_touch_down (77, x, y, 1, 0)
                         : phase == 1 ? gst_navigation_event_new_touch_motion (77, x, y, 1, 0)
                                      : gst_navigation_event_new_touch_up (77, x, y, 0));
}

GST_START_TEST (live_input_drives_the_same_gestures_as_a_scene)
{
  for (Input input = BY_MOUSE; input <= BY_SIGNAL; input++) {
    g_autoptr (Show) scripted = show_new (4, 4,
                                          BAR "touch, time=0, phase=down, x=80, y=51\n"
                                              "touch, time=0.25, phase=move, x=260, y=51\n"
                                              "touch, time=0.5, phase=up, x=260, y=51\n",
                                          "scale=1");
    g_autoptr (Show) live =
        show_new (4, 4, BAR, input == BY_SIGNAL ? "scale=1" : "scale=1 interactive=true");

    for (int i = 0; i < 60; i++) {
      show_at (scripted, i / 60.0);
      show_at (live, i / 60.0);
      if (i % 15 == 0 && i <= 30)
        send_input (live, input, i / 15, i ? 260 : 80, 51);
      assert_near (show_field (live, "bar.lens", "x"), show_field (scripted, "bar.lens", "x"),
                   0.01);
      assert_near (show_field (live, "bar.lens", "height"),
                   show_field (scripted, "bar.lens", "height"), 0.01);
    }
    show_assert_heard (live, "glass-press bar; glass-release bar inside=true; "
                             "glass-tab-changed bar selected=2; ");
  }
}
GST_END_TEST

GST_START_TEST (only_the_first_button_counts_and_only_when_interactive)
{
  g_autoptr (Show) show = show_new (64, 64, BUTTON, "scale=1");

  g_assert_false (show_touch (show, "down", 32, 32));
  show_at (show, 0);
  guint n_passed = gst_harness_upstream_events_received (show->rig->harness);

  send_input (show, BY_MOUSE, 0, 32, 32);
  rig_set (show->rig, "interactive=true");
  send_input (show, BY_MOUSE, 1, 32, 32);
  send_upstream (show, gst_navigation_event_new_mouse_button_press (3, 32, 32, 0));
  send_input (show, BY_MOUSE, 0, NAN, 32);
  send_input (show, BY_MOUSE, 0, INFINITY, -1e300);
  show_assert_heard (show, "");
  send_input (show, BY_MOUSE, 0, 32, 32);
  show_assert_heard (show, "glass-press ok; ");
  ck_assert_uint_eq (gst_harness_upstream_events_received (show->rig->harness), n_passed + 6);
  g_assert_false (show_touch (show, "sideways", 32, 32));

  g_autofree char *warning = rig_pop_complaint (show->rig, GST_MESSAGE_WARNING);

  ck_assert (strstr (warning, "down, move, up or cancel"));
}
GST_END_TEST

GST_START_TEST (a_finger_is_never_left_down)
{
  g_autoptr (Show) show = show_new (4, 4, BAR, "scale=1 interactive=true");

  show_at (show, 0);
  send_input (show, BY_TOUCH_SCREEN, 0, 320, 51);
  show_play (show, 0.3);
  send_upstream (show, gst_navigation_event_new_touch_cancel (0));
  send_input (show, BY_MOUSE, 0, 320, 51);
  send_input (show, BY_MOUSE, 0, 240, 51);
  rig_set (show->rig, "interactive=false");
  show_play (show, 1);
  assert_near (tab_of (show, "bar.lens"), 0, 1e-3);
  show_assert_heard (show, "glass-press bar; glass-release bar inside=false; "
                           "glass-press bar; glass-release bar inside=false; "
                           "glass-press bar; glass-release bar inside=false; ");
}
GST_END_TEST

/* A player's buttons have to work while it is paused. */
GST_START_TEST (a_click_between_frames_is_heard_at_once_and_seen_later)
{
  g_autoptr (Show) show = show_new (64, 64, BUTTON, "scale=1");

  show_at (show, 0);
  float rest = show_level (show, 32, 32);

  show_touch (show, "down", 32, 32);
  show_touch (show, "up", 32, 32);
  show_assert_heard (show, "glass-press ok; glass-release ok inside=true; ");
  show_play (show, 0.05);
  g_assert_cmpfloat (show_level (show, 32, 32), >, rest + 8);
}
GST_END_TEST

GST_START_TEST (a_live_finger_and_its_choice_outlast_seeks_and_new_scenes)
{
  g_autoptr (Show) show = show_new (4, 4, BAR, "scale=1");

  show_at (show, 50);
  show_touch (show, "down", 240, 51);
  show_play (show, 0.5);
  show_seek (show, 0, 99, 1);
  show_load (show, BUTTON BAR, -1);
  show_at (show, 0);
  assert_near (show_field (show, "bar", "width"), 378, 0.1);
  g_assert_true (show_touch (show, "up", 240, 51));
  show_play (show, 1);
  show_seek (show, 20, 99, 1);
  show_at (show, 20);
  assert_near (tab_of (show, "bar.lens"), 2, 1e-3);
}
GST_END_TEST

static void
count_call (guint *count)
{
  (*count)++;
}

GST_START_TEST (a_live_tab_change_sets_a_childs_selected)
{
  g_autoptr (Show) show = show_new (4, 4, NULL, CHILD_BAR);
  guint n_notified = 0;
  int selected;

  g_signal_connect_swapped (show->rig->filter, "notify::selected", G_CALLBACK (count_call),
                            &n_notified);
  show_at (show, 0);
  show_touch (show, "down", 320, 51);
  show_touch (show, "up", 320, 51);
  g_object_get (show->rig->filter, "selected", &selected, NULL);
  ck_assert_int_eq (selected, 3);
  ck_assert_uint_eq (n_notified, 1);
  show_play (show, 0.05);
  assert_near (tab_of (show, "glass0.lens"), 0.59, 0.05);
  show_play (show, 1);
  assert_near (tab_of (show, "glass0.lens"), 3, 1e-3);
  rig_set (show->rig, "selected=0");
  show_play (show, 1 / 60.0);
  assert_near (tab_of (show, "glass0.lens"), 0, 1e-3);
}
GST_END_TEST

/* The scene has no glass that shows, so nothing takes these fingers. */
GST_START_TEST (show_touches_draws_a_dot_under_each_finger_at_any_time)
{
  static const char scene[] = "scene, width=200, height=100, scale=0.5\n"
                              "glass, name=a, role=text, rectangle=<0,0,4,4>, clip=true\n"
                              "glass, role=text, inside=a, rectangle=<0,0,4,4>\n"
                              "touch, time=1, phase=down, x=20, y=20\n"
                              "touch, time=1, phase=down, x=20, y=70, finger=1\n"
                              "touch, time=1, phase=move, x=180, duration=1, ease=linear\n"
                              "touch, time=2, phase=up\ntouch, time=3, phase=cancel, finger=1";
  g_autoptr (Show) show = show_new (400, 200, scene, "show-touches=true");

  for (int turn = 0; turn < 2; turn++) {
    show_at (show, 0.9);
    ck_assert (frames_match (show->frame, show->backdrop, &show->info));
    show_at (show, 1.5);
    ck_assert (show_level (show, 200, 40) > 140 && show_level (show, 40, 140) > 140);
    ck_assert (show_level (show, 217, 40) < SHOW_GREY && show_level (show, 221, 40) == SHOW_GREY);
    show_at (show, 2.15);
    ck_assert (show_level (show, 360, 40) > 80 && show_level (show, 360, 40) < 120);
    show_at (show, 3.4);
    ck_assert (frames_match (show->frame, show->backdrop, &show->info));
    show_seek (show, 0, 9, 1);
  }
  rig_set (show->rig, "show-touches=false");
  show_at (show, 1.5);
  ck_assert (frames_match (show->frame, show->backdrop, &show->info));
}
GST_END_TEST

GST_START_TEST (show_touches_draws_a_live_finger_while_it_is_down_and_a_tap_between_frames)
{
  g_autoptr (Show) show = show_new (400, 200, NULL, "show-touches=true scale=1");

  show_at (show, 0);
  show_touch (show, "move", 50, 50);
  show_play (show, 0.05);
  ck_assert (frames_match (show->frame, show->backdrop, &show->info));
  show_touch (show, "down", 50, 50);
  show_touch (show, "up", 50, 50);
  show_touch (show, "down", 200, 50);
  show_touch (show, "move", 300, 100);
  show_play (show, 1 / 60.0);
  ck_assert (show_level (show, 50, 50) > 140 && show_level (show, 200, 50) == SHOW_GREY);
  show_play (show, 0.4);
  ck_assert (show_level (show, 50, 50) == SHOW_GREY && show_level (show, 300, 100) > 140);
}
GST_END_TEST

static Suite *
gestures_suite (void)
{
  Suite *suite = suite_create ("gestures");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, light_spreads_from_the_finger_and_onto_neighbours);
  tcase_add_test (tests, the_uppermost_visible_glass_takes_a_touch);
  tcase_add_test (tests, a_held_bar_is_lifted_and_its_lens_settles_on_the_nearest_tab);
  tcase_add_test (tests, a_tap_sends_the_lens_over_and_selected_takes_it_back);
  tcase_add_test (tests, a_sheet_folds_past_350_px_of_tracked_pull_and_commits_flat);
  tcase_add_test (tests, a_flick_commits_a_short_pull_and_animate_takes_over);
  tcase_add_test (tests, control_center_blurs_with_the_pull_and_its_tiles_come_last);
  tcase_add_test (tests, drops_merge_and_part);
  tcase_add_test (tests, a_scenes_finger_finds_a_child_where_its_binding_has_it);
  tcase_add_test (tests, live_input_drives_the_same_gestures_as_a_scene);
  tcase_add_test (tests, only_the_first_button_counts_and_only_when_interactive);
  tcase_add_test (tests, a_finger_is_never_left_down);
  tcase_add_test (tests, a_click_between_frames_is_heard_at_once_and_seen_later);
  tcase_add_test (tests, a_live_finger_and_its_choice_outlast_seeks_and_new_scenes);
  tcase_add_test (tests, a_live_tab_change_sets_a_childs_selected);
  tcase_add_test (tests, show_touches_draws_a_dot_under_each_finger_at_any_time);
  tcase_add_test (tests,
                  show_touches_draws_a_live_finger_while_it_is_down_and_a_tap_between_frames);
  return suite;
}

GST_CHECK_MAIN (gestures)
