/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "lag.h"

#include "thumbnail.h"

/* All authored. */
#define N_CELLS 8192
#define REACH_S 0.5
#define STEP_S (1 / 60.0)
#define SCAN_STEPS 5
#define N_HALVINGS 4
/* A mean square in levels: a step either way has to be worse by this much. */
#define MIN_RISE 0.002
/* And by this much of what no lag explains, or the lag would only be fitting that. */
#define MIN_RISE_FRACTION 0.05

typedef struct {
  Renderer *renderer;
  const Picture *backdrop;
  Grid grid;
  gint16 *theirs, *ours;
  double time_s;
} Probe;

static double
distance_at (const Probe *probe, double lag_s)
{
  g_autoptr (Picture) render =
      renderer_draw (probe->renderer, probe->backdrop, probe->time_s + lag_s);

  thumbnail_fill (probe->ours, probe->grid, render);
  return thumbnail_distance (probe->theirs, probe->ours, probe->grid, 255);
}

static double
scan (const Probe *probe)
{
  double best_s = 0, min = distance_at (probe, 0);

  for (int i = -SCAN_STEPS; i <= SCAN_STEPS; i++) {
    double lag_s = REACH_S * i / SCAN_STEPS, distance = i ? distance_at (probe, lag_s) : min;

    if (distance < min - MIN_RISE) {
      min = distance;
      best_s = lag_s;
    }
  }
  return best_s;
}

/* Walks down to the lowest of three steps, and then narrows the steps. */
static double
descend (const Probe *probe, double lag_s)
{
  double before = distance_at (probe, lag_s - STEP_S), here = distance_at (probe, lag_s);
  double after = distance_at (probe, lag_s + STEP_S);

  while (MIN (before, after) < here && fabs (lag_s) <= REACH_S)
    if (before < after) {
      lag_s -= STEP_S;
      after = here;
      here = before;
      before = distance_at (probe, lag_s - STEP_S);
    } else {
      lag_s += STEP_S;
      before = here;
      here = after;
      after = distance_at (probe, lag_s + STEP_S);
    }
  if (MIN (before, after) <= here)
    return NAN;
  for (int halvings = 1; halvings <= N_HALVINGS; halvings++) {
    double step_s = ldexp (STEP_S, -halvings);

    before = distance_at (probe, lag_s - step_s);
    after = distance_at (probe, lag_s + step_s);
    if (MIN (before, after) < here) {
      lag_s += before < after ? -step_s : step_s;
      here = MIN (before, after);
    }
  }
  /* Where the glass rests on one side, every moment of that rest is as good. */
  before = distance_at (probe, lag_s - STEP_S);
  after = distance_at (probe, lag_s + STEP_S);
  return MIN (before, after) - here < MAX (MIN_RISE, MIN_RISE_FRACTION * here) ? NAN : lag_s;
}

double
lag_measure (Renderer *renderer, const Picture *backdrop, const Picture *capture, double time_s,
             double hint_s)
{
  Grid grid = grid_for (MIN (backdrop->width, capture->width),
                        MIN (backdrop->height, capture->height), N_CELLS);
  g_autofree gint16 *theirs = thumbnail_new (grid, capture);
  g_autofree gint16 *ours = g_new (gint16, grid_size (grid));
  Probe probe = {renderer, backdrop, grid, theirs, ours, time_s};

  return descend (&probe, isnan (hint_s) ? scan (&probe) : hint_s);
}
