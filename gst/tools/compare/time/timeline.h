/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What changed in a recording, and when. Frames are reduced to thumbnails, and only the changes of
 * their cells are kept. */
#pragma once

#include "time/thumbnail.h"

/* Authored: a picture that stands still for this long is at rest. */
#define REST_S 0.2
#define MAX_CELLS 4096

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
  /* Set by recordings_pair (): how much later the partner is as far along, or NAN. */
  float lag_ms;
} Moment;

typedef struct {
  Grid grid;
  int width, height;       /* Of the frames. */
  GArray *moments;         /* Moment, for each frame. */
  GArray *changes;         /* Change */
  gint16 cells[MAX_CELLS]; /* The caller brings these up to date before it adds a frame. */

  /* Private. The cells in the last frame, when each last changed, and at `anchor_s`. */
  gint16 last[MAX_CELLS], held[MAX_CELLS], anchor[MAX_CELLS];
  double anchor_s;
} Timeline;

/* For frames of this size. It has the cells that suit frames of the least size. */
Timeline *timeline_new (int width, int height, int least_width, int least_height);
void timeline_free (Timeline *timeline);

/* Returns the part of the frame in which cells have changed. */
Box timeline_add (Timeline *timeline, double time_s);

static inline Moment *
timeline_at (const Timeline *timeline, guint index)
{
  return &g_array_index (timeline->moments, Moment, index);
}

static inline Moment *
timeline_last (const Timeline *timeline)
{
  return timeline_at (timeline, timeline->moments->len - 1);
}

/* The first frame after `time_s`, or else the number of frames. */
static inline guint
timeline_find (const Timeline *timeline, double time_s)
{
  return glass_count_until (timeline->moments, offsetof (Moment, time_s), time_s);
}

Box timeline_in_px (const Timeline *timeline, Box cells);
