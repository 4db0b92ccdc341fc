/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* How far a move has come at each moment, and how near two such courses are.
 *
 * Progress is the share of the move's changes that have happened. Each cell that changes clearly
 * counts about the same, so the course follows where edges and ink are, and not their colours. */
#pragma once

#include "time/recording.h"

typedef struct {
  double time_s;
  double progress; /* From 0 to 1. It never falls: a swing back is more travel. */
  /* The same sum, weighted by each cell's offset from the middle of a region, in units of that
   * region's diagonal. These tell a move from one that goes another way, or less far. */
  double across, down;
} CoursePoint;

typedef struct {
  GArray *points; /* CoursePoint. The course runs straight from each to the next. */
  double travel;  /* In cells that have changed clearly. */
  Box region;     /* In cells. */
} Course;

/* The course from `from_s` to `to_s`. A change is taken to happen in the `ramp_s` before its frame.
 * Offsets are from `region`, or without one from its own. */
Course course_trace (const Recording *recording, double from_s, double to_s, double ramp_s,
                     const Box *region);
void course_clear (Course *course);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Course, course_clear)

/* How much each cell counts in such a course, up to 1. `weights` must be zero. */
void course_weights (const Recording *recording, double from_s, double to_s,
                     float weights[MAX_CELLS]);

/* When it first reaches `progress`. */
double course_time_of (const Course *course, double progress);
CoursePoint course_at (const Course *course, double time_s);

/* Finds how much later `other` is, and returns the rms distance that is left at that lag, where
 * each of its moments may be off by `slack_s`. */
double course_align (const Course *course, const Course *other, double slack_s, double *lag_s);
