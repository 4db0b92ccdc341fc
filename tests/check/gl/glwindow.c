/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* glimagesink in a real window. It runs under Xvfb, where the window opens at the screen's corner.
 */
#include "rig.h"

#define WIDTH 320
#define HEIGHT 240
#define SCENE                                                                                      \
  "gltestsrc pattern=checkers-8 ! video/x-raw(memory:GLMemory),width=320,height=240 ! "            \
  "glassfilter rectangle=<30,20,200,70> label=Glass"

static Picture *
first_picture (const char *source)
{
  g_autofree char *line =
      g_strconcat (source, " ! videoconvert ! video/x-raw,format=RGBA ! appsink name=sink", NULL);
  g_autoptr (GstElement) pipeline = gst_object_ref_sink (gst_parse_launch (line, NULL));
  g_autoptr (GstElement) sink = gst_bin_get_by_name (GST_BIN (pipeline), "sink");
  GstVideoInfo info = frame_info (GST_VIDEO_FORMAT_RGBA, WIDTH, HEIGHT);
  GstSample *sample;

  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  g_signal_emit_by_name (sink, "try-pull-sample", 60 * GST_SECOND, &sample);
  fail_unless (sample);

  Picture *picture = frame_to_picture (gst_sample_get_buffer (sample), &info);

  gst_sample_unref (sample);
  gst_element_set_state (pipeline, GST_STATE_NULL);
  return picture;
}

GST_START_TEST (the_screen_shows_the_glass)
{
  g_autoptr (Picture) wanted = first_picture (SCENE " backend=cpu ! gldownload");
  g_autoptr (GstElement) pipeline =
      gst_object_ref_sink (gst_parse_launch (SCENE " ! glimagesink", NULL));
  double rms = G_MAXDOUBLE;

  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  gst_element_get_state (pipeline, NULL, NULL, 60 * GST_SECOND);
  /* Nothing says when the window has been painted. */
  for (int tries = 0; tries < 200 && rms > 1; tries++) {
    g_autoptr (Picture) screen = first_picture ("ximagesrc show-pointer=false endx=319 endy=239");

    rms = picture_rms (screen, wanted, 20, 10, 240, 110);
  }
  fail_if (
      gst_bus_pop_filtered (GST_ELEMENT_BUS (pipeline), GST_MESSAGE_ERROR | GST_MESSAGE_WARNING));
  gst_element_set_state (pipeline, GST_STATE_NULL);
  ck_assert_msg (rms <= 1, "The screen is %.1f levels rms from the CPU's picture", rms);
}
GST_END_TEST

static Suite *
glwindow_suite (void)
{
  Suite *suite = suite_create ("glwindow");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, the_screen_shows_the_glass);
  return suite;
}

GST_CHECK_MAIN (glwindow)
