/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Reading caps, and changing them in a pad probe. */
#pragma once

#include <gst/video/video.h>

static inline const char *
caps_media_type (const GstCaps *caps)
{
  return gst_caps_get_size (caps) ? gst_structure_get_name (gst_caps_get_structure (caps, 0)) : "";
}

/* What the caps say, with no guess for what they leave out. */
static inline GstVideoColorimetry
caps_colorimetry (const GstCaps *caps)
{
  GstVideoColorimetry stated = {0};

  gst_video_colorimetry_from_string (
      &stated, gst_structure_get_string (gst_caps_get_structure (caps, 0), "colorimetry"));
  return stated;
}

static inline void
caps_set_colorimetry (GstCaps *caps, const GstVideoColorimetry *colorimetry)
{
  g_autofree char *text = gst_video_colorimetry_to_string (colorimetry);

  if (text)
    gst_caps_set_simple (caps, "colorimetry", G_TYPE_STRING, text, NULL);
  else
    gst_structure_remove_field (gst_caps_get_structure (caps, 0), "colorimetry");
}

/* A copy of the caps in an event probe's event, or NULL for any other event. */
static inline GstCaps *
probe_copy_caps (const GstPadProbeInfo *probe)
{
  GstCaps *caps;

  if (GST_EVENT_TYPE (probe->data) != GST_EVENT_CAPS)
    return NULL;
  gst_event_parse_caps (probe->data, &caps);
  return gst_caps_copy (caps);
}

static inline void
probe_replace_caps (GstPadProbeInfo *probe, GstCaps *caps)
{
  gst_event_unref (probe->data);
  probe->data = gst_event_new_caps (caps);
}
