/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Follows the outlines of glass through the frames of a capture, from their edges alone. Nothing is
 * rendered, so it is quick, and does not need our material to be the capture's. */
#pragma once

#include "fit/follow.h"

typedef struct {
  double time_s;
  Outline outline;
  gboolean is_sure; /* It has the whole rim of glass here, or is hinted. */
  float line_levels;
  float indicator_x; /* Of the middle of a tab bar's indicator, in bar widths; else NAN. */
} TraceSample;

typedef struct {
  GArray *samples; /* TraceSample, one for each frame. */
  double lost_s;   /* The first frame without it; INFINITY while it is there. */
  gboolean is_hinted;

  /* Private. */
  Sighting last;
  guint n_rims; /* The frames in which it had the whole rim of glass. */
} Trace;

typedef struct Tracer Tracer;

Tracer *tracer_new (double scale);
void tracer_free (Tracer *tracer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Tracer, tracer_free)

/* `backdrop` may be NULL; an outline that it shows too is not traced. `hints` is an array of
 * Outline, near each of which glass is said to be. */
void tracer_add_frame (Tracer *tracer, const Picture *capture, const Picture *backdrop,
                       const GArray *hints, double time_s);

/* Drops what was only glimpsed, and returns an array of Trace, which stays the tracer's. */
GPtrArray *tracer_finish (Tracer *tracer);

/* NULL if the trace has no sample at just that time. */
const TraceSample *trace_sample_at (const Trace *trace, double time_s);
/* The middle of the longest time in which the outline stands still. */
const TraceSample *trace_steadiest (const Trace *trace);

/* Whether `picture` has a closed edge along `outline`, give or take a pt. */
gboolean picture_shows_outline (const Picture *picture, Outline outline, double scale);
