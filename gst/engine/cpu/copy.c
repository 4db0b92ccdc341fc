/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cpu/copy.h"

#define STRIP_ROWS 64
#define CHUNK_BYTES (256 << 10)

typedef struct {
  GstVideoFrame *to;
  const GstVideoFrame *from;
  GlassBox box;
} Copy;

/* Rounds out to whole chroma samples, in both fields. */
static GlassBox
align (GlassBox box)
{
  return (GlassBox){box.x0 & ~1, box.y0 & ~3, GST_ROUND_UP_2 (box.x1), GST_ROUND_UP_4 (box.y1)};
}

/* The bytes and the rows of a plane that hold an aligned box. */
static GlassBox
in_plane (const GstVideoFrame *frame, guint plane, GlassBox box)
{
  const GstVideoFormatInfo *format = frame->info.finfo;
  GlassBox bytes = {0};

  for (guint c = 0; c < format->n_components; c++)
    if (format->plane[c] == plane)
      bytes = glass_box_union (
          bytes, (GlassBox){
                     (box.x0 >> format->w_sub[c]) * format->pixel_stride[c],
                     box.y0 >> format->h_sub[c],
                     MIN (box.x1 >> format->w_sub[c], GST_VIDEO_FRAME_COMP_WIDTH (frame, c)) *
                         format->pixel_stride[c],
                     MIN (box.y1 >> format->h_sub[c], GST_VIDEO_FRAME_COMP_HEIGHT (frame, c)),
                 });
  return bytes;
}

static void
copy_strip (gpointer data, int index, int worker)
{
  const Copy *copy = data;
  GlassBox strip = copy->box;

  strip.y0 += index * STRIP_ROWS;
  strip.y1 = MIN (strip.y0 + STRIP_ROWS, strip.y1);
  for (guint plane = 0; plane < GST_VIDEO_FRAME_N_PLANES (copy->to); plane++) {
    GlassBox bytes = in_plane (copy->to, plane, strip);
    gssize to_stride = copy->to->info.stride[plane], from_stride = copy->from->info.stride[plane];
    gssize length = bytes.x1 - bytes.x0;
    int rows_at_once = length == to_stride && length == from_stride ? bytes.y1 - bytes.y0 : 1;

    for (int y = bytes.y0; y < bytes.y1; y += rows_at_once)
      memcpy ((guint8 *) copy->to->data[plane] + y * to_stride + bytes.x0,
              (guint8 *) copy->from->data[plane] + y * from_stride + bytes.x0,
              length * rows_at_once);
  }
}

void
glass_frame_copy (GlassTaskRunner *runner, GstVideoFrame *to, const GstVideoFrame *from,
                  GlassBox box)
{
  Copy copy = {to, from, align (box)};

  glass_task_runner_run (runner, (copy.box.y1 - copy.box.y0 + STRIP_ROWS - 1) / STRIP_ROWS,
                         copy_strip, &copy);
}

/* A mapped frame has the size that its caps give, which padded rows reach beyond. */
static gboolean
is_contiguous_as (const GstVideoFrame *frame, const GstVideoInfo *layout)
{
  gboolean alike = gst_buffer_n_memory (frame->buffer) == 1 &&
                   gst_buffer_get_size (frame->buffer) >= layout->size;

  for (guint plane = 0; plane < GST_VIDEO_FRAME_N_PLANES (frame); plane++) {
    gsize n_rows =
        in_plane (frame, plane, align ((GlassBox){0, 0, layout->width, layout->height})).y1;

    alike &= frame->info.stride[plane] == layout->stride[plane] &&
             frame->info.offset[plane] == layout->offset[plane] && layout->stride[plane] > 0 &&
             layout->offset[plane] + n_rows * layout->stride[plane] <= layout->size;
  }
  return alike && layout->offset[0] == 0;
}

static void
copy_chunk (gpointer data, int index, int worker)
{
  const Copy *copy = data;
  gsize at = (gsize) index * CHUNK_BYTES;

  memcpy ((guint8 *) copy->to->data[0] + at, (guint8 *) copy->from->data[0] + at,
          MIN (CHUNK_BYTES, copy->to->info.size - at));
}

void
glass_frame_copy_whole (GlassTaskRunner *runner, GstVideoFrame *to, const GstVideoFrame *from)
{
  if (is_contiguous_as (to, &to->info) && is_contiguous_as (from, &to->info))
    glass_task_runner_run (runner, (to->info.size + CHUNK_BYTES - 1) / CHUNK_BYTES, copy_chunk,
                           &(Copy){to, from});
  else
    glass_frame_copy (runner, to, from, (GlassBox){0, 0, to->info.width, to->info.height});
}

gboolean
glass_frame_has_padding (const GstVideoFrame *frame)
{
  GlassBox whole = align ((GlassBox){0, 0, frame->info.width, frame->info.height});
  double used = 0;

  for (guint plane = 0; plane < GST_VIDEO_FRAME_N_PLANES (frame); plane++)
    used += glass_box_area (in_plane (frame, plane, whole));
  return used < frame->info.size || frame->info.width % 2 != 0;
}

GstVideoFrame
glass_frame_in_scratch (GlassScratch *scratch, const GstVideoFrame *model, GlassBox box)
{
  GstVideoFrame frame = {model->info, model->flags};
  gssize origins[GST_VIDEO_MAX_PLANES], size = 0;
  guint n_planes = GST_VIDEO_FRAME_N_PLANES (model);

  for (guint plane = 0; plane < n_planes; plane++) {
    GlassBox bytes = in_plane (model, plane, align (box));
    gssize stride = GST_ROUND_UP_64 (bytes.x1 - bytes.x0);

    frame.info.stride[plane] = stride;
    origins[plane] = size - bytes.y0 * stride - bytes.x0;
    size += stride * (bytes.y1 - bytes.y0);
  }

  guint8 *memory = glass_scratch_reserve (scratch, size);

  for (guint plane = 0; plane < n_planes; plane++)
    frame.data[plane] = memory + origins[plane];
  return frame;
}
