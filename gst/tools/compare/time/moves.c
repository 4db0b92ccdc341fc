/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "time/moves.h"

#include "time/cadence.h"

/* All authored. Travels are in cells that change clearly. */
#define SHORTEST_TRAVEL 4
/* A move that barely counts in one recording may not count in the other, so a partner needs less.
 */
#define PARTNER_TRAVEL (SHORTEST_TRAVEL / 4.0)
/* A faint start or end lies within this time of a move. */
#define MARGIN_S (REST_S / 2)
/* The next move in order is the partner, unless one at the last lag is better by this much. */
#define CLEARLY_BETTER 0.02
/* Near its ends a course is too flat to tell a lag. */
#define FLAT_PROGRESS 0.05

typedef struct {
  double from_s, to_s; /* In the first recording's time. */
  guint end[2];        /* After the last move of each recording that it takes in. */
  double tried_s, lag_s, error;
  Course courses[2];
} Pairing;

static Move *
move_at (const Recording *recording, guint index)
{
  return &g_array_index (recording->moves, Move, index);
}

static double
interval_s (const Recording *recording)
{
  return fmin (recording->nominal_ms / 1000, REST_S);
}

static void
clear_move (Move *move)
{
  g_clear_pointer (&move->courses[0], g_array_unref);
  g_clear_pointer (&move->courses[1], g_array_unref);
}

static void
add_move (Recording *recording, const Moment *first, const Moment *last)
{
  g_auto (Course) course = course_trace (recording, first->time_s - MARGIN_S,
                                         last->time_s + MARGIN_S, interval_s (recording), NULL);

  if (course.travel < SHORTEST_TRAVEL)
    return;

  Move move = {MAX (first[-1].time_s, first->time_s - interval_s (recording)),
               last->time_s,
               recording_in_px (recording, course.region),
               course.travel,
               .courses = {g_steal_pointer (&course.points)},
               .lag_s = NAN,
               .error = NAN};

  for (guint i = recording_find (recording, move.start_s);
       i < recording_find (recording, move.end_s); i++)
    move.n_missed += recording_at (recording, i)->n_missed;
  g_array_append_val (recording->moves, move);
}

void
moves_find (Recording *recording)
{
  const Moment *first = NULL, *last = NULL;

  recording->moves = ARRAY_OWNING (Move, clear_move);
  for (EACH (Moment, moment, recording->moments)) {
    if (first && moment->time_s - last->time_s > REST_S + interval_s (recording) / 2)
      add_move (recording, g_steal_pointer (&first), last);
    if (moment->is_moving) {
      first = first ? first : moment;
      last = moment;
    }
  }
  if (first)
    add_move (recording, first, last);
}

/* A short rest may count as one in only one of the recordings. So the stretch grows until both are
 * at rest at its ends. */
static void
grow_to_rests (Pairing *pairing, Recording *const both[2])
{
  for (gboolean has_grown = TRUE; has_grown;) {
    has_grown = FALSE;
    for (int i = 0; i < 2; i++)
      for (; pairing->end[i] < both[i]->moves->len; pairing->end[i]++) {
        const Move *move = move_at (both[i], pairing->end[i]);
        double from_s = move->start_s - i * pairing->tried_s,
               to_s = move->end_s - i * pairing->tried_s;

        if (from_s > pairing->to_s)
          break;
        if (to_s >= pairing->from_s) {
          pairing->from_s = MIN (pairing->from_s, from_s);
          pairing->to_s = MAX (pairing->to_s, to_s);
          has_grown = TRUE;
        }
      }
  }
}

/* Compares the `next` move of the first recording with what the second does about `lag_s` later. */
static Pairing
try_lag (Recording *const both[2], const guint next[2], double lag_s)
{
  const Recording *first = both[0], *second = both[1];
  const Move *move = move_at (both[0], next[0]);
  Pairing pairing = {move->start_s, move->end_s, {next[0], next[1]}, lag_s, lag_s, INFINITY};
  double longer_s = fmax (interval_s (both[0]), interval_s (both[1]));
  double shorter_s = fmin (interval_s (both[0]), interval_s (both[1]));
  gboolean is_same_grid =
      first->grid.columns == second->grid.columns && first->grid.rows == second->grid.rows;
  Course *courses = pairing.courses;

  grow_to_rests (&pairing, both);

  double from_s = pairing.from_s + shorter_s - MARGIN_S, to_s = pairing.to_s + MARGIN_S;

  courses[0] = course_trace (first, from_s, to_s, longer_s, NULL);
  courses[1] = course_trace (second, from_s + lag_s, to_s + lag_s, longer_s,
                             is_same_grid ? &courses[0].region : NULL);
  /* A change of frame rate moves each picture to the nearest frame of the other rate. */
  if (MIN (courses[0].travel, courses[1].travel) >= PARTNER_TRAVEL)
    pairing.error = course_align (&courses[0], &courses[1],
                                  MIN (shorter_s, longer_s - shorter_s) / 2, &pairing.lag_s);
  return pairing;
}

/* A move of the second recording that was passed over may only be too faint in the first. */
static void
pass_over (Recording *const both[2], const Move *move, double lag_s)
{
  g_auto (Course) course =
      course_trace (both[0], move->start_s - lag_s - MARGIN_S, move->end_s - lag_s + MARGIN_S,
                    interval_s (both[0]), NULL);

  both[1]->n_unpaired += course.travel < PARTNER_TRAVEL || course.travel >= SHORTEST_TRAVEL ||
                         move->travel >= 2 * SHORTEST_TRAVEL;
}

/* The sum of the waits of over `least_s` for a moving picture, in the middle of a course. A gap in
 * the file that ends with most of the course counts too. */
static double
sum_stalls_s (const Recording *recording, const Course *course, double least_s)
{
  const Moment *last = NULL;
  double sum_s = 0;

  for (guint i = MAX (recording_find (recording, course_time_of (course, 0)), 1);
       i < recording_find (recording, course_time_of (course, 1)); i++) {
    const Moment *moment = recording_at (recording, i), *before = last ? last : moment - 1;

    last = moment->is_moving ? moment : last;
    if (!moment->is_moving || moment->time_s - before->time_s <= least_s)
      continue;

    double from = course_at (course, before->time_s).progress;

    if (from < 1 - FLAT_PROGRESS &&
        (from > FLAT_PROGRESS || course_at (course, moment->time_s).progress > 0.5))
      sum_s += moment->time_s - before->time_s;
  }
  return sum_s;
}

/* A long stall looks like a rest, but not where the first recording moves on without a pause. */
static void
count_long_stalls (Recording *const both[2], const Pairing *pairing)
{
  const Course *own = &pairing->courses[0];
  double stalled_s = MIN (sum_stalls_s (both[1], &pairing->courses[1], LONGEST_STALL_S),
                          course_time_of (own, 1) - course_time_of (own, 0));

  if (sum_stalls_s (both[0], own, REST_S / 2) == 0)
    both[1]->n_missed += MAX (lrint (stalled_s / interval_s (both[0])) - 1, 0);
}

static void
accept (Recording *const both[2], guint next[2], const Pairing *pairing)
{
  const Recording *all = both[0];
  gboolean is_stray = FALSE;

  count_long_stalls (both, pairing);
  for (guint i = next[0]; i < pairing->end[0]; i++)
    is_stray |= move_at (all, i)->is_stray;
  for (; next[0] < pairing->end[0]; next[0]++) {
    Move *move = move_at (both[0], next[0]);

    if ((move->is_stray = is_stray))
      continue;
    clear_move (move);
    for (int i = 0; i < 2; i++)
      move->courses[i] = g_array_ref (pairing->courses[i].points);
    move->lag_s = pairing->lag_s;
    move->error = pairing->error;
    for (guint i = recording_find (all, move->start_s); i < recording_find (all, move->end_s);
         i++) {
      Moment *moment = recording_at (all, i);
      double progress = course_at (&pairing->courses[0], moment->time_s).progress;

      if (moment->is_moving && progress > FLAT_PROGRESS && progress < 1 - FLAT_PROGRESS)
        moment->lag_ms = 1000 * (course_time_of (&pairing->courses[1], progress) - moment->time_s);
    }
  }
  for (; next[1] < pairing->end[1]; next[1]++)
    if (move_at (both[1], next[1])->end_s - pairing->tried_s < pairing->from_s)
      pass_over (both, move_at (both[1], next[1]), pairing->lag_s);
}

void
moves_pair (Recording *recording, Recording *other, double reach_s)
{
  Recording *const both[2] = {recording, other};
  guint next[2] = {0, 0};
  double last_lag_s = 0;

  while (next[0] < recording->moves->len) {
    double in_order_s = next[1] < other->moves->len ? move_at (other, next[1])->start_s -
                                                          move_at (recording, next[0])->start_s
                                                    : NAN;
    Pairing tried[2] = {
        try_lag (both, next, fabs (in_order_s) <= reach_s ? in_order_s : last_lag_s),
        try_lag (both, next, last_lag_s)};
    const Pairing *best = &tried[tried[1].error < tried[0].error - CLEARLY_BETTER];

    if (isfinite (best->error)) {
      accept (both, next, best);
      last_lag_s = best->lag_s;
    } else {
      next[0]++;
      recording->n_unpaired++;
    }
    for (int i = 0; i < 4; i++)
      course_clear (&tried[i / 2].courses[i % 2]);
  }
  for (; next[1] < other->moves->len; next[1]++)
    pass_over (both, move_at (other, next[1]), last_lag_s);
}
