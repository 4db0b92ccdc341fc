/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "fit/keys.h"

#include "spread.h"

/* Authored: about the noise of a fit on H.264. */
static const struct {
  double tolerance; /* How far the stretches may pass from a sample. */
  double waver;     /* How far a number may stray from its median and still be constant. */
  int smoothing;    /* Samples either side for a running median; 0 keeps a spring's peak. */
} limits[TRACK_N_NUMBERS] = {
    [GLASS_X] = {0.25, 0.5, 0},         [GLASS_Y] = {0.25, 0.5, 0},
    [GLASS_WIDTH] = {0.4, 0.9, 1},      [GLASS_HEIGHT] = {0.4, 0.9, 1},
    [GLASS_RADIUS] = {0.8, 2, 2},       [GLASS_TINT] = {2.5, 5, 4},
    [GLASS_PRESENCE] = {0.02, 0.02, 0}, [GLASS_FORMATION] = {0.04, 0.08, 1},
};

static double
median (const TrackSample *samples, int n, GlassNumber number)
{
  g_autoptr (GArray) values = g_array_sized_new (FALSE, FALSE, sizeof (double), n);

  for (int i = 0; i < n; i++)
    g_array_append_vals (values, &(double){samples[i].numbers[number]}, 1);
  return spread_of (values).median;
}

/* Extends each stretch while one line from its start still passes near every sample. */
static void
add_stretches (GArray *keys, const Key *course, int n, double tolerance)
{
  g_array_append_val (keys, course[0]);
  for (int start = 0; start < n - 1;) {
    double min_slope = -INFINITY, max_slope = INFINITY;
    int end = start + 1;

    for (int i = start + 1; i < n && min_slope <= max_slope; i++) {
      double span_s = MAX (course[i].time_s - course[start].time_s, 1e-6);
      double slope = (course[i].value - course[start].value) / span_s;

      if (slope >= min_slope && slope <= max_slope)
        end = i;
      min_slope = MAX (min_slope, slope - tolerance / span_s);
      max_slope = MIN (max_slope, slope + tolerance / span_s);
    }
    g_array_append_val (keys, course[end]);
    start = end;
  }
}

GArray *
keys_find (const Track *track, guint first, guint end, GlassNumber number)
{
  const TrackSample *samples = &g_array_index (track->samples, TrackSample, first);
  int n = end - first, smoothing = limits[number].smoothing;
  Key middle = {samples[0].time_s, median (samples, n, number)};
  GArray *keys = g_array_new (FALSE, FALSE, sizeof (Key));
  Key *course = g_new0 (Key, n);
  gboolean is_constant = TRUE;

  for (int i = 0; i < n; i++) {
    int reach = MIN (smoothing, MIN (i, n - 1 - i));

    course[i] = (Key){samples[i].time_s, median (samples + i - reach, 2 * reach + 1, number)};
    /* Near the ends, too few samples are behind a value to call it a change. */
    if (reach == smoothing || n <= 4 * smoothing)
      is_constant &= fabs (course[i].value - middle.value) <= limits[number].waver;
  }
  if (is_constant)
    g_array_append_val (keys, middle);
  else
    add_stretches (keys, course, n, limits[number].tolerance);
  g_free (course);
  return keys;
}
