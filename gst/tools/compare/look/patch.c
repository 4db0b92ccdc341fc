/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "look/patch.h"

/* All authored. */
#define JUDGED_MARGIN_PT 5
#define BLUR_MARGIN_PT 40
#define MAX_SAMPLES 40000
#define COARSE_SAMPLES 5000
#define CHROMA_WEIGHT 0.25f
#define POOL_PX 6
#define DETAIL_PT 5
#define BINS_PER_LEVEL 16
/* The filter's wide blur works on a grid that is tied to the frame. */
#define ALIGNMENT_PX 16

static void
scatter_samples (Patch *patch, Box judged, Outline around, double rim_px, int most)
{
  const Pair *pair = patch->pair;
  int by = patch->reduction * patch->pooling,
      step = ceil (glass_box_area (judged) / by / by / most);
  guint apart = 4 * MAX (lround (DETAIL_PT * pair->scale / by), 1);

  judged = box_move (judged, -patch->box.x0, -patch->box.y0);
  for (int row = judged.y0 / by; row < judged.y1 / by; row++)
    /* The golden ratio staggers the rows, so that every column is met. */
    for (int column = judged.x0 / by + (int) (step * fmod (row * 0.6180339887, 1));
         column < judged.x1 / by; column += step) {
      int x = patch->box.x0 + column * by + by / 2, y = patch->box.y0 + row * by + by / 2;
      guint at = 4 * (row * patch->capture->width + column);
      const guint8 *green = patch->backdrop->pixels + GREEN;

      if ((pair->ink && pair->ink[(gsize) y * pair->capture->width + x]) ||
          fabs (outline_depth (&around, x + 0.5, y + 0.5)) > rim_px)
        continue;
      g_array_append_val (patch->samples, at);
      patch->detail += at < apart ? 0 : ABS (green[at] - green[at - apart]);
    }
  patch->detail /= MAX (patch->samples->len, 1);
}

Patch
patch_new (const Pair *pair, Outline around, PatchDetail detail, double rim_px)
{
  static const int max_pixels[] = {20000, 150000, 300000, 300000};
  Box frame = picture_box (pair->capture);
  Box judged = glass_box_intersect (
      box_grow (outline_box (around), ceil (JUDGED_MARGIN_PT * pair->scale)), frame);

  judged = glass_box_is_empty (judged) ? (Box){0, 0, 1, 1} : judged;

  Box box = glass_box_intersect (box_grow (judged, BLUR_MARGIN_PT * pair->scale), frame);
  int reduction = isfinite (rim_px)
                      ? 1
                      : MIN (ceil (sqrt (glass_box_area (judged) / max_pixels[detail])),
                             box_short_side (judged));
  int pooling =
      detail == PATCH_POOLED ? MAX (MIN (POOL_PX, box_short_side (judged)) / reduction, 1) : 1;

  box.x0 -= box.x0 % ALIGNMENT_PX;
  box.y0 -= box.y0 % ALIGNMENT_PX;

  Patch patch = {pair,
                 box,
                 reduction,
                 pooling,
                 picture_crop (pair->backdrop, box, reduction),
                 picture_crop (pair->capture, box, reduction * pooling),
                 ARRAY_OF (guint)};

  scatter_samples (&patch, judged, around, rim_px,
                   detail == PATCH_COARSE ? COARSE_SAMPLES : MAX_SAMPLES);
  return patch;
}

void
patch_clear (Patch *patch)
{
  picture_unref (patch->backdrop);
  picture_unref (patch->capture);
  g_array_unref (patch->samples);
}

/* Leaves the glass's outline in px of the picture that it returns. */
static Picture *
draw (const Patch *patch, Glass *glass)
{
  glass->outline.x -= patch->box.x0;
  glass->outline.y -= patch->box.y0;
  glass->outline = outline_scale (glass->outline, 1.0 / patch->reduction, 1.0 / patch->reduction);

  g_autoptr (Picture) drawn =
      glass_draw (glass, patch->pair->sketcher, picture_copy (patch->backdrop),
                  patch->pair->scale / patch->reduction);

  glass->outline = outline_scale (glass->outline, 1.0 / patch->pooling, 1.0 / patch->pooling);
  return patch->pooling > 1 ? picture_crop (drawn, picture_box (drawn), patch->pooling)
                            : picture_ref (drawn);
}

/* Colour weighs less than luma, because recordings blur it. A distance is rounded off below about a
 * level. */
Guess
patch_try (const Patch *patch, Glass glass)
{
  Guess guess = {glass};
  g_autoptr (Picture) render = draw (patch, &glass);
  guint counts[32 * BINS_PER_LEVEL] = {0}, n_counted = 0, bin = 0;

  for (EACH (guint, at, patch->samples)) {
    const guint8 *ours = render->pixels + *at, *theirs = patch->capture->pixels + *at;
    float red = ours[RED] - theirs[RED], blue = ours[BLUE] - theirs[BLUE];
    float luma = LUMA (red, ours[GREEN] - theirs[GREEN], blue);
    float colour = (red - luma) * (red - luma) + (blue - luma) * (blue - luma);
    float distance = sqrtf (1 + luma * luma + CHROMA_WEIGHT * CHROMA_WEIGHT * colour) - 1;

    guess.cost += distance;
    counts[MIN ((guint) (distance * BINS_PER_LEVEL), G_N_ELEMENTS (counts) - 1)]++;
  }
  while (2 * (n_counted += counts[bin]) < patch->samples->len)
    bin++;
  guess.cost /= MAX (patch->samples->len, 1);
  guess.median = (double) bin / BINS_PER_LEVEL;
  return guess;
}

void
patch_read_faces (const Patch *patch, Glass glass, float theirs[3], float ours[3])
{
  g_autoptr (Picture) render = draw (patch, &glass);

  picture_face (patch->capture, NULL, glass.outline, theirs);
  picture_face (render, NULL, glass.outline, ours);
}
