/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "time/moves.h"

/* All authored. Travels are in cells that change clearly. */
#define SHORTEST_TRAVEL 4
/* A move that is only just one in this recording may fall short of being one in the other. */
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
  double lag_s, error;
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
  return fmin (recording->cadence.nominal_ms / 1000, REST_S);
}

static void
clear_move (gpointer data)
{
  course_clear (&((Move *) data)->course);
  course_clear (&((Move *) data)->partner);
}

static void
add_move (Recording *recording, guint first, guint last)
{
  const Timeline *timeline = recording->timeline;
  Move move = {MAX (timeline_at (timeline, first - 1)->time_s,
                    timeline_at (timeline, first)->time_s - interval_s (recording)),
               timeline_at (timeline, last)->time_s, .lag_s = NAN, .error = NAN};

  move.course = course_trace (timeline, timeline_at (timeline, first)->time_s - MARGIN_S,
                              move.end_s + MARGIN_S, interval_s (recording), NULL, NULL);
  for (guint i = first; i <= last; i++)
    move.n_missed += timeline_at (timeline, i)->n_missed;
  if (move.course.travel >= SHORTEST_TRAVEL)
    g_array_append_val (recording->moves, move);
  else
    clear_move (&move);
}

Recording *
recording_new (Timeline *timeline, double due_ms)
{
  Recording *recording = g_new (Recording, 1);
  guint first = 0, last = 0, n = timeline->moments->len;

  *recording = (Recording){timeline, cadence_measure (timeline, due_ms),
                           g_array_new (FALSE, FALSE, sizeof (Move))};
  g_array_set_clear_func (recording->moves, clear_move);
  for (guint i = 1; i <= n; i++) {
    if (i < n && !timeline_at (timeline, i)->is_moving)
      continue;
    if (first > 0 &&
        (i == n || timeline_at (timeline, i)->time_s - timeline_at (timeline, last)->time_s >
                       REST_S + interval_s (recording) / 2)) {
      add_move (recording, first, last);
      first = 0;
    }
    first = first > 0 ? first : i;
    last = i;
  }
  return recording;
}

void
recording_free (Recording *recording)
{
  timeline_free (recording->timeline);
  g_array_unref (recording->moves);
  g_free (recording);
}

/* A short rest may count as one in only one of the recordings. So the stretch grows until both are
 * at rest at its ends. `next` has the first move of each that may still be taken in. */
static void
grow_to_rests (Pairing *pairing, Recording *const both[2], const guint next[2], double lag_s)
{
  pairing->end[0] = next[0];
  pairing->end[1] = next[1];
  for (gboolean has_grown = TRUE; has_grown;) {
    has_grown = FALSE;
    for (int i = 0; i < 2; i++)
      for (; pairing->end[i] < both[i]->moves->len; pairing->end[i]++) {
        const Move *move = move_at (both[i], pairing->end[i]);
        double from_s = move->start_s - i * lag_s, to_s = move->end_s - i * lag_s;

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

/* Compares the next move of the first recording with what the second does about `lag_s` later. */
static Pairing
try_lag (Recording *const both[2], const guint next[2], double lag_s)
{
  const Timeline *first = both[0]->timeline, *second = both[1]->timeline;
  const Move *move = move_at (both[0], next[0]);
  Pairing pairing = {move->start_s, move->end_s, .lag_s = lag_s, .error = INFINITY};
  double longer_s = fmax (interval_s (both[0]), interval_s (both[1]));
  double shorter_s = fmin (interval_s (both[0]), interval_s (both[1]));
  gboolean is_same_grid =
      first->grid.columns == second->grid.columns && first->grid.rows == second->grid.rows;

  grow_to_rests (&pairing, both, next, lag_s);

  double from_s = pairing.from_s + shorter_s - MARGIN_S, to_s = pairing.to_s + MARGIN_S;

  pairing.courses[0] = course_trace (first, from_s, to_s, longer_s, NULL, NULL);
  pairing.courses[1] = course_trace (second, from_s + lag_s, to_s + lag_s, longer_s,
                                     is_same_grid ? &pairing.courses[0] : NULL, first);
  if (MIN (pairing.courses[0].travel, pairing.courses[1].travel) >= PARTNER_TRAVEL)
    pairing.error = course_align (&pairing.courses[0], &pairing.courses[1], &pairing.lag_s);
  return pairing;
}

static void
clear_pairing (Pairing *pairing)
{
  course_clear (&pairing->courses[0]);
  course_clear (&pairing->courses[1]);
}

static Course
course_ref (const Course *course)
{
  return (Course){g_array_ref (course->points), course->travel, course->region};
}

/* A move of the second recording that was passed over may only be too faint in the first. */
static void
pass_over (Recording *const both[2], Move *move, double lag_s)
{
  g_auto (Course) course =
      course_trace (both[0]->timeline, move->start_s - lag_s - MARGIN_S,
                    move->end_s - lag_s + MARGIN_S, interval_s (both[0]), NULL, NULL);

  move->has_partner = course.travel >= PARTNER_TRAVEL && course.travel < SHORTEST_TRAVEL &&
                      move->course.travel < 2 * SHORTEST_TRAVEL;
}

static void
accept (Recording *const both[2], guint next[2], const Pairing *pairing, double lag_s)
{
  for (; next[0] < pairing->end[0]; next[0]++) {
    Move *move = move_at (both[0], next[0]);

    clear_move (move);
    move->course.points = g_array_ref (pairing->courses[0].points);
    move->partner = course_ref (&pairing->courses[1]);
    move->has_partner = TRUE;
    move->lag_s = pairing->lag_s;
    move->error = pairing->error;
  }
  for (; next[1] < pairing->end[1]; next[1]++) {
    Move *move = move_at (both[1], next[1]);

    if (move->end_s - lag_s >= pairing->from_s)
      move->has_partner = TRUE;
    else
      pass_over (both, move, pairing->lag_s);
  }
}

void
recordings_pair (Recording *recording, Recording *other, double reach_s)
{
  Recording *const both[2] = {recording, other};
  guint next[2] = {0, 0};
  double last_lag_s = 0;

  while (next[0] < recording->moves->len) {
    double lags_s[2] = {last_lag_s, last_lag_s};

    if (next[1] < other->moves->len) {
      double lag_s = move_at (other, next[1])->start_s - move_at (recording, next[0])->start_s;

      lags_s[0] = fabs (lag_s) <= reach_s ? lag_s : last_lag_s;
    }

    Pairing tried[2] = {try_lag (both, next, lags_s[0]), try_lag (both, next, lags_s[1])};
    int best = tried[1].error < tried[0].error - CLEARLY_BETTER;

    if (isfinite (tried[best].error)) {
      accept (both, next, &tried[best], lags_s[best]);
      last_lag_s = tried[best].lag_s;
    } else {
      next[0]++;
    }
    clear_pairing (&tried[0]);
    clear_pairing (&tried[1]);
  }
  for (; next[1] < other->moves->len; next[1]++)
    pass_over (both, move_at (other, next[1]), last_lag_s);
}

double
recording_lag_s (const Recording *recording, guint frame)
{
  const Moment *moment = timeline_at (recording->timeline, frame);

  for (guint i = 0; i < recording->moves->len && moment->is_moving; i++) {
    const Move *move = move_at (recording, i);

    if (moment->time_s > move->start_s && moment->time_s <= move->end_s && move->partner.points) {
      double progress = course_at (&move->course, moment->time_s).progress;

      if (progress > FLAT_PROGRESS && progress < 1 - FLAT_PROGRESS)
        return course_time_of (&move->partner, progress) - moment->time_s;
    }
  }
  return NAN;
}

guint
recording_count_unpaired (const Recording *recording)
{
  guint count = 0;

  for (guint i = 0; i < recording->moves->len; i++)
    count += !move_at (recording, i)->has_partner;
  return count;
}
