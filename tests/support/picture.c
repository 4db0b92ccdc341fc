/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "picture.h"

#include "model/geometry.h"

static gsize
size_of (int width, int height)
{
  return sizeof (Picture) + sizeof (float[3]) * width * height;
}

Picture *
picture_new (int width, int height)
{
  Picture *picture = g_malloc0 (size_of (width, height));

  *picture = (Picture){width, height};
  return picture;
}

Picture *
picture_copy (const Picture *picture)
{
  return g_memdup2 (picture, size_of (picture->width, picture->height));
}

float
picture_sample (const Picture *picture, float x, float y, int channel)
{
  int left = floorf (x), top = floorf (y);
  float sum = 0;

  for (int j = top; j <= top + 1; j++)
    for (int i = left; i <= left + 1; i++)
      sum += (1 - fabsf (x - i)) * (1 - fabsf (y - j)) * picture_at (picture, i, j)[channel];
  return sum;
}

/* Blurs down the columns, and returns them as rows. */
static Picture *
blur_and_transpose (const Picture *picture, float sigma)
{
  Picture *blurred = picture_new (picture->height, picture->width);
  int reach = ceilf (4 * sigma), n = picture->width * 3;
  float *sums = g_new (float, n);

  for (int y = 0; y < picture->height; y++) {
    float total = 0;

    memset (sums, 0, n * sizeof *sums);
    for (int tap = -reach; tap <= reach; tap++) {
      float weight = tap == 0 ? 1 : expf (-0.5f * tap * tap / (sigma * sigma));
      const float *row = picture_at (picture, 0, glass_mirror (y + tap, picture->height));

      total += weight;
      for (int i = 0; i < n; i++)
        sums[i] += weight * row[i];
    }
    for (int i = 0; i < n; i++)
      picture_at (blurred, y, i / 3)[i % 3] = sums[i] / total;
  }
  g_free (sums);
  return blurred;
}

Picture *
picture_blur (const Picture *picture, float sigma_x, float sigma_y)
{
  Picture *half_done = blur_and_transpose (picture, sigma_y);
  Picture *blurred = blur_and_transpose (half_done, sigma_x);

  g_free (half_done);
  return blurred;
}

double
picture_rms (const Picture *a, const Picture *b, int x0, int y0, int x1, int y1)
{
  double squares = 0;

  for (int y = y0; y < y1; y++)
    for (int x = x0; x < x1; x++)
      for (int c = 0; c < 3; c++)
        squares += pow (picture_at (a, x, y)[c] - picture_at (b, x, y)[c], 2);
  return sqrt (squares / MAX (3.0 * (x1 - x0) * (y1 - y0), 1));
}
