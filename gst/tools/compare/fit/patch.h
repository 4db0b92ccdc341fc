/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The part of a frame around one glass, where a guess is rendered and judged. */
#pragma once

#include "fit/subject.h"

/* Luma, and two colour differences that weigh less because recordings blur them. */
#define PATCH_CHANNELS 3

typedef struct {
  const Subject *subject;
  Box box;
  int reduction, pooling;
  float gain; /* Of the residuals. */
  Picture *backdrop, *capture;
  /* The pixels that are judged: an even scatter over the glass and its margin. */
  int n_samples;
  guint32 *samples;
} Patch;

/* A reduced patch is quicker, and sees a guess that is several pixels off as nearly right. */
typedef enum {
  PATCH_ROUGH,
  PATCH_COARSE,
  PATCH_MEDIUM,
  PATCH_FULL,
  /* Judged almost by squares. An encoder blurs the thin lines at an edge, and the plain distance
   * then does best with ours a pixel to one side of them. */
  PATCH_SQUARED,
  /* Drawn in full and reduced afterwards. An encoder wipes out fine detail, which would pass for a
   * higher tint; here that detail does not count. */
  PATCH_POOLED,
} PatchDetail;

Patch *patch_new (const Subject *subject, Box around, PatchDetail detail);
void patch_free (Patch *patch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Patch, patch_free)

/* From now on, judges only what lies within `depth_px` of the outline, on either side. */
void patch_keep_rim (Patch *patch, Outline outline, double depth_px);

/* The mean distance from the capture, in levels: unlike a mean square, it is not led by labels and
 * icons on the glass. `glass` may be NULL. `residuals`, if given, takes PATCH_CHANNELS rows of
 * `n_samples`. */
double patch_cost (const Patch *patch, const Glass *glass, float *residuals);

/* The same for the middle sample, which labels do not move at all. */
double patch_median_cost (const Patch *patch, const Glass *glass);

/* How much of the difference from the capture `glass` takes away, up to 1. */
double patch_explained (const Patch *patch, const Glass *glass);

/* A sample's distance, rounded off below about a level so that it has a slope everywhere. */
static inline float
patch_distance (const float *residuals, int n_samples, int i)
{
  float a = residuals[i], b = residuals[n_samples + i], c = residuals[2 * n_samples + i];

  return sqrtf (1 + a * a + b * b + c * c);
}
