/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "filter/fields.h"

GstVideoFrame *
glass_fields_new_frame (const GstVideoInfo *info)
{
  GstVideoFrame *frame = g_new0 (GstVideoFrame, 1);
  GstVideoInfo padded;

  /* The padding gives both fields the same number of rows, in chroma too. */
  gst_video_info_set_format (&padded, GST_VIDEO_INFO_FORMAT (info), info->width,
                             GST_ROUND_UP_4 (info->height));
  frame->info = *info;
  frame->info.interlace_mode = GST_VIDEO_INTERLACE_MODE_INTERLEAVED;
  frame->info.size = padded.size;
  frame->flags = GST_VIDEO_FRAME_FLAG_INTERLACED;
  frame->data[0] = g_malloc0 (padded.size);
  for (guint plane = 0; plane < GST_VIDEO_INFO_N_PLANES (info); plane++) {
    frame->info.offset[plane] = padded.offset[plane];
    frame->info.stride[plane] = padded.stride[plane];
    frame->data[plane] = (guint8 *) frame->data[0] + padded.offset[plane];
  }
  return frame;
}

void
glass_fields_free_frame (GstVideoFrame *frame)
{
  g_free (frame->data[0]);
  g_free (frame);
}

/* `parity` is 0 for the top field and 1 for the bottom. */
static void
copy_rows (const GstVideoFrame *field, const GstVideoFrame *frame, int parity, gboolean to_frame)
{
  for (guint plane = 0; plane < GST_VIDEO_FRAME_N_PLANES (field); plane++) {
    gssize field_stride = GST_VIDEO_FRAME_PLANE_STRIDE (field, plane);
    gssize frame_stride = GST_VIDEO_FRAME_PLANE_STRIDE (frame, plane);
    int components[GST_VIDEO_MAX_COMPONENTS];
    gsize n_bytes = 0;

    gst_video_format_info_component (field->info.finfo, plane, components);
    for (int i = 0; i < GST_VIDEO_MAX_COMPONENTS && components[i] >= 0; i++)
      n_bytes = MAX (n_bytes, (gsize) GST_VIDEO_FRAME_COMP_WIDTH (frame, components[i]) *
                                  GST_VIDEO_FRAME_COMP_PSTRIDE (frame, components[i]));

    int n_rows = (GST_VIDEO_FRAME_COMP_HEIGHT (frame, components[0]) + 1) / 2;

    for (int y = 0; y < n_rows; y++) {
      guint8 *field_row = (guint8 *) field->data[plane] + y * field_stride;
      guint8 *frame_row = (guint8 *) frame->data[plane] + (2 * y + parity) * frame_stride;

      memcpy (to_frame ? frame_row : field_row, to_frame ? field_row : frame_row, n_bytes);
    }
  }
}

void
glass_fields_weave (const GstVideoFrame *field, GstVideoFrame *frame)
{
  copy_rows (field, frame, 0, TRUE);
  copy_rows (field, frame, 1, TRUE);
}

void
glass_fields_extract (const GstVideoFrame *frame, GstVideoFrame *field)
{
  copy_rows (field, frame, GST_VIDEO_BUFFER_IS_BOTTOM_FIELD (field->buffer) ? 1 : 0, FALSE);
}
