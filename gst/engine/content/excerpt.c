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

GlassImage *
glass_image_blur (const GlassImage *image, int cell_px)
{
  int width = (image->width + cell_px - 1) / cell_px + 2 * GLASS_BLUR_CELLS;
  int height = (image->height + cell_px - 1) / cell_px + 2 * GLASS_BLUR_CELLS;
  int left = (width * cell_px - image->width) / 2, top = (height * cell_px - image->height) / 2;
  GlassImage *blurred = glass_image_new (width, height);

  for (int c = 0; c < 4; c++) {
    g_autofree float *cells = g_new0 (float, (gsize) width *height);
    const guint8 *sample = image->pixels + c;

    for (int y = 0; y < image->height; y++)
      for (int x = 0; x < image->width; x++, sample += 4)
        cells[(y + top) / cell_px * width + (x + left) / cell_px] += *sample;
    glass_smooth (cells, width, height, 1);
    for (int i = 0; i < width * height; i++)
      blurred->pixels[4 * i + c] = lrintf (CLAMP (cells[i] / (cell_px * cell_px), 0, 255));
  }
  return blurred;
}
