/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "time/course.h"

/* All authored. A cell counts for nothing up to the first of these, and fully from the second. */
#define FAINT_LEVELS 4
#define CLEAR_LEVELS 24
#define IN_REGION_WEIGHT 0.2
/* The error is taken between this much progress and this much less than all. */
#define END_FRACTION 0.01
/* An encoder's noise adds up to the square of this over the travel to the distance. It matters only
 * to a move of a few cells. Fitted to two faint moves and their copies. */
#define NOISE_TRAVEL 3.3
#define N_LAGS 64
#define SAMPLE_S 0.002
#define MAX_SAMPLES 20000

static const Change *
first_change (const Recording *recording, guint frame)
{
  return (const Change *) recording->changes->data +
         (frame > 0 ? recording_at (recording, frame - 1)->end_change : 0);
}

static double
weight_of (float total)
{
  return CLAMP ((total / THUMBNAIL_UNIT - FAINT_LEVELS) / (CLEAR_LEVELS - FAINT_LEVELS), 0, 1);
}

/* Adds up each cell's changes in the frames from `first` up to but without `end`. */
static void
sum_changes (const Recording *recording, guint first, guint end, float *totals)
{
  for (const Change *change = first_change (recording, first);
       change < first_change (recording, end); change++)
    totals[change->cell] += change->amount;
}

void
course_weights (const Recording *recording, double from_s, double to_s, float weights[MAX_CELLS])
{
  sum_changes (recording, recording_find (recording, from_s), recording_find (recording, to_s),
               weights);
  for (int i = 0; i < grid_size (recording->grid); i++)
    weights[i] = weight_of (weights[i]);
}

/* Turns each cell's total change into the factor for its changes, and finds the region. */
static void
weigh_cells (Course *course, Grid grid, float *totals)
{
  Box cells = NO_BOX;

  for (int i = 0; i < grid_size (grid); i++)
    if (weight_of (totals[i]) >= IN_REGION_WEIGHT)
      cells = glass_box_union (cells, grid_cell (grid, i));
  for (int i = 0; i < grid_size (grid); i++) {
    double weight = weight_of (totals[i]) * box_share_in (grid_cell (grid, i), box_grow (cells, 1));

    course->travel += weight;
    totals[i] = weight / MAX (totals[i], 1);
  }
  course->region = cells;
}

static void
add_share (CoursePoint *point, const CoursePoint *step, double share)
{
  point->progress += share * step->progress;
  point->across += share * step->across;
  point->down += share * step->down;
}

/* Each of `steps` is what one frame adds, evenly over the `ramp_s` before it. The sum has a corner
 * wherever one begins or ends. */
static void
add_points (Course *course, const GArray *list, double ramp_s)
{
  const CoursePoint *steps = (const CoursePoint *) list->data;
  CoursePoint done = {0};

  for (guint begun = 0, ended = 0; ended < list->len;) {
    if (begun < list->len && steps[begun].time_s - ramp_s < steps[ended].time_s) {
      done.time_s = steps[begun++].time_s - ramp_s;
    } else {
      done.time_s = steps[ended].time_s;
      add_share (&done, &steps[ended++], 1);
    }

    CoursePoint point = done;

    for (guint i = ended; i < begun; i++)
      add_share (&point, &steps[i], 1 - (steps[i].time_s - point.time_s) / ramp_s);
    g_array_append_val (course->points, point);
  }
}

Course
course_trace (const Recording *recording, double from_s, double to_s, double ramp_s,
              const Box *given)
{
  Grid grid = recording->grid;
  guint first = recording_find (recording, from_s), end = recording_find (recording, to_s);
  float factors[MAX_CELLS] = {0};
  Course course = {ARRAY_OF (CoursePoint)};
  g_autoptr (GArray) steps = ARRAY_OF (CoursePoint);

  sum_changes (recording, first, end, factors);
  weigh_cells (&course, grid, factors);

  Box region = given ? *given : course.region;
  double diagonal = MAX (hypot (region.x1 - region.x0, region.y1 - region.y0), 1);

  for (guint frame = first; frame < end && course.travel > 0; frame++) {
    CoursePoint step = {recording_at (recording, frame)->time_s};

    for (const Change *change = first_change (recording, frame);
         change < first_change (recording, frame + 1); change++) {
      int column = change->cell % grid.columns, row = change->cell / grid.columns;
      double share = factors[change->cell] * change->amount / course.travel;
      double x = column + 0.5 - (region.x0 + region.x1) / 2.0;
      double y = row + 0.5 - (region.y0 + region.y1) / 2.0;

      add_share (&step,
                 &(CoursePoint){0, 1, CLAMP (x / diagonal, -1, 1), CLAMP (y / diagonal, -1, 1)},
                 share);
    }
    if (step.progress > 0)
      g_array_append_val (steps, step);
  }

  add_points (&course, steps, ramp_s);
  return course;
}

void
course_clear (Course *course)
{
  g_clear_pointer (&course->points, g_array_unref);
}

/* The point at which the field at `offset`, which never falls, has `value`. */
static CoursePoint
point_where (const Course *course, gsize offset, double value)
{
  const CoursePoint *points = (const CoursePoint *) course->points->data;
  guint next = glass_count_until (course->points, offset, nextafter (value, -INFINITY));

  next = CLAMP (next, 1, course->points->len - 1);

  CoursePoint a = points[next - 1], b = points[next];
  double from = G_STRUCT_MEMBER (double, &a, offset), to = G_STRUCT_MEMBER (double, &b, offset);
  double along = CLAMP ((value - from) / MAX (to - from, 1e-12), 0, 1);

  return (CoursePoint){
      a.time_s + along * (b.time_s - a.time_s), a.progress + along * (b.progress - a.progress),
      a.across + along * (b.across - a.across), a.down + along * (b.down - a.down)};
}

double
course_time_of (const Course *course, double progress)
{
  return point_where (course, offsetof (CoursePoint, progress), progress).time_s;
}

CoursePoint
course_at (const Course *course, double time_s)
{
  return point_where (course, offsetof (CoursePoint, time_s), time_s);
}

static double
distance_at (const Course *course, const Course *other, double lag_s, double slack_s)
{
  double from_s =
      MIN (course_time_of (course, END_FRACTION), course_time_of (other, END_FRACTION) - lag_s);
  double to_s = MAX (course_time_of (course, 1 - END_FRACTION),
                     course_time_of (other, 1 - END_FRACTION) - lag_s);
  /* A cut has no length of its own to take a mean over. */
  double padding_s = MAX (REST_S - (to_s - from_s), 0) / 2;

  from_s -= padding_s;
  to_s += padding_s;

  int n = CLAMP ((to_s - from_s) / SAMPLE_S, 1, MAX_SAMPLES);
  double squares = 0;

  for (int i = 0; i < n; i++) {
    double time_s = from_s + (to_s - from_s) * (i + 0.5) / n;
    CoursePoint a = course_at (course, time_s);
    double off_s = slack_s > 0 ? course_time_of (other, a.progress) - time_s - lag_s : 0;
    CoursePoint b = course_at (other, time_s + lag_s + CLAMP (off_s, -slack_s, slack_s));

    squares +=
        pow (a.progress - b.progress, 2) + pow (a.across - b.across, 2) + pow (a.down - b.down, 2);
  }
  return sqrt (squares / n);
}

/* The candidates are the lags at which the two are equally far along. */
double
course_align (const Course *course, const Course *other, double slack_s, double *lag_s)
{
  double min = INFINITY;

  for (int i = 0; i < N_LAGS; i++) {
    double progress = (i + 0.5) / N_LAGS;
    double lag = course_time_of (other, progress) - course_time_of (course, progress);
    double distance = distance_at (course, other, lag, 0);

    if (distance < min) {
      min = distance;
      *lag_s = lag;
    }
  }
  return MAX (distance_at (course, other, *lag_s, slack_s) - pow (NOISE_TRAVEL / course->travel, 2),
              0);
}
