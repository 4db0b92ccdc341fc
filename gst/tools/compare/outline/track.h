/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* One shape through time, in px and in the time of the capture. */
#pragma once

#include "outline/sighting.h"

typedef struct {
  GArray *sightings; /* Sighting, in order. While nothing changes, only the first and the last. */
  double lost_s;     /* The first frame without it; INFINITY while it is there. */
  double scale;
  gboolean is_lens; /* It is of a control, and is glass only while that moves. */
  double rank;      /* For sorting. */
} Track;

/* Sightings from `first` up to but without `end`. */
typedef struct {
  guint first, end;
} Span;

/* A spring has settled by this sighting of the rest that follows it. */
static inline guint
span_late (Span rest)
{
  return rest.first + (rest.end - rest.first) * 3 / 4;
}

Track track_new (const Sighting *first, double scale);
Track track_copy (const Track *track, Span span);
void track_clear (Track *track);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Track, track_clear)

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

static inline Span
track_span (const Track *track)
{
  return (Span){0, track->sightings->len};
}

/* The latest sighting at a time. NULL if the shape is not there then. */
const Sighting *track_find (const Track *track, double time_s);

/* Authored: the least that counts as a move. */
#define SHORTEST_MOVE_PX 4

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
/* The same, with the last swings of a spring, which are slow enough to pass for rests too. */
Span track_whole_rest (const Track *track, guint from);
/* The number of tabs that it has for the longest, and the first selection among those. None unless
 * it has tabs for a fair part of the time. */
Tabs track_tabs (const Track *track);
/* Where it is seen best: late in its longest rest as glass, or else where the evidence is
 * strongest. */
const Sighting *track_steadiest (const Track *track);
/* When the glass that is seen longest is seen best. INFINITY if there is none. */
double tracks_typical_time_s (const GArray *tracks);
