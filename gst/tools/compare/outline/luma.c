/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "outline/luma.h"

#include <stdlib.h>

/* All authored. */
#define NOISY_FRACTION 0.1
#define FAINTEST_NOISE 5
#define STRONGEST_NOISE 60
#define DITHER_LEVELS 7
#define SAMPLED_ROWS 7

Luma
luma_new (const Picture *picture, Box box, double scale)
{
  box = glass_box_intersect (box, picture_box (picture));
  if (glass_box_is_empty (box))
    box = (Box){0, 0, 1, 1};

  int width = box.x1 - box.x0;
  Luma luma = {box, width, MAX (scale, 1), 0, g_malloc (glass_box_area (box)), picture};

  for (int y = box.y0; y < box.y1; y++) {
    const guint8 *restrict from = picture_at (picture, box.x0, y);
    guint8 *restrict to = luma.levels + (gsize) (y - box.y0) * width;

    /* Rec. 709 in 256ths. */
    for (int x = 0; x < width; x++)
      to[x] = (guint16) (54 * from[4 * x + RED] + 183 * from[4 * x + GREEN] +
                         19 * from[4 * x + BLUE] + 128) >>
              8;
  }
  return luma;
}

void
luma_clear (Luma *luma)
{
  g_clear_pointer (&luma->levels, g_free);
}

/* The product of the second differences across and down is 0 at any straight edge or line. */
static gboolean
is_noisy (const Luma *luma)
{
  int n_noisy = 0, n = 0;

  for (int y = luma->box.y0 + 1; y < luma->box.y1 - 1; y += SAMPLED_ROWS) {
    const guint8 *at = luma_at (luma, luma->box.x0, y);
    const guint8 *above = at - luma->stride, *below = at + luma->stride;

    for (int x = 1; x < luma->stride - 1; x++) {
      int noise = abs (above[x - 1] + above[x + 1] + below[x - 1] + below[x + 1] + 4 * at[x] -
                       2 * (above[x] + below[x] + at[x - 1] + at[x + 1]));

      n_noisy += noise >= FAINTEST_NOISE && noise <= STRONGEST_NOISE;
    }
    n += luma->stride;
  }
  return n_noisy > NOISY_FRACTION * n;
}

/* The weights 1, 2, 2, 2, 1 remove the periods of an ordered dither, which are 2 and 4 px. Each
 * neighbour counts only as far as a dither could have moved it. */
void
luma_denoise (Luma *luma)
{
  int n = glass_box_area (luma->box);

  if (!is_noisy (luma))
    return;
  luma->noise_levels = DITHER_LEVELS / 2.0f;
  for (int pass = 0; pass < 2; pass++) {
    g_autofree const guint8 *from = g_memdup2 (luma->levels, n);
    guint8 *restrict to = luma->levels;
    int step = pass ? luma->stride : 1;

    for (int i = 2 * step; i < n - 2 * step; i++) {
      gint16 sum = 8 * from[i] + 4 - pass;

      for (int tap = -2; tap <= 2; tap++) {
        gint16 apart = from[i + tap * step] - from[i];

        sum += (abs (tap) == 2 ? 1 : 2) * CLAMP (apart, -DITHER_LEVELS, DITHER_LEVELS);
      }
      to[i] = sum >> 3;
    }
  }
}
