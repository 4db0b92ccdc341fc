/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Splits a recording into moves, each from rest to rest, and pairs those of two recordings. */
#pragma once

#include "time/course.h"

typedef struct {
  double start_s, end_s; /* From a frame before its first change, to its last change. */
  Box region;            /* In px. */
  double travel;         /* See Course. */
  guint n_missed;
  GArray *courses[2]; /* CoursePoint: its own, and its partner's or NULL. */

  /* Set by moves_pair (), on the moves of the first recording. Moves that the second runs together
   * are compared as one. */
  double lag_s, error; /* NAN without a partner. */
  /* More moves in it than the glass, so our render says nothing about it. It gets no figures. */
  gboolean is_stray;
} Move;

/* The cadence must have been measured. */
void moves_find (Recording *recording);
/* Pairs the moves in order, where they begin within `reach_s` of each other. */
void moves_pair (Recording *recording, Recording *other, double reach_s);
