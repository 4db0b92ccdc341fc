/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The state of a fit, and its second step: from traced outlines to tracks of glass. */
#pragma once

#include "fit/frames.h"
#include "fit/result.h"

typedef struct {
  Frames *frames;
  const Options *options;
  GPtrArray *traces;   /* Trace */
  GPtrArray *tracks;   /* Track */
  GArray *unexplained; /* Unexplained, in px of the subject. */
  guint n_frames, n_surveys, stray_percents[101];
} Fitter;

/* Fills `tracks`, in whichever of two ways suits the glass. Real glass keeps its traced outlines,
 * and gets one look. Our own render, and glass with no rim, is followed by rendering it in each
 * frame. */
gboolean fitter_track_all (Fitter *fitter, GError **error);

/* Goes to a frame that was traced, and returns an array of the Outline in it that have a backdrop.
 */
GArray *fitter_revisit (Fitter *fitter, double time_s, GError **error);

/* Does nothing where most of `outline` is listed already. */
void fitter_add_unexplained (Fitter *fitter, UnexplainedKind kind, Outline outline);
double fitter_median_stray_fraction (const Fitter *fitter);
