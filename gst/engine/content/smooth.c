/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "content/smooth.h"

#include "content/transpose.h"

/* A box blur down each column. It goes a row at a time, so that the compiler vectorises it. */
static void
average_columns (float *restrict to, const float *restrict from, int width, int height, int radius)
{
  float *sums = g_new0 (float, width);
  float weight = 1.0f / (2 * radius + 1);

  for (int y = -radius; y < radius; y++)
    for (int x = 0; x < width; x++)
      sums[x] += from[(gsize) CLAMP (y, 0, height - 1) * width + x];
  for (int y = 0; y < height; y++, to += width) {
    const float *entering = from + (gsize) MIN (y + radius, height - 1) * width;
    const float *leaving = from + (gsize) MAX (y - radius, 0) * width;

    for (int x = 0; x < width; x++) {
      float sum = sums[x] + entering[x];

      to[x] = sum * weight;
      sums[x] = sum - leaving[x];
    }
  }
  g_free (sums);
}

/* Three box blurs, which leave `values` transposed. */
static void
smooth_columns (float *values, float *scratch, int width, int height, int radius)
{
  average_columns (scratch, values, width, height, radius);
  average_columns (values, scratch, width, height, radius);
  average_columns (scratch, values, width, height, radius);
  glass_transpose (values, scratch, width, height);
}

void
glass_smooth (float *values, int width, int height, int radius)
{
  float *scratch = g_malloc0_n ((gsize) width * height, sizeof (float));

  smooth_columns (values, scratch, width, height, radius);
  smooth_columns (values, scratch, height, width, radius); /* NOLINT(*-suspicious-call-argument) */
  g_free (scratch);
}

void
glass_smooth_pairs (GlassImage *image)
{
  gsize stride = 4 * (gsize) image->width;
  guint16 *sums = g_new (guint16, stride);

  for (int y = image->height - 1; y > 0; y--) {
    guint8 *row = image->pixels + y * stride, *above = row - stride;

    for (gsize i = 0; i < stride; i++)
      sums[i] = row[i] + above[i];
    for (gsize i = 4; i < stride; i++)
      row[i] = (guint16) (sums[i] + sums[i - 4] + 2) / 4;
  }
  g_free (sums);
}
