/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "time/cadence.h"

/* All authored. An encoder keeps refining a picture that stands still, so a repeat is not an exact
 * copy: it is a frame that changes far less than the motion on both sides of it. */
#define STILL_LEVELS 4.0
#define REPEAT_FRACTION 0.3
#define MAX_REPEAT_LEVELS 5.0
#define JITTER_FRACTION 0.4

/* The mean of the intervals that are one frame long. Most may be longer, where many are dropped,
 * and a simulator adds bursts of short ones. So the first guess is the lower quartile of the time.
 */
static double
nominal_interval (const GArray *sorted)
{
  double nominal = 0, busy_ms = 0,
         longest_ms = 4 * g_array_index (sorted, double, (sorted->len - 1) / 2);

  for (EACH (double, interval_ms, sorted))
    busy_ms += *interval_ms <= longest_ms ? *interval_ms : 0;
  for (guint i = sorted->len; i-- > 0 && busy_ms > 0; busy_ms -= 4 * nominal)
    nominal = g_array_index (sorted, double, i);
  for (int round = 0; round < 3 && nominal > 0; round++) {
    double sum = 0;
    int count = 0;

    for (EACH (double, interval_ms, sorted))
      if (fabs (*interval_ms / nominal - 1) <= JITTER_FRACTION) {
        sum += *interval_ms;
        count++;
      }
    nominal = sum / MAX (count, 1);
  }
  return nominal;
}

/* A frame is dropped only out of a motion: one that goes on at both ends of the gap, which is from
 * the frame `before` to the one at `index`. */
static gboolean
is_in_motion (const Recording *recording, guint before, guint index)
{
  const Moment *moments = recording_at (recording, 0);
  guint n = recording->moments->len;
  double around = before > 0
                      ? MAX (moments[before].change_levels, moments[before - 1].change_levels)
                  : index + 1 < n ? moments[index + 1].change_levels
                                  : 0;

  return MIN (moments[index].change_levels, around) >= STILL_LEVELS &&
         moments[index].time_s - moments[before].time_s <= LONGEST_STALL_S;
}

static guint
count_missing (const Moment *before, const Moment *moment, double interval_ms)
{
  return CLAMP (round (1000 * (moment->time_s - before->time_s) / interval_ms) - 1, 0, G_MAXINT);
}

static void
mark_drops (Recording *recording, double due_ms)
{
  Moment *moments = recording_at (recording, 0);

  for (guint i = 1, last_new = 0; i < recording->moments->len; i++) {
    guint n_missing = count_missing (&moments[i - 1], &moments[i], recording->nominal_ms);

    if (is_in_motion (recording, i - 1, i))
      recording->n_dropped += moments[i].n_dropped = n_missing;
    else
      recording->n_left_out_at_rest += n_missing;
    if (moments[i].is_repeat)
      continue;
    if (is_in_motion (recording, last_new, i))
      recording->n_missed += moments[i].n_missed =
          count_missing (&moments[last_new], &moments[i], due_ms);
    last_new = i;
  }
}

static void
mark_repeats (Recording *recording)
{
  Moment *moments = recording_at (recording, 0);
  guint n = recording->moments->len;

  for (guint moving = 1; moving < n; moving++) {
    double before = moments[moving].change_levels, largest = 0;
    guint next = moving + 1;

    for (; next < n &&
           moments[next].change_levels < MIN (REPEAT_FRACTION * before, MAX_REPEAT_LEVELS);
         next++)
      largest = MAX (largest, moments[next].change_levels);
    if (next < n && MIN (before, moments[next].change_levels) >= STILL_LEVELS &&
        largest < REPEAT_FRACTION * moments[next].change_levels &&
        moments[next - 1].time_s - moments[moving].time_s <= LONGEST_STALL_S)
      for (guint i = moving + 1; i < next; i++) {
        moments[i].is_repeat = TRUE;
        recording->n_repeated++;
      }
    moving = next - 1;
  }
}

void
cadence_measure (Recording *recording, double due_ms)
{
  g_autoptr (GArray) intervals = ARRAY_OF (double);

  for (guint i = 1; i < recording->moments->len; i++)
    APPEND (intervals,
            1000 * (recording_at (recording, i)->time_s - recording_at (recording, i - 1)->time_s));
  recording->intervals_ms = spread_of (intervals);
  if (intervals->len > 0) {
    recording->nominal_ms = nominal_interval (intervals);
    mark_repeats (recording);
    mark_drops (recording, isnan (due_ms) ? recording->nominal_ms : due_ms);
  }
}
