/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What a glass sees: earlier glass that it overlaps, and beyond the frame's edge a mirror image. */
#include "gauge.h"
#include "model/settings.h"
#include "scenes.h"

#define WIDTH 240
#define HEIGHT 120
#define CARD "scale=1 role=panel rectangle=<10,10,110,100> label=WWWW "
#define SECOND "glass1::presence=1 "

static Picture *
busy_backdrop (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);

  return backdrop_random (random, WIDTH, HEIGHT);
}

static double
largest_difference (const Picture *a, const Picture *b, GlassBox box)
{
  double largest = 0;

  for (int y = box.y0; y < box.y1; y++)
    for (int x = box.x0; x < box.x1; x++)
      largest = fmax (largest, fabsf (picture_at (a, x, y)[1] - picture_at (b, x, y)[1]));
  return largest;
}

/* In the middle of the card, across its edge, and just touching it. */
GST_START_TEST (a_faint_glass_cuts_no_hole)
{
  static const int lefts[] = {25, 80, 112};
  g_autoptr (Rig) rig = rig_new ("profile=%d", __i__);
  g_autoptr (Picture) black = picture_new (WIDTH, HEIGHT);
  g_autoptr (Picture) card = gauge_draw (rig, black, CARD);

  for (guint i = 0; i < G_N_ELEMENTS (lefts); i++) {
    g_autoptr (Picture) both = gauge_draw (
        rig, black, CARD "glass1::presence=0.002 glass1::rectangle=<%d,40,80,40>", lefts[i]);

    g_assert_cmpfloat (largest_difference (both, card, (GlassBox){0, 0, WIDTH, HEIGHT}), <=, 8);
  }
}
GST_END_TEST

GST_START_TEST (a_glass_on_others_is_as_if_drawn_by_a_second_filter)
{
  static const char *const stack[] = {"role=panel label=WWWW rectangle=<10,10,200,100>",
                                      "role=tab-bar tabs=<A,B> rectangle=<30,30,190,60>",
                                      "role=clear rectangle=<90,20,60,60>"};
  g_autoptr (Rig) rig = rig_new ("scale=3");
  g_autoptr (Picture) backdrop = busy_backdrop (), in_turn = picture_copy (backdrop);
  g_autoptr (GString) all = g_string_new ("scale=1");

  for (guint i = 0; i < G_N_ELEMENTS (stack); i++) {
    g_auto (GStrv) properties = g_strsplit (stack[i], " ", 0);
    Picture *drawn = gauge_draw (rig, in_turn, "scale=1 %s", stack[i]);

    g_free (in_turn);
    in_turn = drawn;
    g_string_append_printf (all, " glass%u::presence=1", i);
    for (char **property = properties; *property; property++)
      g_string_append_printf (all, " glass%u::%s", i, *property);
  }

  g_autoptr (Picture) at_once = gauge_draw (rig, backdrop, "%s", all->str);

  g_assert_cmpfloat (picture_rms (at_once, in_turn, 0, 0, WIDTH, HEIGHT), <=, 0.3);
}
GST_END_TEST

GST_START_TEST (neighbours_do_not_see_each_other)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");
  g_autoptr (Picture) black = picture_new (WIDTH, HEIGHT);
  const char *second = SECOND "glass1::rectangle=<124,40,80,40>";
  g_autoptr (Picture) alone = gauge_draw (rig, black, "scale=1 presence=0 %s", second);
  g_autoptr (Picture) beside = gauge_draw (rig, black, CARD "role=tile-active %s", second);

  ck_assert (largest_difference (alone, beside, (GlassBox){122, 0, WIDTH, HEIGHT}) == 0);
}
GST_END_TEST

/* Only the second of the group lies on the card, and the first is white. */
GST_START_TEST (a_group_shares_one_backdrop)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");
  g_autoptr (Picture) black = picture_new (WIDTH, HEIGHT);
  const char *last =
      "glass2::presence=1 glass2::blur=16 glass2::rectangle=<60,40,90,40> glass2::group=g";
  const char *first = SECOND "glass1::role=tile-active glass1::rectangle=<175,10,60,100>";
  g_autoptr (Picture) alone = gauge_draw (rig, black, CARD "%s", last);
  g_autoptr (Picture) grouped = gauge_draw (rig, black, CARD "%s %s glass1::group=g", first, last);
  g_autoptr (Picture) strangers = gauge_draw (rig, black, CARD "%s %s", first, last);
  GlassBox box = {60, 40, 150, 80};

  ck_assert (largest_difference (alone, grouped, box) == 0);
  ck_assert (largest_difference (alone, strangers, box) > 0);
}
GST_END_TEST

/* The point that is read is on the pill, 14 px beside the card's edge. */
GST_START_TEST (nothing_jumps_as_a_glass_slides_onto_another)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");
  g_autoptr (Picture) black = picture_new (WIDTH, HEIGHT);
  double first = NAN, last = NAN;

  for (int left = 122; left >= 98; left--) {
    g_autoptr (Picture) drawn = gauge_draw (
        rig, black,
        CARD "role=tile-active " SECOND "glass1::lens-amount=0 glass1::rectangle=<%d,30,110,60>",
        left);
    double level = picture_at (drawn, 134, 60)[1];

    ck_assert_msg (!(fabs (level - last) > 6), "%g after %g, at %d", level, last, left);
    first = isnan (first) ? level : first;
    last = level;
  }
  g_assert_cmpfloat (last, >, first + 15);
}
GST_END_TEST

GST_START_TEST (a_menu_dims_glass_that_lies_on_glass)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");
  g_autoptr (Picture) backdrop = busy_backdrop ();
  const char *two = CARD SECOND "glass1::rectangle=<25,40,80,40>";
  g_autoptr (Picture) plain = gauge_draw (rig, backdrop, "%s", two);
  g_autoptr (Picture) dimmed =
      gauge_draw (rig, backdrop,
                  "%s glass2::presence=1 glass2::role=menu glass2::rectangle=<170,10,60,100>", two);

  assert_near (picture_at (dimmed, 65, 60)[1], 0.52 * picture_at (plain, 65, 60)[1], 1);
}
GST_END_TEST

GST_START_TEST (adaptive_glass_takes_its_appearance_from_the_glass_under_it)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");
  const char *pill = SECOND "glass1::adaptive=true glass1::rectangle=<-600,-110,1200,186>";

  assert_near (gauge_level (rig, 255, "role=live-activity %s", pill),
               gauge_level (rig, 19, GAUGE_SMALL " dark=true"), 1);
}
GST_END_TEST

/* A line of one px in every 16 scrolls past each edge of the frame. Under an exact blur, a line
 * and its mirror image come to 3.2 levels as they leave. */
GST_START_TEST (thin_lines_do_not_blink_at_the_frames_edge)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");
  gboolean across = __i__;
  double least[2] = {255, 255}, most[2] = {0};

  for (int phase = 0; phase < 16; phase++) {
    g_autoptr (Picture) lines = picture_new (across ? 150 : 8, across ? 8 : 150);

    for (int i = 0; i < lines->width * lines->height; i++)
      for (int c = 0; c < 3; c++)
        lines->levels[i][c] = ((across ? i % 150 : i / 8) + phase) % 16 == 0 ? 255 : 0;

    g_autoptr (Picture) drawn = gauge_draw (rig, lines, "role=control-center");

    for (int far = 0; far < 2; far++) {
      least[far] = fmin (least[far], picture_at (drawn, far * 150, far * 150)[1]);
      most[far] = fmax (most[far], picture_at (drawn, far * 150, far * 150)[1]);
    }
  }
  g_assert_cmpfloat (fmax (most[0] - least[0], most[1] - least[1]), <=, 4);
}
GST_END_TEST

static Suite *
stacking_suite (void)
{
  Suite *suite = suite_create ("stacking");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, a_faint_glass_cuts_no_hole, 0, GLASS_N_PROFILES);
  tcase_add_test (tests, a_glass_on_others_is_as_if_drawn_by_a_second_filter);
  tcase_add_test (tests, neighbours_do_not_see_each_other);
  tcase_add_test (tests, a_group_shares_one_backdrop);
  tcase_add_test (tests, nothing_jumps_as_a_glass_slides_onto_another);
  tcase_add_test (tests, a_menu_dims_glass_that_lies_on_glass);
  tcase_add_test (tests, adaptive_glass_takes_its_appearance_from_the_glass_under_it);
  tcase_add_loop_test (tests, thin_lines_do_not_blink_at_the_frames_edge, 0, 2);
  return suite;
}

GST_CHECK_MAIN (stacking)
