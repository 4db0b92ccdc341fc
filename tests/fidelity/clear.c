/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Clear glass, which has been measured on simulators only. */
#include "csv.h"
#include "screenshot.h"
#include "survey.h"

#define LEFT_PX 210
#define TOP_PX 984
#define SIDE_PX 900
/* Enough of the screenshots around the glass for its blur. */
#define MARGIN_PX 10
/* Their rim is that of an older release. */
#define RIM_PX 4
#define CORNER_PX 200

static double
mean_shift_pt (const Picture *lens, double from_pt, double to_pt)
{
  return gauge_mean (lens, (GlassBox){3 * from_pt, 0, 3 * to_pt, 1}) / 3;
}

void
survey_clear_lens (Survey *survey)
{
  g_autoptr (GPtrArray) table = csv_read ("material/lens-clear.csv");

  for (int straight = 0; straight < 2; straight++) {
    g_autoptr (Picture) lens =
        gauge_lens (survey->rig, straight ? GAUGE_TOP : GAUGE_LEFT, 900, 192, "role=clear");
    /* Nobody has explained why the straight edge reads more. */
    guint held = straight ? 0 : MEASURED;
    double squares = 0;

    for (guint i = 0; i < table->len && !straight; i++)
      squares += pow (mean_shift_pt (lens, csv_number (table, i, 0), csv_number (table, i, 1)) -
                          csv_number (table, i, 3),
                      2);
    if (!straight)
      survey_add (survey, (Figure){ABOUT (0, 0.33), BOTH, MEASURED}, sqrt (squares / table->len),
                  "End: rms");
    for (guint i = 0; i < table->len; i++)
      survey_add (survey,
                  (Figure){ABOUT (csv_number (table, i, straight ? 2 : 3), 0.33), held, held},
                  mean_shift_pt (lens, csv_number (table, i, 0), csv_number (table, i, 1)),
                  "%s, %s to %s pt in", straight ? "Straight edge" : "End", csv_text (table, i, 0),
                  csv_text (table, i, 1));
  }
}

/* The glass and its margin, or NULL. */
static Picture *
load_screenshot (const char *name)
{
  g_autofree char *path = g_strconcat ("ios26-lens/", name, NULL);
  GlassBox box = glass_box_grow ((GlassBox){LEFT_PX, TOP_PX, LEFT_PX + SIDE_PX, TOP_PX + SIDE_PX},
                                 MARGIN_PX, MARGIN_PX);

  return screenshot_load (path, &box);
}

/* Over the lens's band. Unless it `is_toned`, our face is first given that release's gain and
 * offset. */
static double
band_error (const Picture *ours, const Picture *apples, int band_px, int radius_px,
            gboolean corners, gboolean is_toned)
{
  double squares = 0, count = 0;

  for (int y = 0; y < SIDE_PX; y++)
    for (int x = 0; x < SIDE_PX; x++) {
      double in_x = MIN (x, SIDE_PX - 1 - x) + 0.5, in_y = MIN (y, SIDE_PX - 1 - y) + 0.5;
      double depth_px = MAX (in_x, in_y) < radius_px
                            ? radius_px - hypot (radius_px - in_x, radius_px - in_y)
                            : MIN (in_x, in_y);

      if (depth_px < RIM_PX || depth_px > band_px || (MAX (in_x, in_y) < CORNER_PX) != corners)
        continue;
      for (int c = 0; c < 3; c++, count++) {
        double level = picture_at (ours, x + MARGIN_PX, y + MARGIN_PX)[c];

        squares += pow ((is_toned ? level : MIN (1.042 * (level - 32) / 0.95 + 18.6, 255)) -
                            picture_at (apples, x + MARGIN_PX, y + MARGIN_PX)[c],
                        2);
      }
    }
  return sqrt (squares / count);
}

void
survey_screenshots (Survey *survey)
{
  static const struct {
    int height_pt, radius_pt;
  } shots[] = {{20, 0}, {20, 30}, {50, 30}};
  g_autoptr (Picture) backdrop = load_screenshot ("backdrop");
  /* Apple's steps for iOS 27 have another highlight, so that column is drawn by those for 26. */
  gboolean has_steps = survey->profile == REFINED;

  for (guint i = 0; backdrop && i < G_N_ELEMENTS (shots); i++) {
    int band_px = 3 * shots[i].height_pt, radius_px = 3 * shots[i].radius_pt;
    g_autofree char *name =
        g_strdup_printf ("amount60-height%d-radius%d", shots[i].height_pt, shots[i].radius_pt);
    g_autoptr (Picture) apples = load_screenshot (name);
    /* That early release has no blur to speak of, and turns its lens as large glass now does. */
    g_autoptr (Picture) ours =
        gauge_draw (survey->rig, backdrop,
                    "role=clear rectangle=<%d,%d,%d,%d> radius=%d lens-amount=60 lens-height=%d "
                    "lens-roundness=0.5 blur=0.33 %s",
                    MARGIN_PX, MARGIN_PX, SIDE_PX, SIDE_PX, radius_px, shots[i].height_pt,
                    has_steps ? "profile=ios26" : "");

    for (int corners = 0; corners < 2; corners++) {
      survey_add (survey, (Figure){ABOUT (0, 3), REFINED},
                  band_error (ours, apples, band_px, radius_px, corners, has_steps),
                  "Height %d, radius %d: %s", shots[i].height_pt, shots[i].radius_pt,
                  corners ? "corners" : "straight bands");
    }
  }
}
