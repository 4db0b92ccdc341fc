/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The reference renderer's outline. */
#pragma once

#include <complex.h>

#include "model/plan.h"

typedef float complex Vector;

/* What a point knows of the outline. Directions are outward. */
typedef struct {
  float depth; /* Positive inside. */
  Vector normal;
  Vector facing;  /* For the lights. */
  Vector toward;  /* For the lenses. */
  float past_arc; /* How far along a straight run. */
} Outline;

Outline reference_outline (const GlassPane *pane, Vector point);

static inline Vector
unit (Vector v)
{
  return v / (cabsf (v) + 1e-9f);
}
