/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The part of a frame around one glass, where a guess is rendered and judged. */
#pragma once

#include "look/glass.h"

/* The frame in which a look is sought. */
typedef struct {
  Renderer *renderer;
  const Picture *backdrop, *capture; /* Of one size. */
  double scale;                      /* Their px per pt. */
  GArray *glasses;                   /* Glass: those that are known already, from the bottom up. */
  const guint8 *ink; /* A mask as in ink.h, of pixels that are not judged. May be NULL. */
} Subject;

/* Draws the known glasses, and `glass` if there is one, on a part of the backdrop that begins at
 * `x, y` and is `reduction` times smaller. */
Picture *subject_draw (const Subject *subject, const Glass *glass, const Picture *part, int x,
                       int y, int reduction);

typedef struct {
  const Subject *subject;
  Box box;
  int reduction, pooling;
  Picture *backdrop, *capture;
  /* The pixels that are judged: an even scatter over the glass and its margin. */
  int n_samples;
  guint32 *samples;
} Patch;

/* A reduced patch is quicker, and sees a guess that is several pixels off as nearly right. */
typedef enum {
  PATCH_COARSE,
  PATCH_MEDIUM,
  PATCH_FULL,
  /* Drawn in full and reduced afterwards. An encoder wipes out fine detail, which would pass for a
   * higher tint; here that detail does not count. */
  PATCH_POOLED,
} PatchDetail;

Patch *patch_new (const Subject *subject, Outline around, PatchDetail detail);
void patch_free (Patch *patch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Patch, patch_free)

/* From now on, judges only what lies within `depth_px` of the outline, on either side. */
void patch_keep_rim (Patch *patch, Outline outline, double depth_px);

/* The mean distance from the capture, in levels: unlike a mean square, it is not led by labels and
 * icons on the glass. `glass` may be NULL. */
double patch_cost (const Patch *patch, const Glass *glass);
/* The same for the middle sample, which labels do not move at all. */
double patch_median_cost (const Patch *patch, const Glass *glass);
/* The mean step of the backdrop from one pt to the next, in levels. */
double patch_detail (const Patch *patch);

/* The typical colour of the glass's face, in the capture and in its render. */
void patch_read_faces (const Patch *patch, const Glass *glass, float theirs[3], float ours[3]);
