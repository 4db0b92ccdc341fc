/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The marks that content leaves on a glass. */
#pragma once

#include "gauge.h"

#define MARKS_WIDTH 240
#define MARKS_HEIGHT 96

typedef struct {
  GlassBox box;            /* Of all that changed by more than a shadow would. */
  double weight, x, y;     /* The sum of the changes, and their centre. */
  double steepness;        /* The mean square of the change's slope. */
  float darkest, lightest; /* Of the green where it changed. */
  float most_colour;       /* The largest spread between a pixel's channels. */
} Marks;

/* Compares a glass over mid grey, at scale=1.5, with and without the properties of `content`. */
Marks marks_of (Rig *rig, const char *glass, const char *content);
