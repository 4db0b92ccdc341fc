/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The two sides of --output, marked so that a viewer can tell whose pixels are whose. */
#pragma once

#include "comparison.h"

typedef struct {
  const char *mode;     /* glasscompare's. */
  const char *names[2]; /* Of the capture, and of what it is compared with. */
  gboolean borrows_backdrop, shows_time;
  double scale; /* px of the capture per pt. */
} SideStyle;

/* Our side, with the capture's ink on it. What else is the capture's is hatched, and glass that was
 * not compared has an orange outline. */
Picture *side_mark (const FramePair *pair, gboolean borrows_backdrop, double scale);

/* Sets `sides` to the capture and our marked side, each with a caption below it. */
void sides_draw (const FramePair *pair, const SideStyle *style, Picture *sides[2]);
