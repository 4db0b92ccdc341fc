/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "picture.h"

#include <libavutil/imgutils.h>

#include "bytes.h"
#include "media/graph.h"

#define N_FACE_POINTS 9

typedef VECTOR (guint16, 4) PixelSum;
typedef VECTOR (guint16, 16) Sums;
typedef VECTOR (int, 4) Ints;
typedef VECTOR (float, 4) Floats;

static gsize
size_in_bytes (int width, int height)
{
  return 4 * (gsize) width * height;
}

/* A vector may be read from its last pixel. */
static Picture *
allocate (int width, int height)
{
  Picture *picture = g_malloc (sizeof (Picture) + size_in_bytes (width, height) + sizeof (Bytes));

  *picture = (Picture){width, height, 1};
  return picture;
}

Picture *
picture_new (int width, int height)
{
  Picture *picture = allocate (width, height);

  memset (picture->pixels, 0, size_in_bytes (width, height));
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

Picture *
picture_own (Picture **picture)
{
  if ((*picture)->n_refs > 1) {
    (*picture)->n_refs--;
    *picture = picture_copy (*picture);
  }
  return *picture;
}

/* Rows are summed first. Only 256 of them fit in 16 bits, so a taller strip is sampled. */
void
picture_average (const Picture *picture, Box strip, int n, float (*means)[4])
{
  int width = strip.x1 - strip.x0, step = (strip.y1 - strip.y0 - 1) / 256 + 1, n_rows = 0;
  PixelSum *sums = g_malloc0_n (width + 3, sizeof *sums);

  for (int y = strip.y0; y < strip.y1; y += step, n_rows++) {
    const guint8 *row = picture_at (picture, strip.x0, y);

    for (int x = 0; x < width; x += 4)
      *(Sums *) (sums + x) += __builtin_convertvector(*(const Bytes *) (row + 4 * x), Sums);
  }
  for (int cell = 0, x = 0; cell < n; cell++) {
    int end = (cell + 1) * width / n;
    float weight = 1.0f / MAX ((end - x) * n_rows, 1);
    Ints totals = {0};

    for (; x < end; x++)
      totals += __builtin_convertvector(sums[x], Ints);
    *(Floats *) means[cell] = weight * __builtin_convertvector(totals, Floats);
  }
  g_free (sums);
}

Picture *
picture_crop (const Picture *picture, Box box, int reduction)
{
  Picture *crop = allocate ((box.x1 - box.x0) / reduction, (box.y1 - box.y0) / reduction);
  int n_bytes = 4 * crop->width;
  float *means = g_new0 (float, n_bytes);

  for (int y = 0; y < crop->height; y++) {
    Box strip = box_move (box_scale ((Box){0, y, crop->width, y + 1}, reduction), box.x0, box.y0);
    guint8 *row = picture_at (crop, 0, y);

    if (reduction == 1) {
      memcpy (row, picture_at (picture, strip.x0, strip.y0), n_bytes);
      continue;
    }
    picture_average (picture, strip, crop->width, (gpointer) means);
    for (int i = 0; i < n_bytes; i++)
      row[i] = lrintf (means[i]);
  }
  g_free (means);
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
  picture_take (&resized, picture_box (resized), frame, 0, 0);
  graph_free (graph);
  return resized;
}

Box
picture_take (Picture **picture, Box box, const AVFrame *frame, int left, int top)
{
  int width = box.x1 - box.x0, n_planes = frame->format == AV_PIX_FMT_GBRP ? 3 : 1;
  guint32 *restrict row = g_new (guint32, width);
  Box changed = NO_BOX;

  for (int y = box.y0; y < box.y1; y++) {
    const guint8 *from[3] = {0};

    for (int i = 0; i < n_planes; i++)
      from[i] = frame->data[i] + (gssize) (y - top) * frame->linesize[i] +
                (box.x0 - left) * (4 / n_planes);
    if (n_planes == 3)
      for (int x = 0; x < width; x++)
        row[x] = GUINT32_TO_LE (0xff000000 | from[2][x] << 16 | from[0][x] << 8 | from[1][x]);
    else
      for (int x = 0; x < width; x++)
        row[x] = ((const guint32 *) from[0])[x] | GUINT32_TO_LE (0xff000000);
    if (memcmp (picture_at (*picture, box.x0, y), row, size_in_bytes (width, 1)) != 0) {
      memcpy (picture_at (picture_own (picture), box.x0, y), row, size_in_bytes (width, 1));
      changed = glass_box_union (changed, (Box){box.x0, y, box.x1, y + 1});
    }
  }
  g_free (row);
  return changed;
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

/* The least level is the complement of the greatest complement. Pixels beyond the box are masked.
 */
Range
picture_range (const Picture *picture, Box box)
{
  int n = 4 * (box.x1 - box.x0);
  Bytes dark = {0}, light = {0};
  Range range;

  for (int i = 0; i < n; i += 16) {
    Bytes kept = (Bytes) ((Words){0, 4, 8, 12} < (guint) (n - i));

    for (int y = box.y0; y < box.y1; y++) {
      Bytes pixels = *(const Bytes *) (picture_at (picture, box.x0, y) + i);

      dark = bytes_max (dark, ~pixels & kept);
      light = bytes_max (light, pixels & kept);
    }
  }
  dark = ~bytes_max_pixel (dark);
  light = bytes_max_pixel (light);
  memcpy (range.low, &dark, 4);
  memcpy (range.high, &light, 4);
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
