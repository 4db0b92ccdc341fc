/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cadence.h"

#include "thumbnail.h"

/* All authored. An encoder keeps refining a picture that stands still, so a repeat is not an exact
 * copy: it is a frame that changes far less than the motion on both sides of it. */
#define CELLS_ACROSS 48
#define STILL_LEVELS 1.0
#define REPEAT_FRACTION 0.3
#define MAX_REPEAT_LEVELS 5.0
#define JITTER_FRACTION 0.4
#define LONGEST_STALL_S 0.26

void
cadence_init (Cadence *cadence)
{
  *cadence = (Cadence){g_array_new (FALSE, FALSE, sizeof (FrameTiming))};
}

void
cadence_clear (Cadence *cadence)
{
  g_array_unref (cadence->timings);
  g_free (cadence->last_cells);
}

void
cadence_add (Cadence *cadence, const Picture *frame, double time_s)
{
  int side_px = MAX (MIN (frame->width, frame->height) / CELLS_ACROSS, 12);
  Grid grid = {MAX (frame->width / side_px, 1), MAX (frame->height / side_px, 1)};
  g_autofree gint16 *last_cells = cadence->last_cells;
  gint16 *cells = cadence->last_cells = thumbnail_new (grid, frame);
  FrameTiming timing = {time_s, last_cells ? thumbnail_change (last_cells, cells, grid) : 0};

  g_array_append_val (cadence->timings, timing);
}

/* The mean of the intervals that are one frame long. Most may be longer, where many are dropped,
 * and a simulator adds bursts of short ones. So the first guess is the lower quartile of the time.
 */
static double
nominal_interval (const GArray *sorted)
{
  double nominal = g_array_index (sorted, double, 0), busy_ms = 0, passed_ms = 0;
  double longest_ms = 4 * g_array_index (sorted, double, sorted->len / 2);

  for (guint i = 0; i < sorted->len && g_array_index (sorted, double, i) <= longest_ms; i++)
    busy_ms += g_array_index (sorted, double, i);
  for (guint i = 0; i < sorted->len && passed_ms < busy_ms / 4; i++)
    passed_ms += nominal = g_array_index (sorted, double, i);
  for (int round = 0; round < 3 && nominal > 0; round++) {
    double sum = 0;
    int count = 0;

    for (guint i = 0; i < sorted->len; i++)
      if (fabs (g_array_index (sorted, double, i) / nominal - 1) <= JITTER_FRACTION) {
        sum += g_array_index (sorted, double, i);
        count++;
      }
    nominal = sum / MAX (count, 1);
  }
  return nominal;
}

/* A frame is dropped only out of a motion: one that goes on at both ends of the gap. */
static gboolean
is_in_motion (const FrameTiming *timings, guint index, guint n_timings)
{
  return timings[index].change >= STILL_LEVELS &&
         timings[index].time_s - timings[index - 1].time_s <= LONGEST_STALL_S &&
         (index == 1 ? n_timings > 2 && timings[2].change >= STILL_LEVELS
                     : MAX (timings[index - 1].change, timings[index - 2].change) >= STILL_LEVELS);
}

static void
mark_drops (Cadence *cadence)
{
  FrameTiming *timings = (FrameTiming *) cadence->timings->data;

  for (guint i = 1; i < cadence->timings->len && cadence->nominal_ms > 0; i++) {
    double n_intervals = 1000 * (timings[i].time_s - timings[i - 1].time_s) / cadence->nominal_ms;
    guint n_missing = CLAMP (round (n_intervals) - 1, 0, G_MAXINT);

    if (is_in_motion (timings, i, cadence->timings->len))
      cadence->n_dropped += timings[i].n_dropped = n_missing;
    else
      cadence->n_left_out_at_rest += n_missing;
  }
}

static void
mark_repeats (Cadence *cadence)
{
  FrameTiming *timings = (FrameTiming *) cadence->timings->data;
  guint n = cadence->timings->len;

  for (guint moving = 1; moving < n; moving++) {
    double limit = MIN (REPEAT_FRACTION * timings[moving].change, MAX_REPEAT_LEVELS), largest = 0;
    guint next = moving + 1;

    for (; next < n && timings[next].change < limit; next++)
      largest = MAX (largest, timings[next].change);
    if (next < n && MIN (timings[moving].change, timings[next].change) >= STILL_LEVELS &&
        largest < REPEAT_FRACTION * timings[next].change &&
        timings[next - 1].time_s - timings[moving].time_s <= LONGEST_STALL_S)
      for (guint i = moving + 1; i < next; i++) {
        timings[i].is_repeat = TRUE;
        cadence->n_repeated++;
      }
    moving = next - 1;
  }
}

void
cadence_finish (Cadence *cadence)
{
  const FrameTiming *timings = (const FrameTiming *) cadence->timings->data;
  g_autoptr (GArray) intervals = g_array_new (FALSE, FALSE, sizeof (double));

  for (guint i = 1; i < cadence->timings->len; i++) {
    double interval_ms = 1000 * (timings[i].time_s - timings[i - 1].time_s);

    g_array_append_val (intervals, interval_ms);
  }
  cadence->intervals_ms = spread_of (intervals);
  cadence->nominal_ms = intervals->len ? nominal_interval (intervals) : NAN;
  mark_drops (cadence);
  mark_repeats (cadence);
}
