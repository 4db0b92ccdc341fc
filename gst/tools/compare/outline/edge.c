/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "outline/edge.h"

/* All authored. */
#define HALF_SURE_LEVELS 7.0f
#define POINTS_PER_SIDE 48
#define POINTS_PER_CORNER 16
#define MAX_TRIALS 200
#define BOX_SLACK_PT 3
#define DEEPEST_SHADOW 0.15f

typedef struct {
  const Picture *expected, *capture;
  double reach_px; /* How far either side of the outline is looked at. */
  float shadow;    /* A darkening by up to this fraction does not count outside it. */
  double sum, length;
} Walk;

/* From 0, unchanged, towards 1. */
static float
evidence (const Walk *walk, double x, double y, float shadow)
{
  const guint8 *a = picture_at (walk->expected, x, y), *b = picture_at (walk->capture, x, y);
  float gain = CLAMP ((b[GREEN] + 1.0f) / (a[GREEN] + 1), 1 - shadow, 1);
  float red = b[RED] - gain * a[RED], blue = b[BLUE] - gain * a[BLUE];
  float luma = LUMA (red, b[GREEN] - gain * a[GREEN], blue);
  float square = luma * luma + ((red - luma) * (red - luma) + (blue - luma) * (blue - luma)) / 16;

  return square / (square + HALF_SURE_LEVELS * HALF_SURE_LEVELS);
}

static gboolean
is_in_frame (const Walk *walk, double x, double y)
{
  return x >= 0 && y >= 0 && x < walk->capture->width && y < walk->capture->height;
}

/* Beyond the frame nothing has changed, so a glass that runs off it ends at its edge. */
static void
visit (Walk *walk, double x, double y, double normal_x, double normal_y, double length)
{
  for (int i = 0; i < 2; i++)
    for (int side = -1; side <= 1; side += 2) {
      double out = side * walk->reach_px * (i + 0.5) / 2;
      double at_x = x + out * normal_x, at_y = y + out * normal_y;

      if (is_in_frame (walk, at_x, at_y))
        walk->sum -= side * evidence (walk, at_x, at_y, side > 0 ? walk->shadow : 0) * length / 2;
    }
  walk->length += length;
}

/* Sums the change inside less the change outside, all the way round. */
static Walk
walk_round (Walk walk, Outline outline)
{
  double radius = MIN (outline.radius, outline_short_side (outline) / 2);
  double run_x = outline.width - 2 * radius, run_y = outline.height - 2 * radius;
  double middle_x = outline.x + outline.width / 2, middle_y = outline.y + outline.height / 2;

  for (int i = 0; i < POINTS_PER_SIDE; i++)
    for (int side = -1; side <= 1; side += 2) {
      double along = (i + 0.5) / POINTS_PER_SIDE - 0.5;

      visit (&walk, middle_x + along * run_x, middle_y + side * outline.height / 2, 0, side,
             run_x / POINTS_PER_SIDE);
      visit (&walk, middle_x + side * outline.width / 2, middle_y + along * run_y, side, 0,
             run_y / POINTS_PER_SIDE);
    }
  for (int i = 0; i < 4 * POINTS_PER_CORNER; i++) {
    float angle = (i + 0.5f) / POINTS_PER_CORNER * (float) G_PI_2, x = cosf (angle),
          y = sinf (angle);

    visit (&walk, middle_x + copysign (run_x / 2, x) + radius * x,
           middle_y + copysign (run_y / 2, y) + radius * y, x, y,
           radius * G_PI_2 / POINTS_PER_CORNER);
  }
  return walk;
}

enum {
  RADIUS,
  LEFT,
  TOP,
  RIGHT,
  BOTTOM,
  N_SIDES
};

static Outline
outline_of (const double sides[N_SIDES])
{
  return (Outline){sides[LEFT], sides[TOP], sides[RIGHT] - sides[LEFT], sides[BOTTOM] - sides[TOP],
                   sides[RADIUS]};
}

static void
scan (const Walk *walk, double sides[N_SIDES], int which, double from, double to)
{
  int n_trials = CLAMP (ceil (3 * (to - from) / walk->reach_px), 1, MAX_TRIALS);
  double best = sides[which], best_sum = walk_round (*walk, outline_of (sides)).sum;

  for (int i = 0; i <= n_trials; i++) {
    sides[which] = from + (to - from) * i / n_trials;
    if (outline_short_side (outline_of (sides)) < 2 || sides[RADIUS] < 0)
      continue;

    double sum = walk_round (*walk, outline_of (sides)).sum;

    if (sum > best_sum) {
      best_sum = sum;
      best = sides[which];
    }
  }
  sides[which] = best;
}

Outline
edge_find (const Picture *expected, const Picture *capture, Box box, double scale)
{
  double sides[N_SIDES] = {0, box.x0, box.y0, box.x1, box.y1}, slack = BOX_SLACK_PT * scale;
  double min = outline_short_side (outline_of (sides)) / 2;
  Walk walk = {expected, capture, MAX (3 * scale, 4)};

  /* Widely, since noise beside a glass may have drawn its box out. */
  for (int round = 0; round < 2; round++) {
    scan (&walk, sides, RADIUS, 0, outline_short_side (outline_of (sides)) / 2);
    scan (&walk, sides, LEFT, box.x0 - slack, sides[RIGHT] - min);
    scan (&walk, sides, TOP, box.y0 - slack, sides[BOTTOM] - min);
    scan (&walk, sides, RIGHT, sides[LEFT] + min, box.x1 + slack);
    scan (&walk, sides, BOTTOM, sides[TOP] + min, box.y1 + slack);
  }
  for (int round = 0; round < 3; round++) {
    double range = walk.reach_px;

    walk.reach_px = MAX (walk.reach_px / 2, 2);
    for (int which = RADIUS; which < N_SIDES; which++) {
      double wider = which == RADIUS ? 3 : 1; /* A radius moves the outline 0.41 times as far. */

      scan (&walk, sides, which, sides[which] - wider * range, sides[which] + wider * range);
    }
    sides[RADIUS] = MIN (sides[RADIUS], outline_short_side (outline_of (sides)) / 2);
  }
  return outline_of (sides);
}

double
edge_clarity (const Picture *expected, const Picture *capture, Outline outline, double scale)
{
  Walk walk = walk_round ((Walk){expected, capture, MAX (2 * scale, 4), DEEPEST_SHADOW}, outline);

  return walk.sum / walk.length;
}
