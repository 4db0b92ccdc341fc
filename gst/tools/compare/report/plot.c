/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "report/plot.h"

#include <math.h>

#define WIDTH 960
#define LEFT 48
#define TOP 30
#define BOTTOM 186

typedef struct {
  int series;
  double time_s, value;
} PlotPoint;

/* From `from` at `from_px` to `to` at `to_px`. */
typedef struct {
  double from, to, from_px, to_px;
} Axis;

void
put (GString *page, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);

  g_autofree char *text = g_markup_vprintf_escaped (format, arguments);

  va_end (arguments);
  g_string_append (page, text);
}

void
plot_add (Plot *plot, int series, double time_s, double value)
{
  plot->points = plot->points ? plot->points : ARRAY_OF (PlotPoint);
  g_array_append_vals (plot->points, &(PlotPoint){series, time_s, value}, 1);
}

static double
place_on (Axis axis, double value)
{
  return axis.from_px + (axis.to_px - axis.from_px) * (value - axis.from) / (axis.to - axis.from);
}

/* 2, 5 or 10 times a power of ten. */
static double
step_of (Axis axis, double least_px)
{
  double min = (axis.to - axis.from) * least_px / fabs (axis.to_px - axis.from_px);
  double power = pow (10, floor (log10 (min)));

  return power * (min <= 2 * power ? 2 : min <= 5 * power ? 5 : 10);
}

static void
write_axes (GString *page, Axis time, Axis value)
{
  double step = step_of (value, 24), step_s = step_of (time, 60);

  for (long i = ceil (value.from / step); i * step <= value.to; i++)
    put (page,
         "<path d=\"M%d %.1fH%.0f\" stroke=\"#%s\"/><text x=\"%d\" y=\"%.0f\" "
         "text-anchor=\"end\">%g</text>\n",
         LEFT, place_on (value, i * step), time.to_px, i ? "e3e5e8" : "8a9099", LEFT - 8,
         place_on (value, i * step) + 4, i * step);
  for (long i = ceil (time.from / step_s); i * step_s <= time.to; i++)
    put (page, "<text x=\"%.0f\" y=\"%d\" text-anchor=\"middle\">%g s</text>\n",
         place_on (time, i * step_s), BOTTOM + 18, i * step_s);
}

/* A point on the pixel of the one before is left out, which keeps a long recording's page small. */
static void
write_series (GString *page, const Plot *plot, int series, Axis time, Axis value)
{
  double last_x = NAN, last_y = NAN;

  for (EACH (PlotPoint, point, plot->points)) {
    double x = place_on (time, point->time_s), y = place_on (value, point->value);

    if (point->series != series || hypot (x - last_x, y - last_y) < 1)
      continue;
    if (!isnan (y))
      g_string_append_printf (
          page, plot->is_dotted || isnan (last_y) ? "M%.1f %.1fh0" : "L%.1f %.1f", x, y);
    last_x = x;
    last_y = y;
  }
}

void
plot_write (Plot *plot, GString *page, const char *caption)
{
  static const char *const colours[MAX_SERIES] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7"};
  g_autoptr (GArray) points = plot->points = plot->points ? plot->points : ARRAY_OF (PlotPoint);
  int width = plot->is_small ? WIDTH / 3 : WIDTH;
  Axis time = {INFINITY, -INFINITY, LEFT, width - 16}, value = {0, NAN, BOTTOM, TOP};

  for (EACH (PlotPoint, point, points)) {
    time = (Axis){MIN (time.from, point->time_s), MAX (time.to, point->time_s), LEFT, time.to_px};
    value = (Axis){fmin (value.from, point->value), fmax (value.to, point->value), BOTTOM, TOP};
  }
  if (!isnan (value.to) && time.to > time.from) {
    value.to = MAX (value.to, 0.01);
    put (page, "<figure><figcaption>%s</figcaption>\n<svg viewBox=\"0 0 %d %d\">\n", caption, width,
         BOTTOM + 24);
    write_axes (page, time, value);
    put (page, "<text x=\"%d\" y=\"16\">", LEFT);
    for (int i = 0; i < MAX_SERIES && plot->labels[i]; i++)
      put (page, "<tspan fill=\"%s\">&#9679; %s &#8195;</tspan>", colours[i], plot->labels[i]);
    put (page, "</text>\n");
    for (int i = 0; i < MAX_SERIES && plot->labels[i]; i++) {
      put (page, "<path stroke=\"%s\" stroke-width=\"%g\" d=\"", colours[i],
           plot->is_dotted ? 4 : 1.5);
      write_series (page, plot, i, time, value);
      put (page, "\"/>\n");
    }
    put (page, "</svg></figure>\n");
  }
  plot->points = NULL;
}
