/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The filter in an application: driven from other threads, for a long time, and by mistake. */
#include <malloc.h>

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

/* No real child is named: GStreamer 1.22.0's parser would keep a reference to it for good. */
GST_START_TEST (a_mistyped_child_gets_one_warning)
{
  g_autoptr (GstElement) pipeline =
      gst_parse_launch ("videotestsrc num-buffers=3 ! video/x-raw,width=16,height=16 ! "
                        "glassfilter backend=cpu glas0::tint=30 glas0::dark=true glass256::x=1 "
                        " ! fakesink",
                        NULL);
  g_autoptr (GstBus) bus = gst_element_get_bus (pipeline);
  g_autoptr (GString) warnings = g_string_new (NULL);
  int count = 0;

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
  tcase_add_test (tests, touches_with_no_frames_take_no_memory);
  tcase_add_test (tests, a_mistyped_child_gets_one_warning);
  return suite;
}

GST_CHECK_MAIN (endurance)
