/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* On video, nothing may shimmer, pulse or step where Apple's parameters have a threshold. */
#include "gauge.h"
#include "scenes.h"

#define WIDTH 96
#define HEIGHT 64
#define N_STEPS 40

static const char *const profiles[] = {"refined", "ios26"};

static Picture *
busy_backdrop (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);

  return backdrop_random (random, WIDTH, HEIGHT);
}

/* A glass at some point, from 0 to 1, of a sweep through a threshold. */
typedef char *(*Sweep) (double along);

/* The frame lies within the glass, across its lens. The top edge stays where it is. */
static char *
sized (double side_pt)
{
  return g_strdup_printf ("rectangle=<-500,-8,1100,%f> radius=60", 3 * side_pt);
}

static char *
through_large (double along)
{
  return sized (glass_lerp (62, 72, along));
}

static char *
through_skipped_level (double along)
{
  return sized (glass_lerp (99, 109, along));
}

static char *
through_largest (double along)
{
  return sized (glass_lerp (155, 165, along));
}

static char *
through_half_tint (double along)
{
  return g_strdup_printf (GAUGE_SMALL " tint=%f", glass_lerp (45, 55, along));
}

static char *
to_full_tint (double along)
{
  return g_strdup_printf (GAUGE_SMALL " tint=%f", glass_lerp (90, 100, along));
}

static char *
from_no_tint (double along)
{
  return g_strdup_printf (GAUGE_SMALL " role=clear tint=%f", 4 * along);
}

static char *
through_grey (double along)
{
  int red = lrint (128 + N_STEPS * (along - 0.5));

  return g_strdup_printf (GAUGE_SMALL " tint-color=0xff%02x8080", red);
}

static char *
from_nothing (double along)
{
  return g_strdup_printf (GAUGE_SMALL " presence=%f", 0.3 * along);
}

/* The frame's edge then crosses the margin within which the backdrop is read. */
static char *
along_the_backdrop (double along)
{
  return g_strdup_printf ("scale=1.5 tint=100 lens-amount=0 rectangle=<%f,-300,90,700>",
                          20 + 8 * along);
}

static char *
onto_a_scroll_edge (double along)
{
  return g_strdup_printf (GAUGE_SMALL " " GAUGE_SCROLLED " glass1::y=%f",
                          glass_lerp (80, 20, along));
}

/* The group takes the small glass's size, and so stops being large. */
static char *
towards_a_small_neighbour (double along)
{
  return g_strdup_printf ("scale=1 rectangle=<-100,-70,400,200> group=g spacing=20 glass1::group=g "
                          "glass1::spacing=20 glass1::rectangle=<%f,0,60,60>",
                          glass_lerp (365, 345, along));
}

static const Sweep sweeps[] = {through_large,
                               through_skipped_level,
                               through_largest,
                               through_half_tint,
                               to_full_tint,
                               from_no_tint,
                               through_grey,
                               from_nothing,
                               along_the_backdrop,
                               onto_a_scroll_edge,
                               towards_a_small_neighbour};

/* A step shows as one change that is far greater than both of its neighbours. */
GST_START_TEST (no_parameter_steps)
{
  g_autoptr (Picture) backdrop = busy_backdrop ();

  for (int kind = 0; kind < 4; kind++) {
    g_autoptr (Rig) rig = rig_new ("profile=%s", profiles[kind / 2]);
    g_autoptr (Picture) last = NULL;
    double changes[N_STEPS + 1];

    for (int i = 0; i <= N_STEPS; i++) {
      g_autofree char *glass = sweeps[__i__]((double) i / N_STEPS);
      Picture *drawn = gauge_draw (rig, backdrop, "%s dark=%d", glass, kind % 2);

      changes[i] = last ? picture_rms (drawn, last, 36, 0, WIDTH, HEIGHT) : 0;
      g_free (last);
      last = drawn;
    }
    for (int i = 1; i <= N_STEPS; i++) {
      double usual = MAX (changes[i - 1], i < N_STEPS ? changes[i + 1] : 0);

      ck_assert_msg (changes[i] < 1.5 * usual + 1, "%s, dark %d, step %d: %.1f levels beside %.1f",
                     profiles[kind / 2], kind % 2, i, changes[i], usual);
    }
  }
}
GST_END_TEST

static double
level_over (Rig *rig, double grey, int frame)
{
  g_autoptr (Picture) flat = backdrop_flat (4, 4, grey, grey, grey);
  g_autoptr (Picture) drawn = rig_draw (rig, flat, frame / 30.0);

  return drawn->levels[0][1];
}

/* Once on the face, and once in the shadow, which Apple drops at once over the lightest pages. */
GST_START_TEST (ios26_follows_a_fade_without_steps)
{
  g_autoptr (Rig) rig = rig_new ("profile=ios26 scale=3 dark=%d rectangle=<-600,%d,1200,186>",
                                 __i__ == 1, __i__ == 2 ? -190 : -110);
  double last = level_over (rig, 0, 0);

  for (int grey = 1; grey <= 255; grey++) {
    double level = level_over (rig, grey, grey);

    ck_assert_msg (fabs (level - last) <= (__i__ == 2 ? 4 : 2), "%g after %g, over %d", level, last,
                   grey);
    last = level;
  }
}
GST_END_TEST

/* The frame is the middle of the selected tab's icon. */
GST_START_TEST (a_selected_tabs_colour_follows_a_fade_without_steps)
{
  g_autoptr (Rig) rig = rig_new (
      "scale=3 dark=%d role=tab-bar rectangle=<-148,-91,300,186> icons=<symbol:stop>", __i__);
  double first = level_over (rig, 0, 0), last = first;

  for (int grey = 1; grey <= 255; grey++) {
    double level = level_over (rig, grey, grey);

    ck_assert_msg (fabs (level - last) <= 3, "%g after %g, over %d", level, last, grey);
    last = level;
  }
  ck_assert_msg (fabs (last - first) > 30, "%g to %g", first, last);
}
GST_END_TEST

/* Its centre of mass goes down evenly as it grows. */
GST_START_TEST (a_held_tabs_label_does_not_hop)
{
  g_autoptr (Rig) rig = rig_new ("scale=3 role=tab-bar rectangle=<-102,-112,300,186> tabs=<H> "
                                 "icons=<symbol:stop> accent-color=0xffff0000");
  g_autoptr (Picture) page = backdrop_flat (WIDTH, HEIGHT, 255, 255, 255);
  double first = 0, last = 0;

  for (int i = 0; i <= N_STEPS; i++) {
    rig_set (rig, "press=%f", (double) i / N_STEPS);

    g_autoptr (Picture) drawn = rig_draw (rig, page, 0);
    double mass = 0, moment = 0;

    for (int y = 8; y < HEIGHT; y++)
      for (int x = 0; x < WIDTH; x++) {
        double red = picture_at (drawn, x, y)[0] - picture_at (drawn, x, y)[1];

        mass += red;
        moment += red * y;
      }
    first = i == 0 ? moment / mass : first;
    ck_assert_msg (i == 0 || fabs (moment / mass - last) < 0.5, "%g after %g", moment / mass, last);
    last = moment / mass;
  }
  ck_assert (last - first > 3);
}
GST_END_TEST

/* One dark pixel comes and goes, which takes the mean across a step of Apple's. */
GST_START_TEST (ios26_does_not_flicker_at_a_step_of_the_mean)
{
  g_autoptr (Rig) rig = rig_new ("profile=ios26 scale=3 dark=true " GAUGE_SMALL);
  g_autoptr (Picture) page = backdrop_flat (32, 32, 128, 128, 128);
  double first = 0;

  for (int frame = 0; frame < 60; frame++) {
    for (int i = 0; i < 5 * 3; i++)
      page->levels[32 * 32 - 1 - i / 3][i % 3] = frame / 15 % 2 ? 0 : 128;

    g_autoptr (Picture) drawn = rig_draw (rig, page, frame / 30.0);

    first = frame == 0 ? drawn->levels[0][1] : first;
    assert_near (drawn->levels[0][1], first, 0);
  }
}
GST_END_TEST

/* Beyond the margin, the backdrop's edge is repeated. A thin line must not flash as it passes. */
GST_START_TEST (a_line_that_scrolls_past_the_margin_does_not_flash)
{
  g_autoptr (Rig) rig = rig_new ("scale=3 tint=100 dark=%d rectangle=<-600,100,1200,%d>", __i__ % 2,
                                 __i__ < 2 ? 132 : 270);
  g_autoptr (Picture) black = picture_new (8, 130), plain = rig_draw (rig, black, 0);
  double last = picture_at (plain, 0, 110)[1];

  for (int y = 0; y < 90; y++) {
    g_autoptr (Picture) page = picture_copy (black);

    for (int i = 0; i < 2 * 8 * 3; i++)
      page->levels[8 * y + i / 3][i % 3] = 255;

    g_autoptr (Picture) drawn = rig_draw (rig, page, 0);
    double level = picture_at (drawn, 0, 110)[1];

    ck_assert_msg (fabs (level - last) <= 1 && level - picture_at (plain, 0, 110)[1] <= 5,
                   "%g after %g, at row %d", level, last, y);
    last = level;
  }
}
GST_END_TEST

static Suite *
steadiness_suite (void)
{
  Suite *suite = suite_create ("steadiness");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, no_parameter_steps, 0, G_N_ELEMENTS (sweeps));
  tcase_add_loop_test (tests, ios26_follows_a_fade_without_steps, 0, 3);
  tcase_add_loop_test (tests, a_selected_tabs_colour_follows_a_fade_without_steps, 0, 2);
  tcase_add_test (tests, a_held_tabs_label_does_not_hop);
  tcase_add_test (tests, ios26_does_not_flicker_at_a_step_of_the_mean);
  tcase_add_loop_test (tests, a_line_that_scrolls_past_the_margin_does_not_flash, 0, 4);
  return suite;
}

GST_CHECK_MAIN (steadiness)
