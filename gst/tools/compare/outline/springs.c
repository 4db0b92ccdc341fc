/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* All four sides share one curve from 0 to 1. Given the curve, each side's start and end are a
 * linear fit, which leaves only the curve's three numbers to search for. A menu is also knocked
 * along one axis as it opens, so where no curve fits all four, two opposite sides may have one. */
#include "outline/springs.h"

#include <complex.h>

#include "minimise.h"

/* All authored. */
#define EARLIEST_START_S (-0.025)
#define TAIL_S 0.3
#define SHORTEST_MOVE_PX 4
#define LONGEST_MOVE_S 4
#define MIN_MOVING_SAMPLES 5
#define SETTLED_PX 0.1
#define REPEAT_PX 0.15
#define NOISE_PX 0.5
#define MAX_MISS 0.025     /* The rms, per length of the move. */
#define PAUSE_FRACTION 0.2 /* Of the top speed. */
#define PINNED 1000
#define MAX_LOG_RATE 4.1 /* A stiffness of 3600, which settles in six frames. */
#define MIN_DAMPING 0.1
#define MAX_DAMPING 2.5

typedef enum {
  CURVE_SPRING,
  CURVE_LINEAR,
  CURVE_SMOOTH,
} CurveKind;

typedef struct {
  CurveKind kind;
  double start_s;
  double log_rate; /* Of a spring's natural frequency in rad/s, or of 4 / a ramp's duration. */
  double damping;
} Curve;

enum {
  N_SIDES = 4
};

typedef struct {
  double time_s, sides[N_SIDES];
  double weight; /* A faint outline is often a little wrong. */
} Point;

typedef struct {
  GArray *points;       /* Point */
  const Point *pins[2]; /* Where it rests before and after, where that is known. */
  Axes axes;            /* Only their sides count. */
  CurveKind kind;
  double ends[2][N_SIDES], squares[N_SIDES];
} Move;

static double
curve_at (Curve curve, double time_s)
{
  double phase = MAX (time_s - curve.start_s, 0) * exp (curve.log_rate), ramp = MIN (phase / 4, 1);

  if (curve.kind != CURVE_SPRING)
    return curve.kind == CURVE_LINEAR ? ramp : ramp * ramp * (3 - 2 * ramp);

  /* Imaginary where the spring is overdamped, and never quite 0. */
  double complex ringing = csqrt (1 - curve.damping * curve.damping + 1e-9 * I);
  double complex a = cexp ((I * ringing - curve.damping) * phase),
                 b = cexp ((-I * ringing - curve.damping) * phase);

  return 1 - creal ((a + b) / 2 + curve.damping * (a - b) / (2 * I * ringing));
}

static gboolean
has_side (Axes axes, int side)
{
  return (axes & (side % 2 ? AXIS_Y : AXIS_X)) != 0;
}

/* Fits the move's ends for this curve, and returns the sum of the distances, which a side
 * that is found wrongly in a few frames moves less than it would their squares. */
static double
fit_ends (Move *move, Curve curve)
{
  const Point *points = (const Point *) move->points->data;
  int n = move->points->len;
  g_autofree double *fractions = g_new (double, n);
  double from_from = move->pins[0] ? PINNED : 1e-9, to_to = move->pins[1] ? PINNED : 1e-9;
  double from_to = 0, total = 0;

  for (int i = 0; i < n; i++) {
    fractions[i] = curve_at (curve, points[i].time_s);
    from_from += points[i].weight * (1 - fractions[i]) * (1 - fractions[i]);
    from_to += points[i].weight * (1 - fractions[i]) * fractions[i];
    to_to += points[i].weight * fractions[i] * fractions[i];
  }
  for (int side = 0; side < N_SIDES; side++) {
    double on_from = move->pins[0] ? PINNED * move->pins[0]->sides[side] : 0;
    double on_to = move->pins[1] ? PINNED * move->pins[1]->sides[side] : 0;
    double determinant = from_from * to_to - from_to * from_to;

    for (int i = 0; i < n; i++) {
      on_from += points[i].weight * (1 - fractions[i]) * points[i].sides[side];
      on_to += points[i].weight * fractions[i] * points[i].sides[side];
    }

    double from = move->ends[0][side] = (on_from * to_to - on_to * from_to) / determinant;
    double to = move->ends[1][side] = (on_to * from_from - on_from * from_to) / determinant;

    move->squares[side] = 0;
    for (int i = 0; i < n && has_side (move->axes, side); i++) {
      double miss = from + fractions[i] * (to - from) - points[i].sides[side];

      move->squares[side] += miss * miss;
      total += points[i].weight * sqrt (1 + miss * miss);
    }
  }
  /* A start that is extrapolated must not be turned inside out. */
  for (int axis = 0; axis < 2; axis++)
    if (has_side (move->axes, axis))
      total += MAX (move->ends[0][axis] - move->ends[0][axis + 2], 0);
  return isfinite (total) ? total : INFINITY;
}

static Curve
curve_of (const Move *move, const double *values)
{
  return (Curve){move->kind, values[0], CLAMP (values[1], 0, MAX_LOG_RATE),
                 CLAMP (values[2], MIN_DAMPING, MAX_DAMPING)};
}

static double
cost_of_curve (const double *values, gpointer move)
{
  return fit_ends (move, curve_of (move, values));
}

/* Starts from the best of a grid of starts and rates. */
static double
search (Move *move, CurveKind kind, double about_s, Curve *curve)
{
  static const double steps[3] = {0.016, 0.2, 0.1};
  double min = INFINITY, values[3] = {about_s, 3, 0.8};

  move->kind = kind;
  for (int later = -5; later <= 2; later++)
    for (int faster = 0; faster < 6; faster++) {
      Curve start = {kind, about_s + later * 0.03, 1.2 + faster * 0.5, values[2]};
      double squares = fit_ends (move, start);

      if (squares < min) {
        min = squares;
        values[0] = start.start_s;
        values[1] = start.log_rate;
      }
    }
  min = minimise (cost_of_curve, move, values, steps, kind == CURVE_SPRING ? 3 : 2, 8);
  *curve = curve_of (move, values);
  return min;
}

static double
time_at (const Track *track, guint index)
{
  return track_at (track, index)->time_s;
}

static Outline
track_outline (const Track *track, guint index)
{
  return track_at (track, index)->outline;
}

static double
distance (const Track *track, guint a, guint b)
{
  return outline_distance (track_outline (track, a), track_outline (track, b));
}

static Point
point_at (const Track *track, guint index)
{
  Outline at = track_outline (track, index);
  double support = track_at (track, index)->support;

  return (Point){time_at (track, index),
                 {at.x, at.y, at.x + at.width, at.y + at.height},
                 support > 0 ? pow (support, 4) : 1};
}

/* An end that is extrapolated may be turned inside out. The side that travels further then holds.
 */
static Outline
outline_of (const Move *move, int end, double radius)
{
  double low[2], size[2];

  for (int axis = 0; axis < 2; axis++) {
    gboolean high_holds = fabs (move->ends[1][axis + 2] - move->ends[0][axis + 2]) >
                          fabs (move->ends[1][axis] - move->ends[0][axis]);

    size[axis] = MAX (move->ends[end][axis + 2] - move->ends[end][axis], 2);
    low[axis] = high_holds ? move->ends[end][axis + 2] - size[axis] : move->ends[end][axis];
  }
  return (Outline){low[0], low[1], size[0], size[1], radius};
}

/* A frame that the recording repeats shows the glass where it was, not where it is. */
static gboolean
is_repeat (const Track *track, guint index, Span moving)
{
  return index > moving.first && index + 1 < moving.end &&
         distance (track, index, index - 1) < REPEAT_PX &&
         distance (track, index, MIN (index + 4, moving.end - 1)) > 4 * track_rest_px (track);
}

/* A spring has settled by this sample of the rest that follows it. */
static guint
late_in (Span rest)
{
  return rest.first + (rest.end - rest.first) * 3 / 4;
}

/* A search that has run to one of its bounds has found no spring. */
static gboolean
is_within_bounds (Curve curve)
{
  return curve.damping > 2 * MIN_DAMPING && curve.damping < 0.9 * MAX_DAMPING &&
         curve.log_rate > 0.5 && curve.log_rate < 0.95 * MAX_LOG_RATE;
}

/* `before` and `after` are the rests around `moving`, and may be empty. */
static gboolean
fit_spring (const Track *track, Span before, Span moving, Span after, Axes axes, Spring *spring)
{
  guint first = MAX (before.first, MAX (moving.first, 2) - 2);
  guint rest_before = first;
  guint rest_after = after.end > after.first ? late_in (after) : moving.end - 1;
  Point pins[2] = {point_at (track, rest_before), point_at (track, rest_after)};
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (Point));
  Move move = {
      points,
      {before.end > before.first ? &pins[0] : NULL, after.end > after.first ? &pins[1] : NULL},
      axes};
  double about_s = time_at (track, moving.first), ended_s = time_at (track, moving.end - 1);
  double length_px = 0, squares = 0;
  guint end = moving.end;
  int n_moving = 0;
  Curve curve;

  if (moving.end - moving.first < MIN_MOVING_SAMPLES || ended_s - about_s > LONGEST_MOVE_S)
    return FALSE;
  for (guint i = first; i < after.end && time_at (track, i) <= ended_s + TAIL_S; i++) {
    Point point = point_at (track, i);

    length_px = MAX (length_px, distance (track, first, i));
    /* The box of a change is too rough to stand beside outlines that have edges. */
    if (!is_repeat (track, i, moving) &&
        (track_at (track, i)->support > 0 || track_at (track, rest_after)->support == 0))
      g_array_append_val (points, point);
  }

  if (points->len < MIN_MOVING_SAMPLES)
    return FALSE;

  double as_ramp = MIN (search (&move, CURVE_LINEAR, about_s, &curve),
                        search (&move, CURVE_SMOOTH, about_s, &curve));

  if (length_px < SHORTEST_MOVE_PX || search (&move, CURVE_SPRING, about_s, &curve) >= as_ramp)
    return FALSE;
  fit_ends (&move, curve);
  for (int side = 0; side < N_SIDES; side++) {
    if (!has_side (axes, side))
      for (int i = 0; i < 2; i++)
        move.ends[i][side] = pins[i].sides[side];
    squares += move.squares[side];
    n_moving += has_side (axes, side) &&
                fabs (move.ends[1][side] - move.ends[0][side]) > track_rest_px (track);
  }
  /* The last swings may be too small to end a rest, and are the spring's all the same. */
  while (end < after.end &&
         (end <= after.first ||
          fabs (1 - curve_at (curve, time_at (track, end))) * length_px > SETTLED_PX ||
          time_at (track, end) <= ended_s + TAIL_S))
    end++;
  *spring = (Spring){{moving.first, end},
                     axes,
                     outline_of (&move, 0, track_outline (track, rest_before).radius),
                     outline_of (&move, 1, track_outline (track, rest_after).radius),
                     curve.start_s,
                     exp (2 * curve.log_rate),
                     curve.damping,
                     sqrt (squares / (MAX (n_moving, 1) * points->len))};
  g_debug ("From %.3f s, a spring (%.0f, %.2f) misses a move of %.0f px by %.2f px rms",
           spring->start_s, spring->stiffness, spring->damping, length_px, spring->rms_px);
  /* A start long before the first sample would be a guess. */
  return n_moving > 0 && spring->rms_px <= NOISE_PX + MAX_MISS * length_px &&
         curve.start_s > EARLIEST_START_S && is_within_bounds (curve) &&
         curve_at (curve, time_at (track, first)) < 0.9;
}

static double
speed_at (const Track *track, guint index)
{
  return distance (track, index - 1, index + 1) /
         MAX (time_at (track, index + 1) - time_at (track, index - 1), 1e-3);
}

/* Where one move gives way to the next with no rest, as in a tap: the slowest sample between the
 * two fastest stretches. 0 if there is none. */
static guint
find_pause (const Track *track, Span moving)
{
  guint n = moving.end - moving.first, pause = 0;
  double *later_top = g_new0 (double, n + 1);
  double top = 0, best = 0;

  for (guint i = n - 1; i-- > 1;)
    later_top[i] = MAX (later_top[i + 1], speed_at (track, moving.first + i));
  for (guint i = 1; i + MIN_MOVING_SAMPLES < n; i++) {
    double speed = speed_at (track, moving.first + i), lesser = MIN (top, later_top[i]);

    if (i >= MIN_MOVING_SAMPLES && speed < 2 * PAUSE_FRACTION * lesser &&
        lesser > PAUSE_FRACTION * later_top[1] && lesser - speed > best) {
      best = lesser - speed;
      pause = moving.first + i;
    }
    top = MAX (top, speed);
  }
  g_free (later_top);
  return pause;
}

/* The axis along which a side goes furthest. */
static Axes
main_axis (const Track *track, Span moving)
{
  Point from = point_at (track, moving.first), to = point_at (track, moving.end - 1);
  int furthest = 0;

  for (int side = 1; side < N_SIDES; side++)
    if (fabs (to.sides[side] - from.sides[side]) > fabs (to.sides[furthest] - from.sides[furthest]))
      furthest = side;
  return furthest % 2 ? AXIS_Y : AXIS_X;
}

static void
add_springs (GArray *springs, const Track *track, Span before, Span moving, Span after)
{
  Spring spring;
  guint pause;

  if (fit_spring (track, before, moving, after, BOTH_AXES, &spring) ||
      fit_spring (track, before, moving, after, main_axis (track, moving), &spring) ||
      fit_spring (track, before, moving, after, BOTH_AXES & ~main_axis (track, moving), &spring)) {
    g_array_append_val (springs, spring);
  } else if ((pause = find_pause (track, moving))) {
    add_springs (springs, track, before, (Span){moving.first, pause}, (Span){pause, pause});
    add_springs (springs, track, (Span){pause, pause}, (Span){pause, moving.end}, after);
  }
}

/* The last swings of a spring are slow enough to pass for rests of their own. */
static Span
whole_rest (const Track *track, guint from)
{
  Span rest = track_next_rest (track, from);

  for (;;) {
    Span next = track_next_rest (track, rest.end);

    for (guint i = rest.end; i < next.end; i++)
      if (distance (track, rest.first, i) >= SHORTEST_MOVE_PX)
        return rest;
    if (next.end == next.first)
      return rest;
    rest.end = next.end;
  }
}

guint
springs_first_rest (const Track *track)
{
  Span rest = whole_rest (track, 0);

  return rest.first > 0 && rest.end > rest.first ? late_in (rest) : 0;
}

GArray *
springs_find (const Track *track)
{
  GArray *springs = g_array_new (FALSE, FALSE, sizeof (Spring));

  for (Span before = {0, 0}, after; before.end < track->sightings->len; before = after) {
    after = whole_rest (track, before.end);
    if (after.first > before.end)
      add_springs (springs, track, before, (Span){before.end, after.first}, after);
  }
  return springs;
}
