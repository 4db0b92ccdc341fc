/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The frame that is being fitted. */
#pragma once

#include "fit/glass.h"
#include "renderer.h"

typedef struct {
  Renderer *renderer;
  const Picture *backdrop, *capture; /* Of one size. */
  double scale;                      /* Their px per pt. */
  GArray *glasses;                   /* Glass: those that are known already, from the bottom up. */
  gboolean is_rebuilt;               /* The backdrop is, and so tells nothing of where glass is. */
  const guint8 *ink; /* A mask as in ink.h, of pixels that are not judged. May be NULL. */
} Subject;

gboolean subject_has_role (const Subject *subject, const char *role);

/* Draws the known glasses, and `glass` if there is one, on a part of the backdrop that begins at
 * `x, y` and is `reduction` times smaller. */
Picture *subject_draw (const Subject *subject, const Glass *glass, const Picture *part, int x,
                       int y, int reduction);
