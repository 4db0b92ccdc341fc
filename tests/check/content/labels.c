/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Text on glass: labels, tabs and the clock. */
#include <malloc.h>

#include "marks.h"
#include "model/place.h"
#include "model/properties.h"
#include "scenes.h"

#define PILL "rectangle=<10,16,220,64>"

static int
width_of (Marks marks)
{
  return marks.box.x1 - marks.box.x0;
}

GST_START_TEST (a_label_is_centred_in_the_ink_that_suits_its_glass)
{
  static const struct {
    const char *glass;
    gboolean white;
  } cases[] = {
      {PILL, FALSE},
      {PILL " dark=true", TRUE},
      {PILL " role=live-activity", TRUE},
      {PILL " role=tile-active dark=true", FALSE},
      {PILL " tint-color=0xff002080", TRUE},
      {PILL " tint-color=0xffffff60 dark=true", FALSE},
      {PILL " adaptive=true glass1::role=today glass1::dim=0.5 glass1::presence=1 "
            "glass1::rectangle=<0,0,240,96>",
       TRUE},
  };
  g_autoptr (Rig) rig = rig_new ("scale=3");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    Marks marks = marks_of (rig, cases[i].glass, "label=HOH");

    ck_assert_msg (cases[i].white ? marks.lightest >= 250 : marks.darkest <= 25, "%s",
                   cases[i].glass);
    assert_near (marks.x, 120, 1);
    assert_near (marks.y, 48, 1.5);
  }
}
GST_END_TEST

GST_START_TEST (a_label_rides_with_its_glass_and_stays_sharp)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");
  Marks still = marks_of (rig, PILL, "label=Illinois");

  for (int eighths = 1; eighths <= 8; eighths++) {
    g_autofree char *glass = g_strdup_printf ("rectangle=<%f,16,220,64>", 10 + eighths / 8.0);
    Marks moved = marks_of (rig, glass, "label=Illinois");

    assert_near (moved.x - still.x, eighths / 8.0, 0.1);
    assert_near (moved.weight / still.weight, 1, 0.01);
    ck_assert (moved.steepness > 0.8 * still.steepness);
  }

  Marks frosted = marks_of (rig, PILL " tint=100 formation=1", "label=Illinois");

  ck_assert (frosted.darkest == still.darkest);
  assert_near (frosted.x, still.x, 0.1);
}
GST_END_TEST

GST_START_TEST (a_label_is_plain_text_in_any_script)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");
  int plain = width_of (marks_of (rig, PILL, "label=x"));

  ck_assert (width_of (marks_of (rig, PILL, "label=<b>x</b>")) > 5 * plain);
  ck_assert (width_of (marks_of (rig, PILL, "label=&amp;")) > 3 * plain);
  ck_assert (width_of (marks_of (rig, PILL, "label=<%s&")) > 3 * plain);
  /* Hebrew runs from the right: its wide letter, which comes first, outweighs the narrow ones. */
  ck_assert (marks_of (rig, PILL, "label=ם'   'י").x > 122);
  /* Arabic letters join, unless a non-joiner parts them. */
  ck_assert (width_of (marks_of (rig, PILL, "label=ببب")) <
             0.8 * width_of (marks_of (rig, PILL, "label=ب\u200cب\u200cب")));
  ck_assert (marks_of (rig, PILL, "label=🍊").most_colour > 100);
  ck_assert (marks_of (rig, PILL, "label=Orange").most_colour < 4);
}
GST_END_TEST

GST_START_TEST (a_font_is_sized_in_pt_or_px)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");
  double small = width_of (marks_of (rig, PILL, "label=HHHH 'font-desc=Sans 12'"));

  assert_near (width_of (marks_of (rig, PILL, "label=HHHH 'font-desc=Sans 24'")) / small, 2, 0.1);
  assert_near (width_of (marks_of (rig, PILL, "label=HHHH 'font-desc=Sans 18px'")), small, 0);
}
GST_END_TEST

GST_START_TEST (a_label_stays_on_its_glass)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");
  g_autofree char *word = g_strnfill (4096, 'W'),
                  *longest = g_strconcat ("font-desc=2000 label=", word, NULL);
  const char *labels[] = {"'label=A caption that is far too long for so small a glass as this'",
                          "'label=1\n2\n3\n4\n5\n6\n7\n8\n9'", "label=Big font-desc=900", longest};

  for (guint i = 0; i < G_N_ELEMENTS (labels); i++)
    for (int height = 12; height <= 60; height += 48) {
      g_autofree char *glass = g_strdup_printf ("rectangle=<60,16,120,%d>", height);
      GlassBox box = marks_of (rig, glass, labels[i]).box;

      ck_assert_msg (!glass_box_is_empty (box) && box.x0 >= 60 && box.x1 <= 180 && box.y0 >= 16 &&
                         box.y1 <= 16 + height,
                     "%.40s at a height of %d", labels[i], height);
    }
}
GST_END_TEST

static guint64
plan_label (GlassComposer *composer, const char *label, double x, double width, double press)
{
  GlassPose pose = {"glass0"};
  GlassFrameState state = {{640, 360, 1, 2}, &pose, 1};
  GlassPlan plan;

  glass_settings_init (&pose.settings);
  pose.settings.label = (char *) label;
  pose.settings.x = x;
  pose.settings.width = width;
  pose.settings.press = press;
  glass_pose_place (&pose, NULL, &state.frame);
  glass_plan_init (&plan);
  ck_assert (glass_composer_plan (composer, &state, &plan, NULL));

  guint64 id = g_array_index (plan.sprites, GlassSprite, 0).image->id;

  glass_plan_clear (&plan);
  return id;
}

/* Pixels cannot show this, but the plan does: an image's id is never used twice. */
GST_START_TEST (a_label_is_rasterised_only_when_it_changes)
{
  g_autoptr (GlassComposer) composer = glass_composer_new ();
  guint64 first = plan_label (composer, "Live", 0, 300, 0);

  for (int frame = 1; frame <= 1000; frame++)
    ck_assert (plan_label (composer, "Live", frame * 0.3, 300 + frame * 0.1, frame / 1000.0) ==
               first);
  ck_assert (plan_label (composer, "Over", 0, 300, 0) != first);
}
GST_END_TEST

GST_START_TEST (tabs_are_spread_along_the_bar_and_one_is_selected)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");
  g_autoptr (Picture) black = picture_new (MARKS_WIDTH, MARKS_HEIGHT);

  for (int selected = 0; selected < 3; selected++) {
    g_autoptr (Picture) drawn = gauge_draw (
        rig, black,
        "scale=1 role=tab-bar dark=true accent-color=0xffffffff " PILL " tabs=<I,I,I> selected=%d",
        selected);

    for (int tab = 0; tab < 3; tab++) {
      int x = 120 + 68 * (tab - 1);

      assert_near (picture_at (drawn, x, 30)[1], tab == selected ? 9 : 31, 1);
      ck_assert (gauge_mean (drawn, (GlassBox){x - 3, 45, x + 3, 51}) >
                 picture_at (drawn, x, 30)[1] + 40);
    }
  }
}
GST_END_TEST

GST_START_TEST (a_clock_is_glass_in_the_shape_of_its_label)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");
  g_autoptr (Picture) black = picture_new (MARKS_WIDTH, MARKS_HEIGHT);
  g_autoptr (Picture) ring = gauge_draw (rig, black, "scale=1 role=clock label=O " PILL);
  g_autoptr (Picture) stem = gauge_draw (rig, black, "scale=1 role=clock label=l " PILL);
  g_autoptr (Picture) blank = gauge_draw (rig, black, "scale=1 role=clock 'label= ' " PILL);

  ck_assert (picture_at (ring, 120, 48)[1] == 0 && picture_at (ring, 30, 48)[1] == 0);
  assert_near (picture_at (ring, 120, 20)[1], 210, 3);
  assert_near (picture_at (stem, 120, 48)[1], 210, 3);
  ck_assert (picture_rms (blank, black, 0, 0, MARKS_WIDTH, MARKS_HEIGHT) == 0);
}
GST_END_TEST

GST_START_TEST (spaces_and_line_ends_around_a_label_make_no_difference)
{
  static const char *const labels[] = {"Now playing\n", "Now playing   ", " Now playing \r\n\n"};
  g_autoptr (Rig) rig = rig_new ("scale=3");
  Marks plain = marks_of (rig, PILL, "'label=Now playing'");

  for (guint i = 0; i < G_N_ELEMENTS (labels); i++) {
    g_autofree char *label = g_strdup_printf ("'label=%s'", labels[i]);
    Marks marks = marks_of (rig, PILL, label);

    ck_assert (marks.weight == plain.weight && marks.x == plain.x && marks.y == plain.y);
  }
}
GST_END_TEST

GST_START_TEST (a_font_size_may_have_its_unit_or_a_decimal_comma)
{
  static const char *const pairs[][2] = {
      {"Sans 24pt", "Sans 24"},    {"Sans Bold 24 PT", "Sans Bold 24"},
      {"Sans 24 px", "Sans 24px"}, {"Sans 24,5", "Sans 24.5"},
      {"12,5pt", "12.5"},          {"Serif,24", "Serif 24"}};
  g_autoptr (Rig) rig = rig_new ("scale=3");

  for (guint i = 0; i < G_N_ELEMENTS (pairs); i++) {
    g_autofree char *typed = g_strdup_printf ("label=Hello 'font-desc=%s'", pairs[i][0]);
    g_autofree char *meant = g_strdup_printf ("label=Hello 'font-desc=%s'", pairs[i][1]);

    ck_assert_msg (marks_of (rig, PILL, typed).weight == marks_of (rig, PILL, meant).weight, "%s",
                   typed);
  }
  ck_assert (!rig_pop_complaint (rig, GST_MESSAGE_WARNING));
}
GST_END_TEST

GST_START_TEST (a_missing_font_or_glyph_warns_once)
{
  /* No font has these code points, which are not assigned. */
  static const char *const cases[][3] = {
      {"label=A font-desc=Nonesuch", "label=B 'font-desc=Nonesuch 20'", "Nonesuch"},
      {"label=\U00050000", "sublabel=\U00050001", "U+50000"},
      {"role=tab-bar 'tabs=<\"\U00050000\">'", "role=clock label=\U00050000", "U+50000"},
  };
  g_autoptr (Picture) black = picture_new (MARKS_WIDTH, MARKS_HEIGHT);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (Rig) rig = rig_new (PILL);

    g_free (rig_draw (rig, black, 0));
    for (int frame = 0; frame < 4; frame++) {
      rig_set (rig, "%s", cases[i][frame / 2]);
      g_free (rig_draw (rig, black, 1 + frame));
    }

    g_autofree char *warning = rig_pop_complaint (rig, GST_MESSAGE_WARNING);

    ck_assert_msg (warning && strstr (warning, cases[i][2]), "%s", cases[i][0]);
    ck_assert (!rig_pop_complaint (rig, GST_MESSAGE_WARNING));
  }
}
GST_END_TEST

GST_START_TEST (digits_stay_still_as_a_time_changes)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");
  g_autoptr (Picture) black = picture_new (MARKS_WIDTH, MARKS_HEIGHT);

  for (int is_clock = 0; is_clock <= 1; is_clock++) {
    const char *glass = is_clock ? PILL " role=clock" : PILL " dark=true";
    g_autoptr (Picture) before = gauge_draw (rig, black, "%s label=10:10", glass);
    g_autoptr (Picture) after = gauge_draw (rig, black, "%s label=10:11", glass);

    ck_assert (picture_rms (before, after, 0, 0, 120, MARKS_HEIGHT) < 0.5);
    ck_assert (picture_rms (before, after, 150, 0, MARKS_WIDTH, MARKS_HEIGHT) > 10);
  }
}
GST_END_TEST

GST_START_TEST (a_word_shrinks_rather_than_breaks)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");
  GlassBox box = marks_of (rig, "rectangle=<70,0,100,96> radius=8", "label=Notifications").box;

  ck_assert (box.y1 - box.y0 < 16 && box.x1 - box.x0 > 60);
}
GST_END_TEST

/* 0 under a sanitizer, which has an allocator of its own. */
static double
heap_megabytes (void)
{
  return (mallinfo2 ().uordblks + mallinfo2 ().hblkhd) / 1e6;
}

GST_START_TEST (memory_stays_flat_as_the_font_size_or_the_scale_changes)
{
  g_autoptr (Rig) rig = rig_new ("scale=1 label=Headline " PILL);
  g_autoptr (Picture) black = picture_new (64, 32);
  double settled_mb = 0;

  if (heap_megabytes () == 0 || backend_is_gl ())
    SKIP_TEST ("the heap's size is known only on the CPU, with no sanitizer");
  for (int frame = 0; frame < 1800; frame++) {
    rig_set (rig, "%s.%03d", frame % 2 ? "font-desc=20" : "scale=1", frame / 2);
    g_free (rig_draw (rig, black, frame / 30.0));
    settled_mb = frame == 600 ? heap_megabytes () : settled_mb;
  }
  assert_near (heap_megabytes () - settled_mb, 0, 1.5);
}
GST_END_TEST

GST_START_TEST (small_labels_take_little_memory_at_any_scale)
{
  g_autoptr (Rig) rig = rig_new ("scale=64 label=First");
  g_autoptr (Picture) black = picture_new (MARKS_WIDTH, MARKS_HEIGHT);

  if (heap_megabytes () == 0 || backend_is_gl ())
    SKIP_TEST ("the heap's size is known only on the CPU, with no sanitizer");
  for (int i = 0; i < 64; i++)
    rig_set (rig, "glass%d::rectangle=<%d,%d,30,12> glass%d::dark=true", i, i % 8 * 30, i / 8 * 12,
             i);
  g_free (rig_draw (rig, black, 0));

  double before_mb = heap_megabytes ();

  for (int i = 0; i < 64; i++)
    rig_set (rig, "glass%d::label=No%d", i, i);
  g_free (rig_draw (rig, black, 1));
  assert_near (heap_megabytes () - before_mb, 0, 3);
}
GST_END_TEST

static Suite *
labels_suite (void)
{
  Suite *suite = suite_create ("labels");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, a_label_is_centred_in_the_ink_that_suits_its_glass);
  tcase_add_test (tests, a_label_rides_with_its_glass_and_stays_sharp);
  tcase_add_test (tests, a_label_is_plain_text_in_any_script);
  tcase_add_test (tests, a_font_is_sized_in_pt_or_px);
  tcase_add_test (tests, a_label_stays_on_its_glass);
  tcase_add_test (tests, a_label_is_rasterised_only_when_it_changes);
  tcase_add_test (tests, tabs_are_spread_along_the_bar_and_one_is_selected);
  tcase_add_test (tests, a_clock_is_glass_in_the_shape_of_its_label);
  tcase_add_test (tests, spaces_and_line_ends_around_a_label_make_no_difference);
  tcase_add_test (tests, a_font_size_may_have_its_unit_or_a_decimal_comma);
  tcase_add_test (tests, a_missing_font_or_glyph_warns_once);
  tcase_add_test (tests, digits_stay_still_as_a_time_changes);
  tcase_add_test (tests, a_word_shrinks_rather_than_breaks);
  tcase_add_test (tests, memory_stays_flat_as_the_font_size_or_the_scale_changes);
  tcase_add_test (tests, small_labels_take_little_memory_at_any_scale);
  return suite;
}

GST_CHECK_MAIN (labels)
