/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What the properties do to a glass's face, in every profile. */
#include "config.h"

#include "gauge.h"
#include "model/roles.h"
#include "scenes.h"

#define WIDTH 96
#define HEIGHT 64

static Picture *
busy_backdrop (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (7);

  return backdrop_random (random, WIDTH, HEIGHT);
}

static double
difference (const Picture *a, const Picture *b)
{
  return picture_rms (a, b, 0, 0, a->width, a->height);
}

GST_START_TEST (every_role_forms_from_nothing)
{
  g_autoptr (Rig) rig = rig_new ("profile=%d", __i__);
  g_autoptr (Picture) backdrop = busy_backdrop ();

  for (int role = 0; role < GLASS_N_ROLES; role++) {
    static const double presences[] = {0, 0.003, 1};
    double changes[3];

    if (glass_roles[role].is_bare)
      continue;
    for (int i = 0; i < 3; i++) {
      g_autoptr (Picture) drawn = gauge_draw (
          rig, backdrop, "scale=1 role=%d rectangle=<8,8,80,48> presence=%f", role, presences[i]);

      changes[i] = difference (drawn, backdrop);
    }
    ck_assert_msg (changes[0] == 0 && changes[1] < 1.25 && changes[2] > 2, "%s: %g, %g, %g",
                   glass_roles[role].name, changes[0], changes[1], changes[2]);
  }
}
GST_END_TEST

/* A cross-fade would leave half of a step sharp. */
GST_START_TEST (presence_narrows_the_blur)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");
  g_autoptr (Picture) step = picture_new (WIDTH, 4);

  for (int i = 0; i < WIDTH * 4; i++)
    for (int c = 0; c < 3; c++)
      step->levels[i][c] = i % WIDTH < WIDTH / 2 ? 0 : 255;

  g_autoptr (Picture) half = gauge_draw (rig, step, "role=panel presence=0.5");

  ck_assert (half->levels[WIDTH / 2][1] - half->levels[WIDTH / 2 - 1][1] < 8);
  assert_near (gauge_sigma (rig, 25, "role=panel presence=0.5"), 17.5, 1.75);
  assert_near (gauge_level (rig, 0, GAUGE_SMALL " presence=0.5"), 130 / 2.0, 1);
}
GST_END_TEST

GST_START_TEST (only_in_app_roles_and_spotlight_follow_the_appearance)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");
  g_autoptr (Picture) backdrop = busy_backdrop ();

  for (int role = 0; role < GLASS_ROLE_LENS; role++) {
    g_autoptr (Picture) light =
        gauge_draw (rig, backdrop, "scale=1 role=%d rectangle=<8,8,80,48>", role);
    g_autoptr (Picture) dark =
        gauge_draw (rig, backdrop, "scale=1 role=%d rectangle=<8,8,80,48> dark=true", role);

    ck_assert_msg ((difference (light, dark) > 0) ==
                       (role <= GLASS_ROLE_TAB_BAR || role == GLASS_ROLE_SPOTLIGHT),
                   "%s", glass_roles[role].name);
  }
}
GST_END_TEST

GST_START_TEST (legacy_has_its_own_press_size_ramp_and_shadow)
{
  g_autoptr (Rig) rig = rig_new ("profile=legacy");
  g_autoptr (Picture) grey = backdrop_flat (WIDTH, HEIGHT, 200, 200, 200),
                      busy = picture_copy (grey);
  const GlassBox below = {40, 41, 56, 43};

  assert_near (gauge_level (rig, 128, "press=1") / gauge_level (rig, 128, "press=0"), 1.06, 0.01);
  assert_near (gauge_level (rig, 100, "role=clear dim=0"), 162, 1);
  ck_assert (gauge_level (rig, 0, "rectangle=<-480,-480,960,960>") >
             gauge_level (rig, 0, "rectangle=<-480,-84,960,168>") + 20);

  for (int i = 0; i < WIDTH * 38; i += 2)
    memset (busy->levels[i], 0, sizeof busy->levels[i]);

  g_autoptr (Picture) on_grey = gauge_draw (rig, grey, "scale=1 rectangle=<8,8,80,32>");
  g_autoptr (Picture) on_busy = gauge_draw (rig, busy, "scale=1 rectangle=<8,8,80,32>");

  ck_assert (gauge_mean (on_grey, below) < 198);
  ck_assert (gauge_mean (on_busy, below) < gauge_mean (on_grey, below) - 8);
}
GST_END_TEST

/* The figures are from whynotmake-it/flutter_liquid_glass, on an iOS 27 simulator. It gives
 * no size or tint setting. Tint 0 explains the light ones, and a glass of 92 pt the dark. */
GST_START_TEST (a_tint_colour_is_apples_ramp_weighted_by_its_alpha)
{
  static const struct {
    int grey, light_blue[3], dark_orange[3];
  } readings[] = {
      {0, {0, 87, 194}, {255, 149, 0}},     {51, {0, 95, 207}, {254, 151, 7}},
      {115, {0, 105, 224}, {251, 154, 16}}, {221, {0, 119, 248}, {251, 156, 22}},
      {255, {0, 122, 255}, {251, 156, 22}},
  };
  g_autoptr (Rig) rig = rig_new ("scale=3");

  for (guint i = 0; i < G_N_ELEMENTS (readings); i++) {
    int grey = readings[i].grey;
    g_autoptr (Picture) flat = backdrop_flat (4, 4, grey, grey, grey);
    g_autoptr (Picture) light = gauge_draw (rig, flat, GAUGE_SMALL " tint=0 tint-color=0xff007aff");
    g_autoptr (Picture) dark = gauge_draw (
        rig, flat, "rectangle=<-600,-150,1200,276> radius=0 tint-color=0xffff9500 dark=true");

    for (int c = 0; c < 3; c++) {
      assert_near (light->levels[0][c], readings[i].light_blue[c], 3);
      assert_near (dark->levels[0][c], readings[i].dark_orange[c], 3);
    }
    assert_near (gauge_level (rig, grey, GAUGE_SMALL " tint=0 tint-color=0x80007aff"),
                 (light->levels[0][1] + gauge_level (rig, grey, GAUGE_SMALL " tint=0")) / 2, 1.5);
    assert_near (gauge_level (rig, grey, "tint-color=0x00007aff"),
                 gauge_level (rig, grey, "tint=50"), 0);
  }
}
GST_END_TEST

/* The figures are from shayann07/liquidglass: a menu over flat greys, on a phone. */
GST_START_TEST (dark_glass_deepens_with_size)
{
  static const double large[][2] = {{0, 32.3}, {64, 81}, {128, 116}, {192, 129}, {255, 122}};
  g_autoptr (Rig) rig = rig_new ("scale=3");
  double last = gauge_level (rig, 255, GAUGE_SMALL " dark=true");

  for (guint i = 0; i < G_N_ELEMENTS (large); i++) {
    assert_near (gauge_level (rig, large[i][0], "dark=true"), large[i][1], 4);
    assert_near (gauge_level (rig, large[i][0], "dark=true role=popup-menu"), large[i][1], 4);
  }
  assert_near (last, 185, 1);
  for (int side_pt = 64; side_pt <= 112; side_pt += 4) {
    double level = gauge_level (rig, 255, "dark=true scale=1 rectangle=<-200,%d,400,%d>",
                                -side_pt / 2, side_pt);

    ck_assert_msg (level <= last && level >= last - 8, "%g after %g at %d pt", level, last,
                   side_pt);
    last = level;
  }
  assert_near (last, 122, 2);
}
GST_END_TEST

/* A menu of 250 by 520 pt, with the frame's first pixel at (x, y) from its top left corner. */
static double
menu_level (Rig *rig, double grey, int x, int y)
{
  return gauge_level (rig, grey, "role=popup-menu rectangle=<%d,%d,750,1560>", -x, -y);
}

/* The face and the shadow are readings of a light menu in a screenshot. */
GST_START_TEST (a_light_menu_has_apples_face_edge_and_shadow)
{
  static const struct {
    int grey, x, y, level;
  } readings[] = {
      {255, 375, 780, 254},       {245, 375, 780, 251},       {255, -300, 780, 255},
      {255, 375, 1564, 255 - 19}, {255, 375, 1579, 255 - 16}, {255, 375, 1599, 255 - 11},
      {242, 375, 0, 255},         {242, 375, 1, 255},
  };
  g_autoptr (Rig) rig = rig_new ("scale=3");

  for (guint i = 0; i < G_N_ELEMENTS (readings); i++)
    assert_near (menu_level (rig, readings[i].grey, readings[i].x, readings[i].y),
                 readings[i].level, 3);
}
GST_END_TEST

GST_START_TEST (a_menu_shows_no_sharp_detail)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");
  g_autoptr (Picture) backdrop = busy_backdrop ();
  g_autoptr (Picture) drawn = gauge_draw (rig, backdrop, "role=popup-menu dark=%d", __i__);

  for (int x = 1; x < WIDTH; x++)
    assert_near (picture_at (drawn, x, 32)[1], picture_at (drawn, x - 1, 32)[1], 2);
}
GST_END_TEST

/* The readings are of the screenshots, so this holds where those are absent. */
GST_START_TEST (ios26_follows_the_backdrops_mean)
{
  static const struct {
    const char *glass;
    float under[3], level[3];
  } readings[] = {
      {"", {255, 255, 255}, {253, 253, 253}},
      {"", {242, 242, 247}, {251, 251, 255}},
      {"", {0, 122, 255}, {145, 200, 254}},
      {"", {52, 199, 89}, {163, 245, 184}},
      {"", {255, 59, 48}, {254, 172, 167}},
      {"dark=true", {0, 0, 0}, {18, 18, 18}},
      {"dark=true " GAUGE_SCROLLED, {28, 28, 30}, {37, 37, 39}},
      {"dark=true role=tab-bar " GAUGE_SCROLLED, {0, 0, 0}, {25, 25, 25}},
      {"tint-color=0xff0088ff", {253, 140, 44}, {0, 127, 241}},
  };
  g_autoptr (Rig) rig = rig_new ("profile=ios26");

  for (guint i = 0; i < G_N_ELEMENTS (readings); i++) {
    const float *under = readings[i].under;
    g_autoptr (Picture) flat = backdrop_flat (4, 4, under[0], under[1], under[2]);
    g_autoptr (Picture) drawn = gauge_draw (rig, flat, GAUGE_SMALL " %s", readings[i].glass);

    for (int c = 0; c < 3; c++)
      assert_near (drawn->levels[0][c], readings[i].level[c], 2);
  }
}
GST_END_TEST

static double
ios26_rim (Rig *rig, double degrees)
{
  return gauge_on_circle (rig, 0, degrees, 0.75, "dark=true") -
         gauge_on_circle (rig, 0, degrees, 9, "dark=true");
}

GST_START_TEST (ios26_is_lit_along_a_diagonal_and_casts_a_broad_shadow)
{
  static const double shadow[][2] = {{1, 11}, {24, 8}, {72, 3}};
  g_autoptr (Rig) rig = rig_new ("profile=ios26");

  for (int degrees = -45; degrees <= 135; degrees += 180) {
    assert_near (ios26_rim (rig, degrees), 38, 3);
    assert_near (ios26_rim (rig, degrees + 90), 0, 2);
  }
  for (guint i = 0; i < G_N_ELEMENTS (shadow); i++)
    assert_near (255 - gauge_level (rig, 255, "rectangle=<-600,%f,1200,132>", -132 - shadow[i][0]),
                 shadow[i][1], 1);
}
GST_END_TEST

GST_START_TEST (the_indicator_has_each_releases_tone_and_a_crisp_edge)
{
  static const struct {
    const char *settings;
    double grey, level;
  } readings[] = {
      {"profile=refined", 242, 229},
      {"profile=refined dark=true", 0, 8},
      {"profile=refined dark=true", 28, 33},
      {"profile=ios26", 245, 234},
      {"profile=ios26 dark=true " GAUGE_SCROLLED, 0, 58},
  };
  g_autoptr (Rig) rig = rig_new ("scale=3");

  for (guint i = 0; i < G_N_ELEMENTS (readings); i++) {
    double grey = readings[i].grey;
    g_autoptr (Picture) flat = backdrop_flat (4, 192, grey, grey, grey);
    /* The indicator's last row is 173. */
    g_autoptr (Picture) drawn =
        gauge_draw (rig, flat, "%s role=tab-bar tabs=<\\\"\\\"> rectangle=<-300,0,600,186>",
                    readings[i].settings);

    assert_near (picture_at (drawn, 0, 110)[1], readings[i].level, 2);
    assert_near (picture_at (drawn, 0, 173)[1], picture_at (drawn, 0, 172)[1], 1);
    assert_near (picture_at (drawn, 0, 174)[1], picture_at (drawn, 0, 175)[1], 1);
    ck_assert (fabsf (picture_at (drawn, 0, 174)[1] - picture_at (drawn, 0, 173)[1]) > 15);
  }
}
GST_END_TEST

GST_START_TEST (white_ink_is_legible_over_a_light_page)
{
#ifndef HAVE_PANGO
  SKIP_TEST ("labels need Pango");
#endif
  static const char *const roles[] = {"notification", "clear", "dock", "tile"};
  g_autoptr (Rig) rig = rig_new ("profile=%d", __i__);

  for (guint i = 0; i < G_N_ELEMENTS (roles); i++)
    for (int grey = 242; grey <= 255; grey += 13) {
      g_autoptr (Picture) page = backdrop_flat (WIDTH, HEIGHT, grey, grey, grey);
      g_autoptr (Picture) drawn = gauge_draw (
          rig, page, "scale=1 role=%s label=H rectangle=<4,8,88,48> font-desc=\"Sans 30px\"",
          roles[i]);
      float face = picture_at (drawn, 72, 32)[1], ink = 0;

      for (int x = 36; x < 60; x++)
        ink = fmaxf (ink, picture_at (drawn, x, 26)[1]);
      ck_assert_msg (face < 170 && ink >= 250, "%s over %d: %g on %g", roles[i], grey, ink, face);
    }
}
GST_END_TEST

GST_START_TEST (dimming_for_ink_is_gradual_and_gives_way_to_dim)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");
  double last = gauge_level (rig, 160, "role=notification");

  for (int grey = 162; grey <= 254; grey += 2) {
    double level = gauge_level (rig, grey, "role=notification");

    ck_assert_msg (level <= 202 && fabs (level - last) <= 8, "%g after %g", level, last);
    last = level;
  }
  assert_near (gauge_level (rig, 255, "role=notification dim=0"), 255, 0);
  assert_near (gauge_level (rig, 255, "role=clear"), 255, 0);
}
GST_END_TEST

GST_START_TEST (dim_darkens_under_a_glass_but_around_a_menu_or_a_sheet)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");

  assert_near (gauge_level (rig, 200, "role=clear dim=0.35"), 0.95 * 130 + 32, 1);
  assert_near (gauge_level (rig, 200, "dark=true dim=0.6"), gauge_level (rig, 80, "dark=true"), 1);
  assert_near (gauge_level (rig, 200, "role=clear dim=0.35 rectangle=<20,20,90,90>"), 200, 0);
  assert_near (gauge_level (rig, 200, "role=menu dim=0.25 rectangle=<20,20,90,90>"), 150, 1);
  assert_near (gauge_level (rig, 200, "role=menu dim=0.25"), gauge_level (rig, 200, "role=menu"),
               0);
  assert_near (gauge_level (rig, 200, "role=cover-sheet dim=0.5 rectangle=<20,20,90,90>"), 100, 1);
}
GST_END_TEST

GST_START_TEST (glass_sees_a_backdrop_layer)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");
  double backdrop = gauge_level (rig, 200, "role=control-center");

  /* The backdrop is under the tile, whichever is named first. */
  assert_near (gauge_level (rig, 200, "role=tile glass1::role=control-center glass1::presence=1"),
               51.1 + 0.903 * backdrop, 1.5);
}
GST_END_TEST

static double
level_at (Rig *rig, double luma, double time_s)
{
  g_autoptr (Picture) flat = backdrop_flat (4, 4, 255 * luma, 255 * luma, 255 * luma);
  g_autoptr (Picture) drawn = rig_draw (rig, flat, time_s);

  return drawn->levels[0][1];
}

/* The thresholds are those of the appearance that was asked for. */
GST_START_TEST (adaptive_glass_flips_with_hysteresis)
{
  const double dark_below = __i__ ? 0.58 : 0.21, light_above = __i__ ? 0.87 : 0.49;
  const double between = (dark_below + light_above) / 2;
  g_autoptr (Rig) rig =
      rig_new ("scale=1 dark=%d adaptive=true rectangle=<-200,-30,400,60>", __i__);
  g_autoptr (Rig) fixed = rig_new ("scale=3");
  double light = gauge_level (fixed, 255 * between, GAUGE_SMALL);
  double dark = gauge_level (fixed, 255 * between, GAUGE_SMALL " dark=true");

  assert_near (level_at (rig, between, 0), __i__ ? dark : light, 2);
  level_at (rig, 1, 0.5);
  level_at (rig, dark_below + 0.01, 1);
  assert_near (level_at (rig, between, 2), light, 2);
  level_at (rig, dark_below - 0.01, 3);
  assert_near (level_at (rig, between, 3.09), (light + dark) / 2, 2);
  assert_near (level_at (rig, between, 3.18), dark, 2);
  level_at (rig, light_above - 0.01, 4);
  assert_near (level_at (rig, between, 5), dark, 2);
  level_at (rig, light_above + 0.01, 6);
  assert_near (level_at (rig, between, 6.18), light, 2);
}
GST_END_TEST

GST_START_TEST (adaptive_glass_sees_what_it_lies_on_unless_it_is_large)
{
  g_autoptr (Rig) large = rig_new ("scale=1 adaptive=true rectangle=<-200,-90,400,189>");
  g_autoptr (Rig) on_backdrop =
      rig_new ("scale=1 dark=true adaptive=true rectangle=<-200,-30,400,60> glass1::role=today");
  g_autoptr (Rig) just_small = rig_new ("scale=1 adaptive=true rectangle=<-200,-90,400,187>");

  assert_near (level_at (large, 0, 0), 136, 1);
  assert_near (level_at (just_small, 0, 0), 32, 1);
  /* White is 102 through the backdrop, so the glass stays dark. */
  assert_near (level_at (on_backdrop, 1, 0), 117, 2);
}
GST_END_TEST

GST_START_TEST (a_glass_inside_another_is_concentric)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");
  g_autoptr (Picture) backdrop = busy_backdrop ();
  const char *both = "scale=1 role=panel rectangle=<10,6,80,54> radius=20 glass1::presence=1";
  g_autoptr (Picture) nested =
      gauge_draw (rig, backdrop, "%s glass1::inside=glass0 glass1::rectangle=<8,8,50,38>", both);
  g_autoptr (Picture) placed =
      gauge_draw (rig, backdrop, "%s glass1::radius=12 glass1::rectangle=<18,14,50,38>", both);

  ck_assert (difference (nested, placed) == 0);
}
GST_END_TEST

/* How much of a step from black to white a glass shows within 8 px. */
static double
steepest_step (Rig *rig, const char *glass, gboolean is_reduced)
{
  g_autoptr (Picture) step = picture_new (256, 4);

  for (int i = 0; i < 256 * 4; i++)
    for (int c = 0; c < 3; c++)
      step->levels[i][c] = i % 256 < 128 ? 0 : 255;

  g_autoptr (Picture) drawn =
      gauge_draw (rig, step, GAUGE_SMALL " %s reduce-transparency=%d", glass, is_reduced);

  return drawn->levels[132][1] - drawn->levels[124][1];
}

GST_START_TEST (reduce_transparency_is_frostier)
{
  g_autoptr (Rig) rig = rig_new ("profile=%d", __i__);

  for (int clear = 0; clear < 2; clear++) {
    const char *glass = clear ? "role=clear" : "tint=0";
    double range = gauge_level (rig, 200, "%s", glass) - gauge_level (rig, 0, "%s", glass);

    ck_assert (steepest_step (rig, glass, TRUE) < steepest_step (rig, glass, FALSE) / 3);
    ck_assert (gauge_level (rig, 200, "%s reduce-transparency=true", glass) -
                   gauge_level (rig, 0, "%s reduce-transparency=true", glass) <
               0.6 * range);
  }
}
GST_END_TEST

GST_START_TEST (increase_contrast_is_near_black_or_white_with_a_border)
{
  g_autoptr (Rig) rig = rig_new ("profile=%d", __i__);

  /* Apple's parameters, over black and over white. The older profiles' levels are authored. */
  static const double apples[2][2] = {{185, 255}, {27.5, 58}};

  for (int grey = 0; grey <= 255; grey += 255) {
    for (int dark = 0; dark < 2; dark++) {
      double level = gauge_level (rig, grey, "increase-contrast=true dark=%d", dark);

      if (__i__ == GLASS_PROFILE_REFINED || __i__ == GLASS_PROFILE_IOS26)
        assert_near (level, apples[dark][grey > 0], 1);
      else
        ck_assert (dark ? level < 30 : level > 230);
    }
    for (int degrees = 0; degrees <= 180; degrees += 45) {
      ck_assert (gauge_on_circle (rig, grey, degrees, 1.5, "increase-contrast=true") < 100);
      ck_assert (gauge_on_circle (rig, grey, degrees, 1.5, "increase-contrast=true dark=true") >
                 155);
    }
  }
}
GST_END_TEST

GST_START_TEST (a_lens_on_no_glass_shows_the_frame)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");

  assert_near (gauge_level (rig, 100, "role=lens"), 101.5, 1);
  assert_near (gauge_level (rig, 100, "role=lens glass1::presence=1 glass1::dark=true"),
               gauge_level (rig, 100, "dark=true") + 0.11 * 100 + 1.5, 1.5);
}
GST_END_TEST

GST_START_TEST (a_lens_does_not_wash_out_the_ink_under_it)
{
#ifndef HAVE_PANGO
  SKIP_TEST ("labels need Pango");
#endif
  g_autoptr (Rig) rig = rig_new ("scale=3");
  g_autoptr (Picture) page = backdrop_flat (WIDTH, HEIGHT, 255, 255, 255);
  float darkest[2] = {255, 255};

  for (int held = 0; held < 2; held++) {
    g_autoptr (Picture) drawn = gauge_draw (
        rig, page,
        "scale=1 label=H font-desc=\"Sans 30px\" rectangle=<4,4,88,56> glass1::role=lens "
        "glass1::rectangle=<4,4,88,56> glass1::presence=%d",
        held);

    for (int x = 36; x < 60; x++)
      darkest[held] = fminf (darkest[held], picture_at (drawn, x, 26)[1]);
  }
  ck_assert (darkest[0] < 60);
  assert_near (darkest[1], darkest[0], 8);
}
GST_END_TEST

GST_START_TEST (a_sheets_shade_runs_level_into_its_corners)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");
  g_autoptr (Picture) grey = backdrop_flat (160, 200, 200, 200, 200);
  g_autoptr (Picture) drawn =
      gauge_draw (rig, grey, "scale=1 role=cover-sheet rectangle=<0,0,390,200>");

  ck_assert (picture_at (drawn, 159, 170)[1] < 170);
  for (int y = 0; y < 176; y++)
    for (int x = 16; x < 160; x++)
      assert_near (picture_at (drawn, x, y)[1], picture_at (drawn, 159, y)[1], 1);
}
GST_END_TEST

/* The frame's first pixel is 2 px above a pressed bar, beside where its lens stands proud. */
GST_START_TEST (a_tab_bar_fuses_with_its_lens_only_on_request)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");
  const char *bar = "role=tab-bar press=1 selected=1 rectangle=<-350,7,1044,186>";

  ck_assert (gauge_level (rig, 0, "%s", bar) < 5);
  ck_assert (gauge_level (rig, 0, "%s group=bar", bar) > 131);
}
GST_END_TEST

static Suite *
looks_suite (void)
{
  Suite *suite = suite_create ("looks");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, every_role_forms_from_nothing, 0, GLASS_N_PROFILES);
  tcase_add_test (tests, presence_narrows_the_blur);
  tcase_add_test (tests, only_in_app_roles_and_spotlight_follow_the_appearance);
  tcase_add_test (tests, legacy_has_its_own_press_size_ramp_and_shadow);
  tcase_add_test (tests, a_tint_colour_is_apples_ramp_weighted_by_its_alpha);
  tcase_add_test (tests, dark_glass_deepens_with_size);
  tcase_add_test (tests, a_light_menu_has_apples_face_edge_and_shadow);
  tcase_add_loop_test (tests, a_menu_shows_no_sharp_detail, 0, 2);
  tcase_add_test (tests, ios26_follows_the_backdrops_mean);
  tcase_add_test (tests, ios26_is_lit_along_a_diagonal_and_casts_a_broad_shadow);
  tcase_add_test (tests, the_indicator_has_each_releases_tone_and_a_crisp_edge);
  tcase_add_loop_test (tests, white_ink_is_legible_over_a_light_page, 0, GLASS_N_PROFILES);
  tcase_add_test (tests, dimming_for_ink_is_gradual_and_gives_way_to_dim);
  tcase_add_test (tests, dim_darkens_under_a_glass_but_around_a_menu_or_a_sheet);
  tcase_add_test (tests, glass_sees_a_backdrop_layer);
  tcase_add_loop_test (tests, adaptive_glass_flips_with_hysteresis, 0, 2);
  tcase_add_test (tests, adaptive_glass_sees_what_it_lies_on_unless_it_is_large);
  tcase_add_test (tests, a_glass_inside_another_is_concentric);
  tcase_add_loop_test (tests, reduce_transparency_is_frostier, 0, GLASS_N_PROFILES);
  tcase_add_loop_test (tests, increase_contrast_is_near_black_or_white_with_a_border, 0,
                       GLASS_N_PROFILES);
  tcase_add_test (tests, a_lens_on_no_glass_shows_the_frame);
  tcase_add_test (tests, a_lens_does_not_wash_out_the_ink_under_it);
  tcase_add_test (tests, a_sheets_shade_runs_level_into_its_corners);
  tcase_add_test (tests, a_tab_bar_fuses_with_its_lens_only_on_request);
  return suite;
}

GST_CHECK_MAIN (looks)
