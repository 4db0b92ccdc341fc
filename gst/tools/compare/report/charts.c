/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "report/charts.h"

#include "report/plot.h"
#include "report/text.h"

/* All authored. */
#define STILL_PT 3
#define MAX_MOVE_CHARTS 48
/* A longer interval is drawn at this many nominal ones, so that one and two stay apart. */
#define LONGEST_INTERVAL 4

enum {
  INTERVAL = N_ZONES,
  AFTER_DROP,
  REPEAT,
  LAG,
  RENDER_TIME,
};

static double
value_of (const Report *report, const Recording *recording, guint frame, int which)
{
  const Moment *moment = timeline_at (recording->timeline, frame);
  double interval_ms = frame > 0 ? 1000 * (moment->time_s - moment[-1].time_s) : NAN;
  double longest_ms = LONGEST_INTERVAL * recording->cadence.nominal_ms;

  switch (which) {
  case INTERVAL:
    return interval_ms <= longest_ms ? interval_ms : NAN;
  case AFTER_DROP:
    return moment->n_dropped > 0 ? MIN (interval_ms, longest_ms) : NAN;
  case REPEAT:
    return moment->is_repeat ? MIN (interval_ms, longest_ms) : NAN;
  case LAG:
    return 1000 * recording_lag_s (recording, frame);
  case RENDER_TIME:
    return report_frame (report, frame).render_ms;
  default:
    return report_frame (report, frame).rms[which];
  }
}

static void
clear_chart (gpointer data)
{
  g_free (((Chart *) data)->title);
  g_byte_array_unref (((Chart *) data)->svg);
}

/* Takes the series' points. */
static void
add_chart (GArray *charts, const char *title, Series *series, int n_series, gboolean is_small)
{
  Chart chart = {NULL, plot_draw (series, n_series, is_small)};

  for (int i = 0; i < n_series; i++)
    g_array_unref (series[i].points);
  if (chart.svg) {
    chart.title = g_strdup (title);
    g_array_append_val (charts, chart);
  }
}

static GArray *
frame_points (const Report *report, const Recording *recording, int which)
{
  GArray *points = g_array_new (FALSE, FALSE, sizeof (PlotPoint));

  for (guint i = 0; i < recording->timeline->moments->len; i++) {
    PlotPoint point = {timeline_at (recording->timeline, i)->time_s,
                       value_of (report, recording, i, which)};

    g_array_append_val (points, point);
  }
  return points;
}

static GArray *
course_points (const Course *course, double lag_s)
{
  GArray *points = g_array_new (FALSE, FALSE, sizeof (PlotPoint));

  for (guint i = 0; course->points && i < course->points->len; i++) {
    const CoursePoint *at = &g_array_index (course->points, CoursePoint, i);
    PlotPoint point = {at->time_s - lag_s, CLAMP (100 * at->progress, 0, 100)};

    g_array_append_val (points, point);
  }
  return points;
}

static void
add_outline_chart (GArray *charts, const Report *report, const FittedGlass *fitted)
{
  static const char *const labels[4] = {"left", "top", "right", "bottom"};
  static const guint32 colours[4] = {0x009e73, 0xe69f00, 0xcc79a7, 0x0072b2};
  const GlassResult *drawn = comparison_glass (report->comparison, fitted->name);
  const Track *track = fitted->track;
  Outline origin = glass_outline (&fitted->glass);
  double furthest_px = 0;
  Series series[8];

  for (guint i = 0; i < track->sightings->len; i++)
    furthest_px = MAX (furthest_px, outline_distance (track_at (track, i)->outline, origin));
  if (!drawn || furthest_px < STILL_PT * report->scale)
    return;
  for (int i = 0; i < 8; i++) {
    int side = i % 4;

    series[i] = (Series){colours[side], i < 4, i < 4 ? labels[side] : NULL,
                         g_array_new (FALSE, FALSE, sizeof (PlotPoint))};
    for (guint j = 0; j < (i < 4 ? track->sightings : drawn->course)->len; j++) {
      TimedOutline at =
          i < 4 ? (TimedOutline){track_at (track, j)->time_s + report->footage->offset_s,
                                 track_at (track, j)->outline}
                : g_array_index (drawn->course, TimedOutline, j);
      Outline outline = i < 4 ? at.outline : footage_in_backdrop_px (report->footage, at.outline);
      PlotPoint point = {at.time_s, outline_side (outline, side) - outline_side (origin, side)};

      g_array_append_val (series[i].points, point);
    }
  }

  g_autofree char *title = g_strdup_printf (
      "The outline of %s, in px from its first rest. Dots are measured, lines are ours",
      fitted->name);

  add_chart (charts, title, series, G_N_ELEMENTS (series), FALSE);
}

static GArray *
charts_new (void)
{
  GArray *charts = g_array_new (FALSE, FALSE, sizeof (Chart));

  g_array_set_clear_func (charts, clear_chart);
  return charts;
}

GArray *
charts_of_moves (const Report *report)
{
  GArray *charts = charts_new ();
  g_autofree char *other = text_name_other (report->options);

  for (guint i = 0; i < MIN (report->capture->moves->len, MAX_MOVE_CHARTS); i++) {
    const Move *move = &g_array_index (report->capture->moves, Move, i);
    g_autofree char *title = g_strdup_printf ("Move %u", i + 1);
    Series series[] = {{0x0072b2, FALSE, "Capture", course_points (&move->course, 0)},
                       {0xd55e00, FALSE, move->has_partner ? other : NULL,
                        course_points (&move->partner, move->lag_s)}};

    add_chart (charts, title, series, G_N_ELEMENTS (series), TRUE);
  }
  return charts;
}

static void
add_interval_chart (GArray *charts, const Report *report, const Recording *recording,
                    const char *name)
{
  g_autofree char *title =
      g_strdup_printf ("%s: frame intervals in ms, up to %d frames", name, LONGEST_INTERVAL);
  Series series[] = {
      {0x8a9099, TRUE, "interval", frame_points (report, recording, INTERVAL)},
      {0xd55e00, TRUE, "after dropped frames", frame_points (report, recording, AFTER_DROP)},
      {0x009e73, TRUE, "repeated frame", frame_points (report, recording, REPEAT)}};

  add_chart (charts, title, series, G_N_ELEMENTS (series), FALSE);
}

GArray *
charts_over_time (const Report *report)
{
  const Recording *capture = report->capture;
  GArray *charts = charts_new ();
  g_autofree char *other = text_name_other (report->options);
  Series errors[] = {{0x0072b2, FALSE, "face", frame_points (report, capture, ZONE_FACE)},
                     {0xe69f00, FALSE, "lens band", frame_points (report, capture, ZONE_LENS)},
                     {0xcc79a7, FALSE, "rim", frame_points (report, capture, ZONE_RIM)},
                     {0x8a9099, FALSE, "outside", frame_points (report, capture, ZONE_OUTSIDE)}};
  Series lag = {0x0072b2, TRUE, "above 0 it is later than the capture, below 0 earlier",
                frame_points (report, capture, LAG)};
  Series render_time = {0x0072b2, FALSE, "on the CPU", frame_points (report, capture, RENDER_TIME)};
  g_autofree char *lag_title = g_strdup_printf ("%s: lag in ms", other);

  add_interval_chart (charts, report, capture, "Capture");
  if (report->footage->against && report->other)
    add_interval_chart (charts, report, report->other, other);
  add_chart (charts, lag_title, &lag, 1, FALSE);
  for (guint i = 0; report->fit && report->comparison && i < report->fit->glasses->len; i++)
    add_outline_chart (charts, report, &g_array_index (report->fit->glasses, FittedGlass, i));
  add_chart (charts, "Error, in levels rms", errors, G_N_ELEMENTS (errors), FALSE);
  add_chart (charts, "Our render times, in ms", &render_time, 1, FALSE);
  return charts;
}
