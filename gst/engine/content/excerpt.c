/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "content/excerpt.h"

/* Cells are fixed point, with this many steps per level: 255 x 9 x 27 still fits in 16 bits. */
#define STEPS 9
/* Of three box blurs, each three cells wide. */
#define REACH_CELLS 3

GlassImage *
glass_image_crop (const GlassImage *image, GlassBox box)
{
  GlassImage *part = glass_image_new (box.x1 - box.x0, box.y1 - box.y0);
  GlassBox both = glass_box_intersect (box, (GlassBox){0, 0, image->width, image->height});

  memset (part->pixels, 0, 4 * (gsize) part->width * part->height);
  for (gssize y = both.y0; y < both.y1; y++)
    memcpy (part->pixels + 4 * ((y - box.y0) * part->width + both.x0 - box.x0),
            image->pixels + 4 * (y * image->width + both.x0), 4 * (gsize) (both.x1 - both.x0));
  return part;
}

GlassImage *
glass_image_mix (const GlassImage *from, const GlassImage *to, float fraction)
{
  GlassImage *mix = glass_image_new (from->width, from->height);
  const guint8 *a = from->pixels, *b = to->pixels;
  guint8 *out = mix->pixels;
  const guint16 weight = lrintf (256 * fraction);

  for (gsize i = 0, n = 4 * (gsize) mix->width * mix->height; i < n; i++)
    out[i] = (guint16) (a[i] * (256 - weight) + b[i] * weight + 128) >> 8;
  return mix;
}

/* The four channels of a pixel. */
typedef gint32 Sums __attribute__ ((vector_size (4 * sizeof (gint32))));

/* The means over a row of cells, which has the rows from `y0` up to `y1`. `columns` has room for a
 * row of the image. */
static void
average_rows (guint16 *cells, Sums *columns, const GlassImage *image, int y0, int y1, int left,
              int cell_px)
{
  const int width = image->width;
  const gsize n = 4 * (gsize) width;
  const float weight = (float) STEPS / (cell_px * cell_px);
  gint32 *sums = memset (columns, 0, width * sizeof *columns);
  int n_cells = 0;

  for (int y = y0; y < y1; y++)
    for (gsize i = 0; i < n; i++)
      sums[i] += image->pixels[y * n + i];
  for (int x = 0, end = cell_px - left % cell_px; x < width; end += cell_px) {
    Sums total = {0};

    while (x < MIN (end, width))
      total += columns[x++];
    columns[n_cells++] = total;
  }
  cells += 4 * (left / cell_px);
  for (int i = 0; i < 4 * n_cells; i++)
    /* NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative, and lrintf () is slow. */
    cells[i] = sums[i] * weight + 0.5f;
}

/* Sums each cell with its two neighbours, `step` apart. It may cross the end of a row, because the
 * margin there is empty. */
static void
add_threes (guint16 *restrict to, const guint16 *restrict from, gsize n, gsize step)
{
  for (gsize i = 0; i < step; i++) {
    to[i] = from[i] + from[i + step];
    to[n - 1 - i] = from[n - 1 - i] + from[n - 1 - i - step];
  }
  for (gsize i = step; i < n - step; i++)
    to[i] = from[i - step] + from[i] + from[i + step];
}

/* Three box blurs along one axis. */
static void
smooth (guint16 *cells, guint16 *spare, gsize n, gsize step)
{
  add_threes (spare, cells, n, step);
  add_threes (cells, spare, n, step);
  add_threes (spare, cells, n, step);
  for (gsize i = 0; i < n; i++)
    cells[i] = (guint16) (spare[i] + 13) / 27;
}

GlassImage *
glass_image_blur (const GlassImage *image, int cell_px)
{
  int width = (image->width + cell_px - 1) / cell_px + 2 * REACH_CELLS;
  int height = (image->height + cell_px - 1) / cell_px + 2 * REACH_CELLS;
  int left = (width * cell_px - image->width) / 2, top = (height * cell_px - image->height) / 2;
  gsize stride = 4 * (gsize) width, n = stride * height;
  GlassImage *blurred = glass_image_new (width, height);
  g_autofree guint16 *cells = g_new0 (guint16, n), *spare = g_new (guint16, n);
  Sums *columns = g_new (Sums, image->width);
  guint8 *restrict pixels = blurred->pixels;

  for (int row = top / cell_px; row * cell_px - top < image->height; row++)
    average_rows (cells + row * stride, columns, image, MAX (row * cell_px - top, 0),
                  MIN ((row + 1) * cell_px - top, image->height), left, cell_px);
  g_free (columns);
  smooth (cells, spare, n, 4);
  smooth (cells, spare, n, stride);
  for (gsize i = 0; i < n; i++)
    pixels[i] = (guint16) (cells[i] + STEPS / 2) / STEPS;
  return blurred;
}
