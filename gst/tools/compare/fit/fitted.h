/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What a fit has found. */
#pragma once

#include "look/glass.h"
#include "outline/springs.h"

/* Lengths are in px of the backdrop, and times are the scene's. */
typedef struct {
  char *name;
  /* Its outline is the first that is seen, or where it comes to rest if it appears in motion. */
  Glass glass;
  double explained; /* NAN where it has no backdrop, and its look is only a guess. */
  Track *track;
  GArray *springs;       /* Spring */
  float formed_contrast; /* A sighting's, once it has formed. */
  gboolean appears;      /* It is not there from the start. */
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
  GArray *glasses;     /* FittedGlass, from the bottom up. */
  GArray *unexplained; /* Unexplained */
  /* The fraction of the frame that is neither the backdrop nor glass, in a typical frame. */
  double stray_fraction;
  int width, height; /* Of the backdrop. */
  double scale;
  gboolean is_scale_guessed;
} Fit;

/* Authored: with this much of its contrast, a glass has formed. */
#define FORMED_FRACTION 0.93

static inline double
fitted_presence (const FittedGlass *fitted, const Sighting *sighting)
{
  double formed = sighting->contrast / MAX (fitted->formed_contrast, 1);

  return fitted->glass.numbers[GLASS_PRESENCE] * (formed < FORMED_FRACTION ? formed : 1);
}

static inline double
fitted_from_s (const FittedGlass *fitted)
{
  return track_at (fitted->track, 0)->time_s;
}
