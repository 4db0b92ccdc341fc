/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include <math.h>

#include "rig.h"

#define SMALL "video/x-raw,width=117,height=253"

/* Returns once the first frame is in the sink. */
static GstElement *
start (const char *properties, const char *caps)
{
  g_autofree char *line = g_strdup_printf (
      "glasstestsrc %s ! %s ! appsink name=sink sync=false max-buffers=1", properties, caps);
  GstElement *pipeline = gst_parse_launch (line, NULL);

  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  ck_assert_int_eq (gst_element_get_state (pipeline, NULL, NULL, 30 * GST_SECOND),
                    GST_STATE_CHANGE_SUCCESS);
  return pipeline;
}

static void
stop (GstElement *pipeline)
{
  gst_element_set_state (pipeline, GST_STATE_NULL);
  gst_object_unref (pipeline);
}

/* NULL at the end of the stream. */
static GstSample *
pull (GstElement *pipeline)
{
  g_autoptr (GstElement) sink = gst_bin_get_by_name (GST_BIN (pipeline), "sink");
  GstSample *sample;

  g_signal_emit_by_name (sink, "pull-sample", &sample);
  return sample;
}

static void
seek (GstElement *pipeline, double rate, GstClockTime from, GstClockTime to)
{
  ck_assert (gst_element_seek (pipeline, rate, GST_FORMAT_TIME, GST_SEEK_FLAG_FLUSH,
                               GST_SEEK_TYPE_SET, from, GST_SEEK_TYPE_SET, to));
}

static Picture *
picture_of (GstSample *sample)
{
  GstVideoInfo info;

  ck_assert (gst_video_info_from_caps (&info, gst_sample_get_caps (sample)));
  return frame_to_picture (gst_sample_get_buffer (sample), &info);
}

static Picture *
picture_at_time (const char *properties, const char *caps, double time_s)
{
  GstElement *pipeline = start (properties, caps);

  if (time_s > 0)
    seek (pipeline, 1, time_s * GST_SECOND, GST_CLOCK_TIME_NONE);

  g_autoptr (GstSample) sample = pull (pipeline);

  stop (pipeline);
  return picture_of (sample);
}

static double
difference (const Picture *a, const Picture *b)
{
  return picture_rms (a, b, 0, 0, a->width, a->height);
}

/* -1 where the phone's target is not known. */
static int
measured_level (int x, int y)
{
  if (y < 260 || (y >= 2172 && y < 2262))
    return x < 585 ? 0 : 255;
  if (y < 390)
    return lround (255.0 * x / 1169);
  if (y < 2262)
    return -1;
  if (y < 2342)
    return x % 8 < 4 ? 255 : 0;
  return y < 2422 && x % 32 < 16 ? 255 : 0;
}

GST_START_TEST (the_default_is_the_exact_target)
{
  g_autoptr (Picture) target = picture_at_time ("", "video/x-raw", 0);
  int n_wrong = 0;

  ck_assert_int_eq (target->width, 1170);
  ck_assert_int_eq (target->height, 2532);
  for (int y = 0; y < target->height; y++)
    for (int x = 0; x < target->width; x++)
      for (int c = 0, level = measured_level (x, y); c < 3 && level >= 0; c++)
        n_wrong += lroundf (picture_at (target, x, y)[c]) != level;
  ck_assert_int_eq (n_wrong, 0);
}
GST_END_TEST

GST_START_TEST (a_smaller_target_is_averaged_down)
{
  g_autoptr (Picture) target = picture_at_time ("", SMALL, 0);

  g_assert_cmpfloat_with_epsilon (picture_at (target, 50, 10)[1], 0, 0.5);
  g_assert_cmpfloat_with_epsilon (picture_at (target, 66, 10)[1], 255, 0.5);
  g_assert_cmpfloat_with_epsilon (picture_at (target, 29, 32)[1], 64, 2);
  for (int x = 5; x < 110; x++) /* Stripes too fine to show are grey, not a moire. */
    g_assert_cmpfloat_with_epsilon (picture_at (target, x, 230)[1], 127.5, 16);
}
GST_END_TEST

GST_START_TEST (the_target_scrolls_by_whole_rows_and_wraps)
{
  g_autoptr (Picture) still = picture_at_time ("", SMALL, 2);
  g_autoptr (Picture) up = picture_at_time ("scroll-speed=150.1", SMALL, 2);
  g_autoptr (Picture) down = picture_at_time ("scroll-speed=-20", SMALL, 2);
  gsize row_size = still->width * sizeof still->levels[0];

  for (int y = 0; y < 253; y++) {
    g_assert_cmpmem (picture_at (up, 0, y), row_size, picture_at (still, 0, (y + 300) % 253),
                     row_size);
    g_assert_cmpmem (picture_at (down, 0, (y + 40) % 253), row_size, picture_at (still, 0, y),
                     row_size);
  }
}
GST_END_TEST

GST_START_TEST (a_frame_depends_on_its_time_alone)
{
  g_autoptr (Picture) sought = picture_at_time ("pattern=waves", SMALL ",framerate=120/1", 0.5);
  GstElement *pipeline = start ("pattern=waves", SMALL ",framerate=24/1");

  for (int i = 0; i < 12; i++)
    gst_sample_unref (pull (pipeline));

  g_autoptr (GstSample) sample = pull (pipeline);
  g_autoptr (Picture) played = picture_of (sample);

  ck_assert_uint_eq (GST_BUFFER_PTS (gst_sample_get_buffer (sample)), GST_SECOND / 2);
  g_assert_cmpfloat (difference (sought, played), ==, 0);
  stop (pipeline);
}
GST_END_TEST

GST_START_TEST (a_segment_plays_once_in_either_direction)
{
  GstElement *pipeline = start ("pattern=waves", SMALL);

  for (int rate = -1; rate <= 1; rate += 2) {
    seek (pipeline, rate, GST_SECOND, GST_SECOND * 12 / 10);
    for (int i = 0; i < 6; i++) {
      g_autoptr (GstSample) sample = pull (pipeline);

      ck_assert_uint_eq (GST_BUFFER_PTS (gst_sample_get_buffer (sample)),
                         (rate > 0 ? 30 + i : 35 - i) * GST_SECOND / 30);
    }
    g_assert_null (pull (pipeline));
  }
  stop (pipeline);
}
GST_END_TEST

GST_START_TEST (a_still_is_one_frame)
{
  GstElement *pipeline = start ("pattern=waves", SMALL ",framerate=0/1");
  g_autoptr (GstSample) sample = pull (pipeline);

  g_assert_nonnull (sample);
  g_assert_null (pull (pipeline));
  stop (pipeline);
}
GST_END_TEST

GST_START_TEST (the_waves_move_slowly_and_are_both_smooth_and_crisp)
{
  const char *caps = "video/x-raw,width=640,height=360";
  g_autoptr (Picture) first = picture_at_time ("pattern=waves", caps, 1);
  g_autoptr (Picture) next = picture_at_time ("pattern=waves", caps, 1.04);
  g_autoptr (Picture) later = picture_at_time ("pattern=waves", caps, 5);
  int n_smooth = 0, n_crisp = 0, n_pixels = first->width * first->height;

  g_assert_cmpfloat (difference (first, next), >, 0);
  g_assert_cmpfloat (difference (first, next), <, difference (first, later) / 4);
  for (int y = 0; y < first->height; y++)
    for (int x = 0; x < first->width; x++) {
      float step = fabsf (picture_at (first, x, y + 1)[1] - picture_at (first, x, y)[1]);

      n_smooth += step < 5;
      n_crisp += step > 30;
    }
  ck_assert_int_gt (n_smooth, n_pixels / 2);
  ck_assert_int_gt (n_crisp, n_pixels / 50);
}
GST_END_TEST

GST_START_TEST (other_formats_show_the_same_picture)
{
  g_autoptr (Picture) rgba = picture_at_time ("pattern=waves", SMALL, 0);
  g_autoptr (Picture) bgr = picture_at_time ("pattern=waves", SMALL ",format=BGR", 0);
  g_autoptr (Picture) yuv = picture_at_time ("pattern=waves", SMALL ",format=Y444", 0);

  g_assert_cmpfloat (difference (rgba, bgr), ==, 0);
  g_assert_cmpfloat (difference (rgba, yuv), <, 2);
}
GST_END_TEST

GST_START_TEST (any_size_is_drawn)
{
  const int sizes[][2] = {{1, 1}, {33, 35}, {2000, 1}, {1, 3000}};

  for (guint i = 0; i < 2 * G_N_ELEMENTS (sizes); i++) {
    g_autofree char *caps = g_strdup_printf ("video/x-raw,format=NV12,width=%d,height=%d",
                                             sizes[i / 2][0], sizes[i / 2][1]);
    g_autoptr (Picture) picture = picture_at_time (i % 2 ? "pattern=waves" : "", caps, 0);
    g_autoptr (Picture) black = picture_new (sizes[i / 2][0], sizes[i / 2][1]);

    g_assert_cmpfloat (difference (black, picture), >, 40);
  }
}
GST_END_TEST

static Suite *
testsrc_suite (void)
{
  Suite *suite = suite_create ("testsrc");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, the_default_is_the_exact_target);
  tcase_add_test (tests, a_smaller_target_is_averaged_down);
  tcase_add_test (tests, the_target_scrolls_by_whole_rows_and_wraps);
  tcase_add_test (tests, a_frame_depends_on_its_time_alone);
  tcase_add_test (tests, a_segment_plays_once_in_either_direction);
  tcase_add_test (tests, a_still_is_one_frame);
  tcase_add_test (tests, the_waves_move_slowly_and_are_both_smooth_and_crisp);
  tcase_add_test (tests, other_formats_show_the_same_picture);
  tcase_add_test (tests, any_size_is_drawn);
  return suite;
}

GST_CHECK_MAIN (testsrc)
