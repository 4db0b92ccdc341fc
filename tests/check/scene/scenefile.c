/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The scene file: what its records mean, how it may be written, and how it fails. */
#include <glib/gstdio.h>
#include <unistd.h>

#include "scenes.h"
#include "show.h"

#define BOX "glass, name=g, rectangle=<0,0,100,50>\n"

static double
x_at (Show *show, double time_s)
{
  show_at (show, time_s);
  return show_field (show, "g", "x");
}

GST_START_TEST (each_ease_starts_at_its_time)
{
  g_autoptr (Show) show = show_new (4, 4,
                                    BOX "animate, glass=g, time=1, duration=2, ease=linear, x=100\n"
                                        "animate, glass=g, time=4, duration=2, x=200\n"
                                        "animate, glass=g, time=7, duration=2, ease=step, x=300\n"
                                        "animate, glass=g, time=8, duration=2, ease=linear, x=500\n"
                                        "animate, glass=g, time=9, duration=1, ease=linear, x=0\n",
                                    "");
  static const double path[][2] = {{0, 0},     {1, 0},   {1.5, 25}, {3, 100},   {4.5, 115.625},
                                   {6.9, 200}, {7, 300}, {9, 400},  {9.5, 200}, {99, 0}};

  for (guint i = 0; i < G_N_ELEMENTS (path); i++)
    assert_near (x_at (show, path[i][0]), path[i][1], 1e-3);
}
GST_END_TEST

/* Against the equation itself, in small steps. */
static void
check_spring (const char *fields, double stiffness, double damping)
{
  g_autofree char *scene =
      g_strdup_printf (BOX "animate, glass=g, time=0, duration=1, ease=linear, x=100\n"
                           "animate, glass=g, time=0.5, x=400, %s\n"
                           "animate, glass=g, time=0.6, x=-50, %s\n",
                       fields, fields);
  g_autoptr (Show) show = show_new (4, 4, scene, "");
  double x = 50, velocity = 100;

  for (int us = 0; us < 800000; us++) {
    if (us % 20000 == 0)
      assert_near (x_at (show, 0.5 + us * 1e-6), x, 0.02);
    velocity += 1e-6 * (stiffness * ((us < 100000 ? 400 : -50) - x) -
                        2 * damping * sqrt (stiffness) * velocity);
    x += 1e-6 * velocity;
  }
  g_assert_cmpfloat (x_at (show, 60), ==, -50);
}

GST_START_TEST (an_interrupted_spring_keeps_its_velocity)
{
  check_spring ("ease=spring", 380, 0.82);
  check_spring ("ease=spring, duration=0.05", 380, 0.82);
  check_spring ("stiffness=200, damping=1", 200, 1);
  check_spring ("stiffness=900, damping=2.5", 900, 2.5);
}
GST_END_TEST

GST_START_TEST (reduce_motion_has_no_overshoot_and_no_gel)
{
  static const char scene[] = "glass, name=g, gel=true, rectangle=<0,0,100,50>\n"
                              "animate, glass=g, time=0, duration=0.1, ease=linear, x=900\n"
                              "animate, glass=g, time=0.05, x=500, damping=0.3\n";

  for (int reduce = 0; reduce < 2; reduce++) {
    g_autoptr (Show) show =
        show_new (4, 4, scene, reduce ? "scale=1 reduce-motion=true" : "scale=1");
    float furthest = 0, widest = 0;

    for (int i = 0; i < 90; i++) {
      show_at (show, i / 60.0);
      furthest = MAX (furthest, rect_centre_x (show_rect (show, "g")) - 50);
      widest = MAX (widest, show_rect (show, "g").width);
    }
    g_assert_true (reduce ? furthest <= 500.001f && widest == 100 : furthest > 550 && widest > 105);
  }
}
GST_END_TEST

/* At a time, a scene draws the same bytes as these properties. */
static void
assert_draws (const char *scene, double time_s, const char *properties)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  g_autoptr (Picture) backdrop = backdrop_random (random, 160, 90);
  g_autofree char *scaled = g_strconcat ("scale=1 ", properties, NULL);
  g_autoptr (Show) played = show_new (4, 4, scene, "scale=1");
  g_autoptr (Show) set = show_new (4, 4, NULL, scaled);

  show_set_backdrop (played, backdrop);
  show_set_backdrop (set, backdrop);
  show_at (played, time_s);
  show_at (set, time_s);
  ck_assert_msg (frames_match (played->frame, set->frame, &set->info), "not %s", properties);
  ck_assert (!frames_match (set->frame, set->backdrop, &set->info));
}

GST_START_TEST (every_kind_of_property_animates)
{
  assert_draws (BOX "animate, glass=g, time=1, duration=2, ease=linear, tint=80, dim=0.5\n", 2,
                "rectangle=<0,0,100,50> tint=65 dim=0.25");
  assert_draws (BOX "animate, glass=g, time=1, duration=2, role=clear, label=Hi, dark=true\n", 1,
                "rectangle=<0,0,100,50> role=clear label=Hi dark=true");
  assert_draws (BOX "animate, glass=g, time=0, duration=2, tint-color=0xc8ff8000\n", 1,
                "rectangle=<0,0,100,50> tint-color=0x64ff8000");
  assert_draws ("glass, name=g, rectangle=<0,0,100,50>, label=Hi\n"
                "animate, glass=g, time=1, label=\"\"\n",
                1, "rectangle=<0,0,100,50>");
}
GST_END_TEST

GST_START_TEST (a_morph_starts_from_the_usual_place_and_the_roles_own_radius)
{
  static const char scene[] =
      "glass, name=g, role=button\n"
      "animate, glass=g, time=0, duration=1, rectangle=<10,11,140,70>, radius=10\n"
      "animate, glass=g, time=2, duration=1, radius=-1, height=60\n"
      "animate, glass=g, time=4, ease=step, height=79\n";

  assert_draws (scene, 0.5, "role=button rectangle=<34,17,92,57> radius=16");
  assert_draws (scene, 2.5, "role=button rectangle=<10,11,140,65> radius=20");
  assert_draws (scene, 4, "role=button rectangle=<10,11,140,79>");
}
GST_END_TEST

GST_START_TEST (scene_glasses_stack_above_children_and_may_be_inside_them)
{
  g_autoptr (Show) show =
      show_new (64, 64, "glass, name=top, dark=true, inside=glass3, rectangle=<2,2,50,50>\n",
                "scale=1 glass3::rectangle=<5,5,54,54> glass7::inside=top glass7::x=100");
  g_autoptr (Show) alone = show_new (64, 64, NULL, "scale=1 glass3::rectangle=<5,5,54,54>");

  show_at (show, 0);
  show_at (alone, 0);
  /* The dark glass darkens the light one. Below it, it would leave it at least as light. */
  g_assert_cmpfloat (show_level (show, 32, 32), <, show_level (alone, 32, 32) - 10);
  g_assert_cmpfloat (show_field (show, "top", "x"), ==, 7);
  g_assert_cmpfloat (show_field (show, "glass7", "x"), ==, 107);
}
GST_END_TEST

GST_START_TEST (a_glass_inside_a_child_that_is_not_there_is_an_error)
{
  g_autoptr (Show) show = show_new (4, 4, "glass, name=g, inside=glass3\n", "");

  ck_assert (!rig_push (show->rig, show->backdrop, &show->info, 0));
  g_assert_false (show_touch (show, "down", 1, 1));

  g_autofree char *message = rig_pop_complaint (show->rig, GST_MESSAGE_ERROR);

  ck_assert (g_str_has_prefix (message, "g: inside=glass3 must name another glass"));
}
GST_END_TEST

GST_START_TEST (a_new_scene_that_lacks_the_glass_around_another_warns_once)
{
  g_autoptr (Show) show = show_new (4, 4, "glass, name=card\n", "scale=1");
  gboolean applied;

  show_at (show, 0);
  g_signal_emit_by_name (show->rig->filter, "apply", "glass, name=a, inside=card", &applied);
  show_at (show, 1);
  show_load (show, "glass, name=other\n", -1);
  show_play (show, 0.1);

  g_autofree char *warning = rig_pop_complaint (show->rig, GST_MESSAGE_WARNING);

  ck_assert (warning && strstr (warning, "a: inside=card"));
  ck_assert (!rig_pop_complaint (show->rig, GST_MESSAGE_WARNING));
}
GST_END_TEST

GST_START_TEST (an_empty_scene_draws_nothing_and_warns)
{
  g_autoptr (Show) show = show_new (64, 64, "# nothing yet\n", "");

  show_at (show, 0);
  g_assert_true (frames_match (show->frame, show->backdrop, &show->info));

  g_autofree char *warning = rig_pop_complaint (show->rig, GST_MESSAGE_WARNING);

  ck_assert_str_eq (warning, "The scene file has no records");
  g_object_set (show->rig->filter, "scene-file", NULL, NULL);
  show_at (show, 1);
  g_assert_true (frames_match (show->frame, show->backdrop, &show->info));
}
GST_END_TEST

GST_START_TEST (a_sized_scene_keeps_its_shapes_and_anchors_in_any_frame)
{
  static const char scene[] = "scene, width=100, height=100\n"
                              "glass, name=mid, rectangle=<40,40,20,20>\n"
                              "glass, name=end, rectangle=<70,70,20,20>, anchor=bottom-right\n"
                              "touch, time=1, phase=down, x=80, y=80, anchor=bottom-right\n";
  g_autoptr (Show) show = show_new (400, 200, scene, "");
  g_autoptr (Picture) tall = backdrop_flat (50, 150, 0, 0, 0);

  show_at (show, 0);
  g_assert_cmpmem (&((GlassRect){180, 80, 40, 40}), sizeof (GlassRect),
                   (GlassRect[]){show_rect (show, "mid")}, sizeof (GlassRect));
  assert_near (show_field (show, "end", "x"), 340, 1e-3);
  show_set_backdrop (show, tall);
  show_at (show, 0.5);
  assert_near (show_field (show, "mid", "y"), 70, 1e-3);
  assert_near (show_field (show, "end", "y"), 135, 1e-3);
  show->info.par_n = 2;
  show_at (show, 0.6);
  assert_near (show_field (show, "mid", "width"), 10, 1e-3);
  assert_near (show_field (show, "mid", "height"), 20, 1e-3);
  show_at (show, 1);
  show_assert_heard (show, "glass-press end; ");
}
GST_END_TEST

static char *
checksums_of (const char *scene)
{
  g_autoptr (Show) show = show_new (160, 90, scene, "scale=1");
  GString *all = g_string_new (NULL);

  for (int i = 0; i < 5; i++) {
    show_at (show, 0.3 * i);

    g_autofree char *checksum = show_checksum (show);

    g_string_append (all, checksum);
  }
  return g_string_free (all, FALSE);
}

GST_START_TEST (a_file_as_people_save_it_draws_the_same)
{
  static const char clean[] =
      "scene, version=1\n"
      "glass, name=bar, role=tab-bar, dark=true, rectangle=<5,9,150,40>, tabs=<\"é #1\",\"a, b\">\n"
      "glass, name=1, label=\"007\", rectangle=<5,55,80,30>\n"
      "animate, glass=1, time=0.2, ease=step, x=20\n"
      "animate, glass=1, time=0.2, duration=1, ease=linear, x=70\n"
      "touch, time=0.1, phase=down, x=30, y=30\n"
      "touch, time=0.5, phase=up, x=30, y=30\n"
      "touch, time=0.5, phase=down, x=120, y=30\n"
      "touch, time=1, phase=up, x=120, y=30\n";
  static const char *const saved[] = {
      "\xef\xbb\xbf# From Notepad\r\n\r\nScene , Version = 1.0 ;\r\n"
      "\tglass,\tname = bar, ROLE=Tab_Bar, dark=TRUE, rectangle = < 5.0, 9 ,150,4e1 >, "
      "tabs=< \"é #1\" , \"a, b\" >; # the bar\r\n"
      "glass, name=\"1\", label=007, rectangle=<5,55,80,30>,\r\n  \r\n"
      "animate, glass=1, time=.2, ease=STEP, x=20# jump\r\n"
      "animate, glass=1, time=0.20, duration=1.0, ease=Linear, x=+70\r\n"
      "touch, time=0.1, phase=Down, x=30, y=30\rtouch, time=0.5, phase=up\r"
      "touch, time=0.5, phase=down, x=120, y=30\r\ntouch, time=1.0, phase=up",

      "touch, time=1, phase=up, x=120, y=30\n"
      "touch, time=0.5, phase=down, x=120, y=30\n"
      "touch, time=0.5, phase=up, x=30, y=30\n"
      "touch, y=30, x=30, phase=down, time=0.1\n"
      "animate, glass=1, time=0.2, duration=1, ease=linear, x=70\n"
      "animate, glass=1, time=0.2, ease=step, x=20\n"
      "glass, name=(string)bar, role=(GstGlassRole)tab-bar, dark=(boolean)yes, "
      "rectangle=(double)< 5, 9, 150, 40 >, tabs=(string){ \"\\303\\251\\ \\#1\", \"a\\,\\ b\" };\n"
      "glass, name=1, label=(string)007, y=55, rectangle=<(int)5,0,80,30>, dark=0\n"
      "scene, version=(int)1\n",
  };
  g_autofree char *expected = checksums_of (clean);

  for (guint i = 0; i < G_N_ELEMENTS (saved); i++) {
    g_autofree char *found = checksums_of (saved[i]);

    ck_assert_str_eq (found, expected);
  }
}
GST_END_TEST

/* The element must refuse to start, with a message of `n_lines`: the file's name and then
 * `pattern`. */
static void
assert_refused_in (Show *show, guint n_lines, const char *pattern)
{
  ck_assert_msg (gst_element_set_state (show->rig->filter, GST_STATE_PAUSED) ==
                     GST_STATE_CHANGE_FAILURE,
                 "accepted, where %s was expected", pattern);
  gst_element_set_state (show->rig->filter, GST_STATE_NULL);

  g_autofree char *message = rig_pop_complaint (show->rig, GST_MESSAGE_ERROR);
  g_autofree char *whole = g_strconcat (show->path, ":", pattern, NULL);
  g_auto (GStrv) lines = g_strsplit (message, "\n", -1);

  ck_assert_msg (g_pattern_match_simple (whole, message), "%s is not %s", message, whole);
  ck_assert_msg (g_strv_length (lines) == n_lines, "not %u lines: %s", n_lines, message);
}

static void
assert_refused (Show *show, const char *pattern)
{
  assert_refused_in (show, 1, pattern);
}

GST_START_TEST (a_wrong_file_says_where_what_and_what_was_expected)
{
  static const char *const cases[][2] = {
      {"\r\n\r\nglas, name=g", "3: unknown record \"glas\"; expected scene, glass*"},
      {"glass, tnit=3", "1: glass has no field \"tnit\"; expected one of *tint*"},
      {"glass, tint=3O", "1: tint is \"3O\"; expected a number from 0 to 100"},
      {"glass, tint=101", "1: tint is \"101\"; expected a number from 0 to 100"},
      {"glass, tint=nan", "1: tint is \"nan\"; expected*"},
      {"glass, tint=<1>", "1: tint is a list; expected a number*"},
      {"glass, x=1e6", "1: x is \"1e6\"; expected a number from -100000 to 100000"},
      {"glass, tint=1,5", "1: *decimal point"},
      {"glass, tint=1, tint=2", "1: \"tint\" is given twice; expected*"},
      {"glass, tint=1 dark=true", "1: found 'dark=true' at \"tint\"; expected a comma*"},
      {"glass, tint=", "1: found the end of the line at \"tint\"; expected a value"},
      {"glass name=g", "1: *expected a comma*"},
      {"glass, dark=maybe", "1: dark is \"maybe\"; expected true or false"},
      {"glass, role=pil", "1: role is \"pil\"; expected one of pill, button*"},
      {"glass, selected=1.5", "1: selected is \"1.5\"; expected a whole number*"},
      {"glass, rectangle=<1,2,3>", "1: rectangle needs four numbers*"},
      {"glass, rectangle=<1,2,-3,4>", "1: rectangle needs four numbers*"},
      {"glass, rectangle=<1,2,3,4", "1: *expected a comma or >"},
      {"glass, tabs=<<a>>", "1: *expected a value"},
      {"glass, tabs=<1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17>", "1: *at most 16 items"},
      {"glass, tint-color=reddish", "1: tint-color is \"reddish\"; expected a colour, such as*"},
      {"glass, tint-color=ff0000ff", "1: tint-color is \"ff0000ff\"; expected a colour*"},
      {"glass, tint-color=#ff00000", "1: tint-color is \"#ff00000\"; expected a colour*"},
      {"glass, label=(Live) Berlin, x=1", "1: label begins with (; *as in \"(Live) Berlin\""},
      {"glass, label=(Double) Dutch", "1: label begins with (; expected double quotes*"},
      {"glass, tabs=<(a) One,(b) Two>", "1: tabs begins with (; expected double quotes*"},
      {"glass, label=#1 hit", "1: label begins with #; *as in \"#1 hit\""},
      {"glass, label=Doe, Jane", "1: *expected double quotes*as in label=\"Doe, Jane\""},
      {"glass, label=1,000, x=1", "1: *expected double quotes*as in label=\"1,000\""},
      {"glass, items=Day,Week", "1: *expected angle brackets*as in items=<Day,Week>"},
      {"glass, label=Hi, dark", "1: found the end of the line at \"dark\"; expected = and a value"},
      {"glass, label=„Hallo", "1: *expected straight double quotes*"},
      {"glass, label=“Hallo\"", "1: *expected straight double quotes*"},
      {"glass, label=\"Caf\\xe9\"", "1: the escapes in \"label\" do not make text; expected*"},
      {"glass, label=\"\\ud83c\"", "1: the escapes in \"label\" do not make text; expected*"},
      {"glass, label=\"\\u0000\"", "1: the escapes in \"label\" do not make text; expected*"},
      {BOX "animate, glass=g, time=1:5, x=1", "2: time is \"1:5\"; expected a time*1:05"},
      {BOX "animate, glass=g, time=1:75, x=1", "2: time is \"1:75\"; expected a time*"},
      {BOX "animate, glass=g, time=0:00:01:12, x=1", "2: time is *; expected a time*"},
      {BOX "animate, glass=g, time=2m, x=1", "2: time is \"2m\"; expected a time*"},
      {"glass, name=a\nanimate, glass=a, time=1, x=1, anchor=top",
       "2: anchor does nothing in a scene with no size; expected*"},
      {"glass, start=1:00, end=5", "1: end is 5; expected a time after start, which is 60"},
      {"glass, label=\"open", "1: *expected a closing double quote"},
      {"glass, label=Two words", "1: *double quotes around text with spaces"},
      {"glass, label=No#1", "1: # follows 'No' directly; expected double quotes*"},
      {"glass, label='a'", "1: *expected straight double quotes*"},
      {"glass, label=\"\\377\"", "1: the escapes in \"label\" do not make text; expected*"},
      {"\nglass, label=\"caf\xe9\"", "2: *expected UTF-8"},
      {"glass; glass", "1: *one record a line"},
      {"glass, icon=missing.svg", "1: *missing.svg*"},
      {"glass, mask=test.scene", "1: Cannot use the image*test.scene*"},
      {BOX BOX, "2: line 1 has a glass \"g\" already; expected*"},
      {BOX "glass, inside=h", "2: unknown glass \"h\"; expected*: g, scene1"},
      {"glass, name=a, inside=b\nglass, name=b, inside=a", "1: inside leads in a circle*"},
      {BOX "animate, glass=G, time=1, x=1", "2: unknown glass \"G\"; expected*: g"},
      {BOX "animate, glass=g, x=1", "2: animate has no time; expected*"},
      {BOX "animate, glass=g, time=-1, x=1", "2: time is \"-1\"; expected*"},
      {BOX "animate, glass=g, time=1", "2: animate changes nothing; expected*"},
      {BOX "animate, glass=g, time=1, inside=g", "2: inside cannot be animated; expected*"},
      {BOX "animate, glass=g, time=1, x=1, ease=in", "2: ease is \"in\"; expected one of step*"},
      {BOX "animate, glass=g, time=1, x=1, ease=linear, damping=1", "2: *expected spring"},
      {"touch, time=1, phase=down, x=1", "1: touch has no y; expected*"},
      {"touch, time=1, phase=down, x=1, y=1, tint=4", "1: touch has no field \"tint\"; expected*"},
      {"\ntouch, time=1, phase=move, x=1, y=1", "2: the finger is not down; expected*"},
      {"touch, time=2, phase=down, x=1, y=1\ntouch, time=1, phase=down, x=1, y=1",
       "1: the finger is down already; expected*"},
      {"scene, version=2, depth=3", "1: version is 2; expected 1"},
      {"scene, width=100", "1: *expected both or neither"},
      {"scene\nscene", "2: a second scene record; expected*"},
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (Show) show = show_new (4, 4, cases[i][0], "");

    assert_refused (show, cases[i][1]);
  }
}
GST_END_TEST

GST_START_TEST (every_mistake_is_listed_and_none_that_follows_from_another)
{
  g_autoptr (Show) show = show_new (4, 4,
                                    "scene, width=1OO, height=100\n"
                                    "animate, glass=nobody, time=1, x=1\n"
                                    "glass, label=Doe, Jane, name=a\n"
                                    "glas, name=b\n"
                                    "glass, name=c, tnit=3\n"
                                    "glass, label=\"caf\xe9\", name=d\n"
                                    "glass, name=e, inside=a, anchor=top\n"
                                    "animate, glass=b, time=1, x=1\n"
                                    "animate, glass=c, time=1, x=1\n"
                                    "animate, glass=d, time=1, role=\"two\\nlines\"\n"
                                    "touch, time=0, phase=dwon, x=1, y=1\n"
                                    "touch, time=1, phase=up\n",
                                    "");
  g_autoptr (GString) text = g_string_new (NULL);

  for (const int *line = (const int[]){2, 3, 4, 5, 6, 10, 11, 0}; *line; line++)
    g_string_append_printf (text, "*\n%s:%d: ", show->path, *line);
  assert_refused_in (show, 8, g_string_append (g_string_prepend (text, "1: "), "*")->str);

  show_load (show,
             "touch, time=0, phase=move\ntouch, time=1, phase=move\ntouch, time=2, phase=up\n"
             "touch, time=3, phase=up\n",
             -1);
  assert_refused_in (show, 2, "1: the finger is not down*:4: the finger is not down*");

  show_load (show, "glass, tint=300, dark=maybe, icon=none.png\n", -1);
  assert_refused_in (show, 3, "1: tint*:1: dark*:1: *none.png*");

  g_string_truncate (text, 0);
  for (int i = 0; i < 1000; i++)
    g_string_append (text, "glass, tint=x\n");
  show_load (show, text->str, -1);
  assert_refused_in (show, 101, "1: tint*:100: tint*:101: there is more; the list ends after 100");
}
GST_END_TEST

/* The property of the glass "g", as text, and the warning that the scene gave, or NULL. */
static char *
value_from (const char *keys, const char *property, char **warning)
{
  g_autofree char *scene = g_strconcat ("glass, name=g, ", keys, NULL);
  g_autofree char *name = g_strconcat ("g::", property, NULL);
  g_autoptr (Show) show = show_new (4, 4, scene, "");
  g_auto (GValue) value = G_VALUE_INIT;

  show_at (show, 0);
  *warning = rig_pop_complaint (show->rig, GST_MESSAGE_WARNING);
  gst_child_proxy_get_property (GST_CHILD_PROXY (show->rig->filter), name, &value);
  if (G_VALUE_HOLDS_UINT (&value))
    return g_strdup_printf ("%08x", g_value_get_uint (&value));
  return G_VALUE_HOLDS_STRING (&value) ? g_value_dup_string (&value) : gst_value_serialize (&value);
}

GST_START_TEST (values_are_read_as_they_are_meant)
{
  static const struct {
    const char *keys, *property, *value, *warning;
  } cases[] = {
      {"label=C#, dark=true", "label", "C#"},
      {"label=C#, dark=true", "dark", "true"},
      {"label=F#", "label", "F#"},
      {"tabs=<C#,F#>", "tabs", "< (string)\"C\\#\", (string)\"F\\#\" >"},
      {"label=Hi # a comment, dark=true", "dark", "false"},
      {"tint=5#, dark=true", "dark", "false"},
      {"label=C# minor", "label", "C", "*:1: '# minor' after 'C' is taken as a comment; put*"},
      {"label=Track #1", "label", "Track", "*:1: '#1' after 'Track' is taken as a comment*"},
      {"label=Top #news, dark=true", "label", "Top", "*:1: '#news, dark=true' after 'Top' is*"},
      {"label=(string)Berlin", "label", "Berlin"},
      {"label=(int)5", "label", "5"},
      {"label=\"AC\\DC 24\\7 a\\b C:\\users\"", "label", "AC\\DC 24\\7 a\\b C:\\users"},
      {"label=\"a\\\\b\\n\\\"c\\\"\"", "label", "a\\b\n\"c\""},
      {"label=\"Caf\\u00e9 \\xc3\\xa9 \\303\\251\"", "label", "Café é é"},
      {"label=\"\\u00e9\\U000000e9\"", "label", "éé"},
      {"label=„Hallo“", "label", "Hallo"},
      {"label=“It’s here, now” , dark=true", "label", "It’s here, now"},
      {"label=«Le Monde» # a comment", "label", "Le Monde"},
      {"label=\"„Hallo“\"", "label", "„Hallo“"},
      {"label=», dark=true", "label", "»"},
      {"label=’80s", "label", "’80s"},
      {"tint-color=0XFF0000", "tint-color", "ffff0000"},
      {"tint-color=336699", "tint-color", "ff336699"},
      {"tint-color=12e345", "tint-color", "ff12e345"},
      {"tint-color=0xf00", "tint-color", "ffff0000"},
      {"tint-color=\"#ff0000\"", "tint-color", "ffff0000"},
      {"tint-color=#33669980 # a comment", "tint-color", "80336699"},
      {"tint-color=Red", "tint-color", "ffff0000"},
      {"tint-color=0x80336699", "tint-color", "80336699"},
      {"tint-color=(uint)4294901760", "tint-color", "ffff0000"},
      {"tint-color=0x00ff0000", "tint-color", "00ff0000"},
      {"tint-color=0", "tint-color", "00000000"},
      {"tint-color=0x000000", "tint-color", "00000000", "*:1: tint-color=0x000000 is 0*black*"},
      {"tint-color=16711680", "tint-color", "00ff0000", "*:1: tint-color=16711680 has no alpha*"},
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *warning = NULL;
    g_autofree char *value = value_from (cases[i].keys, cases[i].property, &warning);

    ck_assert_str_eq (value, cases[i].value);
    ck_assert_msg (g_pattern_match_simple (cases[i].warning ?: "", warning ?: ""), "%s: %s",
                   cases[i].keys, warning);
  }
  assert_draws ("glass, rectangle=<0,0,100,50>, label=C#, tint-color=#f00, dark=true", 0,
                "rectangle=<0,0,100,50> 'label=C#' tint-color=0xffff0000 dark=true");
  assert_draws ("glass, rectangle=<0,0,100,50>, label=\"\\ud83c\\udf0a\"", 0,
                "rectangle=<0,0,100,50> label=🌊");
}
GST_END_TEST

GST_START_TEST (times_may_have_a_unit_or_minutes)
{
  g_autoptr (Show) show =
      show_new (4, 4,
                BOX "scene, loop=1:00:10\n"
                    "animate, glass=g, time=1.5s, duration=500ms, ease=linear, x=100\n"
                    "animate, glass=g, time=1:05, duration=\"2 s\", ease=linear, x=200\n"
                    "animate, glass=g, time=01:00:00.5, duration=0:04, ease=linear, x=300\n"
                    "touch, time=0:03, phase=down, x=120, y=20\ntouch, time=4s, phase=up\n",
                "");

  assert_near (x_at (show, 1.75), 50, 1e-3);
  show_at (show, 2.9);
  show_assert_heard (show, "");
  show_at (show, 3);
  show_assert_heard (show, "glass-press g; ");
  assert_near (x_at (show, 66), 150, 1e-3);
  assert_near (x_at (show, 3601.5), 225, 1e-3);
  assert_near (x_at (show, 3610 + 1.75), 50, 1e-3);
}
GST_END_TEST

GST_START_TEST (a_file_that_is_missing_or_utf_16_is_refused)
{
  g_autoptr (Show) show = show_new (4, 4, NULL, "");

  show_load (show, "\xff\xfeg\0l\0a\0s\0s\0", 12);
  assert_refused (show, "1: *expected UTF-8");
  g_remove (show->path);
  assert_refused (show, " cannot read the scene file: *");
}
GST_END_TEST

GST_START_TEST (past_a_limit_a_file_is_refused)
{
  g_autoptr (Show) show = show_new (4, 4, NULL, "");
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *letters = g_strnfill (GLASS_MAX_SCENE_LINE_BYTES, 'a');

  for (int i = 0; i < GLASS_MAX_SCENE_GLASSES; i++)
    g_string_append (text, "glass\n");
  show_load (show, text->str, -1);
  ck_assert_int_eq (gst_element_set_state (show->rig->filter, GST_STATE_PAUSED),
                    GST_STATE_CHANGE_SUCCESS);
  gst_element_set_state (show->rig->filter, GST_STATE_NULL);
  show_load (show, g_string_append (text, "glass\n")->str, -1);
  assert_refused (show, "1025: too many glasses; expected at most 1024");

  g_string_printf (text, "glass, label=%.*s", GLASS_MAX_LABEL_BYTES + 1, letters);
  show_load (show, text->str, -1);
  assert_refused (show, "1: label is longer than the limit of 4096 bytes");
  show_load (show, g_string_append (text, letters)->str, -1);
  assert_refused (show, "1: the line is too long; expected*");
  show_load (show, "touch, time=0, phase=down, x=0, y=0\ntouch, time=0, phase=move, duration=1e7",
             -1);
  assert_refused (show, "2: too many touches; expected at most 1000000*");
  ck_assert_int_eq (truncate (show->path, GLASS_MAX_SCENE_BYTES + 1), 0);
  assert_refused (show, " the scene file is too large; expected at most 64 MiB");
}
GST_END_TEST

GST_START_TEST (images_are_found_beside_the_file)
{
  g_autoptr (Show) show = show_new (64, 64, "glass, rectangle=<2,2,60,60>, icon=\"a b.svg\"", "");
  g_autofree char *icon = g_build_filename (show->folder, "a b.svg", NULL);

  g_assert_true (
      g_file_set_contents (icon,
                           "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'>"
                           "<rect width='9' height='9' fill='#0f0'/></svg>",
                           -1, NULL));
  show_at (show, 0);
  g_remove (icon);
  g_assert_cmpfloat (fabsf (show_level (show, 32, 32) - show_level (show, 10, 32)), >, 50);
}
GST_END_TEST

GST_START_TEST (a_scene_is_replaced_while_playing_unless_it_is_wrong)
{
  g_autoptr (Show) show =
      show_new (4, 4, BOX "animate, glass=g, time=0, duration=10, ease=linear, x=100\n", "");
  g_autofree char *kept = NULL;

  assert_near (x_at (show, 1), 10, 1e-3);
  show_load (show, "glass, name=g, x=oops", -1);

  g_autofree char *warning = rig_pop_complaint (show->rig, GST_MESSAGE_WARNING);

  ck_assert (g_pattern_match_simple ("*test.scene:1: x is \"oops\"; expected*", warning));
  assert_near (x_at (show, 2), 20, 1e-3);
  g_object_set (show->rig->filter, "scene-file", "/no/such.scene", NULL);
  g_object_get (show->rig->filter, "scene-file", &kept, NULL);
  ck_assert_str_eq (kept, show->path);
  assert_near (x_at (show, 3), 30, 1e-3);
  ck_assert (!rig_pop_complaint (show->rig, GST_MESSAGE_ERROR));
  show_load (show, "glass, name=g, x=7", -1);
  assert_near (x_at (show, 4), 7, 1e-3);
}
GST_END_TEST

static Suite *
scenefile_suite (void)
{
  Suite *suite = suite_create ("scenefile");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, each_ease_starts_at_its_time);
  tcase_add_test (tests, an_interrupted_spring_keeps_its_velocity);
  tcase_add_test (tests, reduce_motion_has_no_overshoot_and_no_gel);
  tcase_add_test (tests, every_kind_of_property_animates);
  tcase_add_test (tests, a_morph_starts_from_the_usual_place_and_the_roles_own_radius);
  tcase_add_test (tests, scene_glasses_stack_above_children_and_may_be_inside_them);
  tcase_add_test (tests, a_glass_inside_a_child_that_is_not_there_is_an_error);
  tcase_add_test (tests, a_new_scene_that_lacks_the_glass_around_another_warns_once);
  tcase_add_test (tests, an_empty_scene_draws_nothing_and_warns);
  tcase_add_test (tests, a_sized_scene_keeps_its_shapes_and_anchors_in_any_frame);
  tcase_add_test (tests, a_file_as_people_save_it_draws_the_same);
  tcase_add_test (tests, a_wrong_file_says_where_what_and_what_was_expected);
  tcase_add_test (tests, every_mistake_is_listed_and_none_that_follows_from_another);
  tcase_add_test (tests, values_are_read_as_they_are_meant);
  tcase_add_test (tests, times_may_have_a_unit_or_minutes);
  tcase_add_test (tests, a_file_that_is_missing_or_utf_16_is_refused);
  tcase_add_test (tests, past_a_limit_a_file_is_refused);
  tcase_add_test (tests, images_are_found_beside_the_file);
  tcase_add_test (tests, a_scene_is_replaced_while_playing_unless_it_is_wrong);
  return suite;
}

GST_CHECK_MAIN (scenefile)
