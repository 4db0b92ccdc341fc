/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The element against traces of Apple's tab bar, and against the phone's timings. */
#include <gst/controller/controller.h>

#include "csv.h"
#include "scenes.h"
#include "show.h"

/* The simulator's bar, at 1 px per pt: its indicator is 95 x 54, and its first tab's centre is
 * here. */
#define BAR "glass, name=bar, role=tab-bar, rectangle=<20,20,360,62>, tabs=<a,b,c,d>\n"
#define FIRST_TAB_X 71.5
#define START_S 1.0
#define FRAME_S (1 / 60.0)

static gboolean
is_row (const GPtrArray *trace, guint row, const char *kind)
{
  return g_str_equal (csv_text (trace, row, 0), kind);
}

typedef struct {
  double sum;
  int count;
} Errors;

static void
add_error (Errors *errors, double error)
{
  errors->sum += error * error;
  errors->count++;
}

static void
assert_rms (Errors errors, const char *what, double most)
{
  double rms = sqrt (errors.sum / errors.count);

  g_print ("%s: %.4f rms over %d samples\n", what, rms, errors.count);
  g_assert_cmpfloat (rms, <=, most);
}

static Show *
show_drag (const GPtrArray *trace, int width, int height)
{
  g_autoptr (GString) scene = g_string_new (BAR);

  for (guint i = 0; i < trace->len; i++)
    if (!is_row (trace, i, "frame"))
      g_string_append_printf (scene, "touch, time=%.4f, phase=%s, x=%.2f, y=51\n",
                              START_S + csv_number (trace, i, 1),
                              is_row (trace, i, "input") ? "move" : csv_text (trace, i, 0),
                              FIRST_TAB_X + csv_number (trace, i, 2));
  return show_new (width, height, scene->str, "scale=1");
}

GST_START_TEST (the_lens_follows_the_finger_as_on_the_simulator)
{
  g_autoptr (GPtrArray) trace = csv_read ("motion/drag-slow.csv");
  g_autoptr (Show) show = show_drag (trace, 4, 4);
  Errors errors = {0};

  for (guint i = 0; i < trace->len; i++)
    if (is_row (trace, i, "frame")) {
      show_at (show, START_S + csv_number (trace, i, 1));
      add_error (&errors, show_unswollen_x (show, "bar.lens", "bar", 360) - FIRST_TAB_X -
                              csv_number (trace, i, 2));
    }
  assert_rms (errors, "drag-slow.csv, centre in pt", 3);
}
GST_END_TEST

/* 111 x 70 on the simulator, with the swell divided out; on the phone, 346-354 x 218 px as drawn.
 */
GST_START_TEST (the_lens_has_the_sizes_of_both_devices)
{
  g_autoptr (GPtrArray) trace = csv_read ("motion/drag-slow.csv");
  g_autoptr (Show) show = show_drag (trace, 4, 4);

  show_at (show, 0);
  assert_near (show_rect (show, "bar.lens").width, 95, 0.1);
  assert_near (show_rect (show, "bar.lens").height, 54, 0.1);
  show_at (show, START_S + 0.8);

  GlassRect lens = show_rect (show, "bar.lens");
  float swell = show_rect (show, "bar").width / 360;

  assert_near (swell, 1.05, 0.001);
  assert_near (lens.width / swell, 111, 0.1);
  assert_near (lens.height / swell, 70, 0.1);
  assert_near (3 * lens.width, 350, 4);
  assert_near (3 * lens.height, 218, 3);
}
GST_END_TEST

/* Above the bar, only the lens's rim differs from the backdrop. */
GST_START_TEST (the_pixels_agree_with_the_messages)
{
  g_autoptr (GPtrArray) trace = csv_read ("motion/drag-slow.csv");
  g_autoptr (Show) show = show_drag (trace, 400, 100);
  static const double times_s[] = {0.7, 1.55, 1.7, 2.1, 2.9};

  for (guint i = 0; i < G_N_ELEMENTS (times_s); i++) {
    int top = G_MAXINT, left = G_MAXINT, right = 0;

    show_at (show, START_S + times_s[i]);
    for (int y = 0; y < (int) show_rect (show, "bar").y - 1; y++)
      for (int x = 0; x < 400; x++) {
        float light = show_level (show, x, y) - SHOW_GREY;

        if (light < 6)
          continue;
        left = MIN (left, x);
        right = MAX (right, x + 1);
        top = MIN (top, y);
      }
    assert_near ((left + right) / 2.0, rect_centre_x (show_rect (show, "bar.lens")), 1);
    assert_near (top + 0.5, show_rect (show, "bar.lens").y, 1);
  }
}
GST_END_TEST

static void
check_growth (const GPtrArray *trace, const char *phase, int route)
{
  g_autoptr (Show) show = show_new (4, 4,
                                    BAR "touch, time=1, phase=down, x=71.5, y=51\n"
                                        "touch, time=3, phase=up\n",
                                    "scale=1");
  g_autofree char *what = g_strdup_printf ("press-release.csv, %s %d", phase, route);
  Errors errors = {0};

  show_at (show, 0);
  float rest = show_rect (show, "bar.lens").width;
  show_at (show, 2.9);
  float raised = show_rect (show, "bar.lens").width;

  for (guint i = 0; i < trace->len; i++)
    if (is_row (trace, i, phase) && csv_number (trace, i, 1) == route) {
      show_at (show, (g_str_equal (phase, "press") ? 1 : 3) + csv_number (trace, i, 2));
      add_error (&errors, (show_rect (show, "bar.lens").width - rest) / (raised - rest) -
                              csv_number (trace, i, 3));
    }
  assert_rms (errors, what, 0.035);
}

GST_START_TEST (the_lens_grows_and_shrinks_as_on_the_simulator)
{
  g_autoptr (GPtrArray) trace = csv_read ("motion/press-release.csv");

  for (int route = 0; route < 4; route++) {
    check_growth (trace, "press", route);
    check_growth (trace, "release", route);
  }
}
GST_END_TEST

typedef enum {
  BY_SCENE,
  BY_BINDING,
  BY_HAND,
} Driver;

/* A 200 x 100 px glass, at 2 px per pt, whose centre goes along the trace. */
static Show *
show_gel (const GPtrArray *trace, Driver driver)
{
  g_autoptr (GString) scene = g_string_new (NULL);

  if (driver == BY_SCENE) {
    g_string_printf (scene, "glass, name=glass1, gel=true, rectangle=<%f,500,200,100>\n",
                     2 * csv_number (trace, 0, 1));
    for (guint i = 1; i < trace->len; i++)
      g_string_append_printf (
          scene, "animate, glass=glass1, ease=linear, time=%.4f, duration=%.4f, x=%.2f\n",
          csv_number (trace, i - 1, 0), csv_number (trace, i, 0) - csv_number (trace, i - 1, 0),
          2 * csv_number (trace, i, 1));
    return show_new (4, 4, scene->str, "scale=2");
  }

  Show *show = show_new (4, 4, NULL, "scale=2 glass1::gel=true glass1::rectangle=<0,500,200,100>");
  g_autoptr (GObject) child =
      gst_child_proxy_get_child_by_name (GST_CHILD_PROXY (show->rig->filter), "glass1");
  g_autoptr (GstControlSource) source = gst_interpolation_control_source_new ();

  g_object_set (child, "x", 2 * csv_number (trace, 0, 1), NULL);
  g_object_set (source, "mode", GST_INTERPOLATION_MODE_LINEAR, NULL);
  for (guint i = 0; i < trace->len; i++)
    gst_timed_value_control_source_set (GST_TIMED_VALUE_CONTROL_SOURCE (source),
                                        llround (csv_number (trace, i, 0) * GST_SECOND),
                                        2 * csv_number (trace, i, 1));
  if (driver == BY_BINDING)
    gst_object_add_control_binding (GST_OBJECT (child), gst_direct_control_binding_new_absolute (
                                                            GST_OBJECT (child), "x", source));
  return show;
}

static void
check_gel (const char *name, Driver driver)
{
  static const char *const drivers[] = {"a scene", "a control binding", "the property"};
  g_autoptr (GPtrArray) trace = csv_read (name);
  g_autoptr (Show) show = show_gel (trace, driver);
  g_autofree char *along = g_strdup_printf ("%s through %s, width", name, drivers[driver]);
  g_autofree char *across = g_strdup_printf ("%s through %s, height", name, drivers[driver]);
  Errors widths = {0}, heights = {0};

  for (guint i = 0; i < trace->len; i++) {
    if (driver == BY_HAND)
      rig_set (show->rig, "glass1::x=%f", 2 * csv_number (trace, i, 1));
    show_at (show, csv_number (trace, i, 0));

    GlassRect rect = show_rect (show, "glass1");

    assert_near (rect_centre_x (rect) - 100, 2 * csv_number (trace, i, 1), 0.01);
    add_error (&widths, rect.width / 200 - 1 - csv_number (trace, i, 2));
    add_error (&heights, rect.height / 100 - 1 - csv_number (trace, i, 3));
  }
  assert_rms (widths, along, 0.012);
  assert_rms (heights, across, 0.012);
}

GST_START_TEST (gel_strains_as_on_the_phone_whatever_moves_it)
{
  for (Driver driver = BY_SCENE; driver <= BY_HAND; driver++) {
    check_gel ("motion/gel-reversal.csv", driver);
    check_gel ("motion/gel-slow.csv", driver);
  }
}
GST_END_TEST

/* A lens under a finger strains just as a gel glass that takes the same path. */
GST_START_TEST (the_lens_has_the_same_gel)
{
  g_autoptr (Show) show =
      show_new (4, 4,
                BAR "glass, name=twin, gel=true, rectangle=<71.5,500,100,100>\n"
                    "touch, time=0, phase=down, x=71.5, y=51\n"
                    "touch, time=1, phase=move, x=300\n"
                    "touch, time=1.11, phase=move, x=100\n"
                    "animate, glass=twin, time=1, x=300, stiffness=640, damping=0.86\n"
                    "animate, glass=twin, time=1.11, x=100, stiffness=640, damping=0.86\n",
                "scale=1");
  float most = 0;

  show_at (show, 0.99);
  GlassRect raised = show_rect (show, "bar.lens");

  for (int i = 0; i < 40; i++) {
    show_play (show, FRAME_S);

    GlassRect lens = show_rect (show, "bar.lens"), twin = show_rect (show, "twin");

    assert_near (lens.width / raised.width, twin.width / 100, 1e-3);
    assert_near (lens.height / raised.height, twin.height / 100, 1e-3);
    most = MAX (most, lens.width / raised.width - 1);
  }
  g_assert_cmpfloat (most, >, 0.1);
}
GST_END_TEST

/* The first time, to 2 ms, at which a pixel is within a level of `level`. */
static double
time_to_reach (Show *show, double from_s, int x, int y, float level)
{
  for (int i = 0; i < 250; i++) {
    show_at (show, from_s + i * 0.002);
    if (fabsf (show_level (show, x, y) - level) <= 1)
      return i * 0.002;
  }
  return INFINITY;
}

/* On a phone, a dark button of 32 reads 95 under a finger, and 70 once that has dragged. */
GST_START_TEST (a_button_lights_up_as_on_the_phone)
{
  g_autoptr (Picture) black = backdrop_flat (64, 64, 0, 0, 0);
  g_autoptr (Show) show = show_new (64, 64,
                                    "glass, role=button, dark=true, rectangle=<10,10,44,44>\n"
                                    "touch, time=1, phase=down, x=32, y=32\n"
                                    "touch, time=2, phase=move, x=32, y=90\n"
                                    "touch, time=3, phase=up\n",
                                    "scale=1");

  show_set_backdrop (show, black);
  show_at (show, 0);
  assert_near (show_level (show, 32, 32), 32, 2);
  show_at (show, 1.1);
  assert_near (show_level (show, 32, 32), 95, 2);
  show_at (show, 2.9);
  assert_near (show_level (show, 32, 32), 70, 2);
  show_at (show, 3.6);
  assert_near (show_level (show, 32, 32), 32, 2);
}
GST_END_TEST

GST_START_TEST (glass_appears_in_320_ms_vanishes_in_240_or_steps_at_once)
{
  g_autoptr (Show) show = show_new (64, 64,
                                    "glass, name=g, presence=0, rectangle=<4,10,56,44>\n"
                                    "animate, glass=g, time=1, presence=1, ease=linear\n"
                                    "animate, glass=g, time=2, presence=0, ease=linear\n"
                                    "animate, glass=g, time=3, presence=1, ease=step, duration=1\n",
                                    "scale=1");

  show_at (show, 1.9);
  float formed = show_level (show, 32, 32);

  assert_near (time_to_reach (show, 1, 32, 32, formed), 0.320, FRAME_S);
  assert_near (time_to_reach (show, 2, 32, 32, SHOW_GREY), 0.240, FRAME_S);
  show_at (show, 2.999);
  g_assert_true (frames_match (show->frame, show->backdrop, &show->info));
  show_at (show, 3);
  g_assert_cmpfloat (show_level (show, 32, 32), ==, formed);
}
GST_END_TEST

static Suite *
traces_suite (void)
{
  Suite *suite = suite_create ("traces");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, the_lens_follows_the_finger_as_on_the_simulator);
  tcase_add_test (tests, the_lens_has_the_sizes_of_both_devices);
  tcase_add_test (tests, the_pixels_agree_with_the_messages);
  tcase_add_test (tests, the_lens_grows_and_shrinks_as_on_the_simulator);
  tcase_add_test (tests, gel_strains_as_on_the_phone_whatever_moves_it);
  tcase_add_test (tests, the_lens_has_the_same_gel);
  tcase_add_test (tests, a_button_lights_up_as_on_the_phone);
  tcase_add_test (tests, glass_appears_in_320_ms_vanishes_in_240_or_steps_at_once);
  return suite;
}

GST_CHECK_MAIN (traces)
