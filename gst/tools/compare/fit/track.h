/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* One glass, followed from frame to frame. */
#pragma once

#include "fit/look.h"
#include "fit/trace.h"

/* The numbers that may change over time are those before this one. */
#define TRACK_N_NUMBERS (GLASS_FORMATION + 1)

typedef struct {
  double time_s;
  float numbers[TRACK_N_NUMBERS];
  int selected;
} TrackSample;

typedef struct {
  Look look;       /* As last seen. */
  GArray *samples; /* TrackSample, one for each frame. */
  double lost_s;   /* The first frame without it; INFINITY while it is there. */
  guint n_stale;   /* The first samples were fitted with a look that has been given up since. */

  guint n_revised;
  GArray *motions; /* Motion. NULL until the track is whole. */

  /* Private. */
  guint n_reached;
  Box first_box;
  double best_explained;
  double usual_cost; /* The least since the last search that found nothing better. */
  double full_tint;  /* The tint when the glass was last fully there, and well fitted. */
  guint next_review, n_held;
} Track;

Track *track_new (const Look *look, double time_s);
/* The whole course of a traced glass, whose look was found on `subject` at `key`. */
Track *track_new_traced (const Look *look, const Trace *trace, const TraceSample *key,
                         const Subject *subject, double first_s);
void track_free (Track *track);

Outline track_outline (const Track *track, guint sample);

/* Whether it has been seen whole, and well explained. */
gboolean track_is_trusted (const Track *track);

/* Whether it was too brief to be a glass: it is noise, or a part of one that was forming. */
gboolean track_is_glimpse (const Track *track);
/* If `heir` began nearby as the glimpse ended, takes over its earlier samples as stale ones. */
void track_inherit (Track *heir, const Track *glimpse);

/* Finds the glass in the next frame, whose subject knows the glasses under it. FALSE if it has
 * gone, or has become another glass. */
gboolean track_follow (Track *track, const Subject *subject, double time_s);

/* A glass that forms is seen late. This adds stale samples for the frames just before it was;
 * `times_s` is an array of double, for all frames. */
void track_reach_back (Track *track, const GArray *times_s);
/* Once those are revised, drops the ones from before the glass began. */
void track_trim (Track *track);

/* Fits the next stale sample again, with the look that the track ended with. */
void track_revise (Track *track, const Subject *subject);
