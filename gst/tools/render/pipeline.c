/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "pipeline.h"

#include "media/messages.h"

#define POLL_INTERVAL (20 * GST_MSECOND)

GstElement *
pipeline_add (GstElement *pipeline, const char *format, ...)
{
  g_autoptr (GError) error = NULL;
  va_list arguments;

  va_start (arguments, format);

  g_autofree char *description = g_strdup_vprintf (format, arguments);

  va_end (arguments);

  GstElement *added =
      gst_parse_launch_full (description, NULL, GST_PARSE_FLAG_FATAL_ERRORS, &error);

  if (!added && g_str_has_prefix (description, "glass"))
    fail ("GStreamer has %s. Install the glass plugin, or name its folder in GST_PLUGIN_PATH",
          error->message);
  if (!added)
    fail ("GStreamer lacks a plugin: %s", error->message);
  gst_bin_add (GST_BIN (pipeline), added);
  return added;
}

static GstPadProbeReturn
allow_any_stride (GstPad *pad, GstPadProbeInfo *probe, gpointer unused)
{
  if (GST_QUERY_TYPE (probe->data) != GST_QUERY_ALLOCATION)
    return GST_PAD_PROBE_OK;
  gst_query_add_allocation_meta (probe->data, GST_VIDEO_META_API_TYPE, NULL);
  return GST_PAD_PROBE_HANDLED;
}

GstAppSink *
pipeline_add_sink (GstElement *pipeline, GstElement *previous)
{
  GstElement *sink = pipeline_add (
      pipeline, "appsink sync=false async=false max-buffers=1 enable-last-sample=false");

  gst_pad_add_probe (GST_BASE_SINK_PAD (sink), GST_PAD_PROBE_TYPE_QUERY_DOWNSTREAM,
                     allow_any_stride, NULL, NULL);
  gst_element_link (previous, sink);
  return GST_APP_SINK (sink);
}

void
pipeline_free (GstElement *pipeline)
{
  gst_element_set_state (pipeline, GST_STATE_NULL);
  gst_object_unref (pipeline);
}

static GstVideoInfo
describe (const AVFrame *frame, AVRational rate)
{
  Format format = format_of (frame);
  gboolean is_interlaced = format.field_order != AV_FIELD_PROGRESSIVE;
  GstVideoInfo info;

  gst_video_info_set_interlaced_format (&info, pixels_to_gst (format.pixels),
                                        is_interlaced ? GST_VIDEO_INTERLACE_MODE_INTERLEAVED
                                                      : GST_VIDEO_INTERLACE_MODE_PROGRESSIVE,
                                        format.width, format.height);
  info.par_n = format.pixel_aspect.num;
  info.par_d = format.pixel_aspect.den;
  info.fps_n = rate.num;
  info.fps_d = rate.den;
  info.colorimetry = (GstVideoColorimetry){
      format.range == AVCOL_RANGE_JPEG ? GST_VIDEO_COLOR_RANGE_0_255 : GST_VIDEO_COLOR_RANGE_16_235,
      gst_video_color_matrix_from_iso (format.matrix),
      gst_video_transfer_function_from_iso (format.transfer),
      gst_video_color_primaries_from_iso (format.primaries)};
  info.chroma_site = format.chroma_site == AVCHROMA_LOC_CENTER    ? GST_VIDEO_CHROMA_SITE_JPEG
                     : format.chroma_site == AVCHROMA_LOC_TOPLEFT ? GST_VIDEO_CHROMA_SITE_COSITED
                                                                  : GST_VIDEO_CHROMA_SITE_MPEG2;
  return info;
}

static void
release_plane (gpointer holder)
{
  g_atomic_rc_box_release_full (holder, (GDestroyNotify) av_frame_free);
}

void
pipeline_push (GstAppSrc *source, AVFrame *frame, AVRational rate)
{
  GstVideoInfo info = describe (frame, rate);
  g_autoptr (GstCaps) caps = gst_video_info_to_caps (&info);
  GstMemoryFlags flags = av_frame_is_writable (frame) ? 0 : GST_MEMORY_FLAG_READONLY;
  GstBuffer *buffer = gst_buffer_new ();
  AVFrame **holder = g_atomic_rc_box_dup (sizeof frame, &frame);

  for (guint i = 0; i < GST_VIDEO_INFO_N_PLANES (&info); i++) {
    int components[GST_VIDEO_MAX_COMPONENTS];

    gst_video_format_info_component (info.finfo, i, components);

    /* A flipped frame's rows go backwards through its memory. */
    gssize last_row =
        (gssize) frame->linesize[i] * (GST_VIDEO_INFO_COMP_HEIGHT (&info, components[0]) - 1);
    gsize size = ABS (last_row) + ABS (frame->linesize[i]);

    info.stride[i] = frame->linesize[i];
    info.offset[i] = gst_buffer_get_size (buffer) - MIN (last_row, 0);
    gst_buffer_append_memory (
        buffer, gst_memory_new_wrapped (flags, frame->data[i] + MIN (last_row, 0), size, 0, size,
                                        g_atomic_rc_box_acquire (holder), release_plane));
  }
  gst_buffer_add_video_meta_full (buffer, 0, GST_VIDEO_INFO_FORMAT (&info), info.width, info.height,
                                  GST_VIDEO_INFO_N_PLANES (&info), info.offset, info.stride);
  GST_BUFFER_PTS (buffer) = frame->pts;
  GST_BUFFER_DURATION (buffer) = FRAME_DURATION (frame);
  if (frame_field_order (frame) == AV_FIELD_TT)
    GST_BUFFER_FLAG_SET (buffer, GST_VIDEO_BUFFER_FLAG_TFF);
  release_plane (holder);
  gst_app_src_set_caps (source, caps);
  gst_app_src_push_buffer (source, buffer);
}

static void
unmap_frame (void *mapped, uint8_t *data)
{
  gst_video_frame_unmap (mapped);
  g_free (mapped);
}

static AVFrame *
wrap_sample (GstSample *sample)
{
  GstBuffer *buffer = gst_sample_get_buffer (sample);
  GstVideoFrame *mapped = g_new (GstVideoFrame, 1);
  AVFrame *frame = av_frame_alloc ();
  GstVideoInfo info;

  if (!gst_video_info_from_caps (&info, gst_sample_get_caps (sample)) ||
      !gst_video_frame_map (mapped, &info, buffer, GST_MAP_READ))
    fail ("A frame does not match its caps");
  frame->buf[0] = av_buffer_create (mapped->map[0].data, mapped->map[0].size, unmap_frame, mapped,
                                    AV_BUFFER_FLAG_READONLY);
  for (guint i = 0; i < GST_VIDEO_INFO_N_PLANES (&info); i++) {
    frame->data[i] = mapped->data[i];
    frame->linesize[i] = mapped->info.stride[i];
  }
  frame->format = pixels_from_gst (GST_VIDEO_INFO_FORMAT (&info));
  frame->width = info.width;
  frame->height = info.height;
  frame->colorspace = gst_video_color_matrix_to_iso (info.colorimetry.matrix);
  frame->color_primaries = gst_video_color_primaries_to_iso (info.colorimetry.primaries);
  frame->color_trc = gst_video_transfer_function_to_iso (info.colorimetry.transfer);
  frame->pts = GST_BUFFER_PTS (buffer);
  FRAME_DURATION (frame) = GST_BUFFER_DURATION (buffer);
  return frame;
}

static void
read_bus (GstBus *bus, gboolean is_quiet)
{
  GstMessage *message;

  while ((message = gst_bus_pop_filtered (bus, GST_MESSAGE_ERROR | GST_MESSAGE_WARNING))) {
    g_autoptr (GError) error = NULL;

    if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_ERROR) {
      gst_message_parse_error (message, &error, NULL);
      fail ("%s", error->message);
    }
    gst_message_parse_warning (message, &error, NULL);
    if (!is_quiet)
      warn ("%s", error->message);
    gst_message_unref (message);
  }
}

AVFrame *
pipeline_pull (GstAppSink *sink, gboolean is_quiet)
{
  for (;;) {
    g_autoptr (GstSample) sample = gst_app_sink_try_pull_sample (sink, POLL_INTERVAL);

    read_bus (GST_ELEMENT_BUS (GST_OBJECT_PARENT (sink)), is_quiet);
    if (sample)
      return wrap_sample (sample);
  }
}
