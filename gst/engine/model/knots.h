/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Measured tables: a few points, joined by straight lines and constant beyond both ends. */
#pragma once

#include "model/geometry.h"

typedef struct {
  float at, value;
} GlassKnot;

static inline float
glass_knots_read (const GlassKnot *knots, int n_knots, float at)
{
  int next = 1;

  while (next < n_knots - 1 && knots[next].at < at)
    next++;

  GlassKnot a = knots[next - 1], b = knots[next];

  return glass_lerp (a.value, b.value, glass_saturate ((at - a.at) / (b.at - a.at)));
}

#define GLASS_KNOTS(array) array, G_N_ELEMENTS (array)

/* Tables that are in px were measured at this scale. */
#define GLASS_PHONE_PX_PER_PT 3.0f
