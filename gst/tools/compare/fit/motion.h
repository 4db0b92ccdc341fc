/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Splits a track into moves, and fits a spring to each. */
#pragma once

#include "fit/track.h"

/* x'' = stiffness (to - x) - 2 damping sqrt (stiffness) x', from rest at `start_s`. */
typedef struct {
  guint first, end;     /* The samples that it stands for, up to but without `end`. */
  GlassNumbers numbers; /* What it moves: the whole outline, or its place and size on one axis. */
  Outline from, to;
  double start_s, stiffness, damping;
  double rms_px; /* Over the sides that move. */
} Motion;

/* An array of Motion, in order. A move that no spring fits is not in it. */
GArray *motions_find (const Track *track);

/* A sample of the rest that ends the move in which the glass is first seen. 0 if there is none. */
guint motions_first_rest (const Track *track);
