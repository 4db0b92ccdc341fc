/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The contrast of ink with its glass, by WCAG's formula, and letters of glass. */
#include "model/roles.h"
#include "scenes.h"
#include "show.h"

#define WIDTH 200
#define HEIGHT 100
#define BOX "scale=1 rectangle=<10,10,180,80> "
/* It shows the ink's full colour. */
#define BLOCKS "\u2588"

static const float grounds[][3] = {{255, 255, 255}, {0, 0, 0},     {120, 120, 120}, {170, 170, 170},
                                   {0, 255, 0},     {255, 0, 255}, {255, 0, 0},     {0, 0, 255},
                                   {255, 255, 0},   {0, 255, 255}};

static Picture *
ground (guint index)
{
  return backdrop_flat (WIDTH, HEIGHT, grounds[index][0], grounds[index][1], grounds[index][2]);
}

static double
luminance_at (const Picture *picture, int x, int y)
{
  double sum = 0.05;

  for (int c = 0; c < 3; c++)
    sum += glass_luma_weights[c] *
           gst_video_transfer_function_decode (GST_VIDEO_TRANSFER_SRGB,
                                               picture_at (picture, x, y)[c] / 255);
  return sum;
}

/* Between the middle, which is ink, and the face beside that. */
static double
contrast_in (const Picture *picture)
{
  double ink = luminance_at (picture, WIDTH / 2, HEIGHT / 2);
  double face = luminance_at (picture, WIDTH / 2 + 20, HEIGHT / 2);

  return MAX (ink, face) / MIN (ink, face);
}

GST_START_TEST (ink_has_3_to_1_on_every_role_and_ground_and_4_5_on_fitted_glass)
{
  static const struct {
    const char *properties;
    double least;
  } kinds[] = {
      {"label=" BLOCKS, 3}, {"sublabel=" BLOCKS, 3}, {"fit-content=true label=" BLOCKS, 4.5}};
  g_autoptr (Rig) keeper = rig_new ("label=A"); /* The fonts stay loaded while it runs. */

  rig_harness (keeper);
  for (GlassRole role = 0; role < GLASS_N_ROLES; role++)
    for (guint k = 0; k < 2 * G_N_ELEMENTS (kinds); k++) {
      /* These draw no label, or are their label. */
      if (role == GLASS_ROLE_SWITCH || role == GLASS_ROLE_SLIDER || role == GLASS_ROLE_SEGMENTED ||
          role == GLASS_ROLE_CLOCK)
        continue;
      /* The other profiles differ only in the materials that these have. */
      if (__i__ > 0 && role != GLASS_ROLE_PILL && role != GLASS_ROLE_TOOLBAR &&
          role != GLASS_ROLE_CLEAR && role != GLASS_ROLE_POPUP_MENU && role != GLASS_ROLE_TODAY)
        continue;

      g_autoptr (Rig) rig = rig_new (BOX "role=%s dark=%d profile=%d align=center %s",
                                     glass_roles[role].name, k % 2, __i__, kinds[k / 2].properties);
      /* With no face to change, the ink can only be dark or white. */
      gboolean has_face =
          !glass_roles[role].is_bare && glass_roles[role].layer == GLASS_LAYER_GLASS;

      if (glass_roles[role].is_card && k / 2 == 1) /* Its text is at the left. */
        rig_set (rig, "padding=85");
      for (guint g = 0; g < G_N_ELEMENTS (grounds); g++) {
        g_autoptr (Picture) backdrop = ground (g);

        if (!has_face) /* Its ink takes a moment to turn. */
          g_free (rig_draw (rig, backdrop, 2 * g));

        g_autoptr (Picture) drawn = rig_draw (rig, backdrop, 2 * g + 1);

        ck_assert_msg (contrast_in (drawn) >= (has_face ? kinds[k / 2].least : 3),
                       "%s, case %u, on ground %u: %.2f", glass_roles[role].name, k, g,
                       contrast_in (drawn));
      }
    }
}
GST_END_TEST

GST_START_TEST (a_clock_has_3_to_1_on_every_ground_unless_dim_is_set)
{
  g_autoptr (Rig) rig = rig_new (BOX "role=clock label=I");
  g_autoptr (Picture) white = ground (0);
  guint n_greys = 2 * 17; /* Up and down again, since it remembers which it was. */

  for (guint g = 0; g < G_N_ELEMENTS (grounds) + n_greys; g++) {
    float level = 255 - 15 * abs ((int) g - 17);
    g_autoptr (Picture) backdrop =
        g < n_greys ? backdrop_flat (WIDTH, HEIGHT, level, level, level) : ground (g - n_greys);

    g_free (rig_draw (rig, backdrop, 2 * g));

    g_autoptr (Picture) drawn = rig_draw (rig, backdrop, 2 * g + 1);

    ck_assert_msg (contrast_in (drawn) >= 3, "On ground %u: %.2f", g, contrast_in (drawn));
  }

  g_autoptr (Picture) exact = rig_draw_once (white, BOX "role=clock label=I dim=0");

  assert_near (picture_at (exact, WIDTH / 2, HEIGHT / 2)[1], 211, 1);
}
GST_END_TEST

GST_START_TEST (ink_on_a_wallpaper_goes_by_the_wallpaper)
{
  g_autoptr (Picture) white = ground (0), black = ground (1);
  const char *scene =
      "scale=1 role=cover-sheet rectangle=<0,0,200,100> wallpaper=symbol:bell glass1::x=2 "
      "glass1::y=20 glass1::role=text glass1::label=" BLOCKS;
  g_autoptr (Picture) on_white = rig_draw_once (white, "%s", scene);
  g_autoptr (Picture) on_black = rig_draw_once (black, "%s", scene);

  ck_assert (picture_rms (on_white, on_black, 2, 15, 40, 45) < 1);
}
GST_END_TEST

GST_START_TEST (an_explicit_dim_and_apples_pages_leave_the_face_as_it_is)
{
  static const struct {
    const char *properties;
    float level;
  } cases[] = {{"dark=true dim=0", 255},
               {"role=clear dim=0.2", 255},
               {"dark=true", 0},
               {"dark=true", 44},
               {"dark=false", 255},
               {"dark=false", 242},
               {"tint-color=0xff34c759", 255},
               {"dark=true fit-content=true", 28},
               {"tint-color=0xff0088ff fit-content=true", 255}};

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    float level = cases[i].level;
    g_autoptr (Picture) page = backdrop_flat (WIDTH, HEIGHT, level, level, level);
    g_autoptr (Picture) empty = rig_draw_once (page, BOX "radius=40 %s", cases[i].properties);
    g_autoptr (Picture) labelled =
        rig_draw_once (page, BOX "radius=40 %s label=i", cases[i].properties);

    ck_assert_msg (picture_rms (empty, labelled, 0, 0, 80, HEIGHT) == 0, "%s", cases[i].properties);
  }
}
GST_END_TEST

GST_START_TEST (protected_ink_has_no_halo_and_one_light_patch_is_enough)
{
  g_autoptr (Picture) white = ground (0), patched = ground (1);

  for (int y = 0; y < HEIGHT; y++)
    for (int x = 110; x < 140; x++)
      memcpy (picture_at (patched, x, y), grounds[0], sizeof grounds[0]);

  g_autoptr (Picture) drawn = rig_draw_once (white, BOX "role=clear label=" BLOCKS);
  g_autoptr (Picture) partly = rig_draw_once (patched, BOX "role=clear label=" BLOCKS);
  int x = WIDTH / 2;

  while (picture_at (drawn, x, HEIGHT / 2)[1] > 200)
    x++;
  assert_near (picture_at (drawn, x + 1, HEIGHT / 2)[1], picture_at (drawn, x + 20, HEIGHT / 2)[1],
               1);
  ck_assert (contrast_in (partly) >= 3);
}
GST_END_TEST

GST_START_TEST (a_colour_in_markup_and_a_selected_tab_can_be_read)
{
  for (guint g = 0; g < 4; g++)
    for (int dark = 0; dark < 2; dark++) {
      g_autoptr (Picture) backdrop = ground (g);
      g_autoptr (Picture) tab =
          rig_draw_once (backdrop, BOX "role=tab-bar dark=%d tabs=<\\\"" BLOCKS "\\\">", dark);
      g_autoptr (Rig) rig = rig_new (BOX "dark=true fit-content=true use-markup=true");

      g_object_set (rig->filter, "label",
                    dark ? "<span color='#ff8686'>" BLOCKS "</span>"
                         : "<span color='#ffd60a'>" BLOCKS "</span>",
                    NULL);

      g_autoptr (Picture) caption = rig_draw (rig, backdrop, 0);

      ck_assert_msg (contrast_in (tab) >= 3, "%d on %u: %.2f", dark, g, contrast_in (tab));
      ck_assert_msg (contrast_in (caption) >= 4.5, "%d on %u: %.2f", dark, g,
                     contrast_in (caption));
    }
}
GST_END_TEST

GST_START_TEST (a_held_tab_can_be_read)
{
  for (guint g = 0; g < 2; g++) {
    g_autoptr (Picture) backdrop = backdrop_flat (WIDTH, HEIGHT, g ? 150 : 90, g ? 50 : 90, 90);
    g_autoptr (Picture) tab =
        rig_draw_once (backdrop, BOX "role=tab-bar dark=true press=1 tabs=<\\\"" BLOCKS "\\\">");

    ck_assert_msg (contrast_in (tab) >= 3, "on %u: %.2f", g, contrast_in (tab));
  }
}
GST_END_TEST

GST_START_TEST (a_word_on_a_lens_has_4_5_to_1)
{
  for (guint g = 0; g < G_N_ELEMENTS (grounds); g++) {
    g_autoptr (Picture) backdrop = ground (g);
    g_autoptr (Picture) drawn = rig_draw_once (
        backdrop, BOX "dark=true fit-content=true label=" BLOCKS " glass1::role=lens "
                      "glass1::source=glass0 glass1::tint-color=0x18ffffff");

    ck_assert_msg (contrast_in (drawn) >= 4.5, "On ground %u: %.2f", g, contrast_in (drawn));
  }
}
GST_END_TEST

GST_START_TEST (letters_of_glass_bend_the_picture_and_stand_out)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  g_autoptr (Picture) busy = backdrop_random (random, WIDTH, HEIGHT);
  g_autoptr (Picture) bent = rig_draw_once (busy, BOX "role=clear shape=label label=HI");
  g_autoptr (Picture) straight =
      rig_draw_once (busy, BOX "role=clear shape=label label=HI lens-amount=0");

  ck_assert (picture_rms (bent, straight, 60, 10, 140, 90) > 3);
  ck_assert (picture_rms (bent, busy, 0, 0, 30, HEIGHT) == 0);
  for (guint i = 0; i < 8; i++) {
    g_autoptr (Picture) backdrop = ground (i / 2);
    g_autoptr (Picture) drawn = rig_draw_once (backdrop, BOX "shape=label label=I dark=%d", i % 2);
    double least = 1, most = 0;

    for (int y = HEIGHT / 2; y < HEIGHT; y++) {
      least = fmin (least, luminance_at (drawn, WIDTH / 2, y));
      most = fmax (most, luminance_at (drawn, WIDTH / 2, y));
    }
    ck_assert_msg (most / least >= 3, "case %u: %.2f", i, most / least);
  }
}
GST_END_TEST

static Suite *
legibility_suite (void)
{
  Suite *suite = suite_create ("legibility");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, ink_has_3_to_1_on_every_role_and_ground_and_4_5_on_fitted_glass, 0,
                       GLASS_N_PROFILES);
  tcase_add_test (tests, a_clock_has_3_to_1_on_every_ground_unless_dim_is_set);
  tcase_add_test (tests, ink_on_a_wallpaper_goes_by_the_wallpaper);
  tcase_add_test (tests, an_explicit_dim_and_apples_pages_leave_the_face_as_it_is);
  tcase_add_test (tests, protected_ink_has_no_halo_and_one_light_patch_is_enough);
  tcase_add_test (tests, a_colour_in_markup_and_a_selected_tab_can_be_read);
  tcase_add_test (tests, a_held_tab_can_be_read);
  tcase_add_test (tests, a_word_on_a_lens_has_4_5_to_1);
  tcase_add_test (tests, letters_of_glass_bend_the_picture_and_stand_out);
  return suite;
}

GST_CHECK_MAIN (legibility)
