/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The filter in an application: driven from other threads, for a long time, and by mistake. */
#include <fcntl.h>
#include <glib/gstdio.h>
#include <malloc.h>
#include <unistd.h>

#include "scenes.h"
#include "show.h"

#define BAR "glass, name=bar, role=tab-bar, rectangle=<2,2,28,8>\n"

static const char *const scenes[] = {
    BAR "touch, time=0.1, phase=down, x=20, y=6\ntouch, time=0.5, phase=up\n",
    BAR "glass, name=drop, gel=true, label=Hi\nanimate, glass=drop, time=0, x=9, ease=spring\n",
    "glass, tint=wrong\n",
};

typedef struct {
  Show *show;
  int stop;        /* Atomic. */
  int n_rounds[4]; /* Atomic: how often each thread has done its work. */
} Crowd;

static gboolean
goes_on (Crowd *crowd, int thread)
{
  g_atomic_int_inc (&crowd->n_rounds[thread]);
  g_usleep (thread == 0 ? 1 : 200);
  return !g_atomic_int_get (&crowd->stop);
}

static gpointer
move_rectangle (gpointer data)
{
  Crowd *crowd = data;

  for (int i = 1; goes_on (crowd, 0); i = i % 20 + 1)
    rig_set (crowd->show->rig, "rectangle=<%d,%d,%d,%d>", i, 20 + i, 2 * i, 3 * i);
  return NULL;
}

static gpointer
add_glasses (gpointer data)
{
  Crowd *crowd = data;

  for (int i = 0; goes_on (crowd, 1); i++) {
    g_autoptr (GstStructure) stats = NULL;
    g_autofree char *file = NULL;

    rig_set (crowd->show->rig, "glass%d::x=%d glass1::label=n%d reduce-motion=%d profile=%d",
             1 + i % 255, 1000 + i % 9, i % 7, i % 2, i % 3);
    g_object_get (crowd->show->rig->filter, "stats", &stats, "scene-file", &file, NULL);
  }
  return NULL;
}

static gpointer
swap_scenes (gpointer data)
{
  Crowd *crowd = data;

  for (guint i = 0; goes_on (crowd, 2); i++)
    show_load (crowd->show, scenes[i % G_N_ELEMENTS (scenes)], -1);
  return NULL;
}

static gpointer
touch_bar (gpointer data)
{
  static const char *const phases[] = {"down", "move", "up"};
  Crowd *crowd = data;

  for (int i = 0; goes_on (crowd, 3); i++)
    show_touch (crowd->show, phases[i % 3], 4 + i % 23, 6);
  return NULL;
}

static gboolean
all_have_worked (Crowd *crowd)
{
  for (guint i = 0; i < G_N_ELEMENTS (crowd->n_rounds); i++)
    if (g_atomic_int_get (&crowd->n_rounds[i]) < 300)
      return FALSE;
  return TRUE;
}

/* It is also the test to run under ThreadSanitizer. */
GST_START_TEST (no_frame_shows_half_of_a_change_from_another_thread)
{
  static const GThreadFunc jobs[] = {move_rectangle, add_glasses, swap_scenes, touch_bar};
  g_autoptr (Show) show = show_new (32, 32, scenes[0], "rectangle=<1,21,2,3>");
  GThread *threads[G_N_ELEMENTS (jobs)];
  Crowd crowd = {show};
  guint places = 0;

  show_at (show, 0);
  for (guint i = 0; i < G_N_ELEMENTS (jobs); i++)
    threads[i] = g_thread_new (NULL, jobs[i], &crowd);
  for (int i = 0; i < 600 || !all_have_worked (&crowd); i++) {
    if (i % 40 == 0) {
      g_autoptr (Picture) backdrop = backdrop_flat (32 + i % 7, 32 + i % 3, 9, 9, 9);

      show_set_backdrop (show, backdrop);
      show_seek (show, 0, 9, 1);
    }
    show_at (show, i % 40 / 60.0);
    g_free (rig_pop_complaint (show->rig, GST_MESSAGE_ERROR));

    GlassRect rect = show_rect (show, "glass0");

    g_assert_true (rect.y == 20 + rect.x && rect.width == 2 * rect.x && rect.height == 3 * rect.x);
    places |= 1u << (int) rect.x;
  }
  g_atomic_int_set (&crowd.stop, TRUE);
  for (guint i = 0; i < G_N_ELEMENTS (jobs); i++)
    g_thread_join (threads[i]);
  ck_assert_int_gt (__builtin_popcount (places), 5);
}
GST_END_TEST

#ifdef __SANITIZE_ADDRESS__
size_t __sanitizer_get_current_allocated_bytes (void);
#endif

static gssize
heap_bytes (void)
{
#ifdef __SANITIZE_ADDRESS__
  return __sanitizer_get_current_allocated_bytes ();
#else
  return mallinfo2 ().uordblks + mallinfo2 ().hblkhd;
#endif
}

/* A hundredth of the frames show the glass; for the rest it is beside the frame. A leak of one byte
 * a frame would fail. */
GST_START_TEST (memory_is_flat_over_100000_frames_with_live_touches)
{
  static const char *const phases[] = {"down", "move", "move", "move", "up"};
  g_autoptr (Show) show =
      show_new (8, 8, "glass, name=bar, role=tab-bar, inside=glass0, rectangle=<0,0,28,8>\n",
                "scale=0.1 post-messages=false gel=true rectangle=<0,0,28,8>");
  gssize warm_bytes = 0;

  for (int i = 0; i < 100000; i++) {
    double x = (i % 1000 < 10 ? 0 : 50) + i % 3;

    g_object_set (show->rig->filter, "x", x, "post-messages", i % 10 == 0, NULL);
    show_at (show, i / 60.0);
    g_assert_true (show_touch (show, phases[i % 5], x + 4 + i % 19, 4));
    g_string_truncate (show->heard, 0);
    /* The harness keeps every event. */
    for (GstEvent *event; (event = gst_harness_try_pull_upstream_event (show->rig->harness));)
      gst_event_unref (event);
    if (i == 9999)
      warm_bytes = heap_bytes ();
  }
  g_print ("The heap grew by %" G_GSSIZE_FORMAT " bytes\n", heap_bytes () - warm_bytes);
  ck_assert_int_lt (heap_bytes () - warm_bytes, 64 << 10);
}
GST_END_TEST

GST_START_TEST (touches_with_no_frames_take_no_memory)
{
  g_autoptr (Show) show = show_new (8, 8, BAR, "");

  show_at (show, 0);
  show_touch (show, "down", 9, 6);

  gssize before = heap_bytes ();

  for (int i = 0; i < 20000; i++)
    g_assert_true (show_touch (show, "move", i % 30, 6));
  ck_assert_int_lt (heap_bytes () - before, 16 << 10);
}
GST_END_TEST

static void
apply (GstElement *filter, const char *records)
{
  gboolean applied;

  g_signal_emit_by_name (filter, "apply", records, &applied);
  g_assert_true (applied);
}

/* Each glass has a name of its own, and is removed by a record that waits. In the second half no
 * frame comes, as in a paused pipeline. A leak of one byte a command would fail. */
GST_START_TEST (memory_is_flat_over_a_million_commands)
{
#ifdef __SANITIZE_ADDRESS__
  const int n_commands = 100000;
#else
  const int n_commands = 1000000;
#endif
  g_autoptr (Show) show =
      show_new (8, 8, "glass, name=bar, rectangle=<50,0,28,8>\n", "scale=0.1 post-messages=false");
  g_autoptr (GString) records = g_string_new (NULL);
  gssize warm_bytes = 0;

  for (int i = 0; i < n_commands / 5; i++) {
    gboolean has_frames = i < n_commands / 10;

    g_string_printf (records,
                     "glass, name=n%d, x=99\nanimate, glass=n%d, y=5\nremove, glass=n%d, time=%d\n"
                     "animate, glass=bar, x=%d, ease=spring\nanimate, glass=bar, label=%d",
                     i, i, i, has_frames && i % 100 == 0, 50 + i % 9, i);
    apply (show->rig->filter, records->str);
    if (has_frames && i % 20 == 0)
      show_at (show, i / 1200.0);
    for (GstEvent *event;
         show->frame && (event = gst_harness_try_pull_upstream_event (show->rig->harness));)
      gst_event_unref (event);
    if (i == 4000)
      warm_bytes = heap_bytes ();
  }
  g_print ("The heap grew by %" G_GSSIZE_FORMAT " bytes\n", heap_bytes () - warm_bytes);
  ck_assert_int_lt (heap_bytes () - warm_bytes, 64 << 10);
}
GST_END_TEST

typedef struct {
  GstElement *pipeline, *filter;
  char *pipe;
  int stop, n_frames, n_torn; /* Atomic. */
} Player;

static gboolean
plays_on (Player *player, gulong rest_us)
{
  g_usleep (rest_us);
  return !g_atomic_int_get (&player->stop);
}

static gpointer
send_commands (gpointer data)
{
  Player *player = data;

  for (int i = 0; plays_on (player, 500); i = (i + 1) % 5) {
    g_autofree char *records = g_strdup_printf (
        "glass, name=a, x=%d\nglass, name=n%d, y=99\nremove, glass=n%d, time=0.01\n"
        "animate, glass=bar, y=%d, ease=spring\nglass, name=b, x=%d",
        i, i, i, i % 3, i);

    apply (player->filter, records);
  }
  return NULL;
}

static gpointer
write_commands (gpointer data)
{
  static const char lines[] =
      "animate, glass=bar, selected=1\nwrong\ntouch, phase=down, x=9, y=6\ntouch, phase=up\n";
  Player *player = data;
  int fd = g_open (player->pipe, O_RDWR | O_NONBLOCK, 0);

  while (plays_on (player, 1000))
    g_assert_true (write (fd, lines, strlen (lines)) > 0 || errno == EAGAIN);
  close (fd);
  return NULL;
}

static gpointer
click_and_resize (gpointer data)
{
  Player *player = data;
  g_autoptr (GstElement) sink = gst_bin_get_by_name (GST_BIN (player->pipeline), "sink");

  for (int i = 0; plays_on (player, 1000); i++) {
    gst_navigation_send_mouse_event (GST_NAVIGATION (sink),
                                     i % 2 ? "mouse-button-release" : "mouse-button-press", 1,
                                     4 + i % 23, 6);
    if (i % 16 == 0)
      gst_video_overlay_set_render_rectangle (GST_VIDEO_OVERLAY (sink), 0, 0, 32 + i % 3, 40);
  }
  return NULL;
}

static double
glass_x (const GValue *glasses, guint index)
{
  double x = NAN;

  gst_structure_get_double (gst_value_get_structure (gst_value_array_get_value (glasses, index)),
                            "x", &x);
  return x;
}

static GstBusSyncReply
check_frame (GstBus *bus, GstMessage *message, gpointer data)
{
  Player *player = data;

  g_assert_cmpint (GST_MESSAGE_TYPE (message), !=, GST_MESSAGE_ERROR);
  if (gst_message_has_name (message, "glass-frame")) {
    const GValue *glasses =
        gst_structure_get_value (gst_message_get_structure (message), "glasses");

    g_atomic_int_inc (&player->n_frames);
    g_atomic_int_add (&player->n_torn, glass_x (glasses, 0) != glass_x (glasses, 1));
  }
  gst_message_unref (message);
  return GST_BUS_DROP;
}

/* Under ThreadSanitizer there are no system plugins but those that are loaded here. */
static void
load_sink_plugins (void)
{
  static const char *const names[] = {"coreelements", "videoconvertscale", "videotestsrc"};
  const char *folder = g_getenv ("GLASS_SYSTEM_PLUGIN_DIR");

  for (guint i = 0; folder && i < G_N_ELEMENTS (names); i++) {
    g_autofree char *path = g_strdup_printf ("%s/libgst%s.so", folder, names[i]);

    gst_object_unref (gst_plugin_load_file (path, NULL));
  }
}

/* For ThreadSanitizer too. */
GST_START_TEST (no_frame_shows_half_of_a_command_through_seeks_and_state_changes)
{
  static const GThreadFunc jobs[] = {send_commands, write_commands, click_and_resize};
  static const GstState states[] = {GST_STATE_PLAYING, GST_STATE_PAUSED, GST_STATE_PLAYING,
                                    GST_STATE_READY,   GST_STATE_PAUSED, GST_STATE_NULL};
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL);
  g_autofree char *pipe = g_build_filename (folder, "commands", NULL);
  GThread *threads[G_N_ELEMENTS (jobs)];

  load_sink_plugins ();

  g_autoptr (GstElement) pipeline =
      gst_parse_launch ("videotestsrc ! video/x-raw,format=RGBA,width=32,height=32,framerate=500/1 "
                        "! queue ! glasssink name=sink video-sink=fakesink",
                        NULL);
  g_autoptr (GstElement) filter = gst_bin_get_by_name (GST_BIN (pipeline), "filter");
  Player player = {pipeline, filter, pipe};

  ck_assert (mkfifo (pipe, 0600) == 0);
  g_object_set (filter, "scene", "glass, name=a, x=0, y=99\nglass, name=b, x=0, y=99\n" BAR,
                "command-file", pipe, "post-messages", TRUE, NULL);
  gst_bus_set_sync_handler (GST_ELEMENT_BUS (pipeline), check_frame, &player, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (jobs); i++)
    threads[i] = g_thread_new (NULL, jobs[i], &player);
  for (guint i = 0; i < 10 * G_N_ELEMENTS (states); i++) {
    ck_assert_int_ne (gst_element_set_state (pipeline, states[i % G_N_ELEMENTS (states)]),
                      GST_STATE_CHANGE_FAILURE);
    /* Some changes are cut short by the next. */
    if (i % 5 == 4)
      continue;
    ck_assert_int_eq (gst_element_get_state (pipeline, NULL, NULL, 60 * GST_SECOND),
                      GST_STATE_CHANGE_SUCCESS);
    g_usleep (10000);
    gst_element_seek_simple (pipeline, GST_FORMAT_TIME, GST_SEEK_FLAG_FLUSH, i % 7 * GST_SECOND);
    g_usleep (10000);
  }
  g_atomic_int_set (&player.stop, TRUE);
  for (guint i = 0; i < G_N_ELEMENTS (jobs); i++)
    g_thread_join (threads[i]);
  ck_assert_int_gt (player.n_frames, 30);
  ck_assert_int_eq (player.n_torn, 0);
  g_unlink (pipe);
  g_rmdir (folder);
}
GST_END_TEST

/* No real child is named: GStreamer 1.22.0's parser would keep a reference to it for good. */
GST_START_TEST (a_mistyped_child_gets_one_warning)
{
  g_autoptr (GstElement) pipeline =
      gst_parse_launch ("videotestsrc num-buffers=3 ! video/x-raw,width=16,height=16 ! "
                        "glassfilter name=f backend=cpu ! fakesink",
                        NULL);
  g_autoptr (GstBus) bus = gst_element_get_bus (pipeline);
  g_autoptr (GString) warnings = g_string_new (NULL);
  int count = 0;

  /* Not in the line above: GStreamer 1.22's parser leaks each child that it sets. */
  gst_child_proxy_set (GST_CHILD_PROXY (pipeline), "f::glas0::tint", 30.0, "f::glas0::dark", TRUE,
                       "f::glass256::x", 1.0, NULL);
  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  for (;; count++) {
    g_autoptr (GstMessage) message =
        gst_bus_timed_pop_filtered (bus, 30 * GST_SECOND, GST_MESSAGE_WARNING | GST_MESSAGE_EOS);
    g_autoptr (GError) error = NULL;

    g_assert_nonnull (message);
    if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_EOS)
      break;
    gst_message_parse_warning (message, &error, NULL);
    g_string_append (warnings, error->message);
  }
  gst_element_set_state (pipeline, GST_STATE_NULL);
  ck_assert_int_eq (count, 2);
  ck_assert (strstr (warnings->str, "\"glas0\"") && strstr (warnings->str, "\"glass256\""));
}
GST_END_TEST

static Suite *
endurance_suite (void)
{
  Suite *suite = suite_create ("endurance");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, no_frame_shows_half_of_a_change_from_another_thread);
  tcase_add_test (tests, memory_is_flat_over_100000_frames_with_live_touches);
  tcase_add_test (tests, no_frame_shows_half_of_a_command_through_seeks_and_state_changes);
  tcase_add_test (tests, memory_is_flat_over_a_million_commands);
  tcase_add_test (tests, touches_with_no_frames_take_no_memory);
  tcase_add_test (tests, a_mistyped_child_gets_one_warning);
  return suite;
}

GST_CHECK_MAIN (endurance)
