/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Works out a scene from the outlines in a capture: each one's look, and its springs. */
#pragma once

#include "look/glass.h"
#include "measure.h"
#include "outline/springs.h"

/* Lengths are in px of the backdrop, and times are the scene's. */
typedef struct {
  const char *name; /* Interned. */
  /* Its outline is the first that is seen, or where it comes to rest if it appears in motion. */
  Glass glass;
  double explained; /* NAN where it has no backdrop, and its look is only a guess. */
  Track track;
  GArray *springs;       /* Spring */
  float formed_contrast; /* A sighting's, once it has formed. */
  gboolean appears;      /* It is not there from the start. */
} FittedGlass;

typedef struct {
  const char *kind;    /* As the JSON report names it. */
  const char *warning; /* A clause, or NULL. */
  Outline outline;
} Unexplained;

typedef struct {
  GArray *glasses;     /* FittedGlass, from the bottom up. */
  GArray *unexplained; /* Unexplained */
  /* The fraction of the frame that is neither the backdrop nor glass, in a typical frame. */
  double stray_fraction;
  gboolean is_scale_guessed;
  Footage *footage;
} Fit;

/* Ends the program where the backdrop is plainly not the capture's. */
Fit *fit_new (Footage *footage, const Recording *capture);

double fitted_presence (const FittedGlass *fitted, const Sighting *sighting);
