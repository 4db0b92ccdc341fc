/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "report/charts.h"

#include "report/plot.h"

/* Authored. */
#define STILL_PX 3

enum {
  INTERVAL = N_ZONES,
  AFTER_DROP,
  REPEAT,
  LAG,
  RENDER_TIME,
};

static double
value_of (const Comparison *comparison, guint frame, int which)
{
  const FrameResult *result = &g_array_index (comparison->frames, FrameResult, frame);
  const FrameTiming *timing = &g_array_index (comparison->cadence.timings, FrameTiming, frame);
  double interval_ms = frame > 0 ? 1000 * (timing->time_s - timing[-1].time_s) : NAN;

  switch (which) {
  case INTERVAL:
    return interval_ms;
  case AFTER_DROP:
    return timing->n_dropped > 0 ? interval_ms : NAN;
  case REPEAT:
    return timing->is_repeat ? interval_ms : NAN;
  case LAG:
    return result->lag_ms;
  case RENDER_TIME:
    return result->render_ms;
  default:
    return result->rms[which];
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
add_chart (GArray *charts, const char *title, Series *series, int n_series)
{
  Chart chart = {NULL, plot_draw (series, n_series)};

  for (int i = 0; i < n_series; i++)
    g_array_unref (series[i].points);
  if (chart.svg) {
    chart.title = g_strdup (title);
    g_array_append_val (charts, chart);
  }
}

static GArray *
frame_points (const Comparison *comparison, int which)
{
  GArray *points = g_array_new (FALSE, FALSE, sizeof (PlotPoint));

  for (guint i = 0; i < comparison->frames->len; i++) {
    PlotPoint point = {g_array_index (comparison->cadence.timings, FrameTiming, i).time_s,
                       value_of (comparison, i, which)};

    g_array_append_val (points, point);
  }
  return points;
}

static GArray *
side_points (const Report *report, const GArray *course, OutlinePart side, double zoom,
             double origin_px)
{
  GArray *points = g_array_new (FALSE, FALSE, sizeof (PlotPoint));

  for (guint i = 0; i < course->len; i++) {
    const TimedOutline *place = &g_array_index (course, TimedOutline, i);
    PlotPoint point = {place->time_s + report->footage->offset_s,
                       zoom * outline_side (place->outline, side) - origin_px};

    g_array_append_val (points, point);
  }
  return points;
}

static void
add_outline_chart (GArray *charts, const Report *report, const FittedGlass *fitted)
{
  static const struct {
    OutlinePart side;
    guint32 rgb;
    const char *label;
  } sides[4] = {{PART_LEFT, 0x009e73, "left"},
                {PART_TOP, 0xe69f00, "top"},
                {PART_RIGHT, 0xcc79a7, "right"},
                {PART_BOTTOM, 0x0072b2, "bottom"}};
  const GlassResult *drawn = comparison_glass (report->comparison, fitted->name);
  Outline last = g_array_index (fitted->course, TimedOutline, fitted->course->len - 1).outline;
  double zoom = (double) report->footage->backdrop->height / report->footage->capture->height,
         furthest_px = 0;
  Series series[8];

  for (guint i = 0; i < fitted->course->len; i++)
    furthest_px =
        MAX (furthest_px,
             outline_distance (g_array_index (fitted->course, TimedOutline, i).outline, last));
  if (!drawn || furthest_px < STILL_PX)
    return;
  for (int i = 0; i < 4; i++) {
    double origin_px = outline_side (last, sides[i].side);

    series[i] = (Series){sides[i].rgb, TRUE, sides[i].label,
                         side_points (report, fitted->course, sides[i].side, 1, origin_px)};
    series[4 + i] = (Series){sides[i].rgb, FALSE, NULL,
                             side_points (report, drawn->course, sides[i].side, zoom, origin_px)};
  }

  g_autofree char *title = g_strdup_printf (
      "The outline of %s, in px from where it ends. Dots are measured, lines are ours",
      fitted->name);

  add_chart (charts, title, series, G_N_ELEMENTS (series));
}

GArray *
charts_draw (const Report *report)
{
  const Comparison *comparison = report->comparison;
  GArray *charts = g_array_new (FALSE, FALSE, sizeof (Chart));
  Series errors[] = {{0x0072b2, FALSE, "face", frame_points (comparison, ZONE_FACE)},
                     {0xe69f00, FALSE, "lens band", frame_points (comparison, ZONE_LENS)},
                     {0xcc79a7, FALSE, "rim", frame_points (comparison, ZONE_RIM)},
                     {0x8a9099, FALSE, "outside", frame_points (comparison, ZONE_OUTSIDE)}};
  Series lag = {0x0072b2, TRUE, "above 0 we are late, below 0 early",
                frame_points (comparison, LAG)};
  Series intervals[] = {
      {0x8a9099, FALSE, "interval", frame_points (comparison, INTERVAL)},
      {0xd55e00, TRUE, "after dropped frames", frame_points (comparison, AFTER_DROP)},
      {0x009e73, TRUE, "repeated frame", frame_points (comparison, REPEAT)}};
  Series render_time = {0x0072b2, FALSE, "on the CPU", frame_points (comparison, RENDER_TIME)};

  g_array_set_clear_func (charts, clear_chart);
  for (guint i = 0; report->fit && i < report->fit->glasses->len; i++)
    add_outline_chart (charts, report, &g_array_index (report->fit->glasses, FittedGlass, i));
  add_chart (charts, "Error, in levels rms", errors, G_N_ELEMENTS (errors));
  add_chart (charts, "How far our motion lags, in ms", &lag, 1);
  add_chart (charts, "The capture's frame intervals, in ms", intervals, G_N_ELEMENTS (intervals));
  add_chart (charts, "Our render times, in ms", &render_time, 1);
  return charts;
}
