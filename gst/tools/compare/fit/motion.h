/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Splits a track into moves, and fits a spring to each. */
#pragma once

#include "fit/track.h"

/* x'' = stiffness (to - x) - 2 damping sqrt (stiffness) x', from rest at `start_s`. */
typedef struct {
  guint first, end; /* The samples that it stands for, up to but without `end`. */
  Outline from, to;
  double start_s, stiffness, damping;
  double rms_px; /* Over the sides that move. */
} Motion;

/* An array of Motion, in order. A move that no spring fits is not in it. */
GArray *motions_find (const Track *track);
