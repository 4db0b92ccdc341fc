/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Once frames flow, a mistake is one warning, and the picture goes on with the last good value. */
#include "show.h"

#define TWO                                                                                        \
  "scale=1 rectangle=<20,10,100,40> glass1::inside=glass0 glass1::rectangle=<5,5,20,20> "          \
  "glass1::dark=true"

static void
assert_warns_once_and_goes_on (Show *show, const char *checksum, const char *naming)
{
  show_play (show, 0.1);

  g_autofree char *now = show_checksum (show);
  g_autofree char *warning = rig_pop_complaint (show->rig, GST_MESSAGE_WARNING);

  ck_assert_str_eq (now, checksum);
  ck_assert_msg (warning && strstr (warning, naming), "%s: %s", naming, warning);
  ck_assert (!rig_pop_complaint (show->rig, GST_MESSAGE_WARNING));
}

GST_START_TEST (a_wrong_property_warns_once_and_the_last_good_value_stays)
{
  static const char *const mistakes[][2] = {
      {"glass1::inside=glas1", "glas1"},
      {"glass1::inside=glass1", "inside=glass1"},
      {"inside=glass1", "inside=glass1"},
      {"glass1::inside=glass7", "glass7"},
      {"icon=/no/such.png", "such.png"},
      {"glass1::mask=/no/such.svg", "such.svg"},
      {"wallpaper=/no/such.jpg", "such.jpg"},
      {"icons=<symbol:nothing>", "nothing"},
      {"rectangle=<1,2,3>", "rectangle"},
      {"titel::label=x", "titel"},
      {"source=nobody", "nobody"},
      {"scene-file=/no/such.scene", "such.scene"},
  };

  for (guint i = 0; i < G_N_ELEMENTS (mistakes); i++) {
    g_autoptr (Show) show = show_new (140, 60, NULL, TWO);

    show_at (show, 0);

    g_autofree char *before = show_checksum (show);

    rig_set (show->rig, "%s", mistakes[i][0]);
    assert_warns_once_and_goes_on (show, before, mistakes[i][1]);
  }
}
GST_END_TEST

GST_START_TEST (a_scene_is_checked_whole_before_it_replaces_the_old_one)
{
  static const char *const scenes[][2] = {
      {"glass, name=b\nglass, inside=glass5", "glass5"},
      {"glass, name=b\nglass, role=popup-menu, source=glass5", "glass5"},
      {"glass, name=b\nanimate, glass=b, time=900, icon=gone.png", "gone.png"},
  };

  for (guint i = 0; i < G_N_ELEMENTS (scenes); i++) {
    g_autoptr (Show) show = show_new (140, 60, "glass, name=a, rectangle=<5,5,50,50>", "");

    show_at (show, 0);

    g_autofree char *before = show_checksum (show);

    show_load (show, scenes[i][0], -1);
    assert_warns_once_and_goes_on (show, before, scenes[i][1]);
  }
}
GST_END_TEST

GST_START_TEST (clearing_the_scene_draws_nothing)
{
  g_autoptr (Show) show = show_new (140, 60, "glass", "");

  show_at (show, 0);
  g_object_set (show->rig->filter, "scene-file", NULL, NULL);
  show_at (show, 1);
  ck_assert (frames_match (show->frame, show->backdrop, &show->info));
}
GST_END_TEST

GST_START_TEST (a_17th_glass_that_drifts_into_a_group_is_drawn_unmerged)
{
  g_autoptr (GString) scene =
      g_string_new ("glass, name=late, group=g, spacing=4, rectangle=<400,10,20,20>\n"
                    "animate, glass=late, time=1, x=352\n");

  for (int i = 0; i < 16; i++)
    g_string_append_printf (scene, "glass, group=g, spacing=4, rectangle=<%d,10,20,20>\n", 22 * i);

  g_autoptr (Show) show = show_new (430, 40, scene->str, "scale=1");

  show_at (show, 0);
  show_at (show, 2);
  for (int i = 0; i < 17; i++)
    ck_assert_msg (show_level (show, 22 * i + 10, 20) > SHOW_GREY + 50, "glass %d", i);
  ck_assert (show_level (show, 21, 20) > SHOW_GREY + 50);
}
GST_END_TEST

GST_START_TEST (a_double_click_is_a_press)
{
  g_autoptr (Show) show = show_new (64, 64, NULL, "interactive=true rectangle=<0,0,64,64>");
  GstEvent *click = gst_event_new_navigation (
      gst_structure_from_string ("application/x-gst-navigation, event=mouse-double-click, "
                                 "button=1, pointer_x=32.0, pointer_y=32.0",
                                 NULL));

  show_at (show, 0);
  gst_harness_push_upstream_event (show->rig->harness, click);
  gst_harness_push_upstream_event (show->rig->harness,
                                   gst_navigation_event_new_mouse_button_release (1, 32, 32, 0));
  show_assert_heard (show, "glass-press glass0; glass-release glass0 inside=true; ");
}
GST_END_TEST

static const char *
pick (GRand *random, const char *const *choices)
{
  return choices[g_rand_int_range (random, 0, g_strv_length ((char **) choices))];
}

static const char *const names[] = {"glass0", "glass1", "glass2", "a", "menu", "glas1", NULL};

static void
fill_randomly (GValue *value, GParamSpec *spec, GRand *random)
{
  static const char *const texts[] = {
      "",     "Hi",   "Two\nlines", "-",      "symbol:play", "symbol:none", "/no/such.png", "/",
      "\xff", "東京", "Sans 900",   "glass0", "glass1",      "a",           "menu",         NULL};
  static const char *const lists[] = {
      "<>",          "<a,b,c>",        "<a,-,b>",    "<symbol:home,symbol:star>",
      "<5,5,40,30>", "<-20,10,90,90>", "<1,2,-3,4>", NULL};

  if (G_IS_PARAM_SPEC_DOUBLE (spec)) {
    double min = G_PARAM_SPEC_DOUBLE (spec)->minimum, max = G_PARAM_SPEC_DOUBLE (spec)->maximum;
    int kind = g_rand_int_range (random, 0, 20);

    g_value_set_double (value, kind == 0 ? min
                               : kind == 1
                                   ? max
                                   : g_rand_double_range (random, MAX (min, -10), MIN (max, 60)));
  } else if (G_IS_PARAM_SPEC_ENUM (spec)) {
    g_value_set_enum (value,
                      g_rand_int_range (random, 0, G_PARAM_SPEC_ENUM (spec)->enum_class->n_values));
  } else if (G_IS_PARAM_SPEC_BOOLEAN (spec)) {
    g_value_set_boolean (value, g_rand_boolean (random));
  } else if (G_IS_PARAM_SPEC_UINT (spec)) {
    g_value_set_uint (value, g_rand_int (random));
  } else if (G_IS_PARAM_SPEC_INT (spec)) {
    g_value_set_int (value, g_rand_int_range (random, 0, 16));
  } else if (G_IS_PARAM_SPEC_STRING (spec)) {
    g_value_set_string (value, pick (random, texts));
  } else if (!gst_value_deserialize_with_pspec (value, pick (random, lists), spec)) {
    g_value_reset (value);
  }
}

static void
change_randomly (Show *show, GRand *random)
{
  static const char *const scenes[] = {
      "glass, name=a, role=slider, rectangle=<0,0,60,20>\nanimate, glass=a, time=1, value=1, "
      "ease=spring",
      "scene, width=90, height=90, loop=2\nglass, name=a\nglass, name=menu, role=popup-menu, "
      "source=a, items=<x,y>\n"
      "touch, time=0.5, phase=down, x=45, y=45\ntouch, time=0.7, phase=up",
      "glass, name=a, inside=glass5",
      "glass, name=a, inside=glass0",
      "animate, glass=glass1, time=0, x=9",
      "glas",
      "",
      NULL};
  static const char *const phases[] = {"down", "move", "up", "cancel", "sideways", NULL};
  static const char *const keys[] = {"Left", "Right", "Up", "Down", "Return", "Escape", NULL};
  int kind = g_rand_int_range (random, 0, 100);
  double x = g_rand_double_range (random, -5, 70), y = g_rand_double_range (random, -5, 50);

  if (kind < 2) {
    show_load (show, pick (random, scenes), -1);
  } else if (kind < 15) {
    show_touch (show, pick (random, phases), x, y);
  } else if (kind < 22) {
    gst_harness_push_upstream_event (
        show->rig->harness, kind < 18
                                ? gst_navigation_event_new_mouse_move (x, y, 0)
                                : gst_navigation_event_new_key_press (pick (random, keys), 0));
  } else {
    g_autoptr (GObject) child = gst_child_proxy_get_child_by_name (
        GST_CHILD_PROXY (show->rig->filter), pick (random, names));
    guint n_specs;
    g_autofree GParamSpec **specs =
        g_object_class_list_properties (G_OBJECT_GET_CLASS (child), &n_specs);
    GParamSpec *spec = specs[g_rand_int_range (random, 0, n_specs)];
    g_auto (GValue) value = G_VALUE_INIT;

    if (spec->owner_type == GST_TYPE_OBJECT)
      return;
    fill_randomly (g_value_init (&value, spec->value_type), spec, random);
    /* Most of their values would hide the glass for the rest of the test. */
    if (g_regex_match_simple ("^(start|end|follow)$", spec->name, 0, 0) && kind < 85)
      g_param_value_set_default (spec, &value);
    g_object_set_property (child, spec->name, &value);
  }
}

GST_START_TEST (every_frame_comes_out_through_10000_random_changes)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (12);
  g_autoptr (Show) show = show_new (64, 48, NULL, "interactive=true scale=0.4");
  /* The changes take the same way on GL, where a software frame is much slower. */
  int n_changes = backend_is_gl () ? 1000 : 10000, n_warnings = 0, n_drawn = 0;

  if (!backend_is_gl ())
    gst_buffer_add_video_region_of_interest_meta (show->backdrop, "a", 50, 10, 20, 9);
  show_at (show, 0);
  for (int i = 1; i <= n_changes; i++) {
    change_randomly (show, random);
    show_at (show, i / 60.0);
    n_drawn += !frames_match (show->frame, show->backdrop, &show->info);
    for (char *warning; (warning = rig_pop_complaint (show->rig, GST_MESSAGE_WARNING));
         g_free (warning))
      n_warnings++;
  }
  ck_assert_int_gt (n_warnings, n_changes / 20);
  ck_assert_int_gt (n_drawn, n_changes / 2);
}
GST_END_TEST

static Suite *
mistakes_suite (void)
{
  Suite *suite = suite_create ("mistakes");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, a_wrong_property_warns_once_and_the_last_good_value_stays);
  tcase_add_test (tests, a_scene_is_checked_whole_before_it_replaces_the_old_one);
  tcase_add_test (tests, clearing_the_scene_draws_nothing);
  tcase_add_test (tests, a_17th_glass_that_drifts_into_a_group_is_drawn_unmerged);
  tcase_add_test (tests, a_double_click_is_a_press);
  tcase_add_test (tests, every_frame_comes_out_through_10000_random_changes);
  return suite;
}

GST_CHECK_MAIN (mistakes)
