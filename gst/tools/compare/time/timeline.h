/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What changed in a recording, and when. Frames are reduced to the luma of coarse cells, and only
 * the cells' changes are kept. */
#pragma once

#include "thumbnail.h"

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
} Moment;

typedef struct {
  Grid grid;
  int width, height; /* Of the frames. */
  GArray *moments;   /* Moment, for each frame. */
  GArray *changes;   /* Change */

  /* Private. The cells in the last frame, when each last changed, and at `anchor_s`. */
  gint16 *cells, *held, *anchor;
  double anchor_s;
} Timeline;

/* The cells for frames of this size, or larger ones of the same shape. */
Grid timeline_grid (int width, int height);

Timeline *timeline_new (Grid grid);
void timeline_free (Timeline *timeline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Timeline, timeline_free)

/* Outside `changed`, the frame must be the same as the one before. Returns the part of it in which
 * cells have changed. */
Box timeline_add (Timeline *timeline, const Picture *frame, Box changed, double time_s);

static inline Moment *
timeline_at (const Timeline *timeline, guint index)
{
  return &g_array_index (timeline->moments, Moment, index);
}

/* The first frame at or after `time_s`, or else the number of frames. */
guint timeline_find (const Timeline *timeline, double time_s);
