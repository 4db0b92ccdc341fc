/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Glass that fits its content: its size, its place, and how it morphs. */
#include "scenes.h"
#include "show.h"

#define WIDTH 400
#define HEIGHT 200
#define FITTED "scale=1 fit-content=true "
#define LONG_LINE "The quick brown fox jumps over the lazy dog and runs far away"
#define INK_LEVEL 50 /* Dark ink is below this. Light glass and the backdrop are above it. */

static Show *
show_glass (const char *properties)
{
  Show *show = show_new (WIDTH, HEIGHT, NULL, properties);

  show_at (show, 0);
  return show;
}

static GlassRect
rect_of (const char *properties)
{
  g_autoptr (Show) show = show_glass (properties);

  return show_rect (show, "glass0");
}

/* Of the pixels in `within` whose green is under INK_LEVEL. */
static GlassBox
ink_in (const Show *show, GlassBox within)
{
  g_autoptr (Picture) picture = frame_to_picture (show->frame, &show->info);
  GlassBox ink = {0};

  for (int y = within.y0; y < within.y1; y++)
    for (int x = within.x0; x < within.x1; x++)
      if (picture_at (picture, x, y)[1] < INK_LEVEL)
        ink = glass_box_union (ink, (GlassBox){x, y, x + 1, y + 1});
  return ink;
}

/* A white backdrop keeps the glass's own outline above INK_LEVEL. */
static Show *
show_on_white (const char *scene, const char *properties)
{
  g_autoptr (Picture) white = backdrop_flat (WIDTH, HEIGHT, 255, 255, 255);
  Show *show = show_new (WIDTH, HEIGHT, scene, properties);

  show_set_backdrop (show, white);
  show_at (show, 0);
  return show;
}

static GlassBox
ink_of (const Show *show)
{
  return ink_in (show, (GlassBox){0, 0, WIDTH, HEIGHT});
}

GST_START_TEST (a_fitted_glass_hugs_its_text)
{
  static const char *const labels[] = {"label=HI", "'label=Hello, my HH'", "'label=" LONG_LINE "'"};

  for (guint i = 0; i < G_N_ELEMENTS (labels); i++) {
    g_autofree char *properties = g_strconcat (FITTED "padding=20 ", labels[i], NULL);
    g_autoptr (Show) show = show_on_white (NULL, properties);
    GlassRect glass = show_rect (show, "glass0");
    GlassBox ink = ink_of (show);

    assert_near (ink.x0 - glass.x, 21, 2.5);
    assert_near (glass.x + glass.width - ink.x1, 21, 2.5);
    assert_near (ink.y0 - glass.y, 24, 2);
    ck_assert (glass.width <= 0.9 * WIDTH);
  }
  assert_near (rect_of (FITTED "label=Hello").height, 44, 0);
  assert_near (rect_of (FITTED "label=I").width, 44, 0);
  assert_near (rect_of (FITTED "label=Hello width=200").width, 200, 0);
  assert_near (rect_of (FITTED "label=Hello height=80").height, 80, 0);
  assert_near (rect_of (FITTED "label=Hello padding=30").width -
                   rect_of (FITTED "label=Hello padding=10").width,
               40, 0);
}
GST_END_TEST

GST_START_TEST (long_text_wraps_into_even_lines)
{
  g_autoptr (Show) show = show_on_white (NULL, FITTED "'label=" LONG_LINE "'");
  GlassBox upper = ink_in (show, (GlassBox){0, 0, WIDTH, HEIGHT / 2});
  GlassBox lower = ink_in (show, (GlassBox){0, HEIGHT / 2 + 2, WIDTH, HEIGHT});
  GlassRect narrow = rect_of (FITTED "max-width=200 'label=" LONG_LINE "'");

  assert_near (show_rect (show, "glass0").height, 64, 0);
  assert_near ((lower.x1 - lower.x0) / (double) (upper.x1 - upper.x0), 1, 0.25);
  ck_assert (narrow.width <= 200 && narrow.height > 80);
  /* One word shrinks rather than breaks, and one that could not be read then is broken. */
  ck_assert (rect_of (FITTED "max-width=140 label=Donaudampfschifffahrt").height <= 44);
  ck_assert (rect_of (FITTED "max-width=80 label=Donaudampfschifffahrtsgesellschaft").height > 44);
}
GST_END_TEST

GST_START_TEST (a_margin_keeps_glass_from_the_anchors_edges_at_any_size)
{
  static const int sizes[][2] = {{390, 390}, {320, 195}, {130, 280}};

  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++) {
    int width = sizes[i][0], height = sizes[i][1];
    double margin = 24.0 * MIN (width, height) / 390;
    g_autoptr (Show) show = show_new (
        width, height, "glass, name=top, anchor=top-right, margin=24, fit-content=true, label=Hi",
        "anchor=bottom-left margin=24 glass1::anchor=bottom glass1::margin=0 "
        "glass2::anchor=bottom-right glass2::margin=24 glass2::x=7");

    show_at (show, 0);

    GlassRect left = show_rect (show, "glass0"), top = show_rect (show, "top");
    GlassRect middle = show_rect (show, "glass1");

    assert_near (left.x, margin, 0.5);
    assert_near (height - left.y - left.height, margin, 0.5);
    assert_near (width - top.x - top.width, margin, 0.5);
    assert_near (top.y, margin, 0.5);
    assert_near (rect_centre_x (middle), width / 2.0, 0.01);
    assert_near (middle.y + middle.height, height, 0.01);
    assert_near (show_rect (show, "glass2").x, 7, 0);
  }
  assert_near (rect_of ("scale=1 anchor=top-left").x, 24, 0);
}
GST_END_TEST

#define CARD "scale=1 rectangle=<0,60,400,80> "

GST_START_TEST (content_is_aligned_and_right_to_left_text_mirrors_it)
{
  static const struct {
    const char *properties;
    int side;
  } cases[] = {
      {CARD "label=HHHHHH sublabel=HH align=left", -1},
      {CARD "label=HHHHHH sublabel=HH", 0},
      {CARD "label=HHHHHH sublabel=HH align=right", 1},
      {CARD "label=שלוםשלום sublabel=שם align=left", 1},
      {CARD "label=HHHHHH sublabel=HH role=notification label-color=0xff000000", -1},
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (Show) show = show_on_white (NULL, cases[i].properties);
    GlassBox label = ink_in (show, (GlassBox){0, 0, WIDTH, 100});
    GlassBox all = ink_of (show);

    ck_assert (!glass_box_is_empty (label));
    if (cases[i].side < 0)
      assert_near (all.x0, 18, 4);
    else if (cases[i].side > 0)
      assert_near (all.x1, WIDTH - 18, 4);
    else
      assert_near ((all.x0 + all.x1) / 2.0, WIDTH / 2.0, 1);
  }
}
GST_END_TEST

GST_START_TEST (a_sublabel_is_smaller_and_quieter_and_takes_the_colour)
{
  g_autoptr (Show) show =
      show_on_white (NULL, "scale=3 fit-content=true label=HH sublabel=HH label-color=0xffff0000");
  g_autoptr (Picture) picture = frame_to_picture (show->frame, &show->info);
  float darkest[2] = {255, 255}, area[2] = {0};

  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++) {
      const float *level = picture_at (picture, x, y);

      if (level[0] > 200 && level[1] < 128) {
        darkest[y > 105] = MIN (darkest[y > 105], level[1]);
        area[y > 105]++;
      }
    }
  assert_near (darkest[0], 0, 1);
  assert_near (darkest[1], 50, 10);
  ck_assert (area[1] > 0.3 * area[0] && area[1] < 0.6 * area[0]);
}
GST_END_TEST

GST_START_TEST (an_icon_has_its_size_and_leads_the_text)
{
  for (int rtl = 0; rtl <= 1; rtl++) {
    g_autofree char *properties = g_strdup_printf (
        FITTED "icon=symbol:stop icon-size=80 padding=10 label=%s", rtl ? "שלום" : "Name");
    g_autoptr (Show) show = show_on_white (NULL, properties);
    GlassRect glass = show_rect (show, "glass0");
    GlassBox icon = ink_in (show, (GlassBox){0, 0, WIDTH, HEIGHT / 2 - 15});

    assert_near (glass.height, 100, 0);
    assert_near ((icon.x0 + icon.x1) / 2.0, rtl ? glass.x + glass.width - 50 : glass.x + 50, 1.5);
  }
}
GST_END_TEST

GST_START_TEST (text_has_no_glass_and_goes_with_the_one_it_is_inside)
{
  g_autoptr (Show) alone = show_glass ("scale=1 role=text x=20 y=30 label=Hello");
  GlassRect rect = show_rect (alone, "glass0");

  assert_near (rect.x, 20, 0);
  assert_near (rect.width, 42, 2);
  ck_assert (!frames_match (alone->frame, alone->backdrop, &alone->info));
  ck_assert (frames_match_outside (alone->frame, alone->backdrop, &alone->info, 16, 26, 68, 56));

  g_autoptr (Show) show = show_on_white (
      "glass, name=card, rectangle=<50,50,300,100>\n"
      "glass, name=note, role=text, inside=card, anchor=right, margin=30, label=Hello\n"
      "animate, glass=card, time=1, duration=1, ease=linear, presence=0",
      "scale=1");

  assert_near (ink_of (show).x1, 320, 2);
  show_at (show, 1.5);
  assert_near (show_field (show, "note", "presence"), 0.5, 1e-6);
  show_at (show, 2);
  ck_assert (frames_match (show->frame, show->backdrop, &show->info));
}
GST_END_TEST

#define CAPTION                                                                                    \
  "glass, name=glass0, fit-content=true, anchor=bottom, margin=20, label=Yes\n"                    \
  "animate, glass=glass0, time=1, label=\"" LONG_LINE "\"\n"

/* No step is larger than the spring's fastest, and it overshoots by about 1 %. */
static void
assert_springs_to (Show *show, GlassRect goal)
{
  GlassRect start = show_rect (show, "glass0"), last = start;
  float way = goal.width - start.width, furthest = 0;

  for (int i = 0; i < 66; i++) {
    show_play (show, 1 / 60.0);

    GlassRect rect = show_rect (show, "glass0");

    ck_assert (fabsf (rect.width - last.width) < 0.15f * fabsf (way));
    assert_near (rect.y + rect.height, HEIGHT - 20, 1e-3);
    furthest = MAX (furthest, (rect.width - start.width) / way);
    last = rect;
  }
  assert_near (furthest, 1.01, 0.005);
  assert_near (last.width, goal.width, 0);
  assert_near (last.height, goal.height, 0);
}

GST_START_TEST (new_text_springs_the_glass_from_a_scene_or_by_hand)
{
  g_autoptr (Show) show = show_new (WIDTH, HEIGHT, CAPTION, "scale=1");
  g_autoptr (Show) by_hand = show_glass (FITTED "anchor=bottom margin=20 label=Yes");
  GlassRect goal = rect_of (FITTED "'label=" LONG_LINE "'");

  show_at (show, 1);
  assert_springs_to (show, goal);
  rig_set (by_hand->rig, "'label=" LONG_LINE "'");
  assert_springs_to (by_hand, goal);
  ck_assert (frames_match (show->frame, by_hand->frame, &show->info));
}
GST_END_TEST

GST_START_TEST (a_morph_is_the_same_after_a_seek)
{
  const char *scene = CAPTION "animate, glass=glass0, time=1.25, label=No, sublabel=Never";
  g_autoptr (Show) played = show_new (WIDTH, HEIGHT, scene, "scale=1");
  g_autoptr (Show) sought = show_new (WIDTH, HEIGHT, scene, "scale=1");

  show_at (sought, 5);
  for (int i = 29; i < 45; i++) {
    show_at (played, i / 30.0);
    show_seek (sought, i / 30.0, 10, 1);
    show_at (sought, i / 30.0);
    ck_assert_msg (frames_match (played->frame, sought->frame, &played->info), "frame %d", i);
  }
}
GST_END_TEST

/* Text that was wrapped anew would change its proportions. */
GST_START_TEST (text_keeps_its_lines_and_stays_on_the_glass_through_a_morph)
{
  static const char *const scenes[] = {
      CAPTION,
      "glass, name=glass0, fit-content=true, width=44\n"
      "animate, glass=glass0, time=1, width=-1, ease=spring, label=\"" LONG_LINE "\"",
  };

  for (guint s = 0; s < G_N_ELEMENTS (scenes); s++) {
    g_autoptr (Show) show = show_on_white (scenes[s], "scale=1");
    int n_seen = 0;

    show_at (show, 3);

    GlassBox settled = ink_of (show);

    for (int i = 7; i < 30; i++) {
      show_at (show, 1 + i / 60.0);

      GlassBox ink = ink_of (show);
      GlassRect glass = show_rect (show, "glass0");

      if (glass_box_is_empty (ink))
        continue;
      n_seen++;
      ck_assert (ink.x0 > glass.x && ink.x1 < glass.x + glass.width);
      assert_near ((ink.x1 - ink.x0) / (double) (settled.x1 - settled.x0),
                   (ink.y1 - ink.y0) / (double) (settled.y1 - settled.y0), 0.12);
    }
    ck_assert_int_gt (n_seen, 15);
  }
}
GST_END_TEST

GST_START_TEST (new_text_takes_over_a_width_that_is_still_moving)
{
  g_autoptr (Show) show =
      show_new (WIDTH, HEIGHT,
                "glass, name=glass0, fit-content=true, anchor=bottom, margin=20, width=44\n"
                "animate, glass=glass0, time=0, width=-1, stiffness=120, damping=0.8, label=Yes\n"
                "animate, glass=glass0, time=1.5, label=\"" LONG_LINE "\"",
                "scale=1");

  show_at (show, 1.5);
  assert_springs_to (show, rect_of (FITTED "'label=" LONG_LINE "'"));
}
GST_END_TEST

GST_START_TEST (text_that_changes_on_every_frame_stays_legible)
{
  g_autoptr (Show) show = show_on_white (NULL, FITTED "label=00:00");
  GlassRect rect = show_rect (show, "glass0");

  for (int i = 1; i <= 20; i++) {
    rig_set (show->rig, "label=00:%02d", i);
    show_play (show, 1 / 60.0);
    assert_near (show_rect (show, "glass0").width, rect.width, 0);
  }

  g_autoptr (Show) still = show_on_white (NULL, FITTED "label=00:20");

  ck_assert (frames_match (show->frame, still->frame, &show->info));
}
GST_END_TEST

GST_START_TEST (a_scene_may_be_text_in_place_of_a_file)
{
  g_autoptr (Show) file = show_new (WIDTH, HEIGHT, CAPTION, "scale=1");
  g_autoptr (Show) text = show_new (WIDTH, HEIGHT, "glass, name=other", "scale=1");
  g_autofree char *path = NULL;

  g_object_set (text->rig->filter, "scene", CAPTION, "scene-file", NULL, NULL);
  g_object_get (text->rig->filter, "scene-file", &path, NULL);
  show_at (file, 1.1);
  show_at (text, 1.1);
  ck_assert (!path && frames_match (file->frame, text->frame, &file->info));

  g_object_set (text->rig->filter, "scene", "glas", NULL);
  show_at (text, 1.1);

  g_autofree char *warning = rig_pop_complaint (text->rig, GST_MESSAGE_WARNING);

  ck_assert (g_str_has_prefix (warning, "scene:1: ") &&
             frames_match (file->frame, text->frame, &file->info));
}
GST_END_TEST

static Suite *
fitting_suite (void)
{
  Suite *suite = suite_create ("fitting");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, a_fitted_glass_hugs_its_text);
  tcase_add_test (tests, long_text_wraps_into_even_lines);
  tcase_add_test (tests, a_margin_keeps_glass_from_the_anchors_edges_at_any_size);
  tcase_add_test (tests, content_is_aligned_and_right_to_left_text_mirrors_it);
  tcase_add_test (tests, a_sublabel_is_smaller_and_quieter_and_takes_the_colour);
  tcase_add_test (tests, an_icon_has_its_size_and_leads_the_text);
  tcase_add_test (tests, text_has_no_glass_and_goes_with_the_one_it_is_inside);
  tcase_add_test (tests, new_text_springs_the_glass_from_a_scene_or_by_hand);
  tcase_add_test (tests, a_morph_is_the_same_after_a_seek);
  tcase_add_test (tests, text_keeps_its_lines_and_stays_on_the_glass_through_a_morph);
  tcase_add_test (tests, new_text_takes_over_a_width_that_is_still_moving);
  tcase_add_test (tests, text_that_changes_on_every_frame_stays_legible);
  tcase_add_test (tests, a_scene_may_be_text_in_place_of_a_file);
  return suite;
}

GST_CHECK_MAIN (fitting)
