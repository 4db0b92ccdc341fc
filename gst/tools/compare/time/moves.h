/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Splits a recording into moves, each from rest to rest, and pairs those of two recordings. */
#pragma once

#include "time/cadence.h"
#include "time/course.h"

typedef struct {
  double start_s, end_s; /* From a frame before its first change, to its last change. */
  guint n_missed;
  Course course;

  /* Set by recordings_pair (), on the moves of both. */
  gboolean has_partner;
  /* On those of the first. Moves that the second runs together are compared as one. */
  double lag_s, error; /* NAN without a partner. */
  Course partner;
} Move;

/* All that is measured of a recording's time. */
typedef struct {
  Timeline *timeline;
  Cadence cadence;
  GArray *moves; /* Move */
} Recording;

/* Takes `timeline`. See cadence_measure () for `due_ms`. */
Recording *recording_new (Timeline *timeline, double due_ms);
void recording_free (Recording *recording);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Recording, recording_free)

/* Pairs the moves in order, where they begin within `reach_s` of each other. */
void recordings_pair (Recording *recording, Recording *other, double reach_s);

/* How much later the partner was as far along as this frame is. NAN where that is not clear. */
double recording_lag_s (const Recording *recording, guint frame);
guint recording_count_unpaired (const Recording *recording);
