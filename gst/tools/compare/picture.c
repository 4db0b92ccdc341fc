/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "picture.h"

#include <libavutil/imgutils.h>
#include <string.h>

#include "media/graph.h"

#define N_FACE_POINTS 9

static gsize
size_in_bytes (int width, int height)
{
  return 4 * (gsize) width * height;
}

Picture *
picture_new (int width, int height)
{
  Picture *picture = g_malloc (sizeof (Picture) + size_in_bytes (width, height));

  picture->width = width;
  picture->height = height;
  picture->n_refs = 1;
  return picture;
}

Picture *
picture_ref (const Picture *picture)
{
  ((Picture *) picture)->n_refs++;
  return (Picture *) picture;
}

void
picture_unref (Picture *picture)
{
  if (--picture->n_refs == 0)
    g_free (picture);
}

Picture *
picture_copy (const Picture *picture)
{
  return picture_crop (picture, picture_box (picture), 1);
}

static void
average_row (const Picture *picture, int x0, int y0, int reduction, int width, guint8 *row)
{
  int n = reduction * reduction;

  for (int x = 0; x < width; x++) {
    int sums[4] = {0};

    for (int j = 0; j < reduction; j++) {
      const guint8 *from = picture_at (picture, x0 + x * reduction, y0 + j);

      for (int i = 0; i < reduction; i++)
        for (int c = 0; c < 4; c++)
          sums[c] += from[4 * i + c];
    }
    for (int c = 0; c < 4; c++)
      row[4 * x + c] = (sums[c] + n / 2) / n;
  }
}

Picture *
picture_crop (const Picture *picture, Box box, int reduction)
{
  Picture *crop = picture_new ((box.x1 - box.x0) / reduction, (box.y1 - box.y0) / reduction);

  for (int y = 0; y < crop->height; y++)
    if (reduction == 1)
      memcpy (picture_at (crop, 0, y), picture_at (picture, box.x0, box.y0 + y),
              size_in_bytes (crop->width, 1));
    else
      average_row (picture, box.x0, box.y0 + y * reduction, reduction, crop->width,
                   picture_at (crop, 0, y));
  return crop;
}

Picture *
picture_resize (const Picture *picture, int width, int height)
{
  if (picture->width == width && picture->height == height)
    return picture_ref (picture);

  Picture *resized = picture_new (width, height);
  g_autoptr (AVFrame) frame = picture_to_frame (picture);
  Graph *graph = graph_new (
      frame, "scale=%d:%d:flags=bicubic+accurate_rnd+full_chroma_int+full_chroma_inp,format=gbrp",
      width, height);

  graph_push (graph, frame);
  frame = graph_pull (graph);
  picture_take (resized, picture_box (resized), frame, 0, 0);
  graph_free (graph);
  return resized;
}

void
picture_take (Picture *picture, Box box, const AVFrame *frame, int x, int y)
{
  for (int row = 0; row < box.y1 - box.y0; row++) {
    guint32 *restrict to = (guint32 *) picture_at (picture, box.x0, box.y0 + row);
    const guint8 *from = frame->data[0] + (gssize) (y + row) * frame->linesize[0];

    if (frame->format != AV_PIX_FMT_GBRP) {
      for (int i = 0; i < box.x1 - box.x0; i++)
        to[i] = ((const guint32 *) from)[x + i] | GUINT32_TO_LE (0xff000000);
      continue;
    }

    const guint8 *blue = frame->data[1] + (gssize) (y + row) * frame->linesize[1];
    const guint8 *red = frame->data[2] + (gssize) (y + row) * frame->linesize[2];

    for (int i = 0; i < box.x1 - box.x0; i++)
      to[i] = GUINT32_TO_LE (0xff000000 | red[x + i] << 16 | from[x + i] << 8 | blue[x + i]);
  }
}

AVFrame *
picture_to_frame (const Picture *picture)
{
  AVFrame *frame = frame_new (AV_PIX_FMT_BGR0, picture->width, picture->height);

  av_image_copy_plane (frame->data[0], frame->linesize[0], picture->pixels, 4 * picture->width,
                       4 * picture->width, picture->height);
  return frame;
}

/* Cairo's pixels are words, which are BGRx in memory only on a little-endian processor. */
cairo_surface_t *
picture_surface (const Picture *picture)
{
  return cairo_image_surface_create_for_data ((guint8 *) picture->pixels, CAIRO_FORMAT_RGB24,
                                              picture->width, picture->height, 4 * picture->width);
}

/* Sixteen bytes at a time, which compilers turn into vectors. */
Range
picture_range (const Picture *picture, Box box)
{
  Range range = {{255, 255, 255, 255}};
  int n_bytes = MIN (4 * (box.x1 - box.x0), 16);
  guint8 low[16], high[16] = {0};

  memset (low, 255, sizeof low);
  for (int y = box.y0; y < box.y1; y++)
    for (int x = box.x0; x < box.x1; x += 4) {
      const guint8 *from = picture_at (picture, MIN (x, box.x1 - n_bytes / 4), y);

      for (int i = 0; i < n_bytes; i++) {
        low[i] = MIN (low[i], from[i]);
        high[i] = MAX (high[i], from[i]);
      }
    }
  for (int i = 0; i < 16; i++) {
    range.low[i % 4] = MIN (range.low[i % 4], low[i]);
    range.high[i % 4] = MAX (range.high[i % 4], high[i]);
  }
  return range;
}

void
picture_face (const Picture *picture, const Picture *other, Outline outline, float colour[3])
{
  float values[3][N_FACE_POINTS * N_FACE_POINTS];
  int n = 0;

  for (int row = 1; row <= N_FACE_POINTS; row++)
    for (int column = 1; column <= N_FACE_POINTS; column++) {
      int x =
          CLAMP (outline.x + outline.width * column / (N_FACE_POINTS + 1), 0, picture->width - 1);
      int y =
          CLAMP (outline.y + outline.height * row / (N_FACE_POINTS + 1), 0, picture->height - 1);

      for (int c = 0; c < 3; c++)
        values[c][n] =
            ABS (picture_at (picture, x, y)[c] - (other ? picture_at (other, x, y)[c] : 0));
      n += outline_depth (&outline, x + 0.5, y + 0.5) > 0;
    }
  for (int c = 0; c < 3; c++)
    colour[c] = midmean (values[c], n);
}
