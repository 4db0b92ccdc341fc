/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A frame depends on its stream time alone; and what the filter says of its frames. */
#include <gst/controller/controller.h>

#include "scenes.h"
#include "show.h"

#define N_PROBES 24
#define PROBES_PER_S 12

static const char busy_scene[] =
    "glass, name=sheet, role=cover-sheet\n"
    "glass, name=bar, role=tab-bar, rectangle=<4,56,120,30>, tabs=<a,b,c>\n"
    "glass, name=drop, role=clear, gel=true, rectangle=<4,24,24,24>\n"
    "animate, glass=drop, time=0.1, x=90, radius=3, ease=spring\n"
    "animate, glass=drop, time=0.2, x=30, y=10, stiffness=40\n"
    "animate, glass=drop, time=1.6, presence=0\n"
    "touch, time=0.05, phase=down, x=20, y=70\n"
    "touch, time=0.3, phase=move, x=110, duration=0.3\n"
    "touch, time=0.7, phase=up\n"
    "touch, time=0.9, phase=down, x=110, y=35\n"
    "touch, time=1.1, phase=up\n"
    "touch, time=1.2, phase=down, x=5, y=2\n"
    "touch, time=1.2, phase=move, y=80, duration=0.3\n"
    "touch, time=1.6, phase=up\n";

/* The child's binding has no value at first. */
static Show *
show_busy (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  g_autoptr (Picture) backdrop = backdrop_random (random, 128, 90);
  g_autoptr (GstControlSource) source = gst_interpolation_control_source_new ();
  Show *show = show_new (4, 4, busy_scene, "scale=0.4 gel=true rectangle=<60,24,24,24>");
  GstObject *filter = GST_OBJECT (show->rig->filter);

  g_object_set (source, "mode", GST_INTERPOLATION_MODE_LINEAR, NULL);
  gst_timed_value_control_source_set (GST_TIMED_VALUE_CONTROL_SOURCE (source), GST_SECOND / 2, 60);
  gst_timed_value_control_source_set (GST_TIMED_VALUE_CONTROL_SOURCE (source), GST_SECOND * 4 / 5,
                                      100);
  gst_object_add_control_binding (filter,
                                  gst_direct_control_binding_new_absolute (filter, "x", source));
  show_set_backdrop (show, backdrop);
  return show;
}

static GstClockTime
probe_time (int probe)
{
  return gst_util_uint64_scale (probe, GST_SECOND, PROBES_PER_S);
}

/* Each from a filter of its own, which has seen no other frame. */
static GStrv
lone_checksums (void)
{
  GStrv checksums = g_new0 (char *, N_PROBES + 1);

  for (int i = 0; i < N_PROBES; i++) {
    g_autoptr (Show) show = show_busy ();

    show_push (show, probe_time (i));
    checksums[i] = show_checksum (show);
    ck_assert (i == 0 || !g_str_equal (checksums[i], checksums[i - 1]));
  }
  return checksums;
}

static void
assert_probe (const Show *show, GStrv expected, int probe)
{
  g_autofree char *checksum = show_checksum (show);

  ck_assert_msg (g_str_equal (checksum, expected[probe]), "frame %d/%d s differs", probe,
                 PROBES_PER_S);
}

GST_START_TEST (a_frame_is_the_same_at_any_frame_rate)
{
  static const int rates[] = {24, 60, 120};
  g_auto (GStrv) expected = lone_checksums ();
  g_autoptr (GRand) random = g_rand_new_with_seed (11);
  g_autoptr (Show) variable = show_busy ();

  for (guint r = 0; r < G_N_ELEMENTS (rates); r++) {
    g_autoptr (Show) show = show_busy ();
    int per_probe = rates[r] / PROBES_PER_S;

    for (int i = 0; i < N_PROBES * per_probe; i++) {
      show_push (show, gst_util_uint64_scale (i, GST_SECOND, rates[r]));
      if (i % per_probe == 0)
        assert_probe (show, expected, i / per_probe);
    }
  }
  for (int probe = 0; probe < N_PROBES; probe += g_rand_int_range (random, 1, 4)) {
    show_push (variable, probe_time (probe));
    assert_probe (variable, expected, probe);
    show_push (variable, probe_time (probe) + g_rand_int_range (random, 1, probe_time (1)));
  }
}
GST_END_TEST

GST_START_TEST (a_frame_is_the_same_after_a_seek_in_reverse_and_at_any_speed)
{
  static const double rates[] = {-1, 2, 0.25};
  g_auto (GStrv) expected = lone_checksums ();
  g_autoptr (Show) show = show_busy ();
  GstSegment shifted;

  show_at (show, 100);
  for (int i = 0; i < N_PROBES; i++) {
    int probe = i * 7 % N_PROBES;

    show_seek (show, (double) probe_time (probe) / GST_SECOND, 9, 1);
    show_push (show, probe_time (probe));
    assert_probe (show, expected, probe);
  }
  for (guint r = 0; r < G_N_ELEMENTS (rates); r++) {
    show_seek (show, 0, 2, rates[r]);
    for (int i = 0; i < N_PROBES; i++) {
      int probe = rates[r] < 0 ? N_PROBES - 1 - i : i;

      show_push (show, probe_time (probe));
      assert_probe (show, expected, probe);
    }
  }

  /* As an encoder leaves it: timestamps far from the stream time. */
  gst_segment_init (&shifted, GST_FORMAT_TIME);
  shifted.start = 1000 * GST_SECOND;
  gst_harness_push_event (show->rig->harness, gst_event_new_segment (&shifted));
  show_push (show, shifted.start + probe_time (5));
  assert_probe (show, expected, 5);
  show_push (show, shifted.start - GST_SECOND);
  assert_probe (show, expected, 0);
}
GST_END_TEST

static GstClockTime
reported (const Show *show, const char *field)
{
  GstClockTime time = 0;

  g_assert_true (gst_structure_get_clock_time (show->report, field, &time));
  return time;
}

GST_START_TEST (a_buffer_without_a_timestamp_follows_the_one_before)
{
  g_auto (GStrv) expected = lone_checksums ();
  g_autoptr (Show) show = show_busy ();

  show->info.fps_n = PROBES_PER_S;
  show->info.fps_d = 1;
  for (int probe = 0; probe < N_PROBES; probe++) {
    show_push (show, GST_CLOCK_TIME_NONE);
    assert_probe (show, expected, probe);
  }
  show_seek (show, 5, 9, 1);
  show_push (show, GST_CLOCK_TIME_NONE);
  ck_assert_uint_eq (reported (show, "stream-time"), 5 * GST_SECOND);
  show->info.fps_n = 0;
  show_at (show, 7);
  show_push (show, GST_CLOCK_TIME_NONE);
  ck_assert_uint_eq (reported (show, "stream-time"), 7 * GST_SECOND + GST_SECOND / 30);
}
GST_END_TEST

GST_START_TEST (the_end_of_an_hour_of_100000_records_is_like_its_start)
{
  g_autoptr (GString) scene =
      g_string_new ("glass, name=bar, role=tab-bar, rectangle=<20,20,360,62>\n"
                    "glass, name=drop, gel=true, rectangle=<0,100,50,50>\n");

  /* 25,000 rounds of four records; eight rounds make a cycle. */
  for (int i = 0; i < 25000; i++)
    g_string_append_printf (scene,
                            "touch, time=%.3f, phase=down, x=%d, y=50\n"
                            "touch, time=%.3f, phase=move, x=%d\n"
                            "touch, time=%.3f, phase=up\n"
                            "animate, glass=drop, time=%.3f, ease=spring, x=%d\n",
                            0.144 * i, 60 + i % 8 * 35, 0.144 * i + 0.05, 330 - i % 8 * 35,
                            0.144 * i + 0.1, 0.144 * i, i % 8 * 40);

  g_autoptr (Show) show = show_new (4, 4, scene->str, "scale=1");

  for (int i = 0; i < 20; i++) {
    show_at (show, 0.144 * 80 + 0.061 * i);

    GlassRect lens = show_rect (show, "bar.lens"), drop = show_rect (show, "drop");

    show_seek (show, 3000, 3600, 1);
    show_at (show, 0.144 * 24960 + 0.061 * i);
    assert_near (show_field (show, "bar.lens", "x"), lens.x, 0.01);
    assert_near (show_field (show, "bar.lens", "width"), lens.width, 0.01);
    assert_near (show_field (show, "drop", "x"), drop.x, 0.01);
    show_seek (show, 0, 3600, 1);
  }
}
GST_END_TEST

static guint64
stat_of (const Show *show, const char *field)
{
  g_autoptr (GstStructure) stats = NULL;
  guint64 value = 0;

  g_object_get (show->rig->filter, "stats", &stats, NULL);
  g_assert_true (gst_structure_get_uint64 (stats, field, &value));
  return value;
}

static int
by_size (gconstpointer a, gconstpointer b)
{
  return (*(const guint64 *) a > *(const guint64 *) b) -
         (*(const guint64 *) a < *(const guint64 *) b);
}

GST_START_TEST (stats_agree_with_the_messages)
{
  g_autoptr (Show) show = show_busy ();
  GstClockTime times[200];

  ck_assert_uint_eq (stat_of (show, "frames") + stat_of (show, "render-time-p99"), 0);
  /* A frame that lasts 1 ns is always late, and one that lasts an hour never. */
  for (guint i = 0; i < G_N_ELEMENTS (times); i++) {
    GST_BUFFER_DURATION (show->backdrop) = i % 50 ? 3600 * GST_SECOND : 1;
    show_at (show, i / 100.0);
    times[i] = reported (show, "render-time");
    ck_assert_uint_eq (reported (show, "stream-time"), i * 10 * GST_MSECOND);
  }
  ck_assert_str_eq (gst_structure_get_string (show->report, "backend"),
                    backend_is_gl () ? "gl" : "cpu");
  qsort (times, G_N_ELEMENTS (times), sizeof times[0], by_size);
  ck_assert_uint_eq (stat_of (show, "frames"), 200);
  ck_assert_uint_eq (stat_of (show, "late-frames"), 4);
  assert_near ((double) stat_of (show, "render-time-median") / times[99], 1, 0.012);
  assert_near ((double) stat_of (show, "render-time-p99") / times[197], 1, 0.012);
  ck_assert_uint_eq (stat_of (show, "render-time-max"), times[199]);

  rig_set (show->rig, "post-messages=false");
  show_at (show, 9);
  ck_assert_uint_eq (reported (show, "stream-time"), 1990 * GST_MSECOND);
  gst_element_set_state (show->rig->filter, GST_STATE_READY);
  gst_element_set_state (show->rig->filter, GST_STATE_PLAYING);
  ck_assert_uint_eq (stat_of (show, "frames"), 0);
}
GST_END_TEST

GST_START_TEST (qos_drops_late_frames_unless_it_is_off)
{
  g_auto (GStrv) expected = lone_checksums ();

  for (int qos = 0; qos < 2; qos++) {
    g_autoptr (Show) show = show_busy ();

    if (!qos)
      rig_set (show->rig, "qos=false");
    show_at (show, 0);
    gst_harness_push_upstream_event (
        show->rig->harness, gst_event_new_qos (GST_QOS_TYPE_UNDERFLOW, 2, 0, probe_time (7) - 1));
    for (int probe = 1; probe < 7; probe++) {
      g_autoptr (GstBuffer) frame = rig_push (show->rig, show->backdrop, &show->info,
                                              (double) probe_time (probe) / GST_SECOND);

      ck_assert_int_eq (!frame, qos);
    }
    show_push (show, probe_time (7));
    assert_probe (show, expected, 7);
    ck_assert_uint_eq (stat_of (show, "dropped-frames"), qos ? 6 : 0);
    ck_assert_uint_eq (stat_of (show, "frames"), qos ? 2 : 8);
    ck_assert_uint_ge (stat_of (show, "late-frames"), qos ? 6 : 0);
  }
}
GST_END_TEST

static Suite *
timing_suite (void)
{
  Suite *suite = suite_create ("timing");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, a_frame_is_the_same_at_any_frame_rate);
  tcase_add_test (tests, a_frame_is_the_same_after_a_seek_in_reverse_and_at_any_speed);
  tcase_add_test (tests, a_buffer_without_a_timestamp_follows_the_one_before);
  tcase_add_test (tests, the_end_of_an_hour_of_100000_records_is_like_its_start);
  tcase_add_test (tests, stats_agree_with_the_messages);
  tcase_add_test (tests, qos_drops_late_frames_unless_it_is_off);
  return suite;
}

GST_CHECK_MAIN (timing)
