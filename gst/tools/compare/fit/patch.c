/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "fit/patch.h"

#include "spread.h"

/* All authored. */
#define JUDGED_MARGIN_PT 5
#define BLUR_MARGIN_PT 40
#define MAX_SAMPLES 40000
#define CHROMA_WEIGHT 0.25f
/* The filter's wide blur works on a grid that is tied to the frame. */
#define ALIGNMENT_PX 16

#define ROUGH_SIDE_PX 24
#define SQUARED_GAIN 0.04f
#define POOL_PX 6

static const int max_pixels[] = {
    [PATCH_ROUGH] = 20000, [PATCH_COARSE] = 20000, [PATCH_MEDIUM] = 150000};

static gboolean
is_ink (const Patch *patch, int x, int y)
{
  const Subject *subject = patch->subject;
  int by = MAX (patch->reduction * patch->pooling, 1);
  gsize row = patch->box.y0 + y * by + by / 2;

  return subject->ink &&
         subject->ink[row * subject->capture->width + patch->box.x0 + x * by + by / 2];
}

static void
scatter_samples (Patch *patch, Box judged)
{
  int step = ceil (box_area (judged) / MAX_SAMPLES), width = MAX (judged.x1 - judged.x0, 0);

  patch->samples = g_new (guint32, step ? (gsize) (width / step + 1) * (judged.y1 - judged.y0) : 0);
  for (int y = judged.y0; y < judged.y1 && step > 0; y++) {
    /* The golden ratio staggers the rows, so that every column is met. */
    int stagger = step * fmod (y * 0.6180339887, 1);

    for (int x = judged.x0 + stagger; x < judged.x1; x += step)
      if (!is_ink (patch, x, y))
        patch->samples[patch->n_samples++] = y * patch->capture->width + x;
  }
}

static int
reduction_for (Box judged, PatchDetail detail)
{
  int short_side = box_short_side (judged);
  int reduction = detail >= PATCH_FULL ? 1 : ceil (sqrt (box_area (judged) / max_pixels[detail]));

  if (detail == PATCH_ROUGH)
    reduction = MAX (reduction, short_side / ROUGH_SIDE_PX);
  return MIN (reduction, short_side);
}

Patch *
patch_new (const Subject *subject, Box around, PatchDetail detail)
{
  Box frame = picture_box (subject->capture);
  Box judged = box_intersect (box_grow (around, ceil (JUDGED_MARGIN_PT * subject->scale)), frame);

  if (box_area (judged) == 0)
    judged = (Box){0, 0, 1, 1};

  Box box = box_intersect (box_grow (judged, BLUR_MARGIN_PT * subject->scale), frame);
  int reduction = reduction_for (judged, detail);
  int pooling = detail == PATCH_POOLED ? MIN (POOL_PX, box_short_side (judged)) : 1;
  int by = MAX (reduction * pooling, 1);
  Patch *patch = g_new (Patch, 1);

  box.x0 -= box.x0 % ALIGNMENT_PX;
  box.y0 -= box.y0 % ALIGNMENT_PX;
  judged = (Box){judged.x0 - box.x0, judged.y0 - box.y0, judged.x1 - box.x0, judged.y1 - box.y0};
  *patch = (Patch){subject,
                   box,
                   reduction,
                   pooling,
                   detail == PATCH_SQUARED ? SQUARED_GAIN : 1,
                   picture_crop (subject->backdrop, box, reduction),
                   picture_crop (subject->capture, box, by)};
  scatter_samples (patch, (Box){judged.x0 / by, judged.y0 / by, judged.x1 / by, judged.y1 / by});
  return patch;
}

void
patch_keep_rim (Patch *patch, Outline outline, double depth_px)
{
  int by = patch->reduction * patch->pooling, width = patch->capture->width, n_kept = 0;

  for (int i = 0; i < patch->n_samples; i++) {
    guint32 column = patch->samples[i] % width, row = patch->samples[i] / width;

    if (fabs (outline_depth (&outline, patch->box.x0 + (column + 0.5) * by,
                             patch->box.y0 + (row + 0.5) * by)) <= depth_px)
      patch->samples[n_kept++] = patch->samples[i];
  }
  patch->n_samples = n_kept;
}

void
patch_free (Patch *patch)
{
  picture_unref (patch->backdrop);
  picture_unref (patch->capture);
  g_free (patch->samples);
  g_free (patch);
}

double
patch_cost (const Patch *patch, const Glass *glass, float *residuals)
{
  g_autoptr (Picture) drawn = subject_draw (patch->subject, glass, patch->backdrop, patch->box.x0,
                                            patch->box.y0, patch->reduction);
  g_autoptr (Picture) render = patch->pooling > 1
                                   ? picture_crop (drawn, picture_box (drawn), patch->pooling)
                                   : picture_ref (drawn);
  int n = patch->n_samples;
  double sum = 0;

  for (int i = 0; i < n; i++) {
    const guint8 *ours = render->pixels + 4 * (gsize) patch->samples[i];
    const guint8 *theirs = patch->capture->pixels + 4 * (gsize) patch->samples[i];
    float red = patch->gain * (ours[RED] - theirs[RED]),
          blue = patch->gain * (ours[BLUE] - theirs[BLUE]);
    float luma = LUMA (red, patch->gain * (ours[GREEN] - theirs[GREEN]), blue);
    float sample[PATCH_CHANNELS] = {luma, CHROMA_WEIGHT * (red - luma),
                                    CHROMA_WEIGHT * (blue - luma)};

    sum += patch_distance (sample, 1, 0) - 1;
    for (int c = 0; c < PATCH_CHANNELS && residuals; c++)
      residuals[c * n + i] = sample[c];
  }
  return sum / MAX (n, 1);
}

double
patch_median_cost (const Patch *patch, const Glass *glass)
{
  float *residuals = g_new0 (float, (gsize) PATCH_CHANNELS * patch->n_samples + 1);
  g_autoptr (GArray) costs = g_array_new (FALSE, FALSE, sizeof (double));

  patch_cost (patch, glass, residuals);
  for (int i = 0; i < patch->n_samples; i++) {
    double cost = patch_distance (residuals, patch->n_samples, i) - 1;

    g_array_append_val (costs, cost);
  }
  g_free (residuals);
  return spread_of (costs).median;
}

double
patch_explained (const Patch *patch, const Glass *glass)
{
  double bare = patch_cost (patch, NULL, NULL);

  return bare > 0 ? 1 - patch_cost (patch, glass, NULL) / bare : 0;
}
