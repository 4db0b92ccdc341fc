/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "media/decoder.h"

#include <gst/app/gstappsink.h>

#include "media/animation.h"
#include "media/caps.h"
#include "media/failure.h"
#include "media/range.h"

#define POLL_INTERVAL (20 * GST_MSECOND)

struct Decoder {
  GstElement *pipeline;
  GstAppSink *sink;
  Animation *animation; /* In place of the two above. */
};

static gboolean
is_worth_decoding (GstElement *decodebin, GstPad *pad, GstCaps *caps, gpointer unused)
{
  return !g_str_has_prefix (caps_media_type (caps), "audio/");
}

Decoder *
decoder_open (const char *path, GError **error)
{
  Animation *animation = animation_open (path);

  if (animation)
    return g_memdup2 (&(Decoder){.animation = animation}, sizeof (Decoder));

  GstElement *pipeline =
      gst_parse_launch_full ("filesrc name=file ! decodebin name=decode force-sw-decoders=true ! "
                             "videoconvert dither=none ! videoflip video-direction=auto ! "
                             "appsink name=sink sync=false max-buffers=2 enable-last-sample=false",
                             NULL, GST_PARSE_FLAG_FATAL_ERRORS, error);

  if (!pipeline)
    return NULL;

  g_autoptr (GstElement) file = gst_bin_get_by_name (GST_BIN (pipeline), "file");
  g_autoptr (GstElement) decode = gst_bin_get_by_name (GST_BIN (pipeline), "decode");
  Decoder *decoder = g_new (Decoder, 1);

  *decoder = (Decoder){pipeline, GST_APP_SINK (gst_bin_get_by_name (GST_BIN (pipeline), "sink"))};
  g_object_set (file, "location", path, NULL);
  g_signal_connect (decode, "autoplug-continue", G_CALLBACK (is_worth_decoding), NULL);
  range_take_from_streams (decode);
  /* A failure is on the bus, where the first pull finds it. */
  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  return decoder;
}

void
decoder_free (Decoder *decoder)
{
  if (decoder->pipeline)
    gst_element_set_state (decoder->pipeline, GST_STATE_NULL);
  gst_clear_object (&decoder->sink);
  gst_clear_object (&decoder->pipeline);
  g_clear_pointer (&decoder->animation, animation_free);
  g_free (decoder);
}

GstSample *
decoder_pull (Decoder *decoder, GError **error)
{
  if (decoder->animation)
    return animation_pull (decoder->animation);

  for (;;) {
    GstSample *sample = gst_app_sink_try_pull_sample (decoder->sink, POLL_INTERVAL);
    gboolean ended = !sample && gst_app_sink_is_eos (decoder->sink);

    if (!check_bus (GST_ELEMENT_BUS (decoder->pipeline), 0, error)) {
      g_clear_pointer (&sample, gst_sample_unref);
      return NULL;
    }
    if (sample || ended)
      return sample;
  }
}

gboolean
decoder_seek (Decoder *decoder, double time_s)
{
  GstSeekFlags flags = GST_SEEK_FLAG_FLUSH | GST_SEEK_FLAG_KEY_UNIT | GST_SEEK_FLAG_SNAP_BEFORE;

  return decoder->pipeline &&
         gst_element_seek_simple (decoder->pipeline, GST_FORMAT_TIME, flags, time_s * GST_SECOND);
}

double
decoder_duration_s (Decoder *decoder)
{
  gint64 duration = 0;

  if (decoder->animation)
    duration = animation_duration (decoder->animation);
  else
    gst_element_query_duration (decoder->pipeline, GST_FORMAT_TIME, &duration);
  return (double) MAX (duration, 0) / GST_SECOND;
}
