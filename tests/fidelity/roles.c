/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The shell, the backdrops and the tab bar. The figures are from shayann07/liquidglass. */
#include "scenes.h"
#include "survey.h"

#define TAB_BAR "role=tab-bar dark=true "

static double
clock_stripe_contrast (Survey *survey)
{
  g_autoptr (Picture) stripes = picture_new (360, 4);

  for (int i = 0; i < stripes->width * stripes->height; i++)
    for (int c = 0; c < 3; c++)
      stripes->levels[i][c] = i / 18 % 2 * 255;

  g_autoptr (Picture) drawn = gauge_draw (survey->rig, stripes, "role=clock");

  return drawn->levels[171][1] - drawn->levels[189][1];
}

void
survey_role_tones (Survey *survey)
{
  static const struct {
    const char *role;
    double under, level;
    guint held;
  } tones[] = {
      {"icon", 14, 67, BOTH},
      {"icon", 197, 165, BOTH},
      {"dock", 4, 17, BOTH},
      {"dock", 254, 230, BOTH},
      {"tile", 0, 51.1, BOTH},
      {"tile", 100, 141.4, BOTH},
      {"tile-active", 0, 250, BOTH},
      {"tile-active", 255, 250, BOTH},
      {"notification", 168, 197, BOTH},
      {"live-activity", 0, 5, BOTH},
      {"live-activity", 255, 19, BOTH},
      {"clock", 0, 210, BOTH},
      {"clock", 255, 211, BOTH},
      {"menu", 0, 48, BOTH},
      {"menu", 255, 110, BOTH},
      {"panel", 255, 180, BOTH},
      {"clear", 0, 32, BOTH},
      {"clear", 200, 222, BOTH},
      {"cover-sheet", 0, 0, BOTH},
      {"control-center", 0, 10.2, REFINED},
      {"control-center", 255, 102.2, REFINED},
  };
  Rig *rig = survey->rig;

  for (guint i = 0; i < G_N_ELEMENTS (tones); i++)
    survey_add (survey, (Figure){ABOUT (tones[i].level, 3), tones[i].held, tones[i].held},
                gauge_level (rig, tones[i].under, "role=%s", tones[i].role), "`%s` over %g",
                tones[i].role, tones[i].under);
  for (int grey = 60; grey <= 180; grey += 60)
    survey_add (
        survey,
        (Figure){ABOUT (0.32 * grey + CLAMP (142 - 0.864 * grey, 10, 60), 3), MEASURED, MEASURED},
        gauge_level (rig, grey, "role=control-center"), "Earlier reading: `control-center` over %d",
        grey);
  survey_add (survey, (Figure){ABOUT (10, 3), BOTH, BOTH},
              gauge_level (rig, 128, "role=control-center") -
                  gauge_level (rig, 128, "role=control-center tint=100"),
              "`control-center`, change from tint 50 to 100");
  survey_add (survey, (Figure){ABOUT (17, 3), BOTH, BOTH},
              gauge_level (rig, 128, "role=spotlight") -
                  gauge_level (rig, 128, "role=spotlight dark=true"),
              "`spotlight`, light less dark");
  survey_add (survey, (Figure){ABOUT (0.05 * 255, 3), BOTH, BOTH}, clock_stripe_contrast (survey),
              "`clock`, contrast of 18 px stripes");
  for (int white = 0; white < 2; white++)
    survey_add (survey, (Figure){ABOUT (white ? 0 : 23, 3), BOTH, BOTH},
                gauge_on_circle (rig, 255 * white, 0, 1.5, "role=clock") -
                    gauge_level (rig, 255 * white, "role=clock"),
                "`clock`, rim over %s", white ? "white" : "black");
  survey_add (survey, (Figure){ABOUT (0, 3), BOTH, BOTH},
              gauge_on_circle (rig, 60, 0, 0.5, "role=tile") - 60,
              "`tile`, lift of the outermost pixel");
  survey_add (survey, (Figure){ABOUT (39, 3), BOTH, BOTH},
              gauge_level (rig, 60, "role=button dark=true press=1") -
                  gauge_level (rig, 60, "role=button dark=true"),
              "`button`, lift under a press");
}

void
survey_role_blurs (Survey *survey)
{
  static const struct {
    const char *role;
    int tint;
    double least, most;
  } blurs[] = {
      {"icon", 50, 6, 7},
      {"dock", 50, 2.5, 3.8},
      {"menu", 50, 28, 29},
      {"panel", 50, 30, 40},
      {"control-center", 0, 23.2, 23.2},
      {"control-center", 50, 23.2, 23.2},
      {"control-center", 62, 24, 24},
      {"control-center", 86, 27.5, 27.5},
      {"control-center", 100, 32, 33},
      {"app-library", 50, 15, 26},
      {"today", 50, 26, 28},
      {"spotlight", 50, 62, 80},
  };

  for (guint i = 0; i < G_N_ELEMENTS (blurs); i++) {
    /* Within the range, or 10 % of its middle. */
    double tolerance = MAX (0.55 * blurs[i].least - 0.45 * blurs[i].most, 0);

    survey_add (
        survey, (Figure){blurs[i].least, blurs[i].most, tolerance, BOTH, BOTH},
        gauge_sigma (survey->rig, blurs[i].most, "role=%s tint=%d", blurs[i].role, blurs[i].tint),
        "`%s`, tint %d", blurs[i].role, blurs[i].tint);
  }
  survey_add (survey, (Figure){ABOUT (46.5, 4.65), REFINED, REFINED},
              gauge_sigma (survey->rig, 50, "tint=100"), "`pill`, tint 100");
  survey_add (survey, (Figure){ABOUT (26, 2.6), MEASURED, MEASURED},
              gauge_sigma (survey->rig, 50, "role=toolbar tint=100"),
              "Earlier reading: `toolbar`, tint 100");
}

static double
chroma_gain (Survey *survey, const char *role)
{
  g_autoptr (Picture) colour = backdrop_flat (4, 4, 100, 100, 20);
  g_autoptr (Picture) drawn = gauge_draw (survey->rig, colour, "role=%s", role);

  return (drawn->levels[0][1] - drawn->levels[0][2]) / 80;
}

void
survey_gains (Survey *survey)
{
  static const double below[][2] = {{300, 0.87}, {400, 0.81},  {500, 0.76},
                                    {600, 0.72}, {700, 0.706}, {1500, 0.706}};
  Rig *rig = survey->rig;

  survey_add (survey, (Figure){ABOUT (0.52, 0.015), BOTH, BOTH},
              gauge_level (rig, 255, "role=menu rectangle=<200,200,700,700>") / 255,
              "Around a `menu`");
  for (guint i = 0; i < G_N_ELEMENTS (below); i++) {
    double pull_px = below[i][0];
    g_autoptr (Picture) white = backdrop_flat (4, pull_px + 40, 255, 255, 255);
    g_autoptr (Picture) drawn =
        gauge_draw (rig, white, "role=cover-sheet rectangle=<-500,0,1000,%f>", pull_px);
    double brightness = picture_at (drawn, 0, white->height)[1] / 255;

    survey_add (survey, (Figure){ABOUT (below[i][1], 0.015), REFINED, REFINED}, brightness,
                "Below a `cover-sheet` at %g px", pull_px);
    if (i % 2)
      survey_add (survey,
                  (Figure){ABOUT (MAX (1 - 0.311 * (1 - exp (-pull_px / 450)), 0.706), 0.015),
                           MEASURED, MEASURED},
                  brightness, "The same, by the study's formula");
  }
  survey_add (survey, (Figure){WITHIN (0.96, 0.98), BOTH, BOTH},
              gauge_level (rig, 255, "role=cover-sheet") / 255, "On a `cover-sheet`");
  survey_add (survey, (Figure){ABOUT (0.64, 0.015), BOTH, BOTH},
              gauge_level (rig, 255,
                           "role=cover-sheet glass1::role=notification glass1::presence=1 "
                           "glass1::rectangle=<200,200,900,200>") /
                  255,
              "On a `cover-sheet` with a notification");
  survey_add (survey, (Figure){ABOUT (1.58, 0.03), BOTH, BOTH}, chroma_gain (survey, "tile"),
              "`tile`, chroma");
  survey_add (survey, (Figure){ABOUT (0.5, 0.03), BOTH, BOTH}, chroma_gain (survey, "tile-active"),
              "`tile-active`, chroma");
}

void
survey_role_lenses (Survey *survey)
{
  Rig *rig = survey->rig;
  g_autoptr (Picture) dock_run = gauge_lens (rig, GAUGE_TOP, 1098, 288, "role=dock");
  g_autoptr (Picture) dock_end = gauge_lens (rig, GAUGE_LEFT, 1098, 288, "role=dock");
  /* Round, so that the middle of a side is on an arc. */
  g_autoptr (Picture) folder = gauge_lens (rig, GAUGE_LEFT, 190, 190, "role=folder");
  g_autoptr (Picture) icon = gauge_lens (rig, GAUGE_LEFT, 90, 90, "role=icon");

  survey_add (survey, (Figure){ABOUT (0, 1), BOTH, BOTH}, gauge_shift_at (dock_run, 10, 1),
              "`dock`, straight edge, 10 px in");
  survey_add (survey, (Figure){ABOUT (0, 1), BOTH}, gauge_shift_at (dock_end, 100, 1),
              "`dock`, end, 100 px in");
  survey_add (survey, (Figure){WITHIN (24, 36)}, gauge_shift_at (folder, 20, 1),
              "`folder`, 20 px in");
  survey_add (survey, (Figure){WITHIN (24, 36)}, gauge_shift_at (folder, 32, 1),
              "`folder`, 32 px in");
  survey_add (survey, (Figure){ABOUT (0, 1), BOTH}, gauge_shift_at (folder, 62, 1),
              "`folder`, 62 px in");
  survey_add (survey, (Figure){0, 7, 1, BOTH}, gauge_shift_at (icon, 48, 1), "`icon`, 48 px in");
}

static double
over_sheet (Survey *survey, double grey, int pull_px, int depth_px)
{
  g_autoptr (Picture) flat = backdrop_flat (4, pull_px, grey, grey, grey);
  g_autoptr (Picture) drawn =
      gauge_draw (survey->rig, flat, "role=cover-sheet rectangle=<-500,0,1000,%d>", pull_px);

  return picture_at (drawn, 0, pull_px - 1 - depth_px)[1];
}

void
survey_sheet_edge (Survey *survey)
{
  static const double fold[][2] = {{3, 84},  {5, 80},  {8, 72},  {17, 68},  {20, 66},
                                   {25, 64}, {36, 63}, {47, 64}, {54, 66},  {59, 68},
                                   {66, 72}, {72, 76}, {78, 80}, {100, 101}};
  g_autoptr (Picture) formed =
      gauge_lens (survey->rig, GAUGE_BOTTOM, 1170, 600, "role=cover-sheet formation=1");
  g_autoptr (Picture) loose = gauge_lens (survey->rig, GAUGE_BOTTOM, 1170, 600, "role=cover-sheet");

  for (guint i = 0; i < G_N_ELEMENTS (fold); i++)
    survey_add (survey, (Figure){ABOUT (fold[i][1], 3), BOTH, BOTH},
                fold[i][0] + gauge_shift_at (formed, fold[i][0], 1), "Source depth at %g px",
                fold[i][0]);
  survey_add (survey, (Figure){WITHIN (5, 7), BOTH, BOTH},
              gauge_shift_at (formed, 12, 0) - gauge_shift_at (formed, 12, 2),
              "Red less blue, mirrored zone (px)");
  survey_add (survey, (Figure){ABOUT (0, 0.5), BOTH, BOTH},
              gauge_shift_at (formed, 60, 0) - gauge_shift_at (formed, 60, 2),
              "Red less blue, stretched zone (px)");
  survey_add (survey, (Figure){WITHIN (2, 4), BOTH, BOTH}, gauge_shift_at (loose, 8, 1),
              "Shift when no finger tracks it (px)");
  survey_add (survey, (Figure){ABOUT (100, 5), BOTH, BOTH}, over_sheet (survey, 255, 600, 4),
              "Dark line over white (levels)");
  survey_add (survey, (Figure){WITHIN (10, 40), BOTH, BOTH}, over_sheet (survey, 0, 600, 4),
              "Bright line over black (levels)");
  for (int depth_px = 40; depth_px <= 140; depth_px += 50)
    survey_add (survey, (Figure){WITHIN (75, 88), BOTH, BOTH},
                over_sheet (survey, 200, 600, depth_px) / 2, "Shade %d px in (%%)", depth_px);
  survey_add (survey, (Figure){WITHIN (96, 98), BOTH, BOTH}, over_sheet (survey, 200, 100, 4) / 2,
              "The edge at a pull of 100 px (%%)");
}

/* The frame's first pixel lies in the first tab. */
static double
on_tab_bar (Survey *survey, double grey, int selected, int press)
{
  return gauge_level (
      survey->rig, grey,
      TAB_BAR
      "rectangle=<-150,-93,1044,186> tabs=<\\\"\\\",\\\"\\\",\\\"\\\"> selected=%d press=%d",
      selected, press);
}

void
survey_tab_bar (Survey *survey)
{
  static const double bevel_px = 0.6 * 109;
  static const double stages[][2] = {
      {4.5, 14.7}, {12.5, 4.5}, {20.5, 9.3}, {35.5, 28.5}, {50.5, 46.4}};
  Rig *rig = survey->rig;
  g_autoptr (Picture) lens = gauge_lens (rig, GAUGE_TOP, 350, 218, "role=lens");
  double held = on_tab_bar (survey, 0, 2, 1);

  survey_add (survey, (Figure){ABOUT (32, 3), BOTH}, on_tab_bar (survey, 0, 2, 0),
              "Bar over black (levels)");
  survey_add (survey, (Figure){ABOUT (10, 3), BOTH, BOTH}, on_tab_bar (survey, 0, 0, 0),
              "Indicator over black");
  survey_add (survey, (Figure){ABOUT (40, 3), REFINED, BOTH}, on_tab_bar (survey, 38, 0, 0),
              "Indicator where the bar reads 67");
  survey_add (survey, (Figure){ABOUT (16, 3), BOTH, BOTH}, held - on_tab_bar (survey, 0, 2, 0),
              "Lift under a touch");
  survey_add (survey, (Figure){ABOUT (2, 1), BOTH, BOTH}, on_tab_bar (survey, 0, 0, 1) - held,
              "Lens less held bar, over black");
  survey_add (survey, (Figure){ABOUT (12, 3), BOTH, BOTH},
              on_tab_bar (survey, 90, 0, 1) - on_tab_bar (survey, 90, 2, 1),
              "Lens less held bar, over grey 90");
  survey_add (survey, (Figure){ABOUT (68, 3), MEASURED, MEASURED},
              gauge_level (rig, 0, "role=lens rectangle=<-175,0,350,218>") -
                  gauge_level (rig, 0, "role=lens"),
              "Study: lens's rim");
  survey_add (survey, (Figure){ABOUT (-30, 3), MEASURED, MEASURED},
              gauge_on_circle (rig, 50, 90, -0.5, "role=lens dark=true") - 50,
              "Study: step at the lens's side");
  for (int depth_px = 5; depth_px <= 45; depth_px += 10)
    survey_add (
        survey,
        (Figure){ABOUT (depth_px < bevel_px / 2 ? 1.3 * depth_px - 0.29 * bevel_px : depth_px, 1),
                 MEASURED, MEASURED},
        depth_px + gauge_shift_at (lens, depth_px, 1), "Study: lens's source depth at %d px",
        depth_px);
  /* Apple's two stages, worked out for this lens. */
  for (guint i = 0; i < G_N_ELEMENTS (stages); i++)
    survey_add (survey, (Figure){ABOUT (stages[i][1], 1), REFINED, REFINED},
                stages[i][0] + gauge_shift_at (lens, stages[i][0], 1),
                "Apple's parameters: lens's source depth at %g px", stages[i][0]);

  double fringe_px = 0;

  for (int depth_px = 5; depth_px < 25; depth_px++)
    fringe_px += (gauge_shift_at (lens, depth_px, 2) - gauge_shift_at (lens, depth_px, 0)) / 20;
  survey_add (survey, (Figure){ABOUT (0.45, 0.2), BOTH, BOTH}, fringe_px, "Lens's fringe (px)");
}
