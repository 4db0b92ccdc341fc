/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What a fit has found. */
#pragma once

#include "fit/motion.h"

/* Lengths are in px of the backdrop, and times are the scene's. */
typedef struct {
  char *name;
  Glass glass;            /* See scene_seen_glass (). */
  double from_s, until_s; /* Until INFINITY if it stays. */
  double explained;
  GArray *course;  /* TimedOutline, as measured in each frame. */
  GArray *motions; /* Motion */
} FittedGlass;

typedef enum {
  UNEXPLAINED_CHANGE,   /* The capture differs from the backdrop, and not as glass would make it. */
  UNEXPLAINED_BACKDROP, /* Glass, whose backdrop could not be rebuilt. */
  UNEXPLAINED_HINT,     /* No glass is where --glass said. */
} UnexplainedKind;

typedef struct {
  UnexplainedKind kind;
  Outline outline;
} Unexplained;

typedef struct {
  char *scene;
  GArray *glasses;     /* FittedGlass */
  GArray *unexplained; /* Unexplained */
  /* The fraction of what lies outside the glass that is not the backdrop, in a typical frame. */
  double stray_fraction;
  gboolean is_scale_guessed;
} Fit;
