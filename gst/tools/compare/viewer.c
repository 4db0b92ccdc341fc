/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "viewer.h"

#include <gst/app/app.h>
#include <string.h>

#include "media/failure.h"

#define POLL_INTERVAL (2 * GST_MSECOND)
#define MAX_QUEUED 2

struct VideoWriter {
  GstElement *pipeline, *sink;
  GstAppSrc *capture, *render;
};

/* `tail` ends in an element named "sink". */
static VideoWriter *
launch (const char *mode, const char *tail, GError **error)
{
  g_autofree char *line =
      g_strdup_printf ("appsrc name=capture format=time ! compare.capture "
                       "appsrc name=render format=time ! compare.render "
                       "glasscompare name=compare post-messages=false mode=%s ! %s",
                       mode, tail);
  GstElement *pipeline = gst_parse_launch_full (line, NULL, GST_PARSE_FLAG_FATAL_ERRORS, error);

  if (!pipeline)
    return NULL;

  VideoWriter *writer = g_new (VideoWriter, 1);

  *writer = (VideoWriter){pipeline, gst_bin_get_by_name (GST_BIN (pipeline), "sink"),
                          GST_APP_SRC (gst_bin_get_by_name (GST_BIN (pipeline), "capture")),
                          GST_APP_SRC (gst_bin_get_by_name (GST_BIN (pipeline), "render"))};
  return writer;
}

void
writer_free (VideoWriter *writer)
{
  gst_element_set_state (writer->pipeline, GST_STATE_NULL);
  gst_object_unref (writer->capture);
  gst_object_unref (writer->render);
  gst_object_unref (writer->sink);
  gst_object_unref (writer->pipeline);
  g_free (writer);
}

static void
push (GstAppSrc *source, const Picture *picture, double time_s, double duration_s)
{
  GstVideoInfo info = picture_info (picture);
  g_autoptr (GstCaps) caps = gst_video_info_to_caps (&info);
  GstBuffer *buffer = picture_buffer (picture, time_s);

  GST_BUFFER_DURATION (buffer) = llround (MAX (duration_s, 0) * GST_SECOND);
  gst_app_src_set_caps (source, caps);
  gst_app_src_push_buffer (source, buffer);
}

static Picture *
pull_view (VideoWriter *writer, const Picture *capture, const Picture *render, GError **error)
{
  g_autoptr (GstSample) sample = NULL;
  GstVideoInfo info;

  gst_element_set_state (writer->pipeline, GST_STATE_PLAYING);
  push (writer->capture, capture, 0, 1);
  push (writer->render, render, 0, 1);
  while (!(sample = gst_app_sink_try_pull_sample (GST_APP_SINK (writer->sink), POLL_INTERVAL)))
    if (!check_bus (GST_ELEMENT_BUS (writer->pipeline), 0, error))
      return NULL;
  gst_video_info_from_caps (&info, gst_sample_get_caps (sample));

  Picture *view = picture_new (info.width, info.height);

  gst_buffer_extract (gst_sample_get_buffer (sample), 0, view->pixels, info.size);
  return view;
}

Picture *
view_pair (const char *mode, const Picture *capture, const Picture *render, GError **error)
{
  VideoWriter *writer = launch (mode, "appsink name=sink sync=false", error);
  Picture *view = writer ? pull_view (writer, capture, render, error) : NULL;

  g_clear_pointer (&writer, writer_free);
  return view;
}

VideoWriter *
writer_new (const char *mode, const char *path, GError **error)
{
  g_autoptr (GstElementFactory) encoder = gst_element_factory_find ("x264enc");

  if (!encoder) {
    g_set_error (error, FAILURE, 0,
                 "Writing MP4 needs GStreamer's x264enc, which is in gstreamer1.0-plugins-ugly");
    return NULL;
  }

  /* Without a look-ahead, the encoder holds few frames. */
  VideoWriter *writer =
      launch (mode,
              "videoconvert ! video/x-raw,format=I420,colorimetry=bt709 ! "
              "x264enc pass=qual quantizer=16 bitrate=200000 speed-preset=superfast "
              "tune=zerolatency ! mp4mux trak-timescale=60000 ! filesink name=sink",
              error);

  if (writer) {
    g_object_set (writer->sink, "location", path, NULL);
    gst_element_set_state (writer->pipeline, GST_STATE_PLAYING);
  }
  return writer;
}

/* x264 takes only even sizes, from 16 px. The last row and column fill the rest. */
static Picture *
with_even_sides (const Picture *picture)
{
  int width = MAX (GST_ROUND_UP_2 (picture->width), 16),
      height = MAX (GST_ROUND_UP_2 (picture->height), 16);

  if (width == picture->width && height == picture->height)
    return picture_ref (picture);

  Picture *even = picture_new (width, height);

  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      memcpy (picture_at (even, x, y),
              picture_at (picture, MIN (x, picture->width - 1), MIN (y, picture->height - 1)), 4);
  return even;
}

gboolean
writer_add (VideoWriter *writer, const Picture *capture, const Picture *render, double time_s,
            double duration_s, GError **error)
{
  g_autoptr (Picture) even_capture = with_even_sides (capture);
  g_autoptr (Picture) even_render = with_even_sides (render);
  GstBus *bus = GST_ELEMENT_BUS (writer->pipeline);

  /* A source that blocked would go on blocking after an error. */
  while (gst_app_src_get_current_level_buffers (writer->capture) >= MAX_QUEUED)
    if (!check_bus (bus, POLL_INTERVAL, error))
      return FALSE;
  push (writer->capture, even_capture, time_s, duration_s);
  push (writer->render, even_render, time_s, duration_s);
  return check_bus (bus, 0, error);
}

gboolean
writer_finish (VideoWriter *writer, GError **error)
{
  gst_app_src_end_of_stream (writer->capture);
  gst_app_src_end_of_stream (writer->render);

  g_autoptr (GstMessage) message = gst_bus_timed_pop_filtered (
      GST_ELEMENT_BUS (writer->pipeline), GST_CLOCK_TIME_NONE, GST_MESSAGE_ERROR | GST_MESSAGE_EOS);

  if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_ERROR)
    gst_message_parse_error (message, error, NULL);
  return GST_MESSAGE_TYPE (message) == GST_MESSAGE_EOS;
}
