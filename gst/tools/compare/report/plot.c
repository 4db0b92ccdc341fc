/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "report/plot.h"

#include <cairo-svg.h>

#include "picture.h"

#define WIDTH 960
#define HEIGHT 210
#define LEFT 48
#define RIGHT (plot->width - 16)
#define TOP 30
#define BOTTOM (HEIGHT - 24)

typedef struct {
  double from, to, step;
} Axis;

typedef struct {
  cairo_t *cairo;
  int width;
  Axis time, value;
} Plot;

/* Steps of 1, 2 or 5 times a power of ten. */
static Axis
axis_over (double from, double to, int max_steps)
{
  double min = MAX (to - from, 1e-2) / max_steps, power = pow (10, floor (log10 (min)));
  double step = power * (min <= 2 * power ? 2 : min <= 5 * power ? 5 : 10);

  return (Axis){step * floor (from / step), step * MAX (ceil (to / step), floor (from / step) + 1),
                step};
}

static double
along (Axis axis, double value, double from, double to)
{
  return from + (to - from) * (value - axis.from) / (axis.to - axis.from);
}

static void
set_colour (cairo_t *cairo, guint32 rgb, double alpha)
{
  cairo_set_source_rgba (cairo, (rgb >> 16) / 255.0, (rgb >> 8 & 0xff) / 255.0,
                         (rgb & 0xff) / 255.0, alpha);
}

/* `anchor` is 0 for the left end and 1 for the right. Returns the width. */
static double
write_text (cairo_t *cairo, const char *text, double x, double y, double anchor)
{
  cairo_text_extents_t extents;

  cairo_text_extents (cairo, text, &extents);
  set_colour (cairo, 0x555b66, 1);
  cairo_move_to (cairo, x - anchor * extents.x_advance, y);
  cairo_show_text (cairo, text);
  cairo_new_path (cairo);
  return extents.x_advance;
}

static void
draw_axes (const Plot *plot)
{
  cairo_t *cairo = plot->cairo;
  char label[G_ASCII_DTOSTR_BUF_SIZE];

  cairo_set_line_width (cairo, 1);
  for (long i = lround (plot->value.from / plot->value.step);
       i <= lround (plot->value.to / plot->value.step); i++) {
    double y = floor (along (plot->value, i * plot->value.step, BOTTOM, TOP)) + 0.5;

    set_colour (cairo, 0, i == 0 ? 0.45 : 0.1);
    cairo_move_to (cairo, LEFT, y);
    cairo_line_to (cairo, RIGHT, y);
    cairo_stroke (cairo);
    g_snprintf (label, sizeof label, "%g", i * plot->value.step);
    write_text (cairo, label, LEFT - 8, y + 4, 1);
  }
  for (long i = ceil (plot->time.from / plot->time.step); i * plot->time.step <= plot->time.to;
       i++) {
    g_snprintf (label, sizeof label, "%g s", i * plot->time.step);
    write_text (cairo, label, along (plot->time, i * plot->time.step, LEFT, RIGHT), HEIGHT - 6,
                0.5);
  }
}

static void
add_point (const Plot *plot, const Series *series, int column, double value)
{
  double y = along (plot->value, value, BOTTOM, TOP);

  if (series->is_dotted)
    cairo_move_to (plot->cairo, column, y);
  cairo_line_to (plot->cairo, column, y);
}

/* Each column of the plot shows its least and its greatest value, so a long recording makes no
 * larger a file, and hides no spike. */
static void
draw_series (const Plot *plot, const Series *series)
{
  const PlotPoint *points = (const PlotPoint *) series->points->data;
  guint n = series->points->len;

  for (guint frame = 0; frame < n;) {
    int column = lround (along (plot->time, points[frame].time_s, LEFT, RIGHT));
    double min = NAN, max = NAN;

    for (; frame < n && lround (along (plot->time, points[frame].time_s, LEFT, RIGHT)) == column;
         frame++) {
      double value = points[frame].value;

      min = fmin (min, value);
      max = fmax (max, value);
    }
    if (isnan (min))
      cairo_new_sub_path (plot->cairo);
    else
      add_point (plot, series, column, min);
    if (max > min)
      add_point (plot, series, column, max);
  }
  cairo_set_line_width (plot->cairo, series->is_dotted ? 4 : 1.5);
  set_colour (plot->cairo, series->rgb, 1);
  cairo_stroke (plot->cairo);
}

static void
draw_legend (cairo_t *cairo, const Series *series, int n_series)
{
  double x = LEFT;

  for (int i = 0; i < n_series && series[i].label; i++) {
    set_colour (cairo, series[i].rgb, 1);
    cairo_arc (cairo, x + 4, 12, 4, 0, 2 * G_PI);
    cairo_fill (cairo);
    x += 32 + write_text (cairo, series[i].label, x + 14, 16, 0);
  }
}

GByteArray *
plot_draw (const Series *series, int n_series, gboolean is_small)
{
  double min = NAN, max = NAN, first_s = INFINITY, last_s = 0;

  for (int i = 0; i < n_series; i++)
    for (guint j = 0; j < series[i].points->len; j++) {
      PlotPoint point = g_array_index (series[i].points, PlotPoint, j);

      first_s = MIN (first_s, point.time_s);
      last_s = MAX (last_s, point.time_s);
      min = fmin (min, point.value);
      max = fmax (max, point.value);
    }
  if (isnan (min) || last_s <= first_s)
    return NULL;

  int width = is_small ? WIDTH / 3 : WIDTH;
  GByteArray *svg = g_byte_array_new ();
  cairo_surface_t *surface =
      cairo_svg_surface_create_for_stream (append_to_bytes, svg, width, HEIGHT);
  Plot plot = {cairo_create (surface), width,
               (Axis){first_s, last_s, axis_over (first_s, last_s, width / 70).step},
               axis_over (MIN (min, 0), MAX (max, 0), 5)};

  cairo_select_font_face (plot.cairo, "sans-serif", CAIRO_FONT_SLANT_NORMAL,
                          CAIRO_FONT_WEIGHT_NORMAL);
  cairo_set_font_size (plot.cairo, 12);
  draw_axes (&plot);
  draw_legend (plot.cairo, series, n_series);
  cairo_set_line_cap (plot.cairo, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join (plot.cairo, CAIRO_LINE_JOIN_ROUND);
  for (int i = 0; i < n_series; i++)
    draw_series (&plot, &series[i]);
  cairo_destroy (plot.cairo);
  cairo_surface_finish (surface);
  cairo_surface_destroy (surface);
  return svg;
}
