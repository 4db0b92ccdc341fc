/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* All four sides share one curve from 0 to 1. Given the curve, each side's start and end are a
 * linear fit, which leaves only the curve's three numbers to search for. A menu also bounces
 * along one axis as it opens, so where no curve fits all four, two opposite sides may have one. */
#include "outline/springs.h"

#include "minimise.h"

/* All authored. */
#define EARLIEST_START_S (-0.025)
#define TAIL_S 0.3
#define LONGEST_MOVE_S 4
#define MIN_MOVING_SAMPLES 5
#define REPEAT_PX 0.15
#define NOISE_PX 0.5
#define MAX_MISS 0.025     /* The rms, per length of the move. */
#define PAUSE_FRACTION 0.2 /* Of the top speed. */
#define PINNED 1000
#define MAX_LOG_RATE 3.9 /* A stiffness of 2400, which settles in seven frames. */
#define MIN_DAMPING 0.2
#define MAX_DAMPING 2.25

/* A curve's numbers. The rate is a spring's natural frequency in rad/s, or 4 / a ramp's duration.
 */
enum {
  START_S,
  LOG_RATE,
  DAMPING,
};

typedef struct {
  GPtrArray *points;       /* Sighting */
  const Sighting *pins[2]; /* Where it rests before and after, where that is known. */
  Axes axes;               /* Only their sides count. */
  double length_px;
  GlassEase ease;
  double ends[2][4], squares; /* Of the last curve that was tried. */
} Move;

static double
curve_at (GlassEase ease, const double *curve, double time_s)
{
  double phase = MAX (time_s - curve[START_S], 0) * exp (curve[LOG_RATE]),
         ramp = MIN (phase / 4, 1);
  GlassSpring spring = {1, MAX (curve[DAMPING], 0)};

  if (ease != GLASS_EASE_SPRING)
    return ease == GLASS_EASE_LINEAR ? ramp : ramp * ramp * (3 - 2 * ramp);
  return 1 - glass_spring_after (spring, (GlassMotionState){1}, phase).value;
}

/* A faint outline is often a little wrong. The box of a change has no support to tell by. */
static double
weight_of (const Sighting *sighting)
{
  return sighting->support > 0 ? pow (sighting->support, 4) : 1;
}

/* Fits the move's ends for this curve. The cost counts a small miss by its square and a large one
 * by its length, so that a side that is found wrongly in a few frames moves it little. */
static double
fit_ends (const double *curve, gpointer data)
{
  Move *move = data;
  Sighting **points = (Sighting **) move->points->pdata;
  guint n = move->points->len;
  g_autofree double *done = g_new (double, n);
  double pinned[2] = {move->pins[0] ? PINNED : 0, move->pins[1] ? PINNED : 0};
  double from_from = pinned[0] + 1e-9, to_to = pinned[1] + 1e-9, from_to = 0, on[2][4] = {{0}};
  double small_px = 1 + MAX_MISS * move->length_px / 2, total = 0;

  for (int i = 0; i < 8; i++)
    on[i / 4][i % 4] =
        move->pins[i / 4] ? PINNED * outline_side (move->pins[i / 4]->outline, i % 4) : 0;
  for (guint i = 0; i < n; i++) {
    double weight = weight_of (points[i]),
           to = done[i] = curve_at (move->ease, curve, points[i]->time_s);

    from_from += weight * (1 - to) * (1 - to);
    from_to += weight * (1 - to) * to;
    to_to += weight * to * to;
    for (int j = 0; j < 8; j++)
      on[j / 4][j % 4] += weight * (j < 4 ? 1 - to : to) * outline_side (points[i]->outline, j % 4);
  }
  move->squares = 0;
  for (int side = 0; side < 4; side++) {
    double determinant = from_from * to_to - from_to * from_to;
    double from = move->ends[0][side] = (on[0][side] * to_to - on[1][side] * from_to) / determinant;
    double to = move->ends[1][side] =
        (on[1][side] * from_from - on[0][side] * from_to) / determinant;

    for (guint i = 0; i < n && axes_have_side (move->axes, side); i++) {
      double miss = from + done[i] * (to - from) - outline_side (points[i]->outline, side);

      move->squares += miss * miss;
      total += weight_of (points[i]) * (hypot (small_px, miss) - small_px);
    }
    /* An extrapolated start must not have a negative width or height. */
    if (side >= 2 && axes_have_side (move->axes, side))
      total += MAX (move->ends[0][side - 2] - from, 0);
  }
  return isfinite (total) ? total : INFINITY;
}

/* Starts from the best of a grid of starts and rates. */
static double
search (Move *move, GlassEase ease, double about_s, double curve[3])
{
  static const double steps[3] = {0.016, 0.2, 0.1};
  double min = INFINITY;

  move->ease = ease;
  for (int later = -5; later <= 2; later++)
    for (int faster = 0; faster < 6; faster++) {
      double start[3] = {about_s + later * 0.03, 1.2 + faster * 0.5, 0.8},
             cost = fit_ends (start, move);

      for (int i = 0; i < 3 && cost <= min; i++)
        curve[i] = start[i];
      min = MIN (min, cost);
    }
  minimise (fit_ends, move, curve, steps, ease == GLASS_EASE_SPRING ? 3 : 2, 8);
  return fit_ends (curve, move);
}

static double
distance (const Sighting *a, const Sighting *b)
{
  return outline_distance (a->outline, b->outline);
}

/* The sides that the spring does not move are those of `seen`. */
static Outline
outline_of (const Move *move, int end, const Sighting *seen)
{
  double sides[4];

  for (int side = 0; side < 4; side++)
    sides[side] = axes_have_side (move->axes, side) ? move->ends[end][side]
                                                    : outline_side (seen->outline, side);
  return (Outline){sides[0], sides[1], MAX (sides[2] - sides[0], 2), MAX (sides[3] - sides[1], 2),
                   seen->outline.radius};
}

/* `before` and `after` are the rests around `moving`, and may be empty. */
static gboolean
add_spring (GArray *springs, const Track *track, Span before, Span moving, Span after, Axes axes)
{
  Sighting *first = track_at (track, MAX (before.first, MAX (moving.first, 2) - 2));
  const Sighting *start = track_at (track, moving.first), *stop = track_at (track, moving.end - 1);
  const Sighting *settled = after.end > after.first ? track_at (track, span_late (after)) : stop;
  g_autoptr (GPtrArray) points = g_ptr_array_new ();
  Move move = {
      points, {before.end > before.first ? first : NULL, settled > stop ? settled : NULL}, axes};
  double curve[3] = {0};
  Span span = {moving.first, moving.end};
  int n_moving = 0;

  for (Sighting *at = first;
       at < track_at (track, after.end) && at->time_s <= stop->time_s + TAIL_S; at++) {
    /* A frame that the recording repeats shows the glass where it was, not where it is. */
    gboolean is_repeat = at > start && at < stop && distance (at, at - 1) < REPEAT_PX &&
                         distance (at, at + MIN (4, stop - at)) > 4 * track_rest_px (track);

    move.length_px = MAX (move.length_px, axes_distance (axes, first->outline, at->outline));
    /* The box of a change is too rough to stand beside outlines that have edges. */
    if (!is_repeat && (at->support > 0 || settled->support == 0))
      g_ptr_array_add (points, at);
    span.end = MAX (span.end, at + 1 - track_at (track, 0));
  }
  if (MIN (moving.end - moving.first, points->len) < MIN_MOVING_SAMPLES ||
      stop->time_s - start->time_s > LONGEST_MOVE_S || move.length_px < SHORTEST_MOVE_PX)
    return FALSE;

  double as_ramp = fmin (search (&move, GLASS_EASE_LINEAR, start->time_s, curve),
                         search (&move, GLASS_EASE_SMOOTH, start->time_s, curve));

  if (search (&move, GLASS_EASE_SPRING, start->time_s, curve) >= as_ramp)
    return FALSE;
  for (int side = 0; side < 4; side++)
    n_moving += axes_have_side (axes, side) &&
                fabs (move.ends[1][side] - move.ends[0][side]) > track_rest_px (track);

  /* The last swings may be too small to end a rest, and are the spring's all the same. */
  Spring spring = {{moving.first, MAX (span.end, settled + 1 - track_at (track, 0))},
                   axes,
                   outline_of (&move, 0, first),
                   outline_of (&move, 1, settled),
                   curve[START_S],
                   exp (2 * curve[LOG_RATE]),
                   curve[DAMPING],
                   sqrt (move.squares / (MAX (n_moving, 1) * points->len))};
  /* A start long before the first sample would be a guess. */
  gboolean fits = n_moving > 0 && spring.rms_px <= NOISE_PX + MAX_MISS * move.length_px &&
                  spring.start_s > EARLIEST_START_S && spring.damping > MIN_DAMPING &&
                  spring.damping < MAX_DAMPING && curve[LOG_RATE] > 0.5 &&
                  curve[LOG_RATE] < MAX_LOG_RATE &&
                  curve_at (move.ease, curve, first->time_s) < 0.9;

  g_debug ("From %.3f s, a spring (%.0f, %.2f) misses a move of %.0f px by %.2f px rms",
           spring.start_s, spring.stiffness, spring.damping, move.length_px, spring.rms_px);
  g_array_append_vals (springs, &spring, fits);
  return fits;
}

static double
speed_at (const Sighting *at)
{
  return distance (at - 1, at + 1) / MAX (at[1].time_s - at[-1].time_s, 1e-3);
}

/* Where one move gives way to the next with no rest, as in a tap: the slowest sample between the
 * two fastest stretches. 0 if there is none. */
static guint
find_pause (const Track *track, Span moving)
{
  const Sighting *all = track_at (track, moving.first);
  guint n = moving.end - moving.first, pause = 0;
  double *later_top = g_new0 (double, n + 1);
  double top = 0, best = 0;

  for (guint i = n - 1; i-- > 1;)
    later_top[i] = MAX (later_top[i + 1], speed_at (&all[i]));
  for (guint i = 1; i + MIN_MOVING_SAMPLES < n; i++) {
    double speed = speed_at (&all[i]), lesser = MIN (top, later_top[i]);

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

static void
add_springs (GArray *springs, const Track *track, Span before, Span moving, Span after)
{
  Outline from = track_at (track, moving.first)->outline,
          to = track_at (track, moving.end - 1)->outline;
  Axes longer =
      axes_distance (AXIS_X, from, to) >= axes_distance (AXIS_Y, from, to) ? AXIS_X : AXIS_Y;
  const Axes tries[] = {BOTH_AXES, longer, BOTH_AXES & ~longer};
  guint pause = find_pause (track, moving);

  for (guint i = 0; i < G_N_ELEMENTS (tries); i++)
    if (add_spring (springs, track, before, moving, after, tries[i]))
      return;
  if (pause > 0) {
    add_springs (springs, track, before, (Span){moving.first, pause}, (Span){pause, pause});
    add_springs (springs, track, (Span){pause, pause}, (Span){pause, moving.end}, after);
  }
}

GArray *
springs_find (const Track *track)
{
  GArray *springs = ARRAY_OF (Spring);

  for (Span before = {0, 0}, after; before.end < track->sightings->len; before = after) {
    after = track_whole_rest (track, before.end);
    if (after.first > before.end)
      add_springs (springs, track, before, (Span){before.end, after.first}, after);
  }
  return springs;
}
