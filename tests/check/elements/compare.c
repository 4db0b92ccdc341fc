/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* glasscompare: pairing, views and messages. */
#include <gst/app/app.h>

#include "rig.h"
#include "scenes.h"

#define WIDTH 34
#define HEIGHT 20

typedef struct {
  GstElement *pipeline, *compare, *capture, *render, *sink;
} Bench;

static Bench
bench_new (const char *properties)
{
  g_autofree char *line =
      g_strdup_printf ("glasscompare name=compare %s ! appsink name=sink sync=false async=false "
                       "appsrc name=capture format=time ! compare.capture "
                       "appsrc name=render format=time ! compare.render",
                       properties);
  GstBin *bin = GST_BIN (gst_parse_launch (line, NULL));
  Bench bench = {GST_ELEMENT (bin), gst_bin_get_by_name (bin, "compare"),
                 gst_bin_get_by_name (bin, "capture"), gst_bin_get_by_name (bin, "render"),
                 gst_bin_get_by_name (bin, "sink")};

  gst_element_set_state (bench.pipeline, GST_STATE_PLAYING);
  return bench;
}

static void
bench_clear (Bench *bench)
{
  gst_element_set_state (bench->pipeline, GST_STATE_NULL);
  gst_object_unref (bench->compare);
  gst_object_unref (bench->capture);
  gst_object_unref (bench->render);
  gst_object_unref (bench->sink);
  gst_object_unref (bench->pipeline);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Bench, bench_clear)

static void
push (GstElement *source, const Picture *picture, GstVideoFormat format, GstClockTime time)
{
  GstVideoInfo info = frame_info (format, picture->width, picture->height);
  g_autoptr (GstBuffer) frame = frame_from_picture (picture, &info);

  info.fps_n = 0;
  GST_BUFFER_PTS (frame) = time;

  g_autoptr (GstCaps) caps = gst_video_info_to_caps (&info);
  g_autoptr (GstSample) sample = gst_sample_new (frame, caps, NULL, NULL);

  gst_app_src_push_sample (GST_APP_SRC (source), sample);
}

static void
push_grey (GstElement *source, float level, double time_ms)
{
  g_autoptr (Picture) grey = backdrop_flat (WIDTH, HEIGHT, level, level, level);

  push (source, grey, GST_VIDEO_FORMAT_RGB, time_ms * GST_MSECOND);
}

static void
end (Bench *bench)
{
  gst_app_src_end_of_stream (GST_APP_SRC (bench->capture));
  gst_app_src_end_of_stream (GST_APP_SRC (bench->render));
}

static Picture *
pull (Bench *bench, GstClockTime *time)
{
  g_autoptr (GstSample) sample =
      gst_app_sink_try_pull_sample (GST_APP_SINK (bench->sink), 20 * GST_SECOND);
  GstVideoInfo info;

  if (!sample)
    return NULL;
  gst_video_info_from_caps (&info, gst_sample_get_caps (sample));
  if (time)
    *time = GST_BUFFER_PTS (gst_sample_get_buffer (sample));
  return frame_to_picture (gst_sample_get_buffer (sample), &info);
}

static GstMessage *
pop (Bench *bench, GstMessageType type)
{
  GstMessage *message =
      gst_bus_timed_pop_filtered (GST_ELEMENT_BUS (bench->pipeline), 20 * GST_SECOND, type);

  ck_assert (message);
  return message;
}

static double
field (const GstStructure *structure, const char *name)
{
  double value = NAN;

  ck_assert (gst_structure_get_double (structure, name, &value));
  return value;
}

static int
level_at (const Picture *picture, int x)
{
  return lroundf (picture_at (picture, x, HEIGHT / 2)[1]);
}

GST_START_TEST (each_capture_frame_meets_the_render_that_is_showing)
{
  static const double render_ms[] = {10, 16.667, 33.333, 50, 66.667, 500, 516.667};
  static const struct {
    double time_ms;
    int partner;
  } frames[] = {{0, 0}, {16, 1}, {20, 1}, {66.6, 4}, {480, 4}, {505, 5}, {2000, 6}};
  g_auto (Bench) bench = bench_new ("");

  for (guint i = 0; i < G_N_ELEMENTS (render_ms); i++)
    push_grey (bench.render, 100 + i, render_ms[i]);
  for (guint i = 0; i < G_N_ELEMENTS (frames); i++)
    push_grey (bench.capture, i, frames[i].time_ms);
  end (&bench);

  for (guint i = 0; i < G_N_ELEMENTS (frames); i++) {
    GstClockTime time = 0;
    g_autoptr (Picture) out = pull (&bench, &time);

    ck_assert_int_eq (out->width, 2 * WIDTH);
    ck_assert_uint_eq (time, (GstClockTime) (frames[i].time_ms * GST_MSECOND));
    ck_assert_int_eq (level_at (out, WIDTH - 1), i);
    ck_assert_int_eq (level_at (out, WIDTH), 100 + frames[i].partner);
  }
  ck_assert (!pull (&bench, NULL));
  ck_assert (gst_app_sink_is_eos (GST_APP_SINK (bench.sink)));
}
GST_END_TEST

GST_START_TEST (the_view_changes_while_playing)
{
  static const struct {
    const char *mode;
    int time_ms, width, left, right;
  } views[] = {{"wipe", 0, WIDTH, 50, 60},
               {"side-by-side", 100, 2 * WIDTH, 50, 50},
               {"blink", 499, WIDTH, 50, 50},
               {"blink", 510, WIDTH, 60, 60},
               {"difference", 600, WIDTH, 40, 40}};
  g_auto (Bench) bench = bench_new ("wipe-position=0.25 gain=4");

  for (guint i = 0; i < G_N_ELEMENTS (views); i++) {
    gst_util_set_object_arg (G_OBJECT (bench.compare), "mode", views[i].mode);
    push_grey (bench.capture, 50, views[i].time_ms);
    push_grey (bench.render, 60, views[i].time_ms);

    g_autoptr (Picture) out = pull (&bench, NULL);

    ck_assert_int_eq (out->width, views[i].width);
    ck_assert_int_eq (level_at (out, 8), views[i].left);
    ck_assert_int_eq (level_at (out, 9), views[i].right);
  }
}
GST_END_TEST

GST_START_TEST (the_error_is_posted_for_each_region)
{
  g_auto (Bench) bench = bench_new ("regions=<<0,0,10,10>,<30,10,99,99.5>>");
  g_autoptr (Picture) render = backdrop_flat (WIDTH, HEIGHT, 53, 53, 53);

  picture_at (render, 33, 19)[0] = 90;
  picture_at (render, 20, 5)[0] = 255;
  push_grey (bench.capture, 50, 0);
  push (bench.render, render, GST_VIDEO_FORMAT_xBGR, 0);

  g_autoptr (GstMessage) message = pop (&bench, GST_MESSAGE_ELEMENT);
  const GstStructure *all = gst_message_get_structure (message);
  const GValue *regions = gst_structure_get_value (all, "regions");
  const GstStructure *corner = gst_value_get_structure (gst_value_array_get_value (regions, 0));
  double rms = sqrt ((9.0 * (3 * 140 - 1) + 40 * 40) / (3 * 140));

  ck_assert (gst_structure_has_name (all, "glass-compare"));
  assert_equals_float (field (corner, "rms"), 3);
  assert_equals_float (field (all, "rms"), rms);
  assert_equals_float (field (all, "maximum"), 40);
  assert_equals_float (field (all, "psnr"), 20 * log10 (255 / rms));
}
GST_END_TEST

GST_START_TEST (a_still_of_another_size_and_format_adds_no_error)
{
  g_auto (Bench) bench = bench_new ("");
  g_autoptr (Picture) small = backdrop_flat (WIDTH, HEIGHT, 200, 120, 40);
  g_autoptr (Picture) large = backdrop_flat (3 * WIDTH, 3 * HEIGHT, 200, 120, 40);

  push (bench.capture, small, GST_VIDEO_FORMAT_NV12, 0);
  push (bench.capture, large, GST_VIDEO_FORMAT_I420, GST_SECOND);
  push (bench.render, large, GST_VIDEO_FORMAT_RGBA, GST_CLOCK_TIME_NONE);
  end (&bench);

  for (int i = 0; i < 2; i++) {
    g_autoptr (GstMessage) message = pop (&bench, GST_MESSAGE_ELEMENT);
    g_autoptr (Picture) out = pull (&bench, NULL);

    ck_assert_int_eq (out->height, i == 0 ? HEIGHT : 3 * HEIGHT);
    ck_assert_int_le (field (gst_message_get_structure (message), "maximum"), 1);
  }
}
GST_END_TEST

GST_START_TEST (bad_regions_are_refused)
{
  g_auto (Bench) bench = bench_new ("regions=<<1,2,3,4>>");
  g_auto (GValue) regions = G_VALUE_INIT;

  ASSERT_WARNING (gst_util_set_object_arg (G_OBJECT (bench.compare), "regions", "<<1,2,3>>"));
  ASSERT_WARNING (gst_util_set_object_arg (G_OBJECT (bench.compare), "regions", "<<1,2,-3,4>>"));
  g_object_get_property (G_OBJECT (bench.compare), "regions", &regions);
  assert_equals_float (
      g_value_get_double (gst_value_array_get_value (gst_value_array_get_value (&regions, 0), 2)),
      3);
}
GST_END_TEST

GST_START_TEST (an_empty_render_is_an_error)
{
  g_auto (Bench) bench = bench_new ("");

  push_grey (bench.capture, 50, 0);
  end (&bench);
  gst_message_unref (pop (&bench, GST_MESSAGE_ERROR));
}
GST_END_TEST

GST_START_TEST (a_seek_keeps_the_pairs)
{
  g_autoptr (GstElement) pipeline =
      gst_parse_launch ("glasscompare name=compare ! fakesink "
                        "videotestsrc pattern=ball animation-mode=running-time ! "
                        "video/x-raw,width=64,height=48,framerate=10/1 ! compare.capture "
                        "videotestsrc pattern=ball animation-mode=running-time ! "
                        "video/x-raw,width=64,height=48,framerate=30/1 ! compare.render",
                        NULL);
  Bench bench = {pipeline};

  gst_element_set_state (pipeline, GST_STATE_PAUSED);
  gst_message_unref (pop (&bench, GST_MESSAGE_ASYNC_DONE));
  ck_assert (
      gst_element_seek_simple (pipeline, GST_FORMAT_TIME, GST_SEEK_FLAG_FLUSH, 2 * GST_SECOND));
  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  for (int i = 0; i < 5; i++) {
    g_autoptr (GstMessage) message = pop (&bench, GST_MESSAGE_ELEMENT);
    guint64 time = 0;

    gst_structure_get_uint64 (gst_message_get_structure (message), "stream-time", &time);
    ck_assert_uint_eq (time, (2000 + 100 * i) * GST_MSECOND);
    assert_equals_float (field (gst_message_get_structure (message), "rms"), 0);
  }
  gst_element_set_state (pipeline, GST_STATE_NULL);
}
GST_END_TEST

static Suite *
compare_suite (void)
{
  Suite *suite = suite_create ("compare");
  TCase *tests = tcase_create ("element");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, each_capture_frame_meets_the_render_that_is_showing);
  tcase_add_test (tests, the_view_changes_while_playing);
  tcase_add_test (tests, the_error_is_posted_for_each_region);
  tcase_add_test (tests, a_still_of_another_size_and_format_adds_no_error);
  tcase_add_test (tests, bad_regions_are_refused);
  tcase_add_test (tests, an_empty_render_is_an_error);
  tcase_add_test (tests, a_seek_keeps_the_pairs);
  return suite;
}

GST_CHECK_MAIN (compare)
