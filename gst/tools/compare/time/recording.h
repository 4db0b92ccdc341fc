/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What changed in a recording, and when. Frames are reduced to thumbnails, and only the changes of
 * their cells are kept. */
#pragma once

#include "time/thumbnail.h"

/* Authored: a picture that stands still for this long is at rest. */
#define REST_S 0.2

/* One cell has changed by more than noise would make it. */
typedef struct {
  guint16 cell;
  guint16 amount; /* In levels, times THUMBNAIL_UNIT. */
} Change;

typedef struct {
  double time_s;
  float change_levels; /* The most that a cell differs from the frame before. */
  gboolean is_moving;  /* A cell differs clearly from what it was a moment ago. */
  guint end_change;    /* Its changes end here, and begin where those of the frame before end. */

  /* Set by cadence_measure (). */
  gboolean is_repeat;
  guint n_dropped; /* The frames that the file lacks just before this one. */
  guint n_missed;  /* The new pictures that were due just before it: dropped or repeated. */
  /* Set by moves_pair (): how much later the partner is as far along, or NAN. */
  float lag_ms;
} Moment;

typedef struct {
  Grid grid;
  int width, height;       /* Of the frames. */
  GArray *moments;         /* Moment, for each frame. */
  GArray *changes;         /* Change */
  gint16 cells[MAX_CELLS]; /* The caller brings these up to date before it adds a frame. */

  /* Set by cadence_measure (). */
  double nominal_ms; /* NAN for a still. */
  Spread intervals_ms;
  guint n_dropped, n_left_out_at_rest, n_repeated, n_missed;

  GArray *moves;    /* Move, from moves_find (). */
  guint n_unpaired; /* Set by moves_pair (). */
  GArray *tracks;   /* Track, for each glass of the capture. */

  /* Private. The cells in the last frame, when each last changed, and at `anchor_s`. */
  gint16 last[MAX_CELLS], held[MAX_CELLS], anchor[MAX_CELLS];
  double anchor_s;
} Recording;

/* For frames of this size. It has the cells that suit frames of the least size. */
Recording *recording_new (int width, int height, int least_width, int least_height);
void recording_free (Recording *recording);

/* Returns the part of the frame in which cells have changed. */
Box recording_add (Recording *recording, double time_s);

static inline Moment *
recording_at (const Recording *recording, guint index)
{
  return &g_array_index (recording->moments, Moment, index);
}

static inline Moment *
recording_last (const Recording *recording)
{
  return recording_at (recording, recording->moments->len - 1);
}

/* The first frame after `time_s`, or else the number of frames. */
static inline guint
recording_find (const Recording *recording, double time_s)
{
  return glass_count_until (recording->moments, offsetof (Moment, time_s), time_s);
}

Box recording_in_px (const Recording *recording, Box cells);
