/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "media/format.h"

#include <libavutil/display.h>
#include <math.h>

/* clang-format off */
#define PIXEL_FORMATS(PAIR) \
  PAIR (YUV420P, I420) PAIR (YUV422P, Y42B) PAIR (YUV444P, Y444) PAIR (YUVA420P, A420) \
  PAIR (YUV420P10LE, I420_10LE) PAIR (YUV422P10LE, I422_10LE) PAIR (YUV444P10LE, Y444_10LE) \
  PAIR (YUVA420P10LE, A420_10LE) PAIR (YUVA422P10LE, A422_10LE) PAIR (YUVA444P10LE, A444_10LE) \
  PAIR (YUV420P12LE, I420_12LE) PAIR (YUV422P12LE, I422_12LE) PAIR (YUV444P12LE, Y444_12LE) \
  PAIR (YUV444P16LE, Y444_16LE) PAIR (AYUV64LE, AYUV64) PAIR (NV12, NV12) PAIR (NV21, NV21) \
  PAIR (P010LE, P010_10LE) PAIR (P016LE, P016_LE) PAIR (YUYV422, YUY2) PAIR (UYVY422, UYVY) \
  PAIR (BGR0, BGRx) PAIR (BGRA, BGRA) PAIR (RGBA, RGBA) PAIR (RGB24, RGB) PAIR (BGR24, BGR) \
  PAIR (GBRP, GBR) PAIR (GBRAP, GBRA) PAIR (GBRP10LE, GBR_10LE) PAIR (GBRAP10LE, GBRA_10LE) \
  PAIR (GBRP12LE, GBR_12LE) PAIR (GBRAP12LE, GBRA_12LE) PAIR (RGBA64LE, RGBA64_LE) \
  PAIR (GRAY8, GRAY8) PAIR (GRAY16LE, GRAY16_LE)
/* clang-format on */
#define OF_FFMPEG(ffmpeg, gst) AV_PIX_FMT_##ffmpeg,
#define OF_GST(ffmpeg, gst) GST_VIDEO_FORMAT_##gst,

static const enum AVPixelFormat ffmpeg_pixels[] = {PIXEL_FORMATS (OF_FFMPEG) AV_PIX_FMT_NONE};
static const GstVideoFormat gst_pixels[] = {PIXEL_FORMATS (OF_GST) GST_VIDEO_FORMAT_UNKNOWN};

const enum AVPixelFormat *
drawable_pixels (void)
{
  return ffmpeg_pixels;
}

GstVideoFormat
pixels_to_gst (enum AVPixelFormat pixels)
{
  int i = 0;

  while (ffmpeg_pixels[i] != pixels && gst_pixels[i])
    i++;
  return gst_pixels[i];
}

enum AVPixelFormat
pixels_from_gst (GstVideoFormat format)
{
  int i = 0;

  while (gst_pixels[i] != format && gst_pixels[i])
    i++;
  return ffmpeg_pixels[i];
}

gboolean
pixels_are_rgb (enum AVPixelFormat pixels)
{
  return (av_pix_fmt_desc_get (pixels)->flags & (AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_PAL)) != 0;
}

gboolean
pixels_have_alpha (enum AVPixelFormat pixels)
{
  return (av_pix_fmt_desc_get (pixels)->flags & AV_PIX_FMT_FLAG_ALPHA) != 0;
}

gboolean
format_is_hdr (const Format *format)
{
  return format->transfer == AVCOL_TRC_SMPTE2084 || format->transfer == AVCOL_TRC_ARIB_STD_B67;
}

/* The container's side data replaces the frame's, because tools change a rotation there without
 * encoding again. */
static void
take_side_data (AVFrame *frame, enum AVFrameSideDataType type, const void *data, size_t size)
{
  if (!data)
    return;
  av_frame_remove_side_data (frame, type);
  memcpy (av_frame_new_side_data (frame, type, size)->data, data, size);
}

/* Before FFmpeg 8, a WebP's or a TIFF's orientation is only a tag. */
static void
take_orientation (AVFrame *frame)
{
  static const int clockwise_degrees[] = {0, 0, 0, 180, 180, 90, 90, -90, -90};
  const AVDictionaryEntry *tag = av_dict_get (frame->metadata, "Orientation", NULL, 0);
  guint64 exif = tag ? g_ascii_strtoull (tag->value, NULL, 10) : 0;
  int32_t matrix[9];

  if (exif < 2 || exif > 8 || av_frame_get_side_data (frame, AV_FRAME_DATA_DISPLAYMATRIX))
    return;
  av_display_rotation_set (matrix, clockwise_degrees[exif]);
  av_display_matrix_flip (matrix, exif == 2 || exif == 4 || exif == 5 || exif == 7, FALSE);
  take_side_data (frame, AV_FRAME_DATA_DISPLAYMATRIX, matrix, sizeof matrix);
}

void
format_take_from_stream (AVFrame *frame, AVFormatContext *file, AVStream *stream,
                         gboolean is_picture)
{
  static const int kinds[][2] = {
      {AV_PKT_DATA_DISPLAYMATRIX, AV_FRAME_DATA_DISPLAYMATRIX},
      {AV_PKT_DATA_MASTERING_DISPLAY_METADATA, AV_FRAME_DATA_MASTERING_DISPLAY_METADATA},
      {AV_PKT_DATA_CONTENT_LIGHT_LEVEL, AV_FRAME_DATA_CONTENT_LIGHT_LEVEL},
      {AV_PKT_DATA_ICC_PROFILE, AV_FRAME_DATA_ICC_PROFILE},
  };
  const AVCodecParameters *stated = stream->codecpar;
  g_auto (GStrv) name = g_strsplit (av_get_pix_fmt_name (frame->format), "yuvj", 2);

  /* The deprecated yuvj formats are the yuv ones in full range. */
  if (name[1]) {
    g_autofree char *usual = g_strjoinv ("yuv", name);

    frame->format = av_get_pix_fmt (usual);
    frame->color_range = AVCOL_RANGE_JPEG;
  }
  if (frame->colorspace == AVCOL_SPC_UNSPECIFIED)
    frame->colorspace = stated->color_space;
  if (frame->color_primaries == AVCOL_PRI_UNSPECIFIED || !frame->color_primaries)
    frame->color_primaries =
        stated->color_primaries ? stated->color_primaries : AVCOL_PRI_UNSPECIFIED;
  if (frame->color_trc == AVCOL_TRC_UNSPECIFIED || !frame->color_trc)
    frame->color_trc = stated->color_trc ? stated->color_trc : AVCOL_TRC_UNSPECIFIED;
  /* Raw and lossless video has its fields only in the container. Writers use TB for top first. */
  if (frame_field_order (frame) == AV_FIELD_PROGRESSIVE &&
      stated->field_order > AV_FIELD_PROGRESSIVE &&
      avcodec_descriptor_get (stated->codec_id)->props & AV_CODEC_PROP_INTRA_ONLY)
    frame_set_field_order (frame,
                           stated->field_order == AV_FIELD_TT || stated->field_order == AV_FIELD_TB
                               ? AV_FIELD_TT
                               : AV_FIELD_BB);
  /* Viewers show a picture's pixels square, whatever densities it states. */
  frame->sample_aspect_ratio =
      is_picture ? (AVRational){1, 1} : av_guess_sample_aspect_ratio (file, stream, frame);
  frame_crop_as_stream (frame, stream);
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++) {
    size_t size;
    const void *data = stream_side_data (stream, kinds[i][0], &size);

    take_side_data (frame, kinds[i][1], data, size);
  }
  take_orientation (frame);
  if (!is_picture) /* Players go by a video's tags. */
    av_frame_remove_side_data (frame, AV_FRAME_DATA_ICC_PROFILE);
}

Format
format_of (const AVFrame *frame)
{
  Format format = {frame->format,
                   frame->width,
                   frame->height,
                   frame->sample_aspect_ratio,
                   frame_field_order (frame),
                   frame->color_range,
                   frame->colorspace,
                   frame->color_primaries,
                   frame->color_trc,
                   frame->chroma_location};
  gboolean is_rgb = pixels_are_rgb (format.pixels);
  gboolean is_grey = av_pix_fmt_desc_get (format.pixels)->nb_components < 3;

  if (format.pixel_aspect.num <= 0 || format.pixel_aspect.den <= 0)
    format.pixel_aspect = (AVRational){1, 1};
  if (is_rgb || format.range == AVCOL_RANGE_UNSPECIFIED)
    format.range = is_rgb || is_grey ? AVCOL_RANGE_JPEG : AVCOL_RANGE_MPEG;
  if (is_rgb)
    format.matrix = AVCOL_SPC_RGB;
  else if (format.matrix == AVCOL_SPC_UNSPECIFIED || format.matrix == AVCOL_SPC_RESERVED ||
           format.matrix == AVCOL_SPC_RGB)
    format.matrix = format.primaries == AVCOL_PRI_BT2020          ? AVCOL_SPC_BT2020_NCL
                    : format.width >= 1280 || format.height > 576 ? AVCOL_SPC_BT709
                                                                  : AVCOL_SPC_SMPTE170M;
  return format;
}

Format
format_upright (const AVFrame *frame, char **filters)
{
  static const char *const quarters[] = {"", "transpose=clock,", "hflip,vflip,",
                                         "transpose=cclock,"};
  const AVFrameSideData *side = av_frame_get_side_data (frame, AV_FRAME_DATA_DISPLAYMATRIX);
  Format format = format_of (frame);
  int32_t matrix[9] = {1 << 16, 0, 0, 0, 1 << 16};

  if (side)
    memcpy (matrix, side->data, sizeof matrix);

  /* A mirrored picture is turned first, and then flipped. */
  gboolean is_mirrored = (double) matrix[0] * matrix[4] < (double) matrix[1] * matrix[3];

  av_display_matrix_flip (matrix, is_mirrored, FALSE);

  double counterclockwise = av_display_rotation_get (matrix);
  int degrees = isfinite (counterclockwise) ? (360 - lround (counterclockwise)) % 360 : 0;
  g_autofree char *turn = degrees % 90 ? g_strdup_printf ("rotate=%d*PI/180,", degrees)
                                       : g_strdup (quarters[degrees / 90]);

  if (degrees % 180 == 90) {
    FFSWAP (int, format.width, format.height);
    format.pixel_aspect = av_inv_q (format.pixel_aspect);
  }
  if (degrees != 0 && format.field_order != AV_FIELD_PROGRESSIVE)
    format.field_order = degrees != 180                      ? AV_FIELD_PROGRESSIVE
                         : format.field_order == AV_FIELD_TT ? AV_FIELD_BB
                                                             : AV_FIELD_TT;
  if (filters)
    *filters = g_strconcat (turn, is_mirrored ? "hflip," : "", NULL);
  return format;
}

void
format_stamp (const Format *format, AVFrame *frame)
{
  frame->sample_aspect_ratio = format->pixel_aspect;
  frame->color_range = format->range;
  frame->colorspace = format->matrix;
  frame->color_primaries = format->primaries;
  frame->color_trc = format->transfer;
  frame->chroma_location = format->chroma_site;
  frame_set_field_order (frame, format->field_order);
}

Format
format_with_pixels (Format format, enum AVPixelFormat pixels)
{
  const AVPixFmtDescriptor *from = av_pix_fmt_desc_get (format.pixels),
                           *to = av_pix_fmt_desc_get (pixels);

  if (pixels_are_rgb (pixels)) {
    format.range = AVCOL_RANGE_JPEG;
    format.matrix = AVCOL_SPC_RGB;
  } else if (pixels_are_rgb (format.pixels)) {
    format.range = AVCOL_RANGE_MPEG;
    format.matrix = format.primaries == AVCOL_PRI_BT2020 ? AVCOL_SPC_BT2020_NCL : AVCOL_SPC_BT709;
  }
  if (from->log2_chroma_w != to->log2_chroma_w || from->log2_chroma_h != to->log2_chroma_h)
    format.chroma_site = AVCHROMA_LOC_UNSPECIFIED;
  format.pixels = pixels;
  return format;
}

Format
format_in_srgb (Format format, gboolean has_alpha)
{
  format.primaries = AVCOL_PRI_BT709;
  format.transfer = AVCOL_TRC_IEC61966_2_1;
  return format_with_pixels (format, has_alpha ? AV_PIX_FMT_BGRA : AV_PIX_FMT_BGR0);
}

Format
format_with_square_pixels (Format format)
{
  format.width = CLAMP (round (format.width * av_q2d (format.pixel_aspect)), 1, G_MAXINT);
  format.pixel_aspect = (AVRational){1, 1};
  return format;
}
