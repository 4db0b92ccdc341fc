/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "fit/indicator.h"

#include "spread.h"

/* Measured: a bar is 62 pt tall, and its indicator lies 4 pt inside it. */
#define INSET_PER_HEIGHT (4 / 62.0)
/* All authored. */
#define LOWEST_BAR_PT 44
#define TALLEST_BAR_PT 90
#define MIN_CONTRAST_LEVELS 3
#define MIN_WIDTH_PER_HEIGHT 0.8
#define MAX_WIDTH_PER_HEIGHT 3.5
#define N_POINTS 8

/* How much brighter the inside is than the outside, along one part. */
static float
contrast (const Luma *luma, const Outline *outline, OutlinePart part)
{
  float steps[N_POINTS], reach_px = MAX (0.6 * luma->scale, 1);

  for (int i = 0; i < N_POINTS; i++) {
    EdgePoint point = outline_point (outline, part, (2 * i + 1.0f) / N_POINTS - 1);

    steps[i] = luma_inside (luma, point, reach_px) - luma_inside (luma, point, -reach_px);
  }
  return midmean (steps, N_POINTS);
}

/* The same for a side and both its corners, which must agree: an icon may have any one of them. */
static float
end_contrast (const Luma *luma, const Outline *outline, OutlinePart side)
{
  float middle = contrast (luma, outline, side), sign = middle > 0 ? 1 : -1;

  if (fabsf (middle) < MIN_CONTRAST_LEVELS)
    return 0;

  float corner = MIN (sign * contrast (luma, outline, side + 1),
                      sign * contrast (luma, outline, (side + N_PARTS - 1) % N_PARTS));

  return corner < MIN_CONTRAST_LEVELS ? 0 : sign * sqrtf (corner * MIN (sign * middle, 2 * corner));
}

gboolean
indicator_find (const Luma *luma, Outline bar, Outline *indicator)
{
  double inset = INSET_PER_HEIGHT * bar.height, height = bar.height - 2 * inset;
  int n_places = lround (bar.width - 2 * inset) + 1;
  float best = MIN_CONTRAST_LEVELS;
  gboolean is_found = FALSE;

  if (bar.height < LOWEST_BAR_PT * luma->scale || bar.height > TALLEST_BAR_PT * luma->scale ||
      bar.radius < 0.45 * outline_short_side (bar) || n_places < MIN_WIDTH_PER_HEIGHT * height)
    return FALSE;

  float *lefts = g_new (float, n_places), *rights = g_new (float, n_places);
  double diameter = MIN (height, n_places - 1);

  for (int i = 0; i < n_places; i++) {
    Outline end = {bar.x + inset + i, bar.y + inset, diameter, height, diameter / 2};

    lefts[i] = end_contrast (luma, &end, PART_LEFT);
    end.x -= diameter;
    rights[i] = end_contrast (luma, &end, PART_RIGHT);
  }
  for (int left = 0; left < n_places; left++)
    for (int right = left + MIN_WIDTH_PER_HEIGHT * height;
         right < MIN (left + MAX_WIDTH_PER_HEIGHT * height, n_places); right++) {
      Outline outline = {bar.x + inset + left, bar.y + inset, right - left, height, diameter / 2};
      float sign = lefts[left] > 0 ? 1 : -1, a = sign * lefts[left], b = sign * rights[right];
      /* The mean takes the better end to its peak too. */
      float score = MIN (a, b) + (a + b) / 16;

      if (MIN (a, b) > 0 && score > best &&
          MIN (sign * contrast (luma, &outline, PART_TOP),
               sign * contrast (luma, &outline, PART_BOTTOM)) > MIN (a, b) / 3) {
        best = score;
        *indicator = outline;
        is_found = TRUE;
      }
    }
  g_free (lefts);
  g_free (rights);
  return is_found;
}
