/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "media/decoder.h"

#include <gst/app/gstappsink.h>

#include "media/animation.h"
#include "media/caps.h"
#include "media/failure.h"
#include "media/file.h"
#include "media/range.h"

#define POLL_INTERVAL (20 * GST_MSECOND)

struct Decoder {
  GstElement *pipeline;
  GstAppSink *sink;
  gboolean has_frames;
  Animation *animation; /* In place of all the above. */
};

static gboolean
is_worth_decoding (GstElement *decodebin, GstPad *pad, GstCaps *caps, gpointer unused)
{
  return !g_str_has_prefix (caps_media_type (caps), "audio/");
}

typedef struct {
  gboolean is_first, is_waiting;
} KeyFrameWait;

/* In a file with no index, a seek lands anywhere, and a decoder would show frames that lack their
 * references. The parser calls the first of them a key frame, whatever it is. */
static GstPadProbeReturn
wait_for_key_frame (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  KeyFrameWait *wait = data;

  if (!GST_IS_BUFFER (probe->data)) {
    if (GST_EVENT_TYPE (probe->data) == GST_EVENT_FLUSH_STOP)
      wait->is_first = wait->is_waiting = TRUE;
    return GST_PAD_PROBE_OK;
  }
  wait->is_waiting &=
      wait->is_first || GST_BUFFER_FLAG_IS_SET (probe->data, GST_BUFFER_FLAG_DELTA_UNIT);
  wait->is_first = FALSE;
  return wait->is_waiting ? GST_PAD_PROBE_DROP : GST_PAD_PROBE_OK;
}

static void
on_element_added (GstBin *decodebin, GstElement *element, gpointer unused)
{
  if (!GST_IS_VIDEO_DECODER (element))
    return;

  g_autoptr (GstElement) finder = gst_bin_get_by_name (decodebin, "typefind");
  g_autoptr (GstCaps) type = NULL;

  g_object_get (finder, "caps", &type, NULL);
  if (type && g_regex_match_simple ("^video/(mpeg|x-h26)", caps_media_type (type), 0, 0))
    gst_pad_add_probe (GST_VIDEO_DECODER_SINK_PAD (element),
                       GST_PAD_PROBE_TYPE_BUFFER | GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM |
                           GST_PAD_PROBE_TYPE_EVENT_FLUSH,
                       wait_for_key_frame, g_new0 (KeyFrameWait, 1), g_free);
}

Decoder *
decoder_open (const char *path, GError **error)
{
  Animation *animation = animation_open (path);

  if (animation)
    return g_memdup2 (&(Decoder){.animation = animation}, sizeof (Decoder));

  GstElement *pipeline =
      gst_parse_launch_full ("decodebin name=decode force-sw-decoders=true ! "
                             "videoconvert dither=none ! videoflip video-direction=auto ! "
                             "appsink name=sink sync=false max-buffers=2 enable-last-sample=false",
                             NULL, GST_PARSE_FLAG_FATAL_ERRORS, error);

  if (!pipeline)
    return NULL;

  GstElement *file = file_source_new (path);
  g_autoptr (GstElement) decode = gst_bin_get_by_name (GST_BIN (pipeline), "decode");
  Decoder *decoder = g_new (Decoder, 1);

  *decoder = (Decoder){pipeline, GST_APP_SINK (gst_bin_get_by_name (GST_BIN (pipeline), "sink"))};
  gst_bin_add (GST_BIN (pipeline), file);
  gst_element_link (file, decode);
  g_signal_connect (decode, "autoplug-continue", G_CALLBACK (is_worth_decoding), NULL);
  g_signal_connect (decode, "element-added", G_CALLBACK (on_element_added), NULL);
  range_take_from_streams (decode);
  file_end_for_libav (decode);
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
    g_autoptr (GstSample) sample = gst_app_sink_try_pull_sample (decoder->sink, POLL_INTERVAL);
    gboolean ended = !sample && gst_app_sink_is_eos (decoder->sink);

    if (!check_bus (GST_ELEMENT_BUS (decoder->pipeline), 0, error)) {
      /* All that a demuxer says when none of its streams is wanted. */
      if (!decoder->has_frames &&
          g_error_matches (*error, GST_STREAM_ERROR, GST_STREAM_ERROR_FAILED)) {
        g_clear_error (error);
        g_set_error (error, FAILURE, 0, "It has no video that can be decoded");
      }
      return NULL;
    }
    decoder->has_frames |= sample != NULL;
    /* After a seek, GStreamer 1.22's appsink writes to the sample that it last gave out. */
    if (sample || ended)
      return sample ? gst_sample_copy (sample) : NULL;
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
