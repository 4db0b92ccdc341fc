/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The part of a frame around one glass, where a guess is rendered and judged. */
#pragma once

#include "look/glass.h"
#include "pair.h"

typedef struct {
  const Pair *pair;
  Box box;
  int reduction, pooling;
  Picture *backdrop, *capture;
  GArray *samples; /* guint: where each pixel that is judged begins. They are evenly scattered. */
  double detail;   /* The backdrop's mean step over a few pt, in levels. */
} Patch;

/* A reduced patch is quicker, and sees a guess that is several pixels off as nearly right. */
typedef enum {
  PATCH_COARSE,
  PATCH_MEDIUM,
  PATCH_FINE, /* In full, unless the glass is larger than a tab bar. */
  /* Drawn as a fine one, and reduced afterwards. An encoder wipes out fine detail, which would pass
   * for a higher tint; here that detail does not count. */
  PATCH_POOLED,
} PatchDetail;

/* It judges the glass and a margin. With a finite `rim_px`, it judges only what lies that near the
 * outline, and is never reduced. */
Patch patch_new (const Pair *pair, Outline around, PatchDetail detail, double rim_px);
void patch_clear (Patch *patch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Patch, patch_clear)

/* Distances from the capture, in levels. */
typedef struct {
  Glass glass;
  double cost;   /* The mean: unlike a mean square, it is not led by labels and icons. */
  double median; /* Those do not move this at all. */
} Guess;

Guess patch_try (const Patch *patch, Glass glass);
/* The typical colour of the glass's face, in the capture and in its render. */
void patch_read_faces (const Patch *patch, Glass glass, float theirs[3], float ours[3]);
