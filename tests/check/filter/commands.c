/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The `apply` signal, `command-file` and `glass-settled`. */
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "model/roles.h"
#include "show.h"

#define BAR "glass, name=bar, rectangle=<10,10,60,20>\n"
#define FRAME_S (1 / 60.0)

static gboolean
try_apply (Show *show, const char *records)
{
  gboolean applied;

  g_signal_emit_by_name (show->rig->filter, "apply", records, &applied);
  return applied;
}

static void
apply (Show *show, const char *records)
{
  if (!try_apply (show, records))
    ck_abort_msg ("%s", rig_pop_complaint (show->rig, GST_MESSAGE_WARNING));
}

static Show *
started (const char *scene, const char *properties)
{
  Show *show = show_new (128, 96, scene, properties);

  show_at (show, 0);
  return show;
}

static void
step (Show *show)
{
  show_play (show, FRAME_S);
}

static void
assert_glasses (Show *show, const char *expected)
{
  const GValue *glasses = gst_structure_get_value (show->report, "glasses");
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < gst_value_array_get_size (glasses); i++)
    g_string_append_printf (
        names, "%s%s", i > 0 ? " " : "",
        gst_structure_get_string (gst_value_get_structure (gst_value_array_get_value (glasses, i)),
                                  "name"));
  ck_assert_str_eq (names->str, expected);
}

static void
assert_warns (Show *show, const char *words)
{
  g_autofree char *warning = rig_pop_complaint (show->rig, GST_MESSAGE_WARNING);
  g_autofree char *another = rig_pop_complaint (show->rig, GST_MESSAGE_WARNING);

  ck_assert_msg (warning && strstr (warning, words), "\"%s\" is not in: %s", words, warning);
  ck_assert_msg (!another, "%s", another);
}

/* Records that are applied before the frame at 0.25 s, and the same in a scene. */
static const struct {
  const char *scene, *applied, *written;
} alike[] = {
    {BAR, "animate, glass=bar, y=60, ease=spring",
     "animate, glass=bar, time=0.25, y=60, ease=spring"},
    {BAR "animate, glass=bar, time=0.2, x=60, ease=spring\n",
     "animate, glass=bar, x=0, ease=spring", "animate, glass=bar, time=0.25, x=0, ease=spring"},
    {BAR, "animate, glass=bar, x=60, ease=spring\nanimate, glass=bar, time=0.06, x=5, ease=spring",
     "animate, glass=bar, time=0.25, x=60, ease=spring\nanimate, glass=bar, time=0.31, x=5, "
     "ease=spring"},
    {BAR,
     "animate, glass=bar, presence=0\nanimate, glass=bar, time=0.3, presence=1, "
     "tint-color=0xffff0000",
     "animate, glass=bar, time=0.25, presence=0\nanimate, glass=bar, time=0.55, presence=1, "
     "tint-color=0xffff0000"},
    {BAR, "animate, glass=bar, x=70, ease=step\nanimate, glass=bar, x=0, radius=2, duration=0.4",
     "animate, glass=bar, time=0.25, x=70, ease=step\nanimate, glass=bar, time=0.25, x=0, "
     "radius=2, duration=0.4"},
    {"scene, width=64, height=48\nglass, name=bar, width=20, height=10\n",
     "animate, glass=bar, x=2, y=3", "animate, glass=bar, time=0.25, x=2, y=3"},
    {"glass, name=bar, gel=true, rectangle=<0,30,40,30>\n", "animate, glass=bar, x=80, ease=spring",
     "animate, glass=bar, time=0.25, x=80, ease=spring"},
    {"glass, name=bar, role=tab-bar, tabs=<A,B,C>, rectangle=<4,30,120,30>\n",
     "animate, glass=bar, selected=2", "animate, glass=bar, time=0.25, selected=2"},
    {"glass, name=bar, role=switch, rectangle=<10,30,63,28>\n",
     "animate, glass=bar, value=1, ease=spring",
     "animate, glass=bar, time=0.25, value=1, ease=spring"},
    {BAR, "touch, phase=down, x=30, y=20\ntouch, time=0.3, phase=up",
     "touch, time=0.25, phase=down, x=30, y=20\ntouch, time=0.55, phase=up"},
};

GST_START_TEST (a_command_draws_what_the_same_record_does_in_a_scene)
{
  g_autofree char *whole = g_strconcat (alike[__i__].scene, alike[__i__].written, NULL);
  g_autoptr (Show) live = started (alike[__i__].scene, "scale=1");
  g_autoptr (Show) scripted = started (whole, "scale=1");
  g_autofree char *first = show_checksum (live);
  int n_changed = 0;

  for (int frame = 1; frame < 70; frame++) {
    if (frame == 15)
      apply (live, alike[__i__].applied);
    show_at (live, frame * FRAME_S);
    show_at (scripted, frame * FRAME_S);
    assert_near (show_rect (live, "bar").x, show_rect (scripted, "bar").x, 0.02);
    assert_near (show_rect (live, "bar").y, show_rect (scripted, "bar").y, 0.02);

    GstMapInfo ours, theirs;
    g_autofree char *sum = show_checksum (live);

    gst_buffer_map (live->frame, &ours, GST_MAP_READ);
    gst_buffer_map (scripted->frame, &theirs, GST_MAP_READ);
    for (gsize i = 0; i < ours.size; i++)
      assert_near (ours.data[i], theirs.data[i], 3);
    gst_buffer_unmap (live->frame, &ours);
    gst_buffer_unmap (scripted->frame, &theirs);
    n_changed += !g_str_equal (sum, first);
  }
  ck_assert_int_gt (n_changed, 20);
}
GST_END_TEST

GST_START_TEST (glass_is_added_restyled_and_removed_by_name)
{
  g_autoptr (Show) show = started (BAR, "");
  GstChildProxy *proxy = GST_CHILD_PROXY (show->rig->filter);
  double tint = 0;

  apply (show, "glass, name=top, inside=card, rectangle=<2,2,9,9>\nglass, name=card, "
               "rectangle=<20,50,60,40>");
  step (show);
  assert_glasses (show, "bar top card");
  assert_near (show_rect (show, "top").x, 22, 0);
  ck_assert (show_level (show, 50, 70) > SHOW_GREY + 20);

  apply (show, "glass, name=card, tint=80, x=30\nglass, name=bar, y=0\nglass, name=glass2");
  gst_child_proxy_get (proxy, "card::tint", &tint, NULL);
  assert_near (tint, 80, 0);
  step (show);
  assert_glasses (show, "glass2 bar top card");
  assert_near (show_rect (show, "top").x, 32, 0);
  assert_near (show_rect (show, "bar").width, 60, 0);

  apply (show, "remove, glass=card\nremove, glass=bar\nremove, glass=glass2");
  step (show);
  assert_glasses (show, "");
  assert_near (show_level (show, 50, 70), SHOW_GREY, 0.01);
  ck_assert (!try_apply (show, "animate, glass=bar, x=1"));

  apply (show, "glass, name=card, x=5\nglass, name=bar\nremove, glass=card\nglass, name=card, y=7");
  step (show);
  assert_glasses (show, "bar card");
  assert_near (show_rect (show, "bar").y, 10, 0);
  assert_near (rect_centre_x (show_rect (show, "card")), 64, 0.01);

  show_load (show, "glass, name=other\n", -1);
  step (show);
  assert_glasses (show, "other card");
}
GST_END_TEST

GST_START_TEST (glass_can_be_added_and_faded_in_before_the_first_frame)
{
  g_autoptr (Show) show = show_new (128, 96, NULL, "");

  apply (show, "glass, name=new, presence=0\nanimate, glass=new, presence=1, duration=1, "
               "ease=linear\nremove, glass=new, time=2");
  show_at (show, 100);
  assert_glasses (show, "new");
  show_at (show, 100.5);
  assert_near (show_field (show, "new", "presence"), 0.5, 1e-6);
  show_at (show, 102);
  assert_glasses (show, "");
}
GST_END_TEST

static const char *const mistakes[][2] = {
    {"animate, glass=bra, x=1", "apply:2: unknown glass \"bra\""},
    {"animate, glass=bar, tint=wrong", "apply:2: tint"},
    {"animate, glass=bar", "changes nothing"},
    {"glass, x=1", "name"},
    {"glass, name=bar, icon=/no/such.png", "such.png"},
    {"glass, name=a, inside=nobody", "\"nobody\""},
    {"glass, name=a, inside=bar\nglass, name=bar, inside=a", "circle"},
    {"remove, glass=nobody", "\"nobody\""},
    {"remove, glass=bar\nanimate, glass=bar, x=1", "apply:3: unknown glass"},
    {"remove, glass=a\nremove, glass=b", "has added\napply:3: unknown glass \"b\""},
    {"touch, phase=up", "not down"},
    {"scene, width=9, height=9", "no command"},
    {"glass, name=a, label=\"\xff\"", "UTF-8"},
    {"touch, phase=down, x=1, y=1\ntouch, phase=move, x=9, duration=1000", "too many"},
};

GST_START_TEST (a_wrong_record_changes_nothing_and_warns_once)
{
  g_autoptr (Show) show = started (BAR, "");
  g_autofree char *records = g_strconcat ("glass, name=bar, x=50\n", mistakes[__i__][0], NULL);

  ck_assert (!try_apply (show, records));
  assert_warns (show, mistakes[__i__][1]);
  show_play (show, 0.1);
  assert_glasses (show, "bar");
  assert_near (show_rect (show, "bar").x, 10, 0);
  ck_assert_int_eq (show->n_settled, 0);
  ck_assert_int_eq (gst_child_proxy_get_children_count (GST_CHILD_PROXY (show->rig->filter)), 2);
}
GST_END_TEST

GST_START_TEST (the_latest_of_command_hand_and_scene_wins)
{
  g_autoptr (Show) show = started (
      BAR
      "animate, glass=bar, time=0, x=20, ease=step\nanimate, glass=bar, time=5, x=30, ease=step\n",
      "");

  apply (show, "animate, glass=bar, x=60, y=60");
  show_play (show, 0.1);
  rig_set (show->rig, "bar::y=3");
  step (show);
  assert_near (show_rect (show, "bar").y, 3, 0);
  show_play (show, 0.5);
  show_seek (show, 1, 9, 1);
  show_at (show, 1);
  assert_near (show_rect (show, "bar").x, 60, 0);
  assert_near (show_rect (show, "bar").y, 3, 0);
  show_at (show, 5);
  assert_near (show_rect (show, "bar").x, 30, 0);
}
GST_END_TEST

GST_START_TEST (a_command_for_now_cancels_what_was_waiting)
{
  const char *show_for_a_second =
      "animate, glass=bar, presence=1\nanimate, glass=bar, time=1, presence=0";
  g_autoptr (Show) show = started (BAR, "");

  apply (show, show_for_a_second);
  show_play (show, 0.8);
  apply (show, show_for_a_second);
  show_play (show, 0.9);
  assert_near (show_field (show, "bar", "presence"), 1, 0);
  show_play (show, 0.5);
  assert_near (show_field (show, "bar", "presence"), 0, 0);
  ck_assert_int_eq (show->n_settled, 1);
}
GST_END_TEST

GST_START_TEST (a_stroke_goes_on_from_one_command_to_the_next)
{
  g_autoptr (Show) show = started (BAR, "");

  apply (show, "touch, phase=down, x=30, y=20");
  step (show);
  apply (show, "touch, phase=up");
  step (show);
  show_assert_heard (show, "glass-press bar; glass-release bar inside=true; ");
}
GST_END_TEST

/* Plays until `glass-settled`, and checks that nothing changes after it. Returns how long it took.
 */
static double
settle (Show *show)
{
  int n_frames = 0;

  for (show->n_settled = 0; show->n_settled == 0; step (show))
    ck_assert_int_lt (n_frames++, 200);

  GlassRect rect = show_rect (show, "bar");
  float level = show_level (show, rect_centre_x (rect), rect.y + 2);

  for (int i = 0; i < 40; i++) {
    step (show);
    assert_near (show_rect (show, "bar").y, rect.y, 0.05);
    assert_near (show_rect (show, "bar").width, rect.width, 0.05);
    assert_near (show_level (show, rect_centre_x (rect), rect.y + 2), level, 1.01);
  }
  ck_assert_int_eq (show->n_settled, 1);
  return n_frames * FRAME_S;
}

GST_START_TEST (settled_is_posted_once_as_each_kind_of_motion_ends)
{
  g_autoptr (Show) show =
      started (BAR "animate, glass=bar, time=0.1, y=30, duration=0.3\n", "scale=1");

  assert_near (settle (show), 0.4, 0.02);
  apply (show, "animate, glass=bar, y=60, ease=spring");
  assert_near (settle (show), 0.5, 0.15);
  apply (show, "animate, glass=bar, time=0.5, y=10, duration=0.25");
  assert_near (settle (show), 0.75, 0.04);
  apply (show, "glass, name=bar, tint=10");
  assert_near (settle (show), FRAME_S, 1e-6);
  show_touch (show, "down", 30, 20);
  show_touch (show, "up", 30, 20);
  ck_assert (settle (show) > 0.3);

  show->n_settled = 0;
  rig_set (show->rig, "bar::x=20");
  show_play (show, 0.2);
  ck_assert_int_eq (show->n_settled, 0);
}
GST_END_TEST

GST_START_TEST (glass_of_any_role_settles)
{
  for (int role = 0; role < GLASS_N_ROLES; role++) {
    g_autofree char *scene = g_strdup_printf ("glass, name=a, role=%s\n", glass_roles[role].name);
    g_autoptr (Show) show = started (scene, "scale=1");

    apply (show, "animate, glass=a, tint=90, duration=0.1");
    show->n_settled = 0;
    show_play (show, 0.3);
    ck_assert_msg (show->n_settled == 1, "%s", scene);
  }
}
GST_END_TEST

GST_START_TEST (fitted_glass_springs_to_a_new_label)
{
  g_autoptr (Show) show = started ("glass, name=bar, fit-content=true, label=1\n", "scale=1");
  float before = show_rect (show, "bar").width;

  apply (show, "animate, glass=bar, label=\"10 - 10\"");
  show_play (show, 0.05);

  float between = show_rect (show, "bar").width;

  ck_assert (settle (show) > 0.2);
  ck_assert (before + 1 < between && between < show_rect (show, "bar").width - 5);
}
GST_END_TEST

typedef struct {
  Show *show;
  char *path;
} Followed;

static void
write_to (const Followed *followed, int flags, const char *text)
{
  int fd = g_open (followed->path, O_WRONLY | O_CREAT | flags, 0600);

  ck_assert (write (fd, text, strlen (text)) == (gssize) strlen (text));
  close (fd);
}

static Followed
follow (gboolean is_pipe)
{
  Followed followed = {show_new (128, 96, BAR, "")};

  followed.path = g_build_filename (followed.show->folder, "commands", NULL);
  if (is_pipe)
    ck_assert (mkfifo (followed.path, 0600) == 0);
  else
    write_to (&followed, 0, "glass, name=bar, y=4\n");
  g_object_set (followed.show->rig->filter, "command-file", followed.path, NULL);
  show_at (followed.show, 0);
  return followed;
}

static void
unfollow (Followed *followed)
{
  g_unlink (followed->path);
  g_free (followed->path);
  show_free (followed->show);
}

static void
await_x (Show *show, double x)
{
  for (int i = 0; show_rect (show, "bar").x != x; i++) {
    ck_assert_int_lt (i, 5000);
    g_usleep (2000);
    step (show);
  }
}

GST_START_TEST (lines_are_applied_whole_as_writers_come_and_go)
{
  Followed followed = follow (__i__);
  g_autofree char *long_line = g_strnfill (300000, 'x');
  Show *show = followed.show;

  assert_near (show_rect (show, "bar").y, __i__ ? 10 : 4, 0);
  write_to (&followed, O_APPEND,
            "\xef\xbb\xbf"
            "glass, name=bar, x=21\r\n\n# A comment\nglass, name=bar, x=3");
  await_x (show, 21);
  g_usleep (50000);
  step (show);
  assert_near (show_rect (show, "bar").x, 21, 0);
  write_to (&followed, O_APPEND, "3\n");
  await_x (show, 33);

  write_to (&followed, O_APPEND, long_line);
  write_to (&followed, O_APPEND, "glass, name=bar, y=77\nglass, name=bar, x=44\n");
  await_x (show, 44);
  assert_warns (show,
                __i__ ? "commands:5: the line is too long" : "commands:6: the line is too long");
  ck_assert (show_rect (show, "bar").y != 77);

  write_to (&followed, O_APPEND, "animate, glass=bra, x=1\nglass, name=bar, x=55\n");
  await_x (show, 55);
  assert_warns (show, "unknown glass");

  /* As `echo >` does, and then with a line of the same length. */
  write_to (&followed, O_TRUNC, "glass, name=bar, x=61\n");
  await_x (show, 61);
  write_to (&followed, O_TRUNC, "glass, name=bar, x=62\n");
  await_x (show, 62);
  g_file_set_contents (followed.path, "glass, name=bar, x=7\n", -1, NULL);
  await_x (show, 7);
  unfollow (&followed);
}
GST_END_TEST

GST_START_TEST (stopping_waits_for_no_writer)
{
  Followed followed = follow (TRUE);
  int fd = __i__ ? g_open (followed.path, O_WRONLY, 0) : -1;

  ck_assert (fd < 0 || write (fd, "glass, na", 9) == 9);
  ck_assert_int_eq (gst_element_set_state (followed.show->rig->filter, GST_STATE_NULL),
                    GST_STATE_CHANGE_SUCCESS);
  if (fd >= 0)
    close (fd);
  /* Nothing has the pipe open now. */
  ck_assert_int_lt (g_open (followed.path, O_WRONLY | O_NONBLOCK, 0), 0);
  unfollow (&followed);
}
GST_END_TEST

GST_START_TEST (a_command_file_that_cannot_be_read_is_an_error_only_at_the_start)
{
  const char *path = __i__ ? g_get_tmp_dir () : "/no/such/commands";
  g_autoptr (Rig) rig = rig_new ("command-file=%s", path);
  Followed followed = follow (TRUE);

  ck_assert_int_eq (gst_element_set_state (rig->filter, GST_STATE_PAUSED),
                    GST_STATE_CHANGE_FAILURE);

  g_autofree char *error = rig_pop_complaint (rig, GST_MESSAGE_ERROR);

  gst_element_set_state (rig->filter, GST_STATE_NULL);
  ck_assert (strstr (error, path) && strstr (error, "mkfifo"));
  g_object_set (followed.show->rig->filter, "command-file", path, NULL);
  assert_warns (followed.show, path);
  write_to (&followed, 0, "glass, name=bar, x=21\n");
  await_x (followed.show, 21);
  unfollow (&followed);
}
GST_END_TEST

static Suite *
commands_suite (void)
{
  Suite *suite = suite_create ("commands");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, a_command_draws_what_the_same_record_does_in_a_scene, 0,
                       G_N_ELEMENTS (alike));
  tcase_add_test (tests, glass_is_added_restyled_and_removed_by_name);
  tcase_add_test (tests, glass_can_be_added_and_faded_in_before_the_first_frame);
  tcase_add_loop_test (tests, a_wrong_record_changes_nothing_and_warns_once, 0,
                       G_N_ELEMENTS (mistakes));
  tcase_add_test (tests, the_latest_of_command_hand_and_scene_wins);
  tcase_add_test (tests, a_command_for_now_cancels_what_was_waiting);
  tcase_add_test (tests, a_stroke_goes_on_from_one_command_to_the_next);
  tcase_add_test (tests, settled_is_posted_once_as_each_kind_of_motion_ends);
  tcase_add_test (tests, glass_of_any_role_settles);
  tcase_add_test (tests, fitted_glass_springs_to_a_new_label);
  tcase_add_loop_test (tests, lines_are_applied_whole_as_writers_come_and_go, 0, 2);
  tcase_add_loop_test (tests, stopping_waits_for_no_writer, 0, 2);
  tcase_add_loop_test (tests, a_command_file_that_cannot_be_read_is_an_error_only_at_the_start, 0,
                       2);
  return suite;
}

GST_CHECK_MAIN (commands)
