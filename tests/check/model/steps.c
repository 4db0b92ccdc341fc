/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Apple's steps, against a simulator's readings and against what each step is for. */
#include "csv.h"
#include "gauge.h"
#include "scenes.h"

/* The frame's first pixel is at the middle of a square glass, or on its axis by the outline. */
static Picture *
draw_flat (Rig *rig, const GPtrArray *table, guint row, int colour_column, const char *properties)
{
  g_autoptr (Picture) flat = backdrop_flat (4, 4, csv_number (table, row, colour_column),
                                            csv_number (table, row, colour_column + 1),
                                            csv_number (table, row, colour_column + 2));

  return gauge_draw (rig, flat, "%s", properties);
}

GST_START_TEST (flat_colours_are_the_simulators)
{
  g_autoptr (GPtrArray) table =
      csv_read (__i__ ? "material/flat-tinted.csv" : "material/flat-colours.csv");
  g_autoptr (Rig) rig = rig_new ("scale=3");

  for (guint i = 0; i < table->len; i++) {
    double side_px = 3 * csv_number (table, i, 4);
    guint32 tint = __i__ ? lrint (255 * csv_number (table, i, 14)) : 0;

    for (int c = 0; c < 3 && __i__; c++)
      tint = tint << 8 | (guint) csv_number (table, i, 11 + c);

    g_autofree char *glass =
        g_strdup_printf ("tint=%s dark=%d role=%s rectangle=<%f,%f,%f,%f> tint-color=%u",
                         csv_text (table, i, 1), g_str_equal (csv_text (table, i, 2), "dark"),
                         g_str_equal (csv_text (table, i, 3), "clear") ? "clear" : "pill", -side_px,
                         -side_px / 2, 2 * side_px, side_px, tint);
    g_autoptr (Picture) drawn = draw_flat (rig, table, i, 5, glass);

    for (int c = 0; c < 3; c++)
      ck_assert_msg (fabs (drawn->levels[0][c] - csv_number (table, i, 8 + c)) <= 2,
                     "row %u: %g, not %s", i, drawn->levels[0][c], csv_text (table, i, 8 + c));
  }
}
GST_END_TEST

GST_START_TEST (the_rim_is_the_simulators)
{
  g_autoptr (GPtrArray) table = csv_read ("material/rim-points.csv");
  g_autoptr (Rig) rig = rig_new ("scale=3");
  double squares = 0;

  for (guint i = 0; i < table->len; i++) {
    double scale = csv_number (table, i, 0), side_px = scale * csv_number (table, i, 2);
    double edge_px = 0.5 - scale * csv_number (table, i, 7), across_px = 0.5 - side_px / 2;
    gboolean is_top = g_str_equal (csv_text (table, i, 6), "top");
    g_autofree char *glass =
        g_strdup_printf ("scale=%f dark=%d rectangle=<%f,%f,%f,%f>", scale,
                         g_str_equal (csv_text (table, i, 1), "dark"), is_top ? across_px : edge_px,
                         is_top ? edge_px : across_px, side_px, side_px);
    g_autoptr (Picture) drawn = draw_flat (rig, table, i, 3, glass);

    squares += pow (
        drawn->levels[0][strcspn ("rgb", csv_text (table, i, 8))] - csv_number (table, i, 9), 2);
  }
  ck_assert_msg (sqrt (squares / table->len) < 2, "%.2f levels rms", sqrt (squares / table->len));
}
GST_END_TEST

/* Upright stripes, black and white. */
static Picture *
stripes (int width, int height, double period_px)
{
  Picture *picture = picture_new (width, height);

  for (int i = 0; i < width * height; i++)
    for (int c = 0; c < 3; c++)
      picture->levels[i][c] = fmod (i % width + 0.5, period_px) < period_px / 2 ? 255 : 0;
  return picture;
}

static double
range_in_row (const Picture *picture, int y, int from, int to)
{
  float least = 255, most = 0;

  for (int x = from; x < to; x++) {
    least = fminf (least, picture_at (picture, x, y)[1]);
    most = fmaxf (most, picture_at (picture, x, y)[1]);
  }
  return most - least;
}

GST_START_TEST (the_blur_grows_with_size_and_with_depth)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");
  g_autoptr (Picture) backdrop = stripes (200, 200, 40);
  g_autoptr (Picture) bar = gauge_draw (rig, backdrop, "rectangle=<-400,0,1000,186> tint=0");
  g_autoptr (Picture) card = gauge_draw (rig, backdrop, "rectangle=<-400,0,1000,360> tint=0");

  ck_assert (range_in_row (bar, 93, 60, 140) > 60);
  ck_assert (range_in_row (card, 180, 60, 140) < range_in_row (bar, 93, 60, 140) / 3);
  ck_assert (range_in_row (card, 62, 60, 140) > 1.5 * range_in_row (card, 180, 60, 140));
}
GST_END_TEST

/* The outermost pt shows what lies beside the glass, and the next does not. */
GST_START_TEST (the_outer_lens_shows_what_is_beside_the_glass)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");
  g_autoptr (Picture) backdrop = picture_new (160, 8);

  for (int i = 0; i < 160 * 8; i++)
    backdrop->levels[i][0] = i % 160 < 60 ? 255 : 0;

  g_autoptr (Picture) drawn = gauge_draw (rig, backdrop, "dark=true rectangle=<60,-300,132,600>");

  ck_assert (picture_at (drawn, 60, 4)[0] > picture_at (drawn, 64, 4)[0] + 40);
}
GST_END_TEST

/* The edge's place across the top of a large capsule, whose slope must never jump. */
GST_START_TEST (a_large_capsule_has_no_corner_where_its_ends_begin)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");
  g_autoptr (Picture) black = picture_new (660, 60);
  g_autoptr (Picture) drawn =
      gauge_draw (rig, black, "rectangle=<0,2,1300,800> tint-color=0xffffffff blur=0");
  double edges_px[23] = {0};

  for (guint i = 0; i < G_N_ELEMENTS (edges_px); i++) {
    int x = 290 + 16 * i, y = 0;

    while (picture_at (drawn, x, y + 2)[1] == 0)
      y++;
    edges_px[i] = y + 3 - picture_at (drawn, x, y + 2)[1] / picture_at (drawn, x, y + 3)[1];
    if (i >= 2)
      assert_near (edges_px[i] - 2 * edges_px[i - 1] + edges_px[i - 2], 0.3, 0.9);
  }
  ck_assert (edges_px[0] > 15 && edges_px[22] < 3);
}
GST_END_TEST

GST_START_TEST (aligned_edges_of_a_group_stay_straight)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");
  g_autoptr (Picture) black = picture_new (200, 40);
  g_autoptr (Picture) drawn =
      gauge_draw (rig, black,
                  "scale=1 group=g spacing=20 radius=4 rectangle=<0,20,110,50> glass1::presence=1 "
                  "glass1::group=g glass1::radius=4 glass1::rectangle=<90,20,110,50>");

  ck_assert (picture_at (drawn, 100, 18)[1] == 0 && picture_at (drawn, 100, 21)[1] > 100);
}
GST_END_TEST

GST_START_TEST (blur_is_the_sigma_of_all_that_is_seen)
{
  static const char *const roles[] = {"clear", "pill dark=true", "pill tint=0", "panel", "lens"};
  g_autoptr (Rig) rig = rig_new ("profile=%d", __i__);
  g_autoptr (Picture) fine = stripes (200, 120, 12);

  for (guint i = 0; i < G_N_ELEMENTS (roles); i++) {
    g_autoptr (Picture) drawn =
        gauge_draw (rig, fine, "role=%s blur=12 rectangle=<-300,0,800,120>", roles[i]);

    assert_near (gauge_sigma (rig, 30, GAUGE_SMALL " role=%s blur=6", roles[i]), 18, 1.8);
    for (int y = 1; y < 119; y++)
      ck_assert_msg (range_in_row (drawn, y, 88, 112) <= 2, "%s, row %d", roles[i], y);
  }
}
GST_END_TEST

GST_START_TEST (zoom_magnifies_about_the_centre)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");
  g_autoptr (Picture) backdrop = picture_new (200, 200);

  for (int c = 0; c < 3; c++)
    for (int i = 0; i < 4; i++)
      picture_at (backdrop, 109 + i % 2, 94 + i / 2)[c] = 200;
  for (int zoom = 1; zoom <= 8; zoom *= 2) {
    g_autoptr (Picture) drawn =
        gauge_draw (rig, backdrop, "role=%s scale=1 rectangle=<-20,-20,240,240> radius=20 zoom=%d",
                    __i__ ? "clear" : "dock", zoom);
    double total = 0, x = 0, y = 0, ground = picture_at (drawn, 60, 130)[1];

    for (int j = 40; j < 130; j++)
      for (int i = 80; i < 195; i++) {
        double light = picture_at (drawn, i, j)[1] - ground;

        total += light;
        x += light * (i + 0.5);
        y += light * (j + 0.5);
      }
    assert_near (x / total, 100 + 10 * zoom, 0.5);
    assert_near (y / total, 100 - 5 * zoom, 0.5);
  }
}
GST_END_TEST

GST_START_TEST (a_scroll_edge_fades_inward_from_its_anchor)
{
  g_autoptr (Rig) rig = rig_new ("scale=3 role=scroll-edge anchor=%s", __i__ ? "bottom" : "top");
  g_autoptr (Picture) backdrop = stripes (120, 300, 12), veiled = rig_draw (rig, backdrop, 0);
  double last = 0;

  rig_set (rig, "dim=0");

  g_autoptr (Picture) blurred = rig_draw (rig, backdrop, 0);

  for (int depth_px = 0; depth_px < 300; depth_px += 4) {
    int y = __i__ ? 299 - depth_px : depth_px;
    double range = range_in_row (blurred, y, 48, 72);

    ck_assert_msg (range >= last - 2 && (depth_px > 90 || range < 30) &&
                       (depth_px < 245 || range == 255),
                   "%g at %d", range, depth_px);
    ck_assert (range_in_row (veiled, y, 48, 72) <= (depth_px < 170 ? 0.8 * range + 2 : range));
    last = range;
  }
}
GST_END_TEST

GST_START_TEST (ios26_over_a_scroll_edge_keeps_the_pages_colour)
{
  g_autoptr (Rig) rig = rig_new ("profile=ios26");
  g_autoptr (Picture) page = backdrop_flat (4, 4, 40, 90, 200);
  g_autoptr (Picture) plain = gauge_draw (rig, page, GAUGE_SMALL " dark=true");
  g_autoptr (Picture) scrolled = gauge_draw (rig, page, GAUGE_SMALL " dark=true " GAUGE_SCROLLED);

  assert_near (plain->levels[0][2] - plain->levels[0][0], 160 * 0.97 * 0.635, 2);
  assert_near (scrolled->levels[0][2] - scrolled->levels[0][0], 160 * 0.97 * 1.3, 2);
}
GST_END_TEST

/* Where its rim shrinks the picture, one read for each pixel would alias, by over 30 levels rms. */
GST_START_TEST (a_held_lens_is_as_smooth_as_a_render_four_times_as_fine)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");
  g_autoptr (Picture) backdrop = stripes (120, 230, 8), fine_backdrop = stripes (480, 920, 32);
  g_autoptr (Picture) drawn = gauge_draw (rig, backdrop, "role=lens rectangle=<8,7,348,216>");
  g_autoptr (Picture) fine =
      gauge_draw (rig, fine_backdrop, "scale=12 role=lens rectangle=<32,28,1392,864>");
  double squares = 0, count = 0;

  for (int y = 0; y < drawn->height; y++)
    for (int x = 0; x < 116; x++) {
      double depth_px = 108 - hypot (x + 0.5 - 116, y + 0.5 - 115), mean = 0;

      for (int i = 0; i < 16; i++)
        mean += picture_at (fine, 4 * x + i % 4, 4 * y + i / 4)[1] / 16;
      if (depth_px > 1 && depth_px < 6) {
        squares += pow (picture_at (drawn, x, y)[1] - mean, 2);
        count++;
      }
    }
  ck_assert_msg (sqrt (squares / count) < 13, "%.1f levels rms", sqrt (squares / count));
}
GST_END_TEST

GST_START_TEST (a_menu_opens_as_a_clear_lens_and_frosts_as_it_grows)
{
  g_autoptr (Rig) rig = rig_new ("scale=1");
  g_autoptr (Picture) grey = backdrop_flat (280, 240, 100, 100, 100);
  double last = 100;

  for (int percent = 30; percent <= 100; percent += 10) {
    g_autoptr (Picture) drawn = gauge_draw (
        rig, grey,
        "scale=1 role=text rectangle=<130,110,20,20> glass1::presence=1 glass1::role=popup-menu "
        "glass1::rectangle=<15,16,250,208> glass1::source=glass0 glass1::value=%f",
        percent / 100.0);
    double level = picture_at (drawn, 140, 120)[1];

    ck_assert_msg (level >= last && (percent > 40 || level < 118), "%g at %d %%", level, percent);
    last = level;
  }
  ck_assert (last > 180);
}
GST_END_TEST

static Suite *
steps_suite (void)
{
  Suite *suite = suite_create ("steps");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, flat_colours_are_the_simulators, 0, 2);
  tcase_add_test (tests, the_rim_is_the_simulators);
  tcase_add_test (tests, the_blur_grows_with_size_and_with_depth);
  tcase_add_test (tests, the_outer_lens_shows_what_is_beside_the_glass);
  tcase_add_test (tests, a_large_capsule_has_no_corner_where_its_ends_begin);
  tcase_add_test (tests, aligned_edges_of_a_group_stay_straight);
  tcase_add_loop_test (tests, blur_is_the_sigma_of_all_that_is_seen, 0, GLASS_N_PROFILES);
  tcase_add_loop_test (tests, zoom_magnifies_about_the_centre, 0, 2);
  tcase_add_loop_test (tests, a_scroll_edge_fades_inward_from_its_anchor, 0, 2);
  tcase_add_test (tests, ios26_over_a_scroll_edge_keeps_the_pages_colour);
  tcase_add_test (tests, a_held_lens_is_as_smooth_as_a_render_four_times_as_fine);
  tcase_add_test (tests, a_menu_opens_as_a_clear_lens_and_frosts_as_it_grows);
  return suite;
}

GST_CHECK_MAIN (steps)
