/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "preview.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <gst/app/gstappsink.h>

#include "colorimetry.h"
#include "drawing.h"
#include "media/colour.h"
#include "messages.h"
#include "pipeline.h"
#include "tonemap.h"

#define JPEG_QUALITY "92"

static gboolean
name_matches (const char *name, const char *pattern)
{
  g_autofree char *valid = g_utf8_make_valid (name, -1);

  return g_regex_match_simple (pattern, valid, G_REGEX_CASELESS, 0);
}

gboolean
preview_writes (const char *output)
{
  return name_matches (output, "\\.(png|jpe?g)$");
}

static GstSample *
draw (GstSample *frame, GstClockTime time, const Options *options)
{
  g_autoptr (GPtrArray) frames = buffers_new ();
  g_autoptr (GstCaps) caps = gst_caps_copy (gst_sample_get_caps (frame));
  GstBuffer *buffer = gst_buffer_copy (gst_sample_get_buffer (frame));
  GstElement *pipeline = gst_pipeline_new (NULL);

  GST_BUFFER_PTS (buffer) = time;
  GST_BUFFER_DURATION (buffer) = GST_MSECOND; /* A caption that is about to come is not due yet. */
  g_ptr_array_add (frames, buffer);
  colorimetry_complete (caps);

  GstElement *converter = pipeline_add (pipeline, "videoconvert");
  GstElement *sink = pipeline_add (pipeline, "appsink sync=false wait-on-eos=false");

  gst_element_link (pipeline_add_buffers (pipeline, caps, frames), converter);
  gst_element_link (drawing_add (pipeline, converter, options, "stream"), sink);
  pipeline_run (pipeline, &(RunSettings){options->input});

  GstSample *drawn = gst_app_sink_pull_sample (GST_APP_SINK (sink));

  pipeline_free (pipeline);
  return drawn;
}

/* In square pixels. */
static Picture *
to_srgb (GstSample *sample)
{
  GstVideoFrame frame;
  GstVideoInfo info;
  Picture *picture;

  if (!gst_video_info_from_caps (&info, gst_sample_get_caps (sample)) ||
      !gst_video_frame_map (&frame, &info, gst_sample_get_buffer (sample), GST_MAP_READ))
    fail ("The frame does not match its caps");

  int width = MAX (gst_util_uint64_scale_round (info.width, info.par_n, info.par_d), 1);

  /* Not the guess that GStreamer makes from the frame's size. */
  info.colorimetry.primaries = caps_colorimetry (gst_sample_get_caps (sample)).primaries;
  if (colorimetry_is_hdr (&info.colorimetry)) {
    picture = tonemap (&frame, width);
  } else {
    ColourConverter *converter = colour_converter_new (&info, width, info.height);

    picture = colour_converter_run (converter, &frame);
    colour_converter_free (converter);
  }
  gst_video_frame_unmap (&frame);
  return picture;
}

static GdkPixbuf *
to_pixbuf (const Picture *picture)
{
  GdkPixbuf *pixbuf =
      gdk_pixbuf_new (GDK_COLORSPACE_RGB, FALSE, 8, picture->width, picture->height);

  for (int y = 0; y < picture->height; y++) {
    guint8 *rgb = gdk_pixbuf_get_pixels (pixbuf) + (gsize) y * gdk_pixbuf_get_rowstride (pixbuf);

    for (int x = 0; x < picture->width; x++, rgb += 3)
      GST_WRITE_UINT24_BE (rgb, GST_READ_UINT32_LE (picture_at (picture, x, y)));
  }
  return pixbuf;
}

void
preview_write (Input *input, const Options *options, const char *path)
{
  GstClockTime time = GST_CLOCK_TIME_IS_VALID (options->at) ? options->at : 0;
  g_autoptr (GstSample) frame = input_frame_at (input, time);
  g_autoptr (GstSample) drawn = draw (frame, time, options);
  g_autoptr (Picture) picture = to_srgb (drawn);
  g_autoptr (GdkPixbuf) pixbuf = to_pixbuf (picture);
  g_autoptr (GError) error = NULL;

  if (name_matches (options->output, "\\.png$"))
    gdk_pixbuf_save (pixbuf, path, "png", &error, "compression", "2", NULL);
  else
    gdk_pixbuf_save (pixbuf, path, "jpeg", &error, "quality", JPEG_QUALITY, NULL);
  if (error)
    fail ("Cannot write %s: %s", options->output, error->message);
}
