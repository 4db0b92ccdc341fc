/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Compares the look of each frame of the capture with our render, or with the other recording. */
#pragma once

#include "fit/fit.h"
#include "zones.h"

/* What is NAN could not be measured: a zone with no pixels, or a frame with no backdrop. */
typedef struct {
  float rms[N_ZONES];
  float maximum, render_ms;
} FrameResult;

/* One frame of the capture, and what it is compared with. The pictures have one size. It is a
 * GRcBox. */
typedef struct {
  double score;
  Tally tallies[N_ZONES];
  Picture *capture, *render, *backdrop;
  GArray *regions; /* Region */
  guint8 *ink;     /* A mask as in ink.h; NULL unless ink is left out. */
} FramePair;

/* A pair may stand for several frames, which are the same. */
typedef struct {
  double time_s;
  FramePair *pair;
} TimedPair;

/* One glass, over all frames. */
typedef struct {
  const char *name; /* Interned. */
  Tally tallies[N_ZONES];
  guint n_frames[N_FLAWS]; /* With each flaw, or with none. */
  int lacking;             /* The frames in which the scene lacks it, less the others. */
} GlassResult;

typedef struct {
  const Timeline *timeline; /* The capture's. */
  FrameResult *frames;      /* For each of its moments. */
  guint n_without_backdrop;
  Tally tallies[N_ZONES];
  GArray *glasses;   /* GlassResult */
  TimedPair fullest; /* A frame at rest, with about the most glass. */
  GArray *worst;     /* TimedPair, the worst first. Empty if nothing was measured. */
} Comparison;

typedef struct {
  Footage *footage;
  RenderSettings settings;
  /* Either may be NULL. Without a fit, the glass of the tracks is taken out of a rebuilt backdrop,
   * and counts as error where the scene has none. */
  const GPtrArray *tracks;
  const Fit *fit;
  /* If it is not NULL, it is given every frame. */
  void (*show) (TimedPair frame, double duration_s, gpointer data);
  gpointer data;
} ComparisonTask;

/* With nothing measured yet. */
Comparison *comparison_new (const Timeline *timeline);
void comparison_free (Comparison *comparison);
void compare (Comparison *comparison, const ComparisonTask *task);

/* All empty if there was no glass of that name. */
const GlassResult *comparison_glass (const Comparison *comparison, const char *name);
/* What kept the glass from being measured in any frame, as a clause, or else NULL. */
const char *comparison_flaw (const GlassResult *glass);

/* The rms over the glass, or over the frame if that is larger: glass that the scene lacks must
 * count, and the rest of the frame must not water down the glass that it has. NAN if nothing was
 * measured. */
double comparison_score (const Comparison *comparison);
