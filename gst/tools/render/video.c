/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "video.h"

#include "colorimetry.h"
#include "drawing.h"
#include "media/picture.h"
#include "messages.h"
#include "pipeline.h"

/* Encoders replace GST_VIDEO_COLOR_MATRIX_UNKNOWN with a guess, and would tag the video with it.
 * Any number that is no matrix they write as "unspecified". */
#define MATRIX_UNSPECIFIED 255
#define PRORES_COLOURS_OFFSET 22

typedef struct {
  GstVideoInfo first;
  gboolean has_warned;
} Start;

/* An encoder cannot start again in the middle of a track, so the rate stays as it was declared. */
static GstPadProbeReturn
steady_caps (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  g_autoptr (GstCaps) caps = probe_copy_caps (probe);
  Start *start = data;
  GstVideoInfo info;

  if (!caps || !gst_video_info_from_caps (&info, caps))
    return GST_PAD_PROBE_OK;
  if (!start->has_warned &&
      (info.width != start->first.width || info.height != start->first.height)) {
    warn ("The size changes from %dx%d to %dx%d; later frames are scaled to fit the first",
          start->first.width, start->first.height, info.width, info.height);
    start->has_warned = TRUE;
  }
  colorimetry_complete (caps);
  gst_caps_set_simple (caps, "framerate", GST_TYPE_FRACTION, start->first.fps_n, start->first.fps_d,
                       "interlace-mode", G_TYPE_STRING,
                       gst_video_interlace_mode_to_string (start->first.interlace_mode), NULL);
  probe_replace_caps (probe, caps);
  return GST_PAD_PROBE_OK;
}

static GstPadProbeReturn
set_colorimetry (GstPad *pad, GstPadProbeInfo *probe, gpointer colorimetry)
{
  g_autoptr (GstCaps) caps = probe_copy_caps (probe);

  if (caps) {
    caps_set_colorimetry (caps, colorimetry);
    probe_replace_caps (probe, caps);
  }
  return GST_PAD_PROBE_OK;
}

static void
tag_at (GstElement *element, const char *pad_name, GstVideoColorimetry colorimetry)
{
  element_add_probe (element, pad_name, GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM, set_colorimetry,
                     g_memdup2 (&colorimetry, sizeof colorimetry), g_free);
}

static GstPadProbeReturn
count_frame (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  g_autoptr (GstEvent) event = gst_pad_get_sticky_event (pad, GST_EVENT_SEGMENT, 0);
  const GstSegment *segment;
  Video *video = data;

  gst_event_parse_segment (event, &segment);

  GstClockTime time =
      gst_segment_to_running_time (segment, GST_FORMAT_TIME, GST_BUFFER_PTS (probe->data));

  g_atomic_int_inc (&video->n_frames);
  if (GST_CLOCK_TIME_IS_VALID (time))
    g_atomic_int_set (&video->done_ms, time / GST_MSECOND);
  return GST_PAD_PROBE_OK;
}

static gboolean
swaps_sides (GstVideoOrientationMethod orientation)
{
  return orientation == GST_VIDEO_ORIENTATION_90R || orientation == GST_VIDEO_ORIENTATION_90L ||
         orientation == GST_VIDEO_ORIENTATION_UL_LR || orientation == GST_VIDEO_ORIENTATION_UR_LL;
}

/* The colorimetry in which the frames are drawn and encoded. */
static GstVideoColorimetry
choose_colorimetry (const Video *video, const GstVideoInfo *source, const VideoCodec *codec)
{
  g_autoptr (GstCaps) completed = gst_caps_copy (video->caps);

  colorimetry_complete (completed);

  GstVideoColorimetry colorimetry = caps_colorimetry (completed);

  if (!GST_VIDEO_INFO_IS_YUV (source))
    colorimetry.matrix = colorimetry.primaries == GST_VIDEO_COLOR_PRIMARIES_BT2020
                             ? GST_VIDEO_COLOR_MATRIX_BT2020
                             : GST_VIDEO_COLOR_MATRIX_BT709;
  if (!GST_VIDEO_INFO_IS_YUV (source) || codec->is_prores)
    colorimetry.range = GST_VIDEO_COLOR_RANGE_16_235;
  return colorimetry;
}

static const VideoEncoding *
choose_encoding (const Video *video, const GstVideoInfo *source, const Container *container)
{
  GstVideoColorimetry stated = caps_colorimetry (video->caps);
  const GstVideoFormatInfo *format =
      video->is_image ? gst_video_format_get_info (GST_VIDEO_FORMAT_I420) : source->finfo;
  const VideoEncoding *encoding = container_choose_encoding (
      container, format, colorimetry_is_hdr (&stated), MIN (source->width, source->height));
  g_autofree char *lost =
      format_describe_loss (format, gst_video_format_get_info (encoding->format));

  if (lost)
    warn ("For %s, the picture goes %s%s", container->suffix, lost,
          container->family == CONTAINER_MATROSKA ? "" : "; .mkv keeps more");
  if (GST_VIDEO_INFO_IS_INTERLACED (source) && encoding->codec->is_progressive_only)
    warn ("The fields stay interlaced, but the output is not marked so");
  return encoding;
}

/* Adds what turns and converts the frames to `encoding`, after `previous`. Returns the last. */
static GstElement *
add_conversion (GstElement *pipeline, GstElement *previous, const Video *video,
                const GstVideoInfo *source, const VideoEncoding *encoding)
{
  const GstVideoFormatInfo *format = gst_video_format_get_info (encoding->format);
  const VideoCodec *codec = encoding->codec;
  GstVideoColorimetry colorimetry = choose_colorimetry (video, source, codec);
  gboolean swaps = swaps_sides (video->orientation);
  int width = swaps ? source->height : source->width,
      height = swaps ? source->width : source->height;
  /* Each field of an interlaced frame has its own chroma. */
  int rows = 1 << (format->h_sub[1] + GST_VIDEO_INFO_IS_INTERLACED (source));
  int extra_x = codec->needs_even_size ? width % (1 << format->w_sub[1]) : 0;
  int extra_y = codec->needs_even_size ? height % rows : 0;

  if (MIN (width, height) < codec->min_size_px || MAX (width, height) > PICTURE_MAX_PX)
    fail ("The frames are %dx%d, and this output takes %d to %d px a side", width, height,
          MAX (codec->min_size_px, 1), PICTURE_MAX_PX);
  if (extra_x || extra_y)
    warn ("Cropping %dx%d to %dx%d, a size that the encoder takes", width, height, width - extra_x,
          height - extra_y);

  if (video->orientation != GST_VIDEO_ORIENTATION_IDENTITY) {
    GstElement *flip =
        pipeline_add (pipeline, "videoconvert ! videoflip video-direction=%d", video->orientation);

    gst_element_link (previous, flip);
    previous = flip;
  }

  /* GStreamer's 8-bit matrix rounds down, which would darken RGB by 2 to 4 levels. */
  if (GST_VIDEO_INFO_IS_RGB (source)) {
    GstElement *deep = pipeline_add (
        pipeline, "videoconvert n-threads=0 ! capsfilter caps=video/x-raw,format=ARGB64");

    gst_element_link (previous, deep);
    previous = deep;
  }

  g_autoptr (GstCaps) caps = gst_caps_new_simple (
      "video/x-raw", "format", G_TYPE_STRING, format->name, "width", G_TYPE_INT, width, "height",
      G_TYPE_INT, height, "pixel-aspect-ratio", GST_TYPE_FRACTION,
      swaps ? source->par_d : source->par_n, swaps ? source->par_n : source->par_d, NULL);
  GstElement *converter = pipeline_add (pipeline, "videoconvertscale method=catrom n-threads=0");
  GstElement *filter = pipeline_add (pipeline, "capsfilter");
  GstElement *crop = pipeline_add (pipeline, "videocrop right=%d bottom=%d", extra_x, extra_y);

  caps_set_colorimetry (caps, &colorimetry);
  g_object_set (filter, "caps", caps, NULL);
  gst_element_link_many (previous, converter, filter, crop, NULL);
  if (video->repeater)
    gst_element_link (crop, video->repeater);
  return video->repeater ? video->repeater : crop;
}

/* The colorimetry that makes `codec` write `tag`, or the most of it. */
static GstVideoColorimetry
colorimetry_to_tell (const VideoCodec *codec, GstVideoColorimetry tag)
{
  static const char *const few[] = {GST_VIDEO_COLORIMETRY_BT601, GST_VIDEO_COLORIMETRY_BT709,
                                    GST_VIDEO_COLORIMETRY_BT2020};
  GstVideoColorimetry known;

  for (guint i = 0; codec->has_few_colorimetries && i < G_N_ELEMENTS (few); i++)
    if (gst_video_colorimetry_from_string (&known, few[i]) && known.matrix == tag.matrix &&
        known.range == tag.range)
      return known;
  if (tag.matrix == GST_VIDEO_COLOR_MATRIX_UNKNOWN)
    tag.matrix = MATRIX_UNSPECIFIED;
  return tag;
}

/* The encoder leaves the colours unspecified in a frame's header, which is where players look. */
static GstPadProbeReturn
tag_prores_frame (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  const GstVideoColorimetry *tag = data;
  const guint8 codes[] = {gst_video_color_primaries_to_iso (tag->primaries),
                          gst_video_transfer_function_to_iso (tag->transfer),
                          gst_video_color_matrix_to_iso (tag->matrix)};

  probe->data = gst_buffer_make_writable (probe->data);
  gst_buffer_fill (probe->data, PRORES_COLOURS_OFFSET, codes, sizeof codes);
  return GST_PAD_PROBE_OK;
}

static GstElement *
add_encoder (GstElement *pipeline, const Video *video, const GstVideoInfo *source,
             const VideoCodec *codec)
{
  gboolean is_uneven = video->has_uneven_frames || source->fps_n == 0;
  GstElement *encoder = pipeline_add (pipeline, "%s %s %s %s %s", codec->encoder, codec->properties,
                                      is_uneven ? codec->in_order : "", codec->parser ? "!" : "",
                                      codec->parser ? codec->parser : "");
  GstVideoColorimetry tag = choose_colorimetry (video, source, codec);

  /* A matrix that was only assumed is not written. */
  if (GST_VIDEO_INFO_IS_YUV (source))
    tag.matrix = caps_colorimetry (video->caps).matrix;
  tag_at (encoder, "sink", colorimetry_to_tell (codec, tag));
  tag_at (encoder, "src", tag);
  if (codec->is_prores)
    element_add_probe (encoder, "src", GST_PAD_PROBE_TYPE_BUFFER, tag_prores_frame,
                       g_memdup2 (&tag, sizeof tag), g_free);
  return encoder;
}

GstElement *
video_add (Video *video, const Output *output, const Options *options)
{
  Start start = {0};

  if (!gst_video_info_from_caps (&start.first, video->caps))
    fail_to_read (options->input, "Its frames are in a format that is not known");

  const GstVideoInfo *source = &start.first;
  const VideoEncoding *encoding = choose_encoding (video, source, output->container);
  GstElement *first = pipeline_add (output->pipeline, "queue max-size-buffers=3 max-size-bytes=0");
  GstElement *converted = add_conversion (output->pipeline, first, video, source, encoding);
  GstElement *drawn = drawing_add (output->pipeline, converted, options, "first-frame");
  GstElement *queue = pipeline_add (output->pipeline, "queue max-size-buffers=3 max-size-bytes=0");
  GstElement *encoder = add_encoder (output->pipeline, video, source, encoding->codec);

  element_repair_times (first);
  element_add_probe (first, "sink", GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM, steady_caps,
                     g_memdup2 (&start, sizeof start), g_free);
  element_add_probe (queue, "src", GST_PAD_PROBE_TYPE_BUFFER, count_frame, video, NULL);
  if (!gst_element_link_many (drawn, queue, encoder, NULL))
    fail ("GStreamer's %s does not take %s", encoding->codec->encoder,
          gst_video_format_to_string (encoding->format));
  output_add_track (output, encoder, "video");
  return first;
}
