/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cpu/surface.h"

#include "cpu/colour.h"

int
glass_surface_count_fields (const GstVideoFrame *frame)
{
  /* With fewer rows, a field could be left with no chroma. */
  return GST_VIDEO_FRAME_IS_INTERLACED (frame) && GST_VIDEO_FRAME_HEIGHT (frame) >= 4 ? 2 : 1;
}

static GlassChannel
channel_of (const GstVideoFrame *frame, int c)
{
  const GstVideoFormatInfo *format = frame->info.finfo;
  int unit_bytes = format->pixel_stride[c];
  /* GStreamer counts the offset of P010's V in words. */
  int offset = format->depth[c] > 8 ? GST_ROUND_UP_2 (format->poffset[c]) : format->poffset[c];
  int byte_in_unit = offset % unit_bytes;

  return (GlassChannel){
      .data = (guint8 *) frame->data[format->plane[c]] + offset - byte_in_unit,
      .stride = GST_VIDEO_FRAME_COMP_STRIDE (frame, c),
      .plane = format->plane[c],
      .packing = {unit_bytes, 8 * byte_in_unit + format->shift[c], format->depth[c]},
      .width = GST_VIDEO_FRAME_COMP_WIDTH (frame, c),
      .height = GST_VIDEO_FRAME_COMP_HEIGHT (frame, c),
      .x_sub = format->w_sub[c],
      .y_sub = format->h_sub[c],
      .x_cosited = (frame->info.chroma_site & GST_VIDEO_CHROMA_SITE_H_COSITED) != 0,
      .y_cosited = (frame->info.chroma_site & GST_VIDEO_CHROMA_SITE_V_COSITED) != 0,
  };
}

void
glass_surface_init (GlassSurface *surface, const GstVideoFrame *frame, const GlassPlan *plan)
{
  *surface = (GlassSurface){
      .width = frame->info.width,
      .height = frame->info.height,
      .grid = {plan->pixel_aspect, 1, 0.5f},
      .n_channels = MIN (GST_VIDEO_FRAME_N_COMPONENTS (frame), 3),
      .decoding = glass_colour_decoding (&frame->info),
      .encoding = glass_colour_encoding (&frame->info),
  };
  surface->needs_encoding =
      surface->encoding.has_matrix ||
      surface->encoding.gains[0][0] + surface->encoding.gains[0][1] != G_MAXUINT16;
  for (int c = 0; c < surface->n_channels; c++) {
    GlassChannel *channel = &surface->channels[c];

    *channel = channel_of (frame, c);
    if (c == 0 || channel->plane != channel[-1].plane || channel->x_sub != channel[-1].x_sub)
      surface->n_units++;

    GlassUnit *unit = &surface->units[surface->n_units - 1];

    unit->packings[unit->n_channels++] = channel->packing;
  }
}

void
glass_surface_init_image (GlassSurface *surface, const GlassImage *image, const GlassPlan *plan)
{
  GstVideoFrame frame = {.data = {(gpointer) image->pixels}};

  gst_video_info_set_format (&frame.info, GST_VIDEO_FORMAT_RGBA, image->width, image->height);
  glass_surface_init (surface, &frame, plan);
}

static int
rows_in_field (int n_rows, int field, int n_fields)
{
  return (n_rows - field + n_fields - 1) / n_fields;
}

void
glass_surface_take_field (GlassSurface *surface, int field, int n_fields)
{
  surface->height = rows_in_field (surface->height, field, n_fields);
  surface->grid.top_px += field;
  surface->grid.row_px = n_fields;
  for (int c = 0; c < surface->n_channels; c++) {
    GlassChannel *channel = &surface->channels[c];

    channel->data += field * channel->stride;
    channel->stride *= n_fields;
    channel->height = rows_in_field (channel->height, field, n_fields);
  }
}

GlassBox
glass_surface_field_box (const GlassSurface *surface, GlassBox box)
{
  int field = surface->grid.top_px, n_fields = surface->grid.row_px;

  box.y0 = rows_in_field (box.y0, field, n_fields);
  box.y1 = rows_in_field (box.y1, field, n_fields);
  return box;
}
