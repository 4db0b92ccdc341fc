/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Renders the scene for each frame of the capture, and keeps the measurements. */
#pragma once

#include "cadence.h"
#include "footage.h"
#include "viewer.h"
#include "zones.h"

#define N_WORST 3

/* What is NAN could not be measured: a zone with no pixels, or a frame with no backdrop. */
typedef struct {
  float rms[N_ZONES];
  float maximum, render_ms, lag_ms;
} FrameResult;

typedef struct {
  double time_s, score;
  Tally tallies[N_ZONES];
  Picture *capture, *render, *backdrop;
  GArray *regions; /* Region */
  GBytes *ink;     /* A mask as in ink.h; NULL unless ink is left out. */
} KeptFrame;

/* One glass of the scene, over all frames. */
typedef struct {
  const char *name; /* Interned. */
  Tally tallies[N_ZONES];
  GArray *course;  /* TimedOutline: where it was drawn, in px of the capture. */
  guint n_unknown; /* The frames in which its backdrop could not be rebuilt. */
} GlassResult;

typedef struct {
  Cadence cadence;
  GArray *frames; /* FrameResult, for each of the cadence's frames. */
  guint n_compared;
  Tally tallies[N_ZONES];
  Spread render_ms, lag_ms;
  GArray *glasses;   /* GlassResult */
  KeptFrame fullest; /* The last frame with about the most glass. Only its capture and regions. */
  const char *profile;
  GArray *worst; /* KeptFrame, the worst first. Never empty. */
} Comparison;

/* `writer` may be NULL. */
Comparison *compare (Footage *footage, const RenderSettings *settings, gboolean ignores_ink,
                     VideoWriter *writer, GError **error);
void comparison_free (Comparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Comparison, comparison_free)

/* NULL if no glass of that name was drawn. */
const GlassResult *comparison_glass (const Comparison *comparison, const char *name);

/* The rms over the glass, or over the frame if that is larger: glass that the scene lacks must
 * count, and the rest of the frame must not water down the glass that it has. */
double comparison_score (const Tally tallies[N_ZONES]);
