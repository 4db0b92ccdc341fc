/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Compares the look of each frame of the capture with our render, or with the other recording. */
#pragma once

#include "fit/fit.h"
#include "pair.h"

/* What is NAN could not be measured: a zone with no pixels, or a frame with no backdrop. */
typedef struct {
  float rms[N_ZONES];
  float maximum, render_ms;
} FrameResult;

/* One glass, over all frames. */
typedef struct {
  const char *name; /* Interned. */
  Tally tallies[N_ZONES];
  guint n_frames[N_FLAWS]; /* With each flaw, or with none. */
  int lacking;             /* The frames in which the scene lacks it, less the others. */
} GlassResult;

typedef struct {
  Footage *footage;
  const Recording *capture;
  /* May be NULL. Without a fit, the capture's glass is taken out of a rebuilt backdrop, and counts
   * as error where the scene has none. */
  const Fit *fit;

  /* The results. */
  FrameResult *frames; /* For each of the capture's moments. */
  guint n_without_backdrop;
  Tally tallies[N_ZONES];
  GArray *glasses;  /* GlassResult */
  Pair *typical;    /* A frame that shows the glass well. */
  GPtrArray *worst; /* Pair, the worst first. Empty if nothing was measured. */
} Comparison;

/* A pair stands for several frames while they are the same. */
typedef void (*ShowFunc) (const Pair *pair, double time_s, double duration_s, gpointer data);

/* With nothing measured yet. */
Comparison *comparison_new (Footage *footage, const Recording *capture, const Fit *fit);
/* If `show` is not NULL, it is given every frame. */
void compare (Comparison *comparison, ShowFunc show, gpointer data);

/* All empty if there was no glass of that name. */
const GlassResult *comparison_glass (const Comparison *comparison, const char *name);
/* What kept the glass from being measured in any frame, as a clause, or else NULL. */
const char *comparison_flaw (const GlassResult *glass);

/* The rms over the glass, or over the frame if that is larger: glass that the scene lacks must
 * count, and the rest of the frame must not water down the glass that it has. NAN if nothing was
 * measured. */
double comparison_score (const Comparison *comparison);
