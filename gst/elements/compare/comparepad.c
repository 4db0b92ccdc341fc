/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "compare/comparepad.h"

#define GST_CAT_DEFAULT gst_glass_compare_debug

G_DEFINE_TYPE (GstGlassComparePad, gst_glass_compare_pad, GST_TYPE_VIDEO_AGGREGATOR_PAD)

static GstClockTime
start_of (GstGlassComparePad *pad, GstBuffer *buffer)
{
  GstAggregatorPad *queue = GST_AGGREGATOR_PAD (pad);
  GstClockTime start = GST_BUFFER_PTS (buffer), stop = start, time = GST_CLOCK_TIME_NONE;

  if (gst_buffer_get_size (buffer) == 0)
    return GST_CLOCK_TIME_NONE;
  /* A still has no timestamp. */
  if (!GST_CLOCK_TIME_IS_VALID (start))
    return pad->buffer ? pad->time : 0;
  if (GST_BUFFER_DURATION_IS_VALID (buffer))
    stop += GST_BUFFER_DURATION (buffer);

  GST_OBJECT_LOCK (pad);
  if (gst_segment_clip (&queue->segment, GST_FORMAT_TIME, start, stop, &start, &stop))
    time = gst_segment_to_running_time (&queue->segment, GST_FORMAT_TIME,
                                        queue->segment.rate > 0 ? start : stop);
  GST_OBJECT_UNLOCK (pad);
  return time;
}

GstClockTime
gst_glass_compare_pad_peek_time (GstGlassComparePad *pad)
{
  for (;;) {
    g_autoptr (GstBuffer) buffer = gst_aggregator_pad_peek_buffer (GST_AGGREGATOR_PAD (pad));

    if (!buffer)
      return GST_CLOCK_TIME_NONE;
    pad->next_time = start_of (pad, buffer);
    if (GST_CLOCK_TIME_IS_VALID (pad->next_time))
      return pad->next_time;
    GST_LOG_OBJECT (pad, "Dropping a buffer that is empty or outside the segment");
    gst_aggregator_pad_drop_buffer (GST_AGGREGATOR_PAD (pad));
  }
}

void
gst_glass_compare_pad_advance (GstGlassComparePad *pad)
{
  gst_clear_buffer (&pad->buffer);
  if (pad->converter && !gst_video_info_is_equal (&pad->info, &pad->next_info))
    g_clear_pointer (&pad->converter, gst_video_converter_free);
  pad->buffer = gst_aggregator_pad_pop_buffer (GST_AGGREGATOR_PAD (pad));
  pad->info = pad->next_info;
  pad->time = pad->next_time;
  pad->raster_is_current = FALSE;
}

void
gst_glass_compare_pad_forget (GstGlassComparePad *pad)
{
  gst_clear_buffer (&pad->buffer);
  g_clear_pointer (&pad->converter, gst_video_converter_free);
  g_clear_pointer (&pad->raster.pixels, g_free);
}

/* GstVideoConverter's 8-bit matrix comes out 2 to 3 levels dark, which would pass for an error in
 * the render. So it only unpacks and scales Y'CbCr, and the matrix is applied afterwards. It scales
 * with two taps, because its longer 8-bit filters can change the level by 3 %. */
static void
prepare_converter (GstGlassComparePad *pad, int width, int height)
{
  gboolean is_yuv = GST_VIDEO_INFO_IS_YUV (&pad->info);

  GST_DEBUG_OBJECT (pad, "Converting %dx%d %s to the capture's %dx%d%s", pad->info.width,
                    pad->info.height, GST_VIDEO_INFO_NAME (&pad->info), width, height,
                    is_yuv ? ", with our own exact matrix" : "");
  g_clear_pointer (&pad->converter, gst_video_converter_free);
  gst_video_info_set_interlaced_format (&pad->raster_info,
                                        is_yuv ? GST_VIDEO_FORMAT_AYUV : GST_VIDEO_FORMAT_BGRx,
                                        pad->info.interlace_mode, width, height);
  pad->raster_info.fps_n = pad->info.fps_n;
  pad->raster_info.fps_d = pad->info.fps_d;
  if (is_yuv)
    pad->raster_info.colorimetry = pad->info.colorimetry;
  pad->converter = gst_video_converter_new (
      &pad->info, &pad->raster_info,
      gst_structure_new ("options", GST_VIDEO_CONVERTER_OPT_DITHER_METHOD,
                         GST_TYPE_VIDEO_DITHER_METHOD, GST_VIDEO_DITHER_NONE,
                         GST_VIDEO_CONVERTER_OPT_RESAMPLER_METHOD, GST_TYPE_VIDEO_RESAMPLER_METHOD,
                         GST_VIDEO_RESAMPLER_METHOD_LINEAR, GST_VIDEO_RESAMPLER_OPT_MAX_TAPS,
                         G_TYPE_INT, 2, NULL));
  pad->raster = (GlassRaster){g_realloc (pad->raster.pixels, pad->raster_info.size),
                              GST_VIDEO_INFO_PLANE_STRIDE (&pad->raster_info, 0), width, height};
}

const GlassRaster *
gst_glass_compare_pad_get_raster (GstGlassComparePad *pad, int width, int height)
{
  GstVideoFrame frame;

  if (!pad->converter || pad->raster.width != width || pad->raster.height != height)
    prepare_converter (pad, width, height);
  else if (pad->raster_is_current)
    return &pad->raster;

  if (!pad->converter || !gst_video_frame_map (&frame, &pad->info, pad->buffer, GST_MAP_READ))
    return NULL;
  gst_video_converter_frame (
      pad->converter, &frame,
      &(GstVideoFrame){.info = pad->raster_info, .data = {pad->raster.pixels}});
  gst_video_frame_unmap (&frame);
  if (GST_VIDEO_INFO_IS_YUV (&pad->info))
    glass_raster_from_ayuv (&pad->raster, &pad->info.colorimetry);
  pad->raster_is_current = TRUE;
  return &pad->raster;
}

static GstFlowReturn
flush (GstAggregatorPad *pad, GstAggregator *aggregator)
{
  gst_glass_compare_pad_forget (GST_GLASS_COMPARE_PAD (pad));
  return GST_FLOW_OK;
}

static void
finalize (GObject *object)
{
  gst_glass_compare_pad_forget (GST_GLASS_COMPARE_PAD (object));
  G_OBJECT_CLASS (gst_glass_compare_pad_parent_class)->finalize (object);
}

static void
gst_glass_compare_pad_class_init (GstGlassComparePadClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = finalize;
  GST_AGGREGATOR_PAD_CLASS (klass)->flush = flush;
  /* The base class picks frames for a fixed rate; the element picks its own. */
  GST_AGGREGATOR_PAD_CLASS (klass)->skip_buffer = NULL;
}

static void
gst_glass_compare_pad_init (GstGlassComparePad *pad)
{
}
