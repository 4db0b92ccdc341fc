#include "fit/patch.h"

/* All authored. */
#define JUDGED_MARGIN_PT 5
#define BLUR_MARGIN_PT 40
#define MOST_SAMPLES 40000
#define CHROMA_WEIGHT 0.35f
/* The filter's wide blur works on a grid that is tied to the frame. */
#define ALIGNMENT_PX 16

static void
scatter_samples (Patch *patch, Box judged)
{
  int step = ceil (box_area (judged) / MOST_SAMPLES), width = MAX (judged.x1 - judged.x0, 0);

  patch->samples = g_new (guint32, step ? (gsize) (width / step + 1) * (judged.y1 - judged.y0) : 0);
  for (int y = judged.y0; y < judged.y1 && step > 0; y++) {
    /* The golden ratio staggers the rows, so that every column is met. */
    int stagger = step * fmod (y * 0.6180339887, 1);

    for (int x = judged.x0 + stagger; x < judged.x1; x += step)
      patch->samples[patch->n_samples++] = y * patch->capture->width + x;
  }
}

Patch *
patch_new (const Subject *subject, Box around, int most_pixels)
{
  Box frame = picture_box (subject->capture);
  Box judged = box_intersect (box_grow (around, ceil (JUDGED_MARGIN_PT * subject->scale)), frame);

  if (box_area (judged) == 0)
    judged = (Box){0, 0, 1, 1};

  Box box = box_intersect (box_grow (judged, BLUR_MARGIN_PT * subject->scale), frame);
  int by = MIN (ceil (sqrt (box_area (judged) / most_pixels)),
                MIN (judged.x1 - judged.x0, judged.y1 - judged.y0));
  Patch *patch = g_new (Patch, 1);

  box.x0 -= box.x0 % ALIGNMENT_PX;
  box.y0 -= box.y0 % ALIGNMENT_PX;
  *patch = (Patch){subject, box, by, picture_crop (subject->backdrop, box, by),
                   picture_crop (subject->capture, box, by)};
  scatter_samples (patch, (Box){(judged.x0 - box.x0) / by, (judged.y0 - box.y0) / by,
                                (judged.x1 - box.x0) / by, (judged.y1 - box.y0) / by});
  return patch;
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
  g_autoptr (Picture) render = subject_draw (patch->subject, glass, patch->backdrop, patch->box.x0,
                                             patch->box.y0, patch->reduction);
  int n = patch->n_samples;
  double sum = 0;

  for (int i = 0; i < n; i++) {
    const guint8 *ours = render->pixels + 4 * (gsize) patch->samples[i];
    const guint8 *theirs = patch->capture->pixels + 4 * (gsize) patch->samples[i];
    float red = ours[RED] - theirs[RED], blue = ours[BLUE] - theirs[BLUE];
    float luma = LUMA (red, ours[GREEN] - theirs[GREEN], blue);
    float sample[PATCH_CHANNELS] = {luma, CHROMA_WEIGHT * (red - luma),
                                    CHROMA_WEIGHT * (blue - luma)};

    sum += patch_distance (sample, 1, 0) - 1;
    for (int c = 0; c < PATCH_CHANNELS && residuals; c++)
      residuals[c * n + i] = sample[c];
  }
  return sum / MAX (n, 1);
}

double
patch_explained (const Patch *patch, const Glass *glass)
{
  double bare = patch_cost (patch, NULL, NULL);

  return bare > 0 ? 1 - patch_cost (patch, glass, NULL) / bare : 0;
}
