/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "frames.h"

#include <math.h>

GstVideoInfo
frame_info (GstVideoFormat format, int width, int height)
{
  GstVideoInfo info;

  gst_video_info_set_format (&info, format, width, height);
  info.fps_n = 60;
  return info;
}

static GstCaps *
one_structure_for_each_format (void)
{
  g_autoptr (GstElement) filter = gst_element_factory_make ("glassfilter", NULL);
  g_autoptr (GstCaps) in_memory = gst_caps_from_string ("video/x-raw, interlace-mode=progressive");
  g_autoptr (GstCaps) all = gst_pad_get_pad_template_caps (filter->sinkpads->data);

  return gst_caps_normalize (gst_caps_intersect_full (all, in_memory, GST_CAPS_INTERSECT_FIRST));
}

GstVideoFormat
frame_format (guint index)
{
  g_autoptr (GstCaps) caps = one_structure_for_each_format ();

  return gst_video_format_from_string (
      gst_structure_get_string (gst_caps_get_structure (caps, index), "format"));
}

guint
frame_count_formats (void)
{
  g_autoptr (GstCaps) caps = one_structure_for_each_format ();

  return gst_caps_get_size (caps);
}

static guint8 *
sample_address (const GstVideoFrame *frame, int c, int x, int y)
{
  /* GStreamer counts the offset of P010's V in words. */
  int slip =
      GST_VIDEO_FRAME_COMP_DEPTH (frame, c) > 8 ? GST_VIDEO_FRAME_COMP_POFFSET (frame, c) % 2 : 0;

  return GST_VIDEO_FRAME_COMP_DATA (frame, c) + slip +
         (gssize) y * GST_VIDEO_FRAME_COMP_STRIDE (frame, c) +
         x * GST_VIDEO_FRAME_COMP_PSTRIDE (frame, c);
}

static int
read_sample (const GstVideoFrame *frame, int c, int x, int y)
{
  const GstVideoFormatInfo *format = frame->info.finfo;
  const guint8 *at = sample_address (frame, c, x, y);

  return format->depth[c] > 8 ? GST_READ_UINT16_LE (at) >> format->shift[c] : *at;
}

static void
write_sample (GstVideoFrame *frame, int c, int x, int y, float value)
{
  const GstVideoFormatInfo *format = frame->info.finfo;
  int code = CLAMP (lrintf (value), 0, (1 << format->depth[c]) - 1);

  if (format->depth[c] > 8)
    GST_WRITE_UINT16_LE (sample_address (frame, c, x, y), code << format->shift[c]);
  else
    *sample_address (frame, c, x, y) = code;
}

/* Where sample 0 of a component stands among the pixels, whose centres are whole numbers. */
static float
siting (const GstVideoInfo *info, int halvings, GstVideoChromaSite cosited)
{
  return halvings && !(info->chroma_site & cosited) ? 0.5f : 0;
}

static void
luma_weights (const GstVideoInfo *info, double *red, double *blue)
{
  if (!gst_video_color_matrix_get_Kr_Kb (info->colorimetry.matrix, red, blue))
    gst_video_color_matrix_get_Kr_Kb (GST_VIDEO_COLOR_MATRIX_BT709, red, blue);
}

static void
encode (const GstVideoInfo *info, float levels[3])
{
  double kr, kb;

  if (GST_VIDEO_INFO_IS_RGB (info))
    return;
  luma_weights (info, &kr, &kb);

  float y = kr * levels[0] + (1 - kr - kb) * levels[1] + kb * levels[2];

  levels[1] = (levels[2] - y) / (2 - 2 * kb);
  levels[2] = (levels[0] - y) / (2 - 2 * kr);
  levels[0] = y;
}

static void
decode (const GstVideoInfo *info, float levels[3])
{
  double kr, kb;

  if (GST_VIDEO_INFO_IS_RGB (info))
    return;
  luma_weights (info, &kr, &kb);

  float y = levels[0], r = y + levels[2] * (2 - 2 * kr), b = y + levels[1] * (2 - 2 * kb);

  levels[0] = r;
  levels[1] = (y - kr * r - kb * b) / (1 - kr - kb);
  levels[2] = b;
}

GstBuffer *
frame_from_picture (const Picture *picture, const GstVideoInfo *info)
{
  GstBuffer *buffer = gst_buffer_new_and_alloc (info->size);
  g_autoptr (Picture) coded = picture_copy (picture);
  const GstVideoFormatInfo *format = info->finfo;
  int offset[GST_VIDEO_MAX_COMPONENTS], range[GST_VIDEO_MAX_COMPONENTS];
  GstVideoFrame frame;

  gst_video_color_range_offsets (info->colorimetry.range, format, offset, range);
  for (int i = 0; i < picture->width * picture->height; i++)
    encode (info, coded->levels[i]);
  gst_buffer_memset (buffer, 0, 0xff, info->size);
  g_assert_true (gst_video_frame_map (&frame, info, buffer, GST_MAP_WRITE));
  for (guint c = 0; c < MIN (format->n_components, 3); c++) {
    float first_x = siting (info, format->w_sub[c], GST_VIDEO_CHROMA_SITE_H_COSITED);
    float first_y = siting (info, format->h_sub[c], GST_VIDEO_CHROMA_SITE_V_COSITED);

    for (int y = 0; y < GST_VIDEO_FRAME_COMP_HEIGHT (&frame, c); y++)
      for (int x = 0; x < GST_VIDEO_FRAME_COMP_WIDTH (&frame, c); x++) {
        /* Two readings half a pixel to each side make [1 2 1] for a cosited sample. */
        float at_x = (x << format->w_sub[c]) + first_x, at_y = (y << format->h_sub[c]) + first_y;
        float aside_x = format->w_sub[c] / 2.0f, aside_y = format->h_sub[c] / 2.0f;
        float level = picture_sample (coded, at_x, at_y, c);

        if (aside_x > 0)
          level = (picture_sample (coded, at_x - aside_x, at_y - aside_y, c) +
                   picture_sample (coded, at_x + aside_x, at_y - aside_y, c) +
                   picture_sample (coded, at_x - aside_x, at_y + aside_y, c) +
                   picture_sample (coded, at_x + aside_x, at_y + aside_y, c)) /
                  4;
        write_sample (&frame, c, x, y, offset[c] + level / 255 * range[c]);
      }
  }
  gst_video_frame_unmap (&frame);
  return buffer;
}

static float
interpolate (const GstVideoFrame *frame, int c, int x, int y)
{
  const GstVideoFormatInfo *format = frame->info.finfo;

  if (format->w_sub[c] == 0)
    return read_sample (frame, c, x, y);

  float u = (x - siting (&frame->info, 1, GST_VIDEO_CHROMA_SITE_H_COSITED)) / 2;
  float v = (y - siting (&frame->info, format->h_sub[c], GST_VIDEO_CHROMA_SITE_V_COSITED)) /
            (1 << format->h_sub[c]);
  float sum = 0;

  for (int j = floorf (v); j <= floorf (v) + 1; j++)
    for (int i = floorf (u); i <= floorf (u) + 1; i++)
      sum += (1 - fabsf (u - i)) * (1 - fabsf (v - j)) *
             read_sample (frame, c, CLAMP (i, 0, GST_VIDEO_FRAME_COMP_WIDTH (frame, c) - 1),
                          CLAMP (j, 0, GST_VIDEO_FRAME_COMP_HEIGHT (frame, c) - 1));
  return sum;
}

Picture *
frame_to_picture (GstBuffer *buffer, const GstVideoInfo *info)
{
  Picture *picture = picture_new (info->width, info->height);
  int offset[GST_VIDEO_MAX_COMPONENTS], range[GST_VIDEO_MAX_COMPONENTS];
  GstVideoFrame frame;

  gst_video_color_range_offsets (info->colorimetry.range, info->finfo, offset, range);
  g_assert_true (gst_video_frame_map (&frame, info, buffer, GST_MAP_READ));
  for (int y = 0; y < info->height; y++)
    for (int x = 0; x < info->width; x++) {
      float *levels = picture_at (picture, x, y);

      for (guint c = 0; c < MIN (info->finfo->n_components, 3); c++)
        levels[c] = (interpolate (&frame, c, x, y) - offset[c]) * 255 / range[c];
      decode (info, levels);
    }
  gst_video_frame_unmap (&frame);
  return picture;
}

static gboolean
components_match (GstBuffer *a, GstBuffer *b, const GstVideoInfo *info, guint first_component,
                  int x0, int y0, int x1, int y1)
{
  const GstVideoFormatInfo *format = info->finfo;
  GstVideoFrame first, second;
  gboolean match = TRUE;

  g_assert_true (gst_video_frame_map (&first, info, a, GST_MAP_READ));
  g_assert_true (gst_video_frame_map (&second, info, b, GST_MAP_READ));
  for (guint c = first_component; c < format->n_components; c++)
    for (int y = 0; y < info->height; y++)
      for (int x = 0; x < info->width && match; x++) {
        int u = x >> format->w_sub[c], v = y >> format->h_sub[c];

        match = (x >= x0 && x < x1 && y >= y0 && y < y1) ||
                memcmp (sample_address (&first, c, u, v), sample_address (&second, c, u, v),
                        format->depth[c] > 8 ? 2 : 1) == 0;
      }
  gst_video_frame_unmap (&first);
  gst_video_frame_unmap (&second);
  return match;
}

gboolean
frames_match_outside (GstBuffer *a, GstBuffer *b, const GstVideoInfo *info, int x0, int y0, int x1,
                      int y1)
{
  return components_match (a, b, info, 0, x0, y0, x1, y1);
}

gboolean
frames_match_in_alpha (GstBuffer *a, GstBuffer *b, const GstVideoInfo *info)
{
  return components_match (a, b, info, GST_VIDEO_COMP_A, 0, 0, 0, 0);
}

gboolean
frames_match (GstBuffer *a, GstBuffer *b, const GstVideoInfo *info)
{
  return frames_match_outside (a, b, info, 0, 0, 0, 0);
}

void
frame_copy (GstBuffer *target, const GstVideoInfo *target_info, GstBuffer *source,
            const GstVideoInfo *source_info)
{
  GstVideoFrame from, to;

  g_assert_true (gst_video_frame_map (&from, source_info, source, GST_MAP_READ));
  g_assert_true (gst_video_frame_map (&to, target_info, target, GST_MAP_WRITE));
  g_assert_true (gst_video_frame_copy (&to, &from));
  gst_video_frame_unmap (&to);
  gst_video_frame_unmap (&from);
}

GstBuffer *
frame_corner (GstBuffer *whole, const GstVideoInfo *padded, const GstVideoInfo *info)
{
  GstBuffer *frame = gst_buffer_new_allocate (NULL, info->size, NULL);

  frame_copy (frame, info, whole, padded);
  return frame;
}
