/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Splits a recording into moves, each from rest to rest, and pairs those of two recordings. */
#pragma once

#include "time/cadence.h"
#include "time/course.h"

typedef struct {
  double start_s, end_s; /* From a frame before its first change, to its last change. */
  Box region;            /* In px. */
  double travel;         /* See Course. */
  guint n_missed;
  GArray *courses[2]; /* CoursePoint: its own, and its partner's or NULL. */

  /* Set by recordings_pair (), on the moves of the first recording. Moves that the second runs
   * together are compared as one. */
  double lag_s, error; /* NAN without a partner. */
} Move;

/* All that is measured of a recording's time. */
typedef struct {
  Timeline *timeline;
  Timeline *motion; /* The one that the moves are of. It is mostly the same. */
  Cadence cadence;
  GArray *moves;    /* Move */
  guint n_unpaired; /* Set by recordings_pair (). */
} Recording;

/* Takes `timeline`. See cadence_measure () for `due_ms`. */
Recording *recording_new (Timeline *timeline, double due_ms);
void recording_free (Recording *recording);
/* Takes `motion`, and finds the moves in that instead. */
void recording_take_moves (Recording *recording, Timeline *motion);

/* Pairs the moves in order, where they begin within `reach_s` of each other. */
void recordings_pair (Recording *recording, Recording *other, double reach_s);
