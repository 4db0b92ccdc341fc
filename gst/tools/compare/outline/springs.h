/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Fits a spring to each of a track's moves. */
#pragma once

#include "outline/track.h"

/* x'' = stiffness (to - x) - 2 damping sqrt (stiffness) x', from rest at `start_s`. */
typedef struct {
  Span span; /* The sightings that it stands for. */
  Axes axes; /* The sides that it moves. */
  Outline from, to;
  double start_s, stiffness, damping;
  double rms_px; /* Over the sides that move. */
} Spring;

/* An array of Spring, in order. A move that no spring fits is not in it. */
GArray *springs_find (const Track *track);
