/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A scene as a template, properties that read and write back alike, and the scene's time. */
#include <gst/controller/controller.h>

#include "show.h"

#define TITLE "glass, name=title, rectangle=<10,10,100,30>, tint=20\n"

static GObject *
child_of (const Show *show, const char *name)
{
  return gst_child_proxy_get_child_by_name (GST_CHILD_PROXY (show->rig->filter), name);
}

static void
assert_draws_as (Show *show, double time_s, const char *scene)
{
  g_autoptr (Show) twin = show_new (show->info.width, show->info.height, scene, "scale=1");

  show_at (show, time_s);
  show_at (twin, time_s);
  ck_assert (frames_match (show->frame, twin->frame, &show->info));
}

GST_START_TEST (a_value_set_by_hand_replaces_the_records_in_either_order_and_outlives_a_reload)
{
  for (int is_first = 0; is_first <= 1; is_first++) {
    g_autoptr (Show) show =
        show_new (160, 60, TITLE, is_first ? "scale=1 title::dark=true" : "scale=1");

    if (!is_first)
      rig_set (show->rig, "title::dark=true");
    assert_draws_as (show, 0, "glass, rectangle=<10,10,100,30>, tint=20, dark=true");
    rig_set (show->rig, "title::width=60");
    assert_draws_as (show, 1, "glass, rectangle=<10,10,60,30>, tint=20, dark=true");
    show_load (show, "glass, name=other, presence=0", -1);
    assert_draws_as (show, 2, "glass, presence=0");
    show_load (show, "glass, name=title, rectangle=<30,20,100,30>, tint=90", -1);
    assert_draws_as (show, 3, "glass, rectangle=<30,20,60,30>, tint=90, dark=true");
    ck_assert (!rig_pop_complaint (show->rig, GST_MESSAGE_WARNING));
  }
}
GST_END_TEST

GST_START_TEST (a_scenes_glasses_are_listed_and_read_as_their_records)
{
  g_autoptr (Show) show = show_new (4, 4, TITLE "glass, name=b\n", "glas1::tint=1");
  GstChildProxy *proxy = GST_CHILD_PROXY (show->rig->filter);
  g_autoptr (GObject) second = gst_child_proxy_get_child_by_index (proxy, 1);
  double tint;

  ck_assert_uint_eq (gst_child_proxy_get_children_count (proxy), 3);
  ck_assert_str_eq (GST_OBJECT_NAME (second), "title");
  g_object_get (second, "tint", &tint, NULL);
  ck_assert (tint == 20);
  show_load (show, TITLE, -1);
  ck_assert_uint_eq (gst_child_proxy_get_children_count (proxy), 2);
}
GST_END_TEST

GST_START_TEST (lengths_by_hand_or_bound_are_in_the_scenes_px_and_animate_still_applies)
{
  g_autoptr (Show) show =
      show_new (400, 200,
                "scene, width=200, height=100\n" TITLE
                "animate, glass=title, time=1, duration=1, ease=linear, x=100\n",
                "title::x=50");
  g_autoptr (GObject) title = child_of (show, "title");
  g_autoptr (GstControlSource) source = gst_interpolation_control_source_new ();

  show_at (show, 0);
  assert_near (show_field (show, "title", "x"), 100, 1e-3);
  show_at (show, 1.5);
  assert_near (show_field (show, "title", "x"), 150, 1e-3);
  rig_set (show->rig, "title::x=0");
  show_at (show, 1.5);
  assert_near (show_field (show, "title", "x"), 100, 1e-3);

  gst_timed_value_control_source_set (GST_TIMED_VALUE_CONTROL_SOURCE (source), 2 * GST_SECOND, 40);
  gst_object_add_control_binding (GST_OBJECT (title), gst_direct_control_binding_new_absolute (
                                                          GST_OBJECT (title), "y", source));
  show_at (show, 1.9);
  assert_near (show_field (show, "title", "y"), 20, 1e-3);
  show_at (show, 2);
  assert_near (show_field (show, "title", "y"), 80, 1e-3);
}
GST_END_TEST

GST_START_TEST (a_scene_animates_a_numbered_child_from_its_properties)
{
  g_autoptr (Show) show =
      show_new (160, 60, "animate, glass=glass0, time=1, duration=1, ease=linear, x=50",
                "scale=1 rectangle=<10,10,40,40> dark=true");

  assert_draws_as (show, 0, "glass, rectangle=<10,10,40,40>, dark=true");
  assert_draws_as (show, 1.5, "glass, rectangle=<30,10,40,40>, dark=true");
}
GST_END_TEST

/* As a project file does: each value goes through text. `to` may be `from`. */
static void
copy_properties (GObject *to, GObject *from, gboolean backwards)
{
  guint n_specs;
  g_autofree GParamSpec **specs =
      g_object_class_list_properties (G_OBJECT_GET_CLASS (from), &n_specs);

  for (guint i = 0; i < n_specs; i++) {
    GParamSpec *spec = specs[backwards ? n_specs - 1 - i : i];
    g_auto (GValue) value = G_VALUE_INIT;

    if (!g_str_has_prefix (g_type_name (spec->owner_type), "GstGlass") ||
        !(spec->flags & G_PARAM_WRITABLE))
      continue;
    g_object_get_property (from, spec->name, &value);
    if (G_VALUE_HOLDS_DOUBLE (&value)) {
      g_autofree char *text = gst_value_serialize (&value);

      ck_assert (gst_value_deserialize (&value, text));
    }
    g_object_set_property (to, spec->name, &value);
  }
}

GST_START_TEST (reading_and_writing_back_changes_nothing)
{
  static const char *const cases[][2] = {
      {NULL, ""},
      {NULL, "x=-1"},
      {NULL, "width=50 role=button label=Hi"},
      {NULL, "rectangle=<0,0,0,0>"},
      {NULL, "role=tab-bar tabs=<a,b> selected=1"},
      {TITLE, ""},
      {TITLE, "role=pill"},
      {TITLE, "y=0 dark=true"},
  };

  for (guint i = 0; i < 2 * G_N_ELEMENTS (cases); i++) {
    g_autoptr (Show) show = show_new (160, 90, cases[i / 2][0], cases[i / 2][1]);
    g_autoptr (Show) restored = show_new (160, 90, NULL, "");

    show_at (show, 0);

    g_autofree char *before = show_checksum (show);

    copy_properties (G_OBJECT (restored->rig->filter), G_OBJECT (show->rig->filter), i % 2);
    copy_properties (G_OBJECT (show->rig->filter), G_OBJECT (show->rig->filter), i % 2);
    if (cases[i / 2][0]) {
      g_autoptr (GObject) title = child_of (show, "title");

      copy_properties (title, title, i % 2);
    }
    show_at (show, 0);
    show_at (restored, 0);

    g_autofree char *after = show_checksum (show), *copied = show_checksum (restored);

    ck_assert_msg (g_str_equal (after, before) && g_str_equal (copied, before), "case %u", i);
  }
}
GST_END_TEST

GST_START_TEST (restoring_undoes_later_edits_in_either_order)
{
  for (guint i = 0; i < 4; i++) {
    g_autoptr (Show) show = show_new (160, 90, i / 2 ? TITLE : NULL, "");
    g_autoptr (Show) saved = show_new (160, 90, NULL, "");

    show_at (show, 0);
    copy_properties (G_OBJECT (saved->rig->filter), G_OBJECT (show->rig->filter), FALSE);

    g_autofree char *before = show_checksum (show);

    rig_set (show->rig, "x=3 label=x");
    show_at (show, 0);

    g_autofree char *edited = show_checksum (show);

    copy_properties (G_OBJECT (show->rig->filter), G_OBJECT (saved->rig->filter), i % 2);
    show_at (show, 0);

    g_autofree char *after = show_checksum (show);

    ck_assert_msg (g_str_equal (after, before) && !g_str_equal (edited, before), "case %u", i);
  }
}
GST_END_TEST

/* glass1 has nothing set, and glass2 only a default. In some cases a frame comes after `is-set`. */
GST_START_TEST (restoring_a_numbered_child_keeps_it_a_glass_or_none)
{
  for (guint i = 0; i < 8; i++) {
    const char *name = i & 2 ? "glass2" : "glass1";
    g_autoptr (Show) show = show_new (160, 90, TITLE, "glass2::tint=50");
    g_autoptr (Show) restored = show_new (160, 90, TITLE, i & 2 ? "" : "glass2::tint=50");
    g_autoptr (GObject) from = child_of (show, name), to = child_of (restored, name);

    if (i & 4) {
      g_object_set (to, "is-set", (i & 2) != 0, NULL);
      show_at (restored, 0);
    }
    copy_properties (to, from, i & 1);
    show_at (show, 0);
    show_at (restored, 0);
    ck_assert_msg (frames_match (show->frame, restored->frame, &show->info), "case %u", i);
    copy_properties (from, to, i & 1);
    show_at (show, 0);
    ck_assert_msg (frames_match (show->frame, restored->frame, &show->info), "case %u", i);
    g_object_set (to, "x", 3.0, NULL);
    show_at (restored, 0);
    assert_near (show_field (restored, name, "x"), 3, 0);
  }
}
GST_END_TEST

GST_START_TEST (reading_a_child_does_not_change_what_a_write_means)
{
  for (int reads = 0; reads < 2; reads++) {
    g_autoptr (Show) show = show_new (160, 90, TITLE, "");
    g_autoptr (GObject) child = child_of (show, "glass1");
    double tint = 50;

    if (reads)
      g_object_get (child, "tint", &tint, NULL);
    g_object_set (child, "tint", tint, NULL);
    show_at (show, 0);
    assert_near (show_field (show, "glass1", "presence"), 1, 0);
  }
}
GST_END_TEST

GST_START_TEST (a_place_or_a_size_can_be_unset)
{
  g_autoptr (Show) show = show_new (200, 60, NULL, "scale=1 rectangle=<5,6,70,30>");

  rig_set (show->rig, "width=-1 y=-100001");
  assert_draws_as (show, 0, "glass, x=5, height=30");
  rig_set (show->rig, "rectangle=<>");
  assert_draws_as (show, 0, "glass");
}
GST_END_TEST

static void
note_property (GString *notes, GParamSpec *spec)
{
  g_string_append_printf (notes, "[%s]", spec->name);
}

GST_START_TEST (the_rectangle_and_its_sides_notify_each_other_on_the_filter_and_the_child)
{
  static const char *const changes[][3] = {
      {"x=3", "[x]", "[rectangle]"},
      {"glass0::height=9", "[height]", "[rectangle]"},
      {"rectangle=<3,1,2,9>", "[y]", "[width]"},
  };
  g_autoptr (Show) show = show_new (4, 4, NULL, "");
  g_autoptr (GObject) child = child_of (show, "glass0");
  gpointer objects[] = {show->rig->filter, child};

  for (guint i = 0; i < 2 * G_N_ELEMENTS (changes); i++) {
    g_autoptr (GString) notes = g_string_new (NULL);

    if (i == G_N_ELEMENTS (changes))
      rig_set (show->rig, "rectangle=<>");

    gpointer object = objects[i / G_N_ELEMENTS (changes)];
    const char *const *change = changes[i % G_N_ELEMENTS (changes)];
    gulong handler = g_signal_connect_swapped (object, "notify", G_CALLBACK (note_property), notes);

    rig_set (show->rig, "%s", change[0]);
    g_signal_handler_disconnect (object, handler);
    ck_assert_msg (strstr (notes->str, change[1]) && strstr (notes->str, change[2]), "%s: %s",
                   change[0], notes->str);
  }
}
GST_END_TEST

/* A control source that stands for the application: it counts its calls, and may touch the glass.
 */
static struct {
  guint n_calls;
  Show *touched;
} application;

static gboolean
get_watched_value (GstControlSource *source, GstClockTime time, double *value)
{
  application.n_calls++;
  if (application.touched)
    show_touch (application.touched, "down", 20, 20);
  *value = 0.5;
  return TRUE;
}

static void
bind_to_application (Show *show, const char *name)
{
  g_autoptr (GObject) child = child_of (show, name);
  g_autoptr (GstControlSource) source = gst_lfo_control_source_new ();

  source->get_value = get_watched_value;
  gst_object_add_control_binding (
      GST_OBJECT (child), gst_direct_control_binding_new (GST_OBJECT (child), "tint", source));
}

GST_START_TEST (no_lock_that_a_touch_needs_is_held_while_the_application_is_called)
{
  g_autoptr (Show) show = show_new (4, 4, TITLE, "");

  bind_to_application (show, "title");
  show_at (show, 0);
  application.touched = show;
  show_at (show, 1);
  application.touched = NULL;
  ck_assert (g_str_has_prefix (show->heard->str, "glass-press title; "));
}
GST_END_TEST

/* Each touch that is played asks the binding for the glass's pose, so its calls count the work. */
GST_START_TEST (playing_backwards_with_changing_properties_does_not_replay_the_touches)
{
  g_autoptr (Show) show = show_new (4, 4,
                                    TITLE "touch, time=0, phase=down, x=20, y=20\n"
                                          "touch, time=0, phase=move, x=90, duration=600\n",
                                    "");

  bind_to_application (show, "title");
  show_at (show, 0);
  show_seek (show, 0, 600, -1);
  show_at (show, 599);
  ck_assert_uint_gt (application.n_calls, 72000);
  application.n_calls = 0;
  for (int i = 1; i <= 100; i++) {
    rig_set (show->rig, "title::label=%d title::y=%d", i, i % 7);
    show_at (show, 599 - i / 30.0);
  }
  ck_assert_uint_lt (application.n_calls, 1000);
}
GST_END_TEST

#define SLIDE                                                                                      \
  "glass, name=g, rectangle=<0,0,9,9>\nanimate, glass=g, time=0, duration=10, ease=linear, "       \
  "x=100\n"

GST_START_TEST (the_scene_can_start_at_the_first_frame_and_be_offset)
{
  g_autoptr (Show) show = show_new (4, 4, SLIDE, "time-origin=first-frame");

  show_at (show, 60);
  assert_near (show_field (show, "g", "x"), 0, 1e-4);
  show_at (show, 61);
  assert_near (show_field (show, "g", "x"), 10, 1e-4);
  show_seek (show, 65, 99, 1);
  show_at (show, 65);
  assert_near (show_field (show, "g", "x"), 50, 1e-4);
  rig_set (show->rig, "time-offset=-2000000000");
  show_at (show, 66);
  assert_near (show_field (show, "g", "x"), 40, 1e-4);
  rig_set (show->rig, "time-origin=stream time-offset=-70000000000");
  show_at (show, 67);
  assert_near (show_field (show, "g", "x"), 0, 1e-4);
  show_at (show, 73);
  assert_near (show_field (show, "g", "x"), 30, 1e-4);
}
GST_END_TEST

GST_START_TEST (a_loop_repeats_its_frames_and_its_touches)
{
  g_autoptr (Show) show = show_new (
      4, 4,
      "scene, loop=0.3\n" SLIDE "touch, time=0, phase=down, x=4, y=4\ntouch, time=0.25, phase=up\n",
      "");
  g_autoptr (GString) expected = g_string_new (NULL);
  double first_turn[3];

  for (int i = 0; i < 12; i++) {
    show_at (show, i / 10.0);
    if (i < 3)
      first_turn[i] = show_field (show, "g", "x");
    ck_assert (show_field (show, "g", "x") == first_turn[i % 3]);
    if (i % 3 == 0)
      g_string_append (expected,
                       i ? "glass-release g inside=true; glass-press g; " : "glass-press g; ");
  }
  show_assert_heard (show, expected->str);
}
GST_END_TEST

static void
log_added (GString *log, GObject *child, const char *name)
{
  g_string_append_printf (log, "+%s ", name);
}

static void
log_removed (GString *log, GObject *child, const char *name)
{
  g_string_append_printf (log, "-%s ", name);
}

GST_START_TEST (a_child_is_removed_and_added_with_its_scene_even_if_it_is_held_or_set)
{
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (Show) show =
      show_new (160, 60, TITLE "glass, name=set\nglass, name=plain\n", "scale=1 set::tint=1");
  g_autoptr (GObject) held = child_of (show, "title");

  g_signal_connect_swapped (show->rig->filter, "child-added", G_CALLBACK (log_added), log);
  g_signal_connect_swapped (show->rig->filter, "child-removed", G_CALLBACK (log_removed), log);
  show_load (show, "glass, name=other", -1);
  g_object_set (held, "dark", TRUE, NULL);
  show_load (show, TITLE, -1);
  show_load (show, TITLE, -1);
  ck_assert_str_eq (log->str, "+other -plain -set -title +title -other ");

  g_autoptr (GObject) again = child_of (show, "title");

  ck_assert (again == held);
  assert_draws_as (show, 0, "glass, rectangle=<10,10,100,30>, tint=20, dark=true");
}
GST_END_TEST

static Suite *
children_suite (void)
{
  Suite *suite = suite_create ("children");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests,
                  a_value_set_by_hand_replaces_the_records_in_either_order_and_outlives_a_reload);
  tcase_add_test (tests, a_scenes_glasses_are_listed_and_read_as_their_records);
  tcase_add_test (tests, a_child_is_removed_and_added_with_its_scene_even_if_it_is_held_or_set);
  tcase_add_test (tests, lengths_by_hand_or_bound_are_in_the_scenes_px_and_animate_still_applies);
  tcase_add_test (tests, a_scene_animates_a_numbered_child_from_its_properties);
  tcase_add_test (tests, reading_and_writing_back_changes_nothing);
  tcase_add_test (tests, restoring_undoes_later_edits_in_either_order);
  tcase_add_test (tests, restoring_a_numbered_child_keeps_it_a_glass_or_none);
  tcase_add_test (tests, reading_a_child_does_not_change_what_a_write_means);
  tcase_add_test (tests, a_place_or_a_size_can_be_unset);
  tcase_add_test (tests, the_rectangle_and_its_sides_notify_each_other_on_the_filter_and_the_child);
  tcase_add_test (tests, no_lock_that_a_touch_needs_is_held_while_the_application_is_called);
  tcase_add_test (tests, playing_backwards_with_changing_properties_does_not_replay_the_touches);
  tcase_add_test (tests, the_scene_can_start_at_the_first_frame_and_be_offset);
  tcase_add_test (tests, a_loop_repeats_its_frames_and_its_touches);
  return suite;
}

GST_CHECK_MAIN (children)
