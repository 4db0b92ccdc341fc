/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* One shape through time, in px and in the time of the capture. */
#pragma once

#include "outline/sighting.h"

typedef struct {
  GArray *sightings; /* Sighting, in order. While nothing changes, only the first and the last. */
  double lost_s;     /* The first frame without it; INFINITY while it is there. */
  double scale;
} Track;

/* Sightings from `first` up to but without `end`. */
typedef struct {
  guint first, end;
} Span;

Track *track_new (const Sighting *sightings, guint n_sightings, double lost_s, double scale);
void track_free (Track *track);

static inline Sighting *
track_at (const Track *track, guint index)
{
  return &g_array_index (track->sightings, Sighting, index);
}

static inline Sighting *
track_last (const Track *track)
{
  return track_at (track, track->sightings->len - 1);
}

/* The latest sighting at a time. NULL if the shape is not there then. */
const Sighting *track_find (const Track *track, double time_s);
/* An array of Outline: where the shapes of an array of Track are at a time. */
GArray *tracks_outlines (const GPtrArray *tracks, double time_s);

/* How far an outline may waver and still be at rest. */
static inline double
track_rest_px (const Track *track)
{
  return MAX (1.2, 0.6 * track->scale);
}

/* From the first of the sightings to the frame after the last. */
double track_duration_s (const Track *track, Span span);
/* The next stretch in which the shape stands still; empty, at the end, if there is none. */
Span track_next_rest (const Track *track, guint from);
/* Whether it mostly shows no more than a lens does. */
gboolean track_is_lens (const Track *track);
/* The number of tabs that it has for the longest, and the first selection among those. None unless
 * it has tabs for a fair part of the time. */
Tabs track_tabs (const Track *track);
/* Where it is seen best: late in its longest rest as glass, or else where the evidence is
 * strongest. */
const Sighting *track_steadiest (const Track *track);
