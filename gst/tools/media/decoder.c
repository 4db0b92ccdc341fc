/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "media/decoder.h"

#include <gst/app/gstappsink.h>
#include <gst/video/video.h>

#include "media/failure.h"

#define POLL_INTERVAL (20 * GST_MSECOND)

struct Decoder {
  GstElement *pipeline;
  GstAppSink *sink;
};

/* QuickTime's colour tag has no room for the range, so the demuxer calls every iPhone recording
 * limited, and the decoder believes it. With the range blanked, the decoder reads the stream's. */
static GstPadProbeReturn
blank_range (GstPad *pad, GstPadProbeInfo *probe, gpointer unused)
{
  GstVideoColorimetry colorimetry;
  GstCaps *stated;

  if (GST_EVENT_TYPE (probe->data) != GST_EVENT_CAPS)
    return GST_PAD_PROBE_OK;
  gst_event_parse_caps (probe->data, &stated);

  const char *tag = gst_structure_get_string (gst_caps_get_structure (stated, 0), "colorimetry");

  if (!tag || !gst_video_colorimetry_from_string (&colorimetry, tag) ||
      colorimetry.range != GST_VIDEO_COLOR_RANGE_16_235)
    return GST_PAD_PROBE_OK;

  g_autoptr (GstCaps) caps = gst_caps_copy (stated);
  g_autofree char *blanked = g_strdup_printf ("0:%d:%d:%d", colorimetry.matrix,
                                              colorimetry.transfer, colorimetry.primaries);

  gst_caps_set_simple (caps, "colorimetry", G_TYPE_STRING, blanked, NULL);
  gst_event_unref (probe->data);
  probe->data = gst_event_new_caps (caps);
  return GST_PAD_PROBE_OK;
}

static void
on_element_added (GstBin *pipeline, GstBin *bin, GstElement *element, gpointer unused)
{
  if (GST_IS_VIDEO_DECODER (element))
    gst_pad_add_probe (GST_VIDEO_DECODER_SINK_PAD (element), GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM,
                       blank_range, NULL, NULL);
}

static gboolean
is_worth_decoding (GstElement *decodebin, GstPad *pad, GstCaps *caps, gpointer unused)
{
  return gst_caps_get_size (caps) == 0 ||
         !g_str_has_prefix (gst_structure_get_name (gst_caps_get_structure (caps, 0)), "audio/");
}

Decoder *
decoder_open (const char *path, GError **error)
{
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
  g_signal_connect (pipeline, "deep-element-added", G_CALLBACK (on_element_added), NULL);
  /* A failure is on the bus, where the first pull finds it. */
  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  return decoder;
}

void
decoder_free (Decoder *decoder)
{
  gst_element_set_state (decoder->pipeline, GST_STATE_NULL);
  gst_object_unref (decoder->sink);
  gst_object_unref (decoder->pipeline);
  g_free (decoder);
}

GstSample *
decoder_pull (Decoder *decoder, GError **error)
{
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

double
decoder_duration_s (Decoder *decoder)
{
  gint64 duration = 0;

  gst_element_query_duration (decoder->pipeline, GST_FORMAT_TIME, &duration);
  return (double) MAX (duration, 0) / GST_SECOND;
}
