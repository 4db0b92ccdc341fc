/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Finds the ink in a capture: the labels, icons and touch markers that our render does not have. */
#pragma once

#include "picture.h"

/* Three pictures of one size. */
typedef struct {
  const Picture *capture, *render, *backdrop;
  double scale;
} InkFrame;

/* A mask is a byte for each pixel, and 1 on ink. Marks the ink on one glass, and returns the
 * fraction of it, within its rim, that is marked. */
double ink_mark_glass (guint8 *mask, const InkFrame *frame, Outline glass);

/* Marks the discs by which a recording shows touches, wherever they are. */
void ink_mark_touches (guint8 *mask, const InkFrame *frame);
