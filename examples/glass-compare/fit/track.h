/* One glass, followed from frame to frame. */
#pragma once

#include "fit/look.h"

/* The numbers that may change over time are those before this one. */
#define TRACK_N_NUMBERS (GLASS_FORMATION + 1)

typedef struct {
  double time_s;
  float numbers[TRACK_N_NUMBERS];
} TrackSample;

typedef struct {
  Look look;       /* As last seen. */
  GArray *samples; /* TrackSample, one for each frame. */
  double lost_s;   /* The first frame without it; INFINITY while it is there. */
  guint n_stale;   /* The first samples were fitted with a look that has been given up since. */

  /* Private. */
  double best_explained;
  guint next_review, n_held;
} Track;

Track *track_new (const Look *look, double time_s);
void track_free (Track *track);

/* Finds the glass in the next frame, whose subject knows the glasses under it. FALSE if it has
 * gone, or has become another glass. */
gboolean track_follow (Track *track, const Subject *subject, double time_s);

/* Fits a stale sample again, with the look that the track ended with. */
void track_revise (Track *track, const Subject *subject, guint sample);
