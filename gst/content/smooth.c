/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "content/smooth.h"

static void
average_line (float *line, int length, int stride, int radius, float *copy)
{
  double sum = 0;

  for (int i = 0; i < length; i++)
    copy[i] = line[i * stride];
  for (int i = -radius; i < radius; i++)
    sum += copy[CLAMP (i, 0, length - 1)];
  for (int i = 0; i < length; i++) {
    sum += copy[MIN (i + radius, length - 1)];
    line[i * stride] = sum / (2 * radius + 1);
    sum -= copy[MAX (i - radius, 0)];
  }
}

void
glass_smooth (float *values, int width, int height, int radius)
{
  float *copy = g_new0 (float, MAX (width, height));

  for (int pass = 0; pass < 3; pass++) {
    for (int y = 0; y < height; y++)
      average_line (values + y * width, width, 1, radius, copy);
    for (int x = 0; x < width; x++)
      average_line (values + x, height, width, radius, copy);
  }
  g_free (copy);
}

void
glass_smooth_pairs (GlassImage *image)
{
  int stride = 4 * image->width;

  for (int y = image->height - 1; y > 0; y--) {
    guint8 *row = image->pixels + (gsize) y * stride, *above = row - stride;

    for (int i = stride - 1; i >= 4; i--)
      row[i] = (row[i] + row[i - 4] + above[i] + above[i - 4] + 2) / 4;
  }
}
