/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* `clip`: what is inside a glass is drawn and touched only within its outline. */
#include "scenes.h"
#include "show.h"

#define WIDTH 200
#define HEIGHT 120
/* It has no glass, which would see a backdrop that is inside it. */
#define WINDOW "glass, name=window, role=text, rectangle=<40,30,120,60>, radius=24, clip=true\n"

static float
depth_in_window (int x, int y)
{
  return 24 - hypotf (MAX (fabsf (x + 0.5f - 100) - 36, 0), MAX (fabsf (y + 0.5f - 60) - 6, 0));
}

static Picture *
draw (const char *scene, const char *properties)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (Picture) backdrop = backdrop_random (random, WIDTH, HEIGHT);
  g_autoptr (Show) show = show_new (WIDTH, HEIGHT, scene, properties);

  show_set_backdrop (show, backdrop);
  show_at (show, 0);
  return frame_to_picture (show->frame, &show->info);
}

static const char *const contents[] = {
    "role=text, rectangle=<-30,-25,180,110>, icon=symbol:stop, icon-size=110",
    "role=pill, rectangle=<60,-20,90,60>, dark=true, icon=symbol:star",
    "role=lens, rectangle=<-20,20,70,60>",
    "role=switch, x=85, y=40, value=1, press=1",
    "role=tab-bar, rectangle=<-30,15,190,62>, icons=<symbol:stop,symbol:stop>, press=0.5",
    "role=menu, rectangle=<70,20,80,60>",
    "role=spotlight, rectangle=<-40,-30,200,120>",
    "role=cover-sheet, rectangle=<-40,-30,200,120>, wallpaper=symbol:stop",
    ("role=text, name=row, rectangle=<50,30,90,50>\n"
     "glass, inside=row, rectangle=<10,0,80,50>, radius=0, tint-color=red"),
};

GST_START_TEST (nothing_changes_outside_the_outline_and_nothing_is_lost_inside)
{
  g_autofree char *scene = g_strconcat (WINDOW "glass, inside=window, ", contents[__i__], NULL);
  g_autoptr (Picture) empty = draw (WINDOW, "scale=1");
  g_autoptr (Picture) clipped = draw (scene, "scale=1");
  g_autoptr (Picture) whole = draw (scene, "scale=1 window::clip=false");
  int n_spilled = 0, n_inside = 0, n_lost = 0;

  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++) {
      float depth = depth_in_window (x, y), level = picture_at (clipped, x, y)[1];

      if (depth < -0.5f) {
        assert_near (level, picture_at (empty, x, y)[1], 0);
        n_spilled += level != picture_at (whole, x, y)[1];
      } else if (depth > 1) {
        n_inside += level != picture_at (empty, x, y)[1];
        n_lost += fabsf (level - picture_at (whole, x, y)[1]) > 3;
      }
    }
  /* A lens bends only what is left of the glass under it. */
  ck_assert_int_le (n_lost,
                    strstr (scene, "press=") || strstr (scene, "=lens") ? n_inside / 10 : 0);
  ck_assert (n_spilled > 100 && n_inside > 100);
}
GST_END_TEST

GST_START_TEST (every_outline_around_a_glass_clips_it)
{
  g_autoptr (Show) show =
      show_new (WIDTH, HEIGHT,
                "glass, name=a, role=text, rectangle=<20,0,999,999>, clip=true\n"
                "glass, name=b, role=text, inside=a, rectangle=<-20,20,999,999>, clip=true\n"
                "glass, name=c, role=text, inside=b, rectangle=<0,-20,100,999>, clip=true\n"
                "glass, name=d, role=text, inside=c, rectangle=<0,0,999,90>, clip=true\n"
                "glass, name=e, role=text, inside=d, rectangle=<0,0,999,999>, clip=true\n"
                "glass, role=tile-active, inside=e, rectangle=<-50,-50,400,400>\n",
                "scale=1");

  show_at (show, 0);
  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++)
      ck_assert ((show_level (show, x, y) != SHOW_GREY) ==
                 (x >= 20 && x < 100 && y >= 20 && y < 90));
}
GST_END_TEST

GST_START_TEST (touches_and_keys_reach_only_what_shows)
{
  g_autoptr (Show) show =
      show_new (WIDTH, HEIGHT,
                "glass, name=below, role=panel, rectangle=<0,0,200,120>\n" WINDOW
                "glass, name=gone, role=button, inside=window, x=-35, y=8\n"
                "glass, name=half, role=button, inside=window, x=90, y=8\n",
                "scale=1 interactive=true");

  show_at (show, 0);
  show_tap (show, 155, 60);
  show_assert_heard (show, "glass-press half; glass-release half inside=true; ");
  show_tap (show, 165, 60);
  show_assert_heard (show, "glass-press below; glass-release below inside=true; ");
  show_press_keys (show, "End Left Left Return");
  show_play (show, 0.1);
  ck_assert (strstr (show->heard->str, "inside=true") && !strstr (show->heard->str, "gone"));
}
GST_END_TEST

/* The second line is 16000 px long, and begins as the first does. */
GST_START_TEST (a_ticker_longer_than_an_image_stays_one_line)
{
  double sums[2] = {0};

  for (int i = 0; i < 2; i++) {
    g_autoptr (GString) scene = g_string_new (
        WINDOW
        "glass, role=text, inside=window, x=9, y=9, max-width=60000, label-color=red, label=\"");

    for (int word = 0; word < (i ? 300 : 3); word++)
      g_string_append (scene, "HEH ");
    g_string_append (scene, "\"\n");

    g_autoptr (Show) show = show_new (WIDTH, HEIGHT, scene->str, "scale=1.5");

    show_at (show, 0);
    for (int y = 30; y < 90; y++)
      for (int x = 40; x < 160; x++)
        sums[i] += SHOW_GREY - show_level (show, x, y);
  }
  ck_assert (fabs (sums[0]) > 1000);
  assert_near (sums[1], sums[0], 0.1 * fabs (sums[0]));
}
GST_END_TEST

static Suite *
clipping_suite (void)
{
  Suite *suite = suite_create ("clipping");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, nothing_changes_outside_the_outline_and_nothing_is_lost_inside, 0,
                       G_N_ELEMENTS (contents));
  tcase_add_test (tests, every_outline_around_a_glass_clips_it);
  tcase_add_test (tests, a_ticker_longer_than_an_image_stays_one_line);
  tcase_add_test (tests, touches_and_keys_reach_only_what_shows);
  return suite;
}

GST_CHECK_MAIN (clipping)
