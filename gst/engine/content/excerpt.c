/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "content/excerpt.h"

#include "content/smooth.h"

GlassImage *
glass_image_crop (const GlassImage *image, GlassBox box)
{
  GlassImage *part = glass_image_new (box.x1 - box.x0, box.y1 - box.y0);

  for (gsize y = 0; y < (gsize) part->height; y++)
    memcpy (part->pixels + 4 * y * part->width,
            image->pixels + 4 * ((y + box.y0) * image->width + box.x0), 4 * (gsize) part->width);
  return part;
}

/* Adds the rows from `y0` up to `y1` into a row of cells in each of four planes. */
static void
add_rows (float *cells, gsize plane_size, const GlassImage *image, int y0, int y1, int left,
          int cell_px)
{
  gsize n = 4 * (gsize) image->width;
  g_autofree guint32 *sums = g_new0 (guint32, n);

  for (int y = y0; y < y1; y++)
    for (gsize i = 0; i < n; i++)
      sums[i] += image->pixels[y * n + i];
  for (int x = 0, cell = left / cell_px; x < image->width; cell++) {
    guint32 total[4] = {0};

    for (; x < MIN ((cell + 1) * cell_px - left, image->width); x++)
      for (int c = 0; c < 4; c++)
        total[c] += sums[4 * x + c];
    for (int c = 0; c < 4; c++)
      cells[c * plane_size + cell] = total[c];
  }
}

GlassImage *
glass_image_blur (const GlassImage *image, int cell_px)
{
  int width = (image->width + cell_px - 1) / cell_px + 2 * GLASS_BLUR_CELLS;
  int height = (image->height + cell_px - 1) / cell_px + 2 * GLASS_BLUR_CELLS;
  int left = (width * cell_px - image->width) / 2, top = (height * cell_px - image->height) / 2;
  gsize n = (gsize) width * height;
  GlassImage *blurred = glass_image_new (width, height);
  g_autofree float *cells = g_new0 (float, 4 * n);
  guint8 *pixels = blurred->pixels;

  for (int row = top / cell_px; row * cell_px - top < image->height; row++)
    add_rows (cells + (gsize) row * width, n, image, MAX (row * cell_px - top, 0),
              MIN ((row + 1) * cell_px - top, image->height), left, cell_px);
  for (int c = 0; c < 4; c++)
    glass_smooth (cells + c * n, width, height, 1);
  for (gsize i = 0; i < n; i++)
    for (int c = 0; c < 4; c++)
      pixels[4 * i + c] = (int) (cells[c * n + i] * (1.0f / (cell_px * cell_px)) + 0.5f);
  return blurred;
}
