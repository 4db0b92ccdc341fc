/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Compares the look of each frame of the capture with our render, or with the other recording. */
#pragma once

#include "footage.h"
#include "time/timeline.h"
#include "zones.h"

#define N_WORST 3

/* What is NAN could not be measured: a zone with no pixels, or a frame with no backdrop. */
typedef struct {
  float rms[N_ZONES];
  float maximum, render_ms;
} FrameResult;

#define NO_FRAME_RESULT ((FrameResult){{NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN}, NAN, NAN})

/* One frame of the capture, and what it is compared with. The pictures have one size. */
typedef struct {
  double time_s, duration_s, score;
  Tally tallies[N_ZONES];
  Picture *capture, *render, *backdrop;
  GArray *regions; /* Region */
  GBytes *ink;     /* A mask as in ink.h; NULL unless ink is left out. */
} FramePair;

/* One glass, over all frames. */
typedef struct {
  const char *name; /* Interned. */
  Tally tallies[N_ZONES];
  GArray *course;          /* TimedOutline: where it was drawn, in px of the capture. */
  guint n_frames[N_FLAWS]; /* With each flaw, or with none. */
  guint n_lacking;
} GlassResult;

typedef struct {
  GArray *frames; /* FrameResult, for each frame of the capture. */
  guint n_without_backdrop;
  Tally tallies[N_ZONES];
  GArray *glasses;   /* GlassResult */
  FramePair fullest; /* A frame at rest, with about the most glass. */
  GArray *worst;     /* FramePair, the worst first. Empty if nothing was measured. */
  /* All but the glass is the capture's own on both sides, so only the glass can be measured. */
  gboolean borrows_backdrop;
} Comparison;

typedef struct {
  Footage *footage;
  const Timeline *timeline; /* The capture's. */
  /* Track, or NULL. This glass is taken out of a rebuilt backdrop, and counts as error where the
   * scene has none. */
  const GPtrArray *tracks;
  const GPtrArray *unknown; /* The interned names of glass that has no backdrop in any frame. */
  const RenderSettings *settings;
  gboolean ignores_ink;
  /* If it is not NULL, it is given every frame. */
  void (*show) (const FramePair *pair, gpointer data);
  gpointer data;
} ComparisonTask;

Comparison *compare (const ComparisonTask *task, GError **error);
void comparison_free (Comparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Comparison, comparison_free)

/* NULL if there was no glass of that name. */
const GlassResult *comparison_glass (const Comparison *comparison, const char *name);
/* What kept the glass from being measured in any frame, or else FLAW_NONE. */
Flaw comparison_flaw (const GlassResult *glass);

/* The rms over the glass, or over the frame if that is larger: glass that the scene lacks must
 * count, and the rest of the frame must not water down the glass that it has. NAN if nothing was
 * measured. */
double comparison_score (const Comparison *comparison);
