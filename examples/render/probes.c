/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "probes.h"

#include <gst/video/video.h>

/* Where the tour's first glass has formed, so that even one frame shows some. */
#define TOUR_OPENING (800 * GST_MSECOND)

static void
add_probe (GstElement *element, const char *pad_name, GstPadProbeType type,
           GstPadProbeCallback callback, gpointer data)
{
  g_autoptr (GstPad) pad = gst_element_get_static_pad (element, pad_name);

  gst_pad_add_probe (pad, type, callback, data, NULL);
}

static GstPadProbeReturn
crop_to_even (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  GstVideoInfo info;
  GstCaps *caps;

  if (GST_EVENT_TYPE (probe->data) != GST_EVENT_CAPS)
    return GST_PAD_PROBE_OK;
  gst_event_parse_caps (probe->data, &caps);
  gst_video_info_from_caps (&info, caps);
  g_object_set (GST_PAD_PARENT (pad), "right", info.width % 2, "bottom", info.height % 2, NULL);
  if (info.width % 2 || info.height % 2)
    g_print ("Cropping %dx%d to an even size, for the encoder\n", info.width, info.height);
  return GST_PAD_PROBE_OK;
}

void
probe_for_odd_size (GstElement *videocrop)
{
  add_probe (videocrop, "sink", GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM, crop_to_even, NULL);
}

static GstPadProbeReturn
doubt_limited_range (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  GstVideoColorimetry colorimetry;
  GstCaps *caps;

  if (GST_EVENT_TYPE (probe->data) != GST_EVENT_CAPS)
    return GST_PAD_PROBE_OK;
  gst_event_parse_caps (probe->data, &caps);

  const GstStructure *fields = gst_caps_get_structure (caps, 0);

  gst_video_colorimetry_from_string (&colorimetry,
                                     gst_structure_get_string (fields, "colorimetry"));
  if (colorimetry.range != GST_VIDEO_COLOR_RANGE_16_235 ||
      !g_str_has_prefix (gst_structure_get_name (fields), "video/x-h26"))
    return GST_PAD_PROBE_OK;
  colorimetry.range = GST_VIDEO_COLOR_RANGE_UNKNOWN;

  g_autofree char *doubted = gst_video_colorimetry_to_string (&colorimetry);
  g_autoptr (GstCaps) copy = gst_caps_copy (caps);

  gst_caps_set_simple (copy, "colorimetry", G_TYPE_STRING, doubted, NULL);
  gst_event_unref (probe->data);
  probe->data = gst_event_new_caps (copy);
  return GST_PAD_PROBE_OK;
}

void
probe_for_full_range (GstElement *decoder)
{
  add_probe (decoder, "sink", GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM, doubt_limited_range, NULL);
}

static GstPadProbeReturn
lend_tour_time (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  TourClock *clock = data;
  g_autoptr (GstEvent) event = gst_pad_get_sticky_event (pad, GST_EVENT_SEGMENT, 0);
  GstBuffer *frame = probe->data = gst_buffer_make_writable (probe->data);
  const GstSegment *segment;

  /* A frame that repeats a timestamp, as those of a GIF do, would stop the muxer. */
  if (GST_BUFFER_PTS (frame) != clock->claimed)
    clock->claimed = clock->timestamp = GST_BUFFER_PTS (frame);
  else if (GST_BUFFER_DURATION_IS_VALID (frame))
    clock->timestamp += GST_BUFFER_DURATION (frame);

  gst_event_parse_segment (event, &segment);

  GstClockTime done = segment->base + MAX (clock->timestamp, segment->start) - segment->start;

  g_atomic_int_set (&clock->done_ms, done / GST_MSECOND);
  GST_BUFFER_PTS (frame) = segment->start + (TOUR_OPENING + done) % (TOUR_S * GST_SECOND);
  return GST_PAD_PROBE_OK;
}

static GstPadProbeReturn
restore_time (GstPad *pad, GstPadProbeInfo *probe, gpointer clock)
{
  probe->data = gst_buffer_make_writable (probe->data);
  GST_BUFFER_PTS (probe->data) = ((TourClock *) clock)->timestamp;
  return GST_PAD_PROBE_OK;
}

void
probe_for_tour_time (GstElement *glassfilter, TourClock *clock)
{
  clock->claimed = GST_CLOCK_TIME_NONE;
  add_probe (glassfilter, "sink", GST_PAD_PROBE_TYPE_BUFFER, lend_tour_time, clock);
  add_probe (glassfilter, "src", GST_PAD_PROBE_TYPE_BUFFER, restore_time, clock);
}
