/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "media/range.h"

#include <gst/base/gstbaseparse.h>

#include "media/caps.h"

/* A parser reports the stream's own colorimetry only if the container states none. */
static GstPadProbeReturn
withhold_container_tag (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  GstVideoColorimetry *container = data;
  g_autoptr (GstCaps) caps = probe_copy_caps (probe);

  if (caps && g_str_has_prefix (caps_media_type (caps), "video/x-h26")) {
    *container = caps_colorimetry (caps);
    caps_set_colorimetry (caps, &(GstVideoColorimetry){0});
    probe_replace_caps (probe, caps);
  }
  return GST_PAD_PROBE_OK;
}

/* The container's word stands, except that the range is limited. Where the parser has not found the
 * range either, it is left open for a decoder that reads it. */
static GstPadProbeReturn
merge_tags (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  const GstVideoColorimetry *container = data;
  g_autoptr (GstCaps) caps = probe_copy_caps (probe);

  if (!caps || !g_str_has_prefix (caps_media_type (caps), "video/x-h26"))
    return GST_PAD_PROBE_OK;

  GstVideoColorimetry merged = caps_colorimetry (caps);

  if (container->range == GST_VIDEO_COLOR_RANGE_0_255)
    merged.range = container->range;
  merged.matrix = container->matrix ? container->matrix : merged.matrix;
  merged.transfer = container->transfer ? container->transfer : merged.transfer;
  merged.primaries = container->primaries ? container->primaries : merged.primaries;
  caps_set_colorimetry (caps, &merged);
  probe_replace_caps (probe, caps);
  return GST_PAD_PROBE_OK;
}

static void
on_element_added (GstBin *pipeline, GstBin *bin, GstElement *element, gpointer unused)
{
  if (!GST_IS_BASE_PARSE (element))
    return;

  GstVideoColorimetry *container = g_new0 (GstVideoColorimetry, 1);

  gst_pad_add_probe (GST_BASE_PARSE_SINK_PAD (element), GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM,
                     withhold_container_tag, container, NULL);
  gst_pad_add_probe (GST_BASE_PARSE_SRC_PAD (element), GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM,
                     merge_tags, container, g_free);
}

void
range_take_from_streams (GstElement *decodebin)
{
  g_signal_connect (decodebin, "deep-element-added", G_CALLBACK (on_element_added), NULL);
}
