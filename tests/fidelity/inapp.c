/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Pills, buttons and bars. Figures that are not in tests/data are from shayann07/liquidglass. */
#include <stdlib.h>

#include "csv.h"
#include "survey.h"

/* The parts of the target that the pill's blur and the toolbar's can reach. */
static const GlassBox pill_crop = {256, 48, 914, 368}, toolbar_crop = {288, 2180, 882, 2532};

static int
by_level (const void *a, const void *b)
{
  return (*(const float *) a > *(const float *) b) - (*(const float *) a < *(const float *) b);
}

/* Over the columns of `probe` whose place in the 32 px stripes is from `first` to `last`. */
static double
median (const Picture *picture, GlassBox crop, GlassBox probe, int first, int last)
{
  g_autoptr (GArray) levels = g_array_new (FALSE, FALSE, sizeof (float));

  for (int y = probe.y0; y < probe.y1; y++)
    for (int x = probe.x0; x < probe.x1; x++)
      if (x % 32 >= first && x % 32 <= last)
        g_array_append_val (levels, picture_at (picture, x - crop.x0, y - crop.y0)[1]);
  g_array_sort (levels, by_level);
  return g_array_index (levels, float, levels->len / 2);
}

static Picture *
draw_on_target (Survey *survey, const Picture *target, gboolean pill, gboolean dark, double tint)
{
  GlassBox crop = pill ? pill_crop : toolbar_crop;

  return gauge_draw (survey->rig, target, "role=%s rectangle=<%d,%d,%s> dark=%d tint=%f",
                     pill ? "pill" : "toolbar", (pill ? 346 : 342) - crop.x0,
                     (pill ? 141 : 2304) - crop.y0, pill ? "476,132" : "487,144", dark, tint);
}

/* The stripes end at row 2422, 26 px inside the toolbar's bottom edge. */
static double
step_over_black_band (Survey *survey, const Picture *target, gboolean dark)
{
  g_autoptr (Picture) drawn = draw_on_target (survey, target, FALSE, dark, 50);
  int x0 = 448 - toolbar_crop.x0, x1 = 736 - toolbar_crop.x0, y = 2422 - toolbar_crop.y0;
  double step = 0;

  /* Between the bands on either side, from the nearest two rows outward. */
  for (int rows = 1; rows <= 8; rows++)
    step = fmax (step, fabs (gauge_mean (drawn, (GlassBox){x0, y - rows, x1, y}) -
                             gauge_mean (drawn, (GlassBox){x0, y, x1, y + rows})));
  return step;
}

void
survey_target_tones (Survey *survey)
{
  static const GlassBox over_black = {400, 190, 520, 224}, over_white = {650, 190, 770, 224},
                        over_stripes = {430, 2370, 740, 2380};
  g_autoptr (GPtrArray) table = csv_read ("material/tone.csv");
  g_autoptr (Picture) top = gauge_target (pill_crop), bottom = gauge_target (toolbar_crop);

  for (guint i = 0; i < table->len; i++) {
    gboolean pill = g_str_equal (csv_text (table, i, 0), "pill");
    gboolean dark = g_str_equal (csv_text (table, i, 1), "dark");
    g_autoptr (Picture) drawn =
        draw_on_target (survey, pill ? top : bottom, pill, dark, csv_number (table, i, 2));

    for (int white = 0; white < 2; white++)
      survey_add (
          survey,
          (Figure){ABOUT (csv_number (table, i, 3 + white), survey->profile == REFINED ? 7 : 8),
                   BOTH, MEASURED},
          pill ? median (drawn, pill_crop, white ? over_white : over_black, 0, 31)
               : median (drawn, toolbar_crop, over_stripes, white ? 4 : 20, white ? 11 : 27),
          "`%s`, %s, tint %s, over %s", csv_text (table, i, 0), csv_text (table, i, 1),
          csv_text (table, i, 2), white ? "white" : "black");
  }
  for (int dark = 0; dark < 2; dark++)
    survey_add (survey, (Figure){WITHIN (0, 11), BOTH, MEASURED},
                step_over_black_band (survey, bottom, dark),
                "`toolbar`, %s, step over the black band (the phone's is 9)",
                dark ? "dark" : "light");
}

void
survey_dark_greys (Survey *survey)
{
  g_autoptr (GPtrArray) table = csv_read ("material/dark-greys.csv");

  for (guint i = 0; i < table->len; i++)
    survey_add (survey, (Figure){ABOUT (csv_number (table, i, 1), 2), REFINED},
                gauge_level (survey->rig, csv_number (table, i, 0), GAUGE_SMALL " dark=true"),
                "Over %s", csv_text (table, i, 0));
}

static double
toolbar_lens_error (Survey *survey, GaugeSide side)
{
  g_autoptr (GPtrArray) table = csv_read ("material/lens-toolbar.csv");
  g_autoptr (Picture) lens = gauge_lens (survey->rig, side, 487, 144, "role=toolbar dark=true");
  double squares = 0;

  for (guint i = 0; i < table->len; i++) {
    double depth_px = csv_number (table, i, 0);

    squares += pow (depth_px + gauge_shift_at (lens, depth_px, 1) - csv_number (table, i, 1), 2);
  }
  return sqrt (squares / table->len);
}

static double
tab_bar_lens_error (Survey *survey, GaugeSide side)
{
  static const int normals[][2] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};
  g_autoptr (GPtrArray) table = csv_read ("material/lens-tab-bar.csv");
  g_autoptr (Picture) lens = gauge_lens (survey->rig, side, 1194, 186, "role=tab-bar dark=true");
  double squares = 0, count = 0;

  for (guint i = 0; i < table->len; i++)
    if (csv_number (table, i, 1) == normals[side][0] &&
        csv_number (table, i, 2) == normals[side][1]) {
      squares += pow (
          gauge_shift_at (lens, 3 * csv_number (table, i, 0), 1) + 3 * csv_number (table, i, 3), 2);
      count++;
    }
  return sqrt (squares / count);
}

void
survey_in_app_lens (Survey *survey)
{
  static const char *const sides[] = {"top", "bottom", "left", "right"};
  /* The first reading of the toolbar's ends, which lens-toolbar.csv has since replaced. */
  static const double plateau[][2] = {{3, 27},  {4, 26},    {5, 24},  {6, 23},  {11, 23}, {16, 23},
                                      {19, 24}, {22, 25.5}, {25, 27}, {28, 29}, {30, 31}, {34, 34}};
  g_autoptr (Picture) end =
      gauge_lens (survey->rig, GAUGE_LEFT, 480, 140, "role=toolbar dark=true");
  g_autoptr (Picture) run = gauge_lens (survey->rig, GAUGE_TOP, 480, 140, "role=toolbar dark=true");

  for (GaugeSide side = GAUGE_TOP; side <= GAUGE_RIGHT; side++)
    survey_add (survey, (Figure){ABOUT (0, 0.75), REFINED}, toolbar_lens_error (survey, side),
                "`toolbar`, %s: rms from lens-toolbar.csv", sides[side]);
  for (GaugeSide side = GAUGE_TOP; side <= GAUGE_RIGHT; side++)
    survey_add (survey, (Figure){ABOUT (0, 0.75), REFINED}, tab_bar_lens_error (survey, side),
                "`tab-bar`, %s: rms from lens-tab-bar.csv", sides[side]);
  for (guint i = 0; i < G_N_ELEMENTS (plateau); i++)
    survey_add (survey, (Figure){ABOUT (plateau[i][1], 2), MEASURED, MEASURED},
                plateau[i][0] + gauge_shift_at (end, plateau[i][0], 1),
                "Earlier reading: an end's source depth at %g", plateau[i][0]);
  survey_add (survey, (Figure){ABOUT (6, 2), MEASURED, MEASURED}, 6 + gauge_shift_at (run, 6, 1),
              "Earlier reading: a straight run's source depth at 6");
}

static double
rim_at (Survey *survey, double degrees, double depth_px)
{
  return gauge_on_circle (survey->rig, 0, degrees, depth_px, "dark=true") -
         gauge_level (survey->rig, 0, "dark=true");
}

void
survey_in_app_lines (Survey *survey)
{
  static const double screenshot_rim[] = {58, 41, 27, 11}, rim[] = {66, 46, 31, 12},
                      bead[] = {60, 40, 22, 10};
  static const double angles[] = {0, 20, 40, 60, 90};
  static const double contour[2][5] = {{9, 8, 11, 19, 31}, {0, 6, 21, 36, 61}};

  for (int i = 0; i < 8; i++)
    survey_add (survey, (Figure){ABOUT (screenshot_rim[i % 4], 3), REFINED},
                rim_at (survey, i < 4 ? 0 : 180, i % 4 + 0.5),
                "Screenshots: rim at the %s, pixel %d (levels)", i < 4 ? "top" : "bottom",
                i % 4 + 1);
  for (int i = 0; i < 4; i++)
    survey_add (survey, (Figure){ABOUT (rim[i], 3)}, rim_at (survey, 0, i + 0.5),
                "Study: rim, pixel %d", i + 1);
  for (int degrees = 30; degrees <= 90; degrees += 30)
    survey_add (survey, (Figure){ABOUT (46 * pow (1 - degrees / 90.0, 1.3), 3)},
                rim_at (survey, degrees, 1.5), "Study: rim at %d degrees, pixel 2", degrees);
  for (int i = 0; i < 4; i++)
    survey_add (survey, (Figure){ABOUT (bead[i], 3), MEASURED, MEASURED},
                rim_at (survey, 0, i + 1.5), "Earlier reading: rim, pixel %d", i + 2);
  survey_add (survey, (Figure){ABOUT (0, 1), MEASURED, MEASURED}, rim_at (survey, 0, 12.5),
              "Earlier reading: rim at 12 px");
  for (int i = 1; i <= 2; i++)
    survey_add (survey, (Figure){ABOUT (24 - 8 * i, 3), MEASURED, MEASURED},
                rim_at (survey, 15 + 15 * i, 1.5), "Earlier reading: rim at %d degrees",
                15 + 15 * i);

  for (int dark = 0; dark < 2; dark++)
    for (guint i = 0; i < G_N_ELEMENTS (angles); i++)
      survey_add (
          survey, (Figure){ABOUT (contour[dark][i], 2)},
          100 - gauge_on_circle (survey->rig, 200, angles[i], -0.5, dark ? "dark=true" : "") / 2,
          "Study: contour, %s, at %g degrees (%% darker)", dark ? "dark" : "light", angles[i]);
  for (int below_px = 5; below_px <= 17; below_px += 6)
    survey_add (survey, (Figure){WITHIN (2, 3), REFINED},
                200 - gauge_on_circle (survey->rig, 200, 180, -below_px, ""),
                "Study: shadow %d px below, on grey 200 (levels)", below_px);
}
