/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The example scenes. */
#include "scenes.h"
#include "show.h"

static Show *
show_example (const char *name, const Picture *backdrop)
{
  g_autofree char *path =
      g_strdup_printf ("%s/examples/scenes/%s.scene", g_getenv ("GLASS_SOURCE_DIR"), name);
  Show *show = show_new (4, 4, NULL, "");

  g_object_set (show->rig->filter, "scene-file", path, NULL);
  show_set_backdrop (show, backdrop);
  return show;
}

static void
assert_within_frame (const Show *show)
{
  const GValue *glasses = gst_structure_get_value (show->report, "glasses");

  for (guint i = 0; i < gst_value_array_get_size (glasses); i++) {
    const char *name = gst_structure_get_string (
        gst_value_get_structure (gst_value_array_get_value (glasses, i)), "name");
    GlassRect rect = show_rect (show, name);

    if (g_str_equal (name, "news")) /* The ticker's text is clipped. */
      continue;
    if (show_field (show, name, "presence") < 1) /* Glass forms from a larger size. */
      rect = glass_rect_scale (rect, 1 / 1.2f, 1 / 1.2f);
    ck_assert_msg (rect.x >= 0 && rect.x + rect.width <= show->info.width, "%s sticks out", name);
    /* The sheet, and what rides on it, come from above. */
    ck_assert_msg (rect.y + rect.height <= show->info.height + 0.01f, "%s sticks out", name);
  }
}

GST_START_TEST (each_fits_any_frame_and_its_fingers_find_their_glass)
{
  static const struct {
    const char *name;
    double length_s;
    const char *outcome;
  } examples[] = {
      {"logo", 3, ""},
      {"lower-third", 3, ""},
      {"merging-drops", 4, ""},
      {"phone", 9,
       "*spatial value=1*volume value=*menu index=1*tools index=4*selected=0*selected=3; "},
      {"player-controls", 3, "*play inside=true*play inside=true*forward inside=true; "},
      {"segmented-tap", 4, "*red selected=1*plain selected=2*plain selected=0; "},
      {"tab-bar-minimize", 3, ""},
      {"sheet-pull", 4, "*open=true*open=false; "},
      {"tab-bar-drag", 4, "*selected=2*selected=0; "},
      {"two-speakers", 8, ""},
      {"tour", 20,
       "*forward inside=true*subtitles value=1*range selected=2*tabs selected=2*selected=0*menu "
       "index=1*ask index=1*open=true*open=false; "},
  };
  static const int sizes[][2] = {{192, 108}, {78, 169}, {90, 90}, {240, 60}};

  for (guint s = 0; s < G_N_ELEMENTS (sizes); s++)
    for (guint e = 0; e < G_N_ELEMENTS (examples); e++) {
      g_autoptr (Picture) backdrop = backdrop_flat (sizes[s][0], sizes[s][1], 40, 90, 70);
      g_autoptr (Show) show = show_example (examples[e].name, backdrop);
      int n_frames = 4 * examples[e].length_s, n_drawn = 0;

      for (int i = 0; i <= n_frames; i++) {
        show_at (show, i / 4.0);
        assert_within_frame (show);
        n_drawn += !frames_match (show->frame, show->backdrop, &show->info);
      }
      ck_assert_int_gt (n_drawn, n_frames * 3 / 4);
      ck_assert_msg (g_pattern_match_simple (examples[e].outcome, show->heard->str),
                     "%s at %dx%d: %s", examples[e].name, sizes[s][0], sizes[s][1],
                     show->heard->str);
    }
}
GST_END_TEST

static double
luminance (const float *levels)
{
  static const double weights[] = {0.2126, 0.7152, 0.0722};
  double sum = 0;

  for (int c = 0; c < 3; c++)
    sum += weights[c] * pow ((levels[c] / 255 + 0.055) / 1.055, 2.4);
  return sum;
}

static int
by_size (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

/* WCAG's ratio between the ink, which is the lightest, and the median of the glass. */
static double
contrast_on (const Show *show, const char *name)
{
  g_autoptr (Picture) picture = frame_to_picture (show->frame, &show->info);
  g_autoptr (GArray) lights = g_array_new (FALSE, FALSE, sizeof (double));
  GlassRect rect = glass_rect_scale (show_rect (show, name), 0.8f, 0.7f);

  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++)
      g_array_append_vals (lights, &(double){luminance (picture_at (picture, x, y))}, 1);
  g_array_sort (lights, by_size);
  return (g_array_index (lights, double, lights->len * 99 / 100) + 0.05) /
         (g_array_index (lights, double, lights->len / 2) + 0.05);
}

/* 3 is what WCAG asks of large text and of icons. */
GST_START_TEST (labels_stay_legible_over_bright_dark_and_busy_footage)
{
  static const struct {
    const char *scene, *glass;
    double time_s;
  } labels[] = {
      {"lower-third", "title", 2},      {"lower-third", "live", 2},
      {"player-controls", "play", 0.8}, {"player-controls", "chapter", 4},
      {"tab-bar-drag", "tabs", 0.55},   {"sheet-pull", "note", 2.5},
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  Picture *backdrops[] = {backdrop_flat (400, 390, 255, 255, 255),
                          backdrop_flat (400, 390, 0, 0, 0), backdrop_random (random, 400, 390)};

  for (guint b = 0; b < G_N_ELEMENTS (backdrops); g_free (backdrops[b++]))
    for (guint i = 0; i < G_N_ELEMENTS (labels); i++) {
      g_autoptr (Show) show = show_example (labels[i].scene, backdrops[b]);

      if (g_str_equal (labels[i].glass, "live"))
        rig_set (show->rig, "live::label=LIVE");
      show_at (show, labels[i].time_s);

      double contrast = contrast_on (show, labels[i].glass);

      ck_assert_msg (contrast >= 3, "%s on backdrop %u: %.1f", labels[i].glass, b, contrast);
    }
}
GST_END_TEST

static Suite *
showcase_suite (void)
{
  Suite *suite = suite_create ("showcase");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, each_fits_any_frame_and_its_fingers_find_their_glass);
  tcase_add_test (tests, labels_stay_legible_over_bright_dark_and_busy_footage);
  return suite;
}

GST_CHECK_MAIN (showcase)
