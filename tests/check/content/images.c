/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* How icons, symbols, masks and wallpapers are drawn. */
#include "backend.h"
#include "config.h"
#include "files.h"

static guint32
nothing (int x, int y)
{
  return 0;
}

/* 32 px across, with hard edges. */
static guint32
black_ring (int x, int y)
{
  double reach = hypot (x - 15.5, y - 15.5);

  return reach < 15 && reach > 6 ? 0xff : 0;
}

GST_START_TEST (an_icon_keeps_its_colours_and_proportions)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");

  write_png ("wide é.png", 200, 100, red);

  Marks marks = marks_of (rig, PILL, "'icon=wide é.png'");

  ck_assert (marks.most_colour == 255);
  assert_near (marks.x, 120, 1);
  assert_near (marks.y, 48, 1);
  assert_near (marks.box.x1 - marks.box.x0, 2 * (marks.box.y1 - marks.box.y0), 2);
}
GST_END_TEST

GST_START_TEST (an_icon_of_one_grey_takes_the_ink)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");

  write_png ("ring.png", 32, 32, black_ring);
  ck_assert (marks_of (rig, PILL, "icon=ring.png").darkest <= 25);
  ck_assert (marks_of (rig, PILL " dark=true", "icon=ring.png").lightest == 255);
}
GST_END_TEST

/* Its own size means nothing, however small or large. */
GST_START_TEST (an_svg_is_drawn_at_the_size_it_is_shown)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");

  if (!can_load_svg ())
    SKIP_TEST ("this gdk-pixbuf has no SVG loader");
  write_png ("square.png", 400, 400, red);
  for (int side = 2; side <= 20000; side *= 10000) {
    g_autofree char *name = g_strdup_printf ("%d.svg", side),
                    *icon = g_strconcat ("icon=", name, NULL);
    g_autofree char *svg = g_strdup_printf (
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 2 2'>"
        "<path d='M0 0H1V2H0z' fill='red'/></svg>",
        side, side);

    ck_assert (g_file_set_contents (name, svg, -1, NULL));

    Marks half = marks_of (rig, PILL, icon), whole = marks_of (rig, PILL, "icon=square.png");

    assert_near (half.weight / whole.weight, 0.5, 0.02);
    assert_near (half.steepness / whole.steepness, 1, 0.3);
  }
}
GST_END_TEST

GST_START_TEST (a_mask_is_the_shape_of_the_glass_without_its_steps)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");
  g_autoptr (Picture) black = picture_new (192, 192);

  write_png ("ring.png", 32, 32, black_ring);
  write_png ("empty.png", 32, 32, nothing);

  g_autoptr (Picture) ring =
      gauge_draw (rig, black, "role=tile-active mask=ring.png rectangle=<0,0,192,192>");
  g_autoptr (Picture) empty = gauge_draw (rig, black, "mask=empty.png rectangle=<0,0,192,192>");

  for (int degrees = 0; degrees < 360; degrees += 3) {
    double width_px = 0;

    for (int reach = 60; reach < 96; reach++)
      width_px += picture_sample (ring, 95.5 + (reach + 0.5) * cos (degrees * G_PI / 180),
                                  95.5 + (reach + 0.5) * sin (degrees * G_PI / 180), 1) /
                  250;
    /* One of the file's pixels is 6 px. */
    assert_near (60 + width_px, 90, 2);
  }
  ck_assert (picture_at (ring, 96, 96)[1] == 0 && picture_at (ring, 4, 4)[1] == 0);
  ck_assert (picture_rms (empty, black, 0, 0, 192, 192) == 0);
}
GST_END_TEST

GST_START_TEST (a_mask_has_a_lens_at_both_of_its_edges)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");

  write_png ("ring.png", 32, 32, black_ring);

  g_autoptr (Picture) map =
      gauge_lens_map (rig, 192, 2, GAUGE_X, "role=clear mask=ring.png rectangle=<0,-95,192,192>");

  /* The ring runs from 6 to 60 px. */
  ck_assert (map->levels[10][1] > 5 && map->levels[55][1] < -5);
  assert_near (map->levels[33][1], 0, 1);
}
GST_END_TEST

GST_START_TEST (a_sheet_shows_its_wallpaper_in_the_frames_own_pixels)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");
  g_autoptr (Picture) grey = backdrop_flat (64, 96, 100, 100, 100);
  const char *sheet =
      "role=cover-sheet wallpaper=paper.png rectangle=<-500,0,1000,60> lens-amount=0";

  write_png ("paper.png", 64, 96, noise);

  g_autoptr (Picture) drawn = gauge_draw (rig, grey, "%s", sheet);
  g_autoptr (Picture) faint = gauge_draw (rig, grey, "%s presence=0.02", sheet);

  for (int y = 0; y < 58; y++)
    for (int x = 0; x < 64; x++)
      assert_near (picture_at (drawn, x, y)[0], 0.97 * (noise (x, y) >> 24), 1.5);
  assert_near (picture_at (drawn, 32, 80)[0], 100 * (1 - 0.13 / 5), 1);
  ck_assert (picture_rms (faint, grey, 0, 0, 64, 96) < 3);
}
GST_END_TEST

/* The CPU keeps the rows that a wallpaper covers. Each change must show as it does in a new filter,
 * on a frame that is other than the one before. */
GST_START_TEST (a_wallpaper_keeps_nothing_of_an_earlier_frame)
{
  static const GstVideoFormat formats[] = {GST_VIDEO_FORMAT_NV12, GST_VIDEO_FORMAT_Y42B,
                                           GST_VIDEO_FORMAT_RGB, GST_VIDEO_FORMAT_BGRA};
  static const char *const changes[] = {"role=cover-sheet wallpaper=a.png rectangle=<0,0,150,160>",
                                        "",
                                        "height=180",
                                        "",
                                        "wallpaper=b.png",
                                        "formation=1",
                                        "tint-color=0x8000ff00",
                                        "x=0.5",
                                        "",
                                        "x=0 y=6",
                                        "presence=0.5",
                                        "",
                                        "presence=1 y=0",
                                        "wallpaper=-",
                                        "wallpaper=a.png"};
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GString) properties = g_string_new ("scale=0.5");
  g_autoptr (Rig) rig = rig_new ("%s", properties->str);

  write_png ("a.png", 150, 200, noise);
  write_png ("b.png", 150, 200, red);
  for (guint i = 0; i < G_N_ELEMENTS (formats) * G_N_ELEMENTS (changes); i++) {
    const char *change = changes[i % G_N_ELEMENTS (changes)];
    GstVideoInfo info = frame_info (formats[i / G_N_ELEMENTS (changes)], 150, 200);
    g_autoptr (GstBuffer) input = gst_buffer_new_and_alloc (info.size);

    gst_buffer_memset (input, 0, g_rand_int_range (random, 16, 236), info.size);
    g_string_append_printf (properties, " %s", change);
    rig_set (rig, "%s", change);

    g_autoptr (Rig) fresh = rig_new ("%s", properties->str);
    g_autoptr (GstBuffer) drawn = rig_push (rig, input, &info, i);
    g_autoptr (GstBuffer) expected = rig_push (fresh, input, &info, i);

    ck_assert_msg (frames_match (drawn, expected, &info), "%s, change %u",
                   GST_VIDEO_INFO_NAME (&info), i);
  }
}
GST_END_TEST

static guint32
white_disc_on_black (int x, int y)
{
  return hypot (x - 47.5, y - 47.5) < 40 ? 0xffffffff : 0xff;
}

static guint32
black_disc_on_white (int x, int y)
{
  return white_disc_on_black (x, y) ^ 0xffffff00;
}

static guint32
blue_disc_on_black (int x, int y)
{
  return white_disc_on_black (x, y) & 0xffff;
}

static guint32
black_disc_on_clear (int x, int y)
{
  return white_disc_on_black (x, y) >> 24;
}

GST_START_TEST (a_mask_with_no_alpha_is_what_stands_out_from_its_background)
{
  static const Painter discs[] = {white_disc_on_black, black_disc_on_white, blue_disc_on_black};
  static const char glass[] = "role=tile-active mask=mask.png rectangle=<0,0,96,96>";
  g_autoptr (Rig) rig = rig_new ("scale=1");
  g_autoptr (Picture) black = picture_new (96, 96);

  write_png ("mask.png", 96, 96, black_disc_on_clear);

  g_autoptr (Picture) disc = gauge_draw (rig, black, "%s", glass);

  ck_assert (picture_at (disc, 48, 48)[1] > 200 && picture_at (disc, 8, 8)[1] == 0);
  for (guint i = 0; i < G_N_ELEMENTS (discs); i++) {
    write_png ("mask.png", 96, 96, discs[i]);

    g_autoptr (Picture) drawn = gauge_draw (rig, black, "%s", glass);

    assert_near (picture_rms (drawn, disc, 0, 0, 96, 96), 0, 0.5);
  }
  write_png ("mask.png", 96, 96, red);

  g_autoptr (Picture) square = gauge_draw (rig, black, "%s", glass);

  ck_assert (picture_at (square, 8, 8)[1] > 200);
}
GST_END_TEST

GST_START_TEST (a_dash_is_no_image)
{
  g_autoptr (Rig) rig = rig_new ("scale=1");

  ck_assert (marks_of (rig, PILL, "icon=- mask=- wallpaper=-").weight == 0);
}
GST_END_TEST

/* The names are those that the message about an unknown one lists. */
GST_START_TEST (each_symbol_is_its_own_and_takes_the_ink)
{
#ifndef HAVE_PANGO
  SKIP_TEST ("symbols need Pango's cairo");
#endif
  g_autoptr (Rig) rig = rig_new ("scale=1");
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  ck_assert (marks_of (rig, PILL " dark=true", "icon=symbol:Play").lightest == 255);
  rig_set (rig, "icon=symbol:plya");

  g_autofree char *message = rig_pop_complaint (rig, GST_MESSAGE_WARNING);

  ck_assert (g_pattern_match_simple ("*symbol:plya*expected one of play, *", message));

  g_auto (GStrv) names = g_strsplit (strstr (message, "play, "), ", ", -1);

  ck_assert_int_eq (g_strv_length (names), 40);
  for (char **name = names; *name; name++) {
    g_autofree char *icon = g_strconcat ("icon=symbol:", *name, NULL);
    Marks marks = marks_of (rig, "rectangle=<88,16,64,64>", icon);

    ck_assert_msg (marks.darkest <= 25 && marks.most_colour <= 2, "%s", *name);
    assert_near ((marks.box.x0 + marks.box.x1) / 2.0, 120, 6);
    assert_near ((marks.box.y0 + marks.box.y1) / 2.0, 48, 2);
    ck_assert (
        g_hash_table_add (seen, g_strdup_printf ("%g %g %g", marks.weight, marks.x, marks.y)));
  }
}
GST_END_TEST

/* How many px the edge of a stop sign takes to go from the glass's level to the ink's. */
GST_START_TEST (a_symbol_is_sharp_at_any_size)
{
#ifndef HAVE_PANGO
  SKIP_TEST ("symbols need Pango's cairo");
#endif
  g_autoptr (Rig) rig = rig_new ("scale=1");
  g_autoptr (Picture) white = backdrop_flat (360, 360, 255, 255, 255);

  for (int side = 36; side <= 360; side *= 3) {
    g_autoptr (Picture) drawn =
        gauge_draw (rig, white, "icon=symbol:stop radius=0 rectangle=<0,0,%d,%d>", side, side);
    int n_between = 0;

    ck_assert (picture_at (drawn, side / 2, side / 2)[1] <= 25);
    for (int x = side / 6; x < side / 2; x++)
      n_between += fabsf (picture_at (drawn, x, side / 2)[1] - 135) < 100;
    ck_assert_int_le (n_between, 1);
  }
}
GST_END_TEST

static Suite *
images_suite (void)
{
  Suite *suite = suite_create ("images");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_checked_fixture (tests, enter_folder, remove_folder);
  tcase_add_test (tests, an_icon_keeps_its_colours_and_proportions);
  tcase_add_test (tests, an_icon_of_one_grey_takes_the_ink);
  tcase_add_test (tests, an_svg_is_drawn_at_the_size_it_is_shown);
  tcase_add_test (tests, a_mask_is_the_shape_of_the_glass_without_its_steps);
  tcase_add_test (tests, a_mask_has_a_lens_at_both_of_its_edges);
  tcase_add_test (tests, a_sheet_shows_its_wallpaper_in_the_frames_own_pixels);
  if (!backend_is_gl ())
    tcase_add_test (tests, a_wallpaper_keeps_nothing_of_an_earlier_frame);
  tcase_add_test (tests, a_mask_with_no_alpha_is_what_stands_out_from_its_background);
  tcase_add_test (tests, a_dash_is_no_image);
  tcase_add_test (tests, each_symbol_is_its_own_and_takes_the_ink);
  tcase_add_test (tests, a_symbol_is_sharp_at_any_size);
  return suite;
}

GST_CHECK_MAIN (images)
