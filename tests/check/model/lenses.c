/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Where each pixel of a glass reads from: seams, formation, overrides, `legacy`, and groups. */
#include "gauge.h"
#include "scenes.h"

#define GREEN 1

static double
circle_law (double depth_px, double amount_px, double height_px)
{
  double left = 1 - CLAMP (depth_px / height_px, 0, 1);

  return amount_px * (1 - sqrt (1 - left * left));
}

typedef struct {
  Picture *x, *y;
} Map;

static Map
map_lens (Rig *rig, int width, int height, const char *properties)
{
  return (Map){gauge_lens_map (rig, width, height, GAUGE_X, properties),
               gauge_lens_map (rig, width, height, GAUGE_Y, properties)};
}

static void
map_clear (Map *map)
{
  g_free (map->x);
  g_free (map->y);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Map, map_clear)

static double
shift_change (const Map *map, int x, int y, int dx, int dy)
{
  return hypotf (picture_at (map->x, x + dx, y + dy)[GREEN] - picture_at (map->x, x, y)[GREEN],
                 picture_at (map->y, x + dx, y + dy)[GREEN] - picture_at (map->y, x, y)[GREEN]);
}

/* A seam is a jump in the shift from one pixel to the next. */
static double
jump_at (const Map *map, int x, int y)
{
  return MAX (shift_change (map, x, y, 1, 0), shift_change (map, x, y, 0, 1));
}

GST_START_TEST (the_lens_has_no_seam)
{
  static const struct {
    int width, height, radius;
  } shapes[] = {{160, 120, 0}, {160, 120, 24}, {160, 72, 36}, {120, 120, 60}};
  g_autoptr (Rig) rig = rig_new ("scale=3");

  for (guint i = 0; i < G_N_ELEMENTS (shapes); i++) {
    int width = shapes[i].width, height = shapes[i].height, radius = shapes[i].radius;
    g_autofree char *glass =
        g_strdup_printf ("dark=true tint=0 rectangle=<0,0,%d,%d> radius=%d", width, height, radius);
    g_auto (Map) map = map_lens (rig, width, height, glass);

    for (int y = 0; y < height; y++)
      for (int x = 0; x < width; x++) {
        double qx = fabs (x + 0.5 - width / 2.0) - width / 2.0 + radius;
        double qy = fabs (y + 0.5 - height / 2.0) - height / 2.0 + radius;
        double depth_px = radius - hypot (MAX (qx, 0), MAX (qy, 0)) - MIN (MAX (qx, qy), 0);
        double slope = circle_law (depth_px - 1, height / 2.0, height / 4.0) -
                       circle_law (depth_px, height / 2.0, height / 4.0);

        /* A corner turns the shift by up to 2 px a pixel; a crease would by tens. */
        if (depth_px > 2 && jump_at (&map, x, y) > slope + 2)
          ck_abort_msg ("%s: a jump of %.1f px at %d, %d", glass, jump_at (&map, x, y), x, y);
      }
  }
}
GST_END_TEST

/* Through 8 bits, a wave that climbs under a level a pixel tells only the nearest whole pixel. The
 * mean over a few depths has the fraction. */
static double
fringe_around (const Picture *lens, double depth_px)
{
  double sum = 0;

  for (int step = -2; step <= 2; step++)
    sum += gauge_shift_at (lens, depth_px + step, 0) - gauge_shift_at (lens, depth_px + step, 2);
  return sum / 5;
}

GST_START_TEST (formation_carries_the_lens_to_the_fold)
{
  static const double fold[][2] = {{8, 72}, {17, 68}, {25, 64}, {47, 64}, {59, 68}, {72, 76}};
  const double bevel_px = 0.6 * 100;
  /* A tone that strengthens colour more than grey does the same for a fringe. */
  const double vividness = __i__ ? 1 : 1.06 / 0.955;
  const char *glass = __i__ ? "dark=true tint=0" : "role=clear lens-amount=33";
  g_autoptr (Rig) rig = rig_new ("profile=%s", __i__ ? "measured" : "refined");

  for (GaugeSide side = GAUGE_BOTTOM; side <= GAUGE_LEFT; side++) {
    g_autoptr (Picture) rest = gauge_lens_within (64, rig, side, 800, 200, "%s", glass);

    for (int halves = 0; halves <= 2; halves++) {
      double formation = halves / 2.0;
      g_autoptr (Picture) lens =
          gauge_lens_within (64, rig, side, 800, 200, "%s formation=%f", glass, formation);

      for (guint i = 0; i < G_N_ELEMENTS (fold); i++) {
        double depth_px = fold[i][0] / 90 * bevel_px,
               fold_px = fold[i][1] / 90 * bevel_px - depth_px;
        double fringe_px = fringe_around (lens, depth_px);

        assert_near (gauge_shift_at (lens, depth_px, GREEN),
                     glass_lerp (gauge_shift_at (rest, depth_px, GREEN), fold_px, formation), 1);
        if (fold[i][0] != 25) /* There the mirrored zone ends. */
          assert_near (fringe_px, fold[i][0] < 25 ? 0.07 * bevel_px * formation * vividness : 0,
                       0.4);
      }
    }
  }
}
GST_END_TEST

GST_START_TEST (overrides_and_presence_set_the_lens)
{
  static const struct {
    const char *glass;
    double amount_px, height_px;
  } cases[] = {
      {"dark=true lens-amount=10", 30, 50},
      {"dark=true lens-height=10", 100, 30},
      {"dark=true lens-amount=0", 0, 50},
      {"dark=true presence=0.5", 50, 50},
      {"dark=true scale=1", 60, 20},
      {"role=clear lens-amount=20 lens-height=25", 60, 75},
      {"role=notification lens-amount=12 lens-height=12", 36, 36},
  };
  g_autoptr (Rig) rig = rig_new ("scale=3");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (Picture) lens =
        gauge_lens_within (64, rig, GAUGE_TOP, 600, 200, "%s tint=0", cases[i].glass);

    for (int depth_px = 3; depth_px < 90; depth_px++)
      assert_near (lens->levels[depth_px][GREEN],
                   circle_law (depth_px + 0.5, cases[i].amount_px, cases[i].height_px), 0.75);
  }
}
GST_END_TEST

/* A jump in the source would show as stair steps, and would cut what it skips out of a letter. */
GST_START_TEST (a_held_lens_skips_nothing)
{
  static const int heights_px[] = {218, 114};
  g_autoptr (Rig) rig = rig_new ("profile=%s", __i__ ? "ios26" : "refined");

  for (guint i = 0; i < G_N_ELEMENTS (heights_px); i++) {
    g_autoptr (Picture) lens = gauge_lens (rig, GAUGE_TOP, 400, heights_px[i], "role=lens");

    /* Nearer the rim, the picture is mirrored. */
    for (int depth_px = 14; depth_px < heights_px[i] / 2 + 4; depth_px++) {
      double step_px = 1 + lens->levels[depth_px + 1][GREEN] - lens->levels[depth_px][GREEN];

      ck_assert_msg (step_px > -0.5 && step_px < 2.2, "a step of %.2f px at %d", step_px, depth_px);
    }
  }
}
GST_END_TEST

/* The figure is from Tembeon/morph: a switch's 28 pt track shows x0.755 as tall, on a phone. */
GST_START_TEST (a_held_knob_narrows_its_track)
{
  const double half_px = 57.5, shown_px = half_px - 0.755 * 42;
  g_autoptr (Rig) rig = rig_new ("scale=3");
  g_autoptr (Picture) lens = gauge_lens (rig, GAUGE_TOP, 174, 2 * half_px, "role=lens");

  assert_near (shown_px + gauge_shift_at (lens, shown_px, GREEN), half_px - 42, 1.5);
}
GST_END_TEST

GST_START_TEST (roundness_turns_the_lens_towards_the_centre)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");

  for (int halves = 0; halves <= 2; halves++) {
    /* The frame's first pixel is 10 px under the top, 100 px from the middle. */
    g_autofree char *glass = g_strdup_printf (
        "role=clear scale=1 radius=0 rectangle=<-99.5,-9.5,400,400> lens-roundness=%f",
        halves / 2.0);
    g_auto (Map) map = map_lens (rig, 32, 32, glass);

    assert_near (atan2f (map.x->levels[0][GREEN], map.y->levels[0][GREEN]),
                 atan2 (100, 190) * halves / 2, 0.05);
  }
}
GST_END_TEST

/* Snell's law at n = 1.5 on a quarter circle, and the mirrored echo over it. */
GST_START_TEST (legacy_reads_outward_within_its_bound)
{
  static const int sides_px[] = {120, 400, 960};
  g_autoptr (Rig) rig = rig_new ("profile=legacy");

  for (guint i = 0; i < G_N_ELEMENTS (sides_px); i++) {
    g_autoptr (Picture) lens = gauge_lens (rig, GAUGE_LEFT, 2000, sides_px[i], "dark=true");

    ck_assert (lens->levels[2][GREEN] < -10);
    /* Deeper in, the echo reads further out than the gauge can tell. */
    for (int depth_px = 0; depth_px < 64; depth_px++) {
      ck_assert (lens->levels[depth_px][GREEN] < 0.5);
      ck_assert (-lens->levels[depth_px][GREEN] <= 14 * 3 * sqrt (1.5 * 1.5 - 1));
    }
    for (int depth_px = 2; depth_px < 16 && sides_px[i] == 960; depth_px++) {
      double sine = 1 - (depth_px + 0.5) / (26 * 3),
             snell_px = 14 * 3 * tan (asin (sine) - asin (sine / 1.5));
      double mirror = 0.18 * pow (1 - (depth_px + 0.5) / (0.7 * 480), 2);

      assert_near (-lens->levels[depth_px][GREEN], glass_lerp (snell_px, 2 * depth_px + 1, mirror),
                   1);
    }
  }
}
GST_END_TEST

/* Two round glasses, 96 and 64 px across, on row 60. */
static char *
pair (double gap_px, double spacing_px, const char *big, const char *small)
{
  return g_strdup_printf (
      "scale=1.5 rectangle=<8,12,96,96> group=g spacing=%f %s "
      "glass1::presence=1 glass1::rectangle=<%f,28,64,64> glass1::group=g glass1::spacing=%f %s",
      spacing_px, big, 104 + gap_px, spacing_px, small);
}

GST_START_TEST (a_group_first_touches_at_its_spacing)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");
  g_autoptr (Picture) black = picture_new (240, 120);

  for (int spacing_px = 4; spacing_px <= 52; spacing_px += 16)
    for (int side = -1; side <= 1; side += 2) {
      g_autofree char *glasses = pair (spacing_px + side, spacing_px, "", "");
      g_autoptr (Picture) drawn = gauge_draw (rig, black, "%s", glasses);
      float darkest = 255;

      for (int x = 90; x < 120 + spacing_px; x++)
        darkest = MIN (darkest, picture_at (drawn, x, 60)[GREEN]);
      /* The face is 131 over black. */
      ck_assert_msg (side < 0 ? darkest > 65 : darkest < 65, "%s: %g", glasses, darkest);
    }
}
GST_END_TEST

/* The large circle reaches far above and below the small one. */
GST_START_TEST (a_small_glass_merges_with_a_much_larger_one)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");
  g_autoptr (Picture) black = picture_new (240, 120);
  g_autoptr (Picture) drawn =
      gauge_draw (rig, black,
                  "scale=1 rectangle=<-300,-140,400,400> group=g spacing=10 glass1::presence=1 "
                  "glass1::rectangle=<106,45,30,30> glass1::group=g");

  ck_assert (picture_at (drawn, 103, 60)[GREEN] > 65);
}
GST_END_TEST

GST_START_TEST (only_one_group_merges)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");
  g_autoptr (Picture) black = picture_new (240, 120);
  g_autofree char *strangers = pair (8, 30, "", "glass1::group=other");
  g_autoptr (Picture) drawn = gauge_draw (rig, black, "%s", strangers);

  ck_assert (picture_at (drawn, 108, 60)[GREEN] == 0);
}
GST_END_TEST

static gboolean
is_well_inside (const Picture *over_black, int x, int y, int depth_px)
{
  for (int j = -depth_px; j <= depth_px; j++)
    for (int i = -depth_px; i <= depth_px; i++)
      if (picture_at (over_black, x + i, y + j)[GREEN] < 30)
        return FALSE;
  return TRUE;
}

GST_START_TEST (a_neck_has_no_seam_in_lens_or_rim)
{
  static const double gaps_px[][2] = {{10, 24}, {-10, 24}, {-24, 0}};
  g_autoptr (Rig) rig = rig_new ("scale=3");
  g_autoptr (Picture) black = picture_new (184, 120);

  for (guint i = 0; i < G_N_ELEMENTS (gaps_px); i++) {
    g_autofree char *glasses =
        pair (gaps_px[i][0], gaps_px[i][1], "dark=true tint=0", "glass1::dark=true glass1::tint=0");
    g_autoptr (Picture) flat = gauge_draw (rig, black, "%s", glasses);
    g_auto (Map) map = map_lens (rig, black->width, black->height, glasses);

    ck_assert (is_well_inside (flat, 104 + gaps_px[i][0] / 2, 60, 7));
    for (int y = 0; y < black->height; y++)
      for (int x = 0; x < black->width; x++) {
        if (is_well_inside (flat, x, y, 4) && jump_at (&map, x, y) > 4)
          ck_abort_msg ("%s: a jump of %.1f px at %d, %d", glasses, jump_at (&map, x, y), x, y);
        if (is_well_inside (flat, x, y, 8) && fabsf (picture_at (flat, x, y)[GREEN] - 32) > 1)
          ck_abort_msg ("%s: a line at %d, %d", glasses, x, y);
      }
  }
}
GST_END_TEST

static double
mean_difference (const Picture *a, const Picture *b)
{
  double sum = 0;

  for (int i = 0; i < a->width * a->height; i++)
    sum += fabsf (a->levels[i][GREEN] - b->levels[i][GREEN]);
  return sum / (a->width * a->height);
}

/* The glass that stays put changes little from one px of the other's approach to the next. */
GST_START_TEST (nothing_jumps_as_unlike_glasses_join)
{
  static const char *const looks[][2] = {
      {"dark=true", "glass1::tint-color=0xffff2000"},
      {"role=clear", "glass1::role=dock glass1::radius=32"},
      {"presence=0.5", "glass1::dark=true"},
  };
  g_autoptr (Rig) rig = rig_new ("scale=3");
  g_autoptr (Picture) backdrop = picture_new (112, 120), first = NULL, last = NULL;
  double largest = 0;

  for (int y = 0; y < backdrop->height; y++)
    for (int x = 0; x < backdrop->width; x++)
      for (int c = 0; c < 3; c++)
        picture_at (backdrop, x, y)[c] = 128 + 100 * sin (x / 9.0 + c) * cos (y / 11.0);

  for (int gap_px = 64; gap_px >= 8; gap_px--) {
    g_autofree char *glasses = pair (gap_px, 12, looks[__i__][0], looks[__i__][1]);
    Picture *drawn = gauge_draw (rig, backdrop, "%s", glasses);

    if (last)
      largest = MAX (largest, mean_difference (drawn, last));
    else
      first = picture_copy (drawn);
    g_free (last);
    last = drawn;
  }

  double whole = mean_difference (first, last);

  ck_assert_msg (whole > 5 && largest < whole / 5, "%.1f levels of %.1f in one step", largest,
                 whole);
}
GST_END_TEST

GST_START_TEST (glasses_of_a_group_are_themselves_when_apart)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (Picture) backdrop = backdrop_random (random, 240, 120);
  g_autofree char *glasses = pair (64, 12, "dark=true", "glass1::role=clear");
  g_autoptr (Picture) grouped = gauge_draw (rig, backdrop, "%s", glasses);
  g_autoptr (Picture) alone = gauge_draw (rig, backdrop, "%s group=", glasses);

  ck_assert (picture_rms (grouped, alone, 0, 0, 240, 120) == 0);
}
GST_END_TEST

static Suite *
lenses_suite (void)
{
  Suite *suite = suite_create ("lenses");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, the_lens_has_no_seam);
  tcase_add_loop_test (tests, formation_carries_the_lens_to_the_fold, 0, 2);
  tcase_add_test (tests, overrides_and_presence_set_the_lens);
  tcase_add_loop_test (tests, a_held_lens_skips_nothing, 0, 2);
  tcase_add_test (tests, a_held_knob_narrows_its_track);
  tcase_add_test (tests, roundness_turns_the_lens_towards_the_centre);
  tcase_add_test (tests, legacy_reads_outward_within_its_bound);
  tcase_add_test (tests, a_group_first_touches_at_its_spacing);
  tcase_add_test (tests, a_small_glass_merges_with_a_much_larger_one);
  tcase_add_test (tests, only_one_group_merges);
  tcase_add_test (tests, a_neck_has_no_seam_in_lens_or_rim);
  tcase_add_loop_test (tests, nothing_jumps_as_unlike_glasses_join, 0, 3);
  tcase_add_test (tests, glasses_of_a_group_are_themselves_when_apart);
  return suite;
}

GST_CHECK_MAIN (lenses)
