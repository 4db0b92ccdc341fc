/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Buttons, knobs and menus against traces of Apple's, at 1 px per pt. Each trace is played with one
 * constant shift in time, and it is the worst sample that has to be within the bound. */
#include "csv.h"
#include "show.h"

/* A phone's touch is stamped this long before its motion begins; ours begins at once. */
#define PHONE_SHIFT_S 0.027

static gboolean
is_row (const GPtrArray *trace, guint row, int column, const char *kind)
{
  return g_str_equal (csv_text (trace, row, column), kind);
}

typedef struct {
  double squares, worst;
  int count;
} Errors;

static void
add_error (Errors *errors, double error)
{
  errors->squares += error * error;
  errors->worst = MAX (errors->worst, fabs (error));
  errors->count++;
}

static void
assert_within (Errors errors, const char *what, double bound)
{
  g_print ("%s: %.4f rms, worst %.4f, over %d samples\n", what,
           sqrt (errors.squares / errors.count), errors.worst, errors.count);
  ck_assert_msg (errors.count > 10 && errors.worst <= bound, "%s", what);
}

GST_START_TEST (a_button_grows_and_bounces_as_on_the_phone)
{
  g_autoptr (GPtrArray) trace = csv_read ("motion/button-press.csv");
  g_autoptr (Show) show =
      show_new (4, 4,
                "glass, name=b, role=button, rectangle=<50,50,44,44>\n"
                "touch, time=1, phase=down, x=72, y=72\ntouch, time=3, phase=up\n",
                "scale=1");
  Errors errors = {0};

  for (guint i = 0; i < trace->len; i++) {
    show_at (show,
             (is_row (trace, i, 0, "press") ? 1 : 3) + csv_number (trace, i, 1) - PHONE_SHIFT_S);
    add_error (&errors, show_field (show, "b", "width") / 44 - csv_number (trace, i, 2));
    add_error (&errors, show_field (show, "b", "height") / 44 - csv_number (trace, i, 2));
  }
  assert_within (errors, "button-press.csv, scale", 0.002);
}
GST_END_TEST

GST_START_TEST (knobs_grow_and_shrink_as_on_the_simulator)
{
  g_autoptr (GPtrArray) trace = csv_read ("motion/knob-contact.csv");
  /* A cancel leaves the switch where it is: the trace has no stretch. */
  g_autoptr (Show) show = show_new (
      4, 4,
      "glass, name=slider, role=slider, rectangle=<0,0,300,34>, value=0.5\n"
      "glass, name=toggle, role=switch, x=0, y=100\n"
      "touch, time=1, phase=down, x=150, y=17\ntouch, time=3, phase=up\n"
      "touch, time=1, phase=down, x=20, y=114, finger=1\ntouch, time=3, phase=cancel, finger=1\n",
      "scale=1");
  Errors errors = {0};

  /* Row 0 is a frame that the simulator was late with, and each release ends in a jump to rest. */
  for (guint i = 1; i < trace->len; i++) {
    g_autofree char *knob = g_strconcat (csv_text (trace, i, 0), ".knob", NULL);
    gboolean is_press = is_row (trace, i, 1, "press");

    if (!is_press && csv_number (trace, i, 5) == 0)
      continue; /* Late likewise. */
    show_at (show, (is_press ? 1 : 3) + csv_number (trace, i, 2));
    add_error (&errors, show_field (show, knob, "width") - csv_number (trace, i, 3));
    add_error (&errors, show_field (show, knob, "height") - csv_number (trace, i, 4));
  }
  assert_within (errors, "knob-contact.csv, pt", 0.5);
}
GST_END_TEST

GST_START_TEST (a_tapped_switch_travels_as_on_the_simulator)
{
  g_autoptr (GPtrArray) trace = csv_read ("motion/switch-tap.csv");
  g_autoptr (Show) show =
      show_new (4, 4,
                "glass, name=s, role=switch, x=170.667, y=0\n"
                "touch, time=1, phase=down, x=191, y=14\ntouch, time=1.164, phase=up\n",
                "scale=1");
  Errors errors = {0};

  for (guint i = 0; i < trace->len; i++) {
    show_at (show, 1 + csv_number (trace, i, 0));
    add_error (&errors, rect_centre_x (show_rect (show, "s.knob")) - csv_number (trace, i, 4));
  }
  assert_within (errors, "switch-tap.csv, pt", 0.5);
}
GST_END_TEST

static double
slider_value (const Show *show)
{
  return (rect_centre_x (show_rect (show, "s.knob")) - 18.5) / 263;
}

GST_START_TEST (a_flicked_slider_glides_as_on_the_simulator)
{
  g_autoptr (GPtrArray) trace = csv_read ("motion/slider-glide.csv");
  /* 11 pt of slop and 120 pt of drag, at 399 pt/s. */
  g_autoptr (Show) show =
      show_new (4, 4,
                "glass, name=s, role=slider, rectangle=<0,0,300,34>, value=0.33\n"
                "touch, time=1, phase=down, x=105, y=17\n"
                "touch, time=1.671679, phase=move, x=236, duration=0.328321, ease=linear\n"
                "touch, time=2, phase=up\n",
                "scale=1");
  Errors errors = {0};

  for (guint i = 0; i < trace->len; i++) {
    show_at (show, 2 + csv_number (trace, i, 0));
    add_error (&errors, 300 * (slider_value (show) - csv_number (trace, i, 1)));
  }
  assert_within (errors, "slider-glide.csv, pt", 0.5);
}
GST_END_TEST

/* The finger takes the knob along the trace's centres. The simulator's stretch is this late. */
#define STRETCH_LATE_S 0.052

GST_START_TEST (a_dragged_knob_stretches_as_on_the_simulator)
{
  g_autoptr (GPtrArray) trace = csv_read ("motion/knob-stretch.csv");
  g_autoptr (GString) scene = g_string_new (
      "glass, name=s, role=slider, rectangle=<51,0,300,34>, value=0.5\n"
      "touch, time=0, phase=down, x=190, y=17\ntouch, time=0, phase=move, x=201.001\n");
  Errors errors = {0};

  for (guint i = 1; is_row (trace, i, 0, "slider"); i++)
    g_string_append_printf (
        scene, "touch, time=%.5f, phase=move, x=%.4f, duration=%.5f, ease=linear\n",
        1 + csv_number (trace, i - 1, 1), 201 + (csv_number (trace, i, 2) - 201) * 300 / 263,
        csv_number (trace, i, 1) - csv_number (trace, i - 1, 1));

  g_autoptr (Show) show = show_new (4, 4, scene->str, "scale=1");

  for (guint i = 0; is_row (trace, i, 0, "slider"); i++) {
    show_at (show, 1 + csv_number (trace, i, 1) - STRETCH_LATE_S);
    add_error (&errors, show_field (show, "s.knob", "width") / 57.35 - csv_number (trace, i, 3));
    add_error (&errors, show_field (show, "s.knob", "height") / 37.2 - csv_number (trace, i, 4));
  }
  assert_within (errors, "knob-stretch.csv, scale", 0.01);
}
GST_END_TEST

GST_START_TEST (a_menu_grows_out_of_its_button_and_goes_back_as_on_the_phone)
{
  g_autoptr (GPtrArray) trace = csv_read ("motion/menu-morph.csv");
  g_autoptr (Show) show =
      show_new (402, 874,
                "glass, name=b, role=button, rectangle=<177,413,48,48>\n"
                "glass, name=m, role=popup-menu, source=b, items=<a,b,-,c,d>, height=208\n"
                "touch, time=0.9, phase=down, x=201, y=437\ntouch, time=1, phase=up\n"
                "touch, time=3.9, phase=down, x=20, y=800\ntouch, time=4, phase=up\n",
                "scale=1");
  Errors menu_errors = {0}, button_errors = {0};

  for (guint i = 0; i < trace->len; i++) {
    gboolean opens = is_row (trace, i, 0, "open");

    show_at (show, (opens ? 1 : 4) + csv_number (trace, i, 1) - PHONE_SHIFT_S);

    GlassRect menu = show_rect (show, "m"), button = show_rect (show, "b");
    double middle = csv_number (trace, i, 2) + csv_number (trace, i, 3),
           zoom = csv_number (trace, i, 4);
    double half_height = zoom * csv_number (trace, i, 5) / 2;

    add_error (&menu_errors, menu.x - (201 - 125 * zoom));
    add_error (&menu_errors, menu.x + menu.width - (201 + 125 * zoom));
    add_error (&menu_errors, menu.y - (middle - half_height));
    add_error (&menu_errors, menu.y + menu.height - (middle + half_height));
    add_error (&button_errors,
               button.y + button.height / 2 - csv_number (trace, i, 7) - csv_number (trace, i, 8));
    if (!opens)
      add_error (&button_errors, button.width - 48 * csv_number (trace, i, 9));
  }
  assert_within (menu_errors, "menu-morph.csv, the menu's sides in pt", 2);
  assert_within (button_errors, "menu-morph.csv, the button in pt", 2);
}
GST_END_TEST

static Suite *
controltraces_suite (void)
{
  Suite *suite = suite_create ("controltraces");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, a_button_grows_and_bounces_as_on_the_phone);
  tcase_add_test (tests, knobs_grow_and_shrink_as_on_the_simulator);
  tcase_add_test (tests, a_tapped_switch_travels_as_on_the_simulator);
  tcase_add_test (tests, a_flicked_slider_glides_as_on_the_simulator);
  tcase_add_test (tests, a_dragged_knob_stretches_as_on_the_simulator);
  tcase_add_test (tests, a_menu_grows_out_of_its_button_and_goes_back_as_on_the_phone);
  return suite;
}

GST_CHECK_MAIN (controltraces)
