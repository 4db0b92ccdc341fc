/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* glasssink, around a sink that keeps what it is shown. tests/system has it in a real window. */
#include <gst/video/video.h>

#include "rig.h"
#include "skip.h"

#define SOURCE "videotestsrc name=source pattern=solid-color foreground-color=0xff404040 "
#define CAPS "! video/x-raw,format=RGBA,width=160,height=90,framerate=10/1 "
#define SINK "! glasssink name=glass "
#define BUTTON                                                                                     \
  "scene, width=160, height=90, scale=1\nglass, name=go, role=button, rectangle=<20,20,44,44>\n"

typedef struct {
  GstElement *pipeline, *sink, *filter;
  GstBus *bus;
  GAsyncQueue *shown; /* GstSample. */
  GstSample *last;
} Screen;

static void
keep_frame (GstElement *sink, GstBuffer *buffer, GstPad *pad, Screen *screen)
{
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (pad);

  g_async_queue_push (screen->shown, gst_sample_new (buffer, caps, NULL, NULL));
}

static Screen *
screen_new (const char *description, const char *scene)
{
  Screen *screen = g_new0 (Screen, 1);
  GstElement *output =
      gst_element_factory_make_full ("fakesink", "signal-handoffs", TRUE, "sync", TRUE, NULL);

  screen->pipeline = gst_parse_launch (description, NULL);
  screen->bus = gst_element_get_bus (screen->pipeline);
  screen->sink = gst_bin_get_by_name (GST_BIN (screen->pipeline), "glass");
  screen->shown = g_async_queue_new_full ((GDestroyNotify) gst_sample_unref);
  g_signal_connect (output, "handoff", G_CALLBACK (keep_frame), screen);
  g_object_set (screen->sink, "video-sink", output, NULL);
  g_object_get (screen->sink, "filter", &screen->filter, NULL);
  g_object_set (screen->filter, "scene", scene, NULL);
  return screen;
}

static void
screen_free (Screen *screen)
{
  g_autoptr (GstMessage) complaint =
      gst_bus_pop_filtered (screen->bus, GST_MESSAGE_ERROR | GST_MESSAGE_WARNING);

  ck_assert (!complaint);
  g_clear_pointer (&screen->last, gst_sample_unref);
  gst_element_set_state (screen->pipeline, GST_STATE_NULL);
  g_async_queue_unref (screen->shown);
  gst_object_unref (screen->filter);
  gst_object_unref (screen->sink);
  gst_object_unref (screen->bus);
  gst_object_unref (screen->pipeline);
  g_free (screen);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Screen, screen_free)

static gboolean
take_frame (Screen *screen, double within_s)
{
  GstSample *frame = g_async_queue_timeout_pop (screen->shown, within_s * G_USEC_PER_SEC);

  if (frame) {
    g_clear_pointer (&screen->last, gst_sample_unref);
    screen->last = frame;
  }
  return frame != NULL;
}

static void
next_frame (Screen *screen)
{
  ck_assert (take_frame (screen, 30));
}

/* Takes frames until none comes for a while. Returns how many there were. */
static int
come_to_rest (Screen *screen)
{
  int count = 0;

  while (take_frame (screen, 0.3))
    ck_assert_int_lt (count++, 300);
  return count;
}

static void
await (Screen *screen, GstMessageType type, const char *name)
{
  for (;;) {
    g_autoptr (GstMessage) message =
        gst_bus_timed_pop_filtered (screen->bus, 30 * GST_SECOND, type | GST_MESSAGE_ERROR);

    ck_assert (message && GST_MESSAGE_TYPE (message) == type);
    if (!name || gst_message_has_name (message, name))
      return;
  }
}

static void
pause_at_rest (Screen *screen)
{
  gst_element_set_state (screen->pipeline, GST_STATE_PAUSED);
  await (screen, GST_MESSAGE_ASYNC_DONE, NULL);
  next_frame (screen);
  come_to_rest (screen);
}

static int
green_at (Screen *screen, int x, int y)
{
  GstVideoInfo info;
  GstVideoFrame frame;

  gst_video_info_from_caps (&info, gst_sample_get_caps (screen->last));
  ck_assert (x < info.width && y < info.height && GST_VIDEO_INFO_IS_RGB (&info));
  ck_assert (
      gst_video_frame_map (&frame, &info, gst_sample_get_buffer (screen->last), GST_MAP_READ));

  int green =
      GST_VIDEO_FRAME_COMP_DATA (&frame, 1)[y * GST_VIDEO_FRAME_COMP_STRIDE (&frame, 1) + 4 * x];

  gst_video_frame_unmap (&frame);
  return green;
}

static void
assert_size (Screen *screen, int width, int height)
{
  GstVideoInfo info;

  gst_video_info_from_caps (&info, gst_sample_get_caps (screen->last));
  ck_assert_int_eq (info.width, width);
  ck_assert_int_eq (info.height, height);
}

static void
press (Screen *screen, double x, double y)
{
  gst_navigation_send_mouse_event (GST_NAVIGATION (screen->sink), "mouse-button-press", 1, x, y);
}

GST_START_TEST (a_press_shows_in_the_next_frame_and_nothing_is_drawn_at_rest)
{
  g_autoptr (Screen) screen = screen_new (SOURCE "num-buffers=2 " CAPS SINK, BUTTON);

  pause_at_rest (screen);
  if (__i__) {
    gst_element_set_state (screen->pipeline, GST_STATE_PLAYING);
    await (screen, GST_MESSAGE_EOS, NULL);
    come_to_rest (screen);
  }

  int at_rest = green_at (screen, 42, 42);

  press (screen, 42, 42);
  next_frame (screen);
  ck_assert_int_gt (green_at (screen, 42, 42), at_rest + 5);
  gst_element_send_event (screen->pipeline,
                          gst_navigation_event_new_mouse_button_release (1, 150, 80, 0));
  await (screen, GST_MESSAGE_ELEMENT, "glass-release");
  await (screen, GST_MESSAGE_ELEMENT, "glass-settled");
  ck_assert_int_gt (come_to_rest (screen), 2);
  assert_near (green_at (screen, 42, 42), at_rest, 1);

  /* Neither changes anything. */
  gst_navigation_send_mouse_event (GST_NAVIGATION (screen->sink), "mouse-move", 0, 140, 70);
  gst_child_proxy_set (GST_CHILD_PROXY (screen->sink), "filter::go::tint", 50.0, NULL);
  come_to_rest (screen);
  gst_child_proxy_set (GST_CHILD_PROXY (screen->sink), "filter::go::tint", 50.0, NULL);
  ck_assert_int_eq (come_to_rest (screen), 0);
  gst_child_proxy_set (GST_CHILD_PROXY (screen->sink), "filter::go::x", 100.0, NULL);
  next_frame (screen);
  ck_assert_int_eq (green_at (screen, 42, 42), 0x40);
  ck_assert_int_eq (come_to_rest (screen), 0);
}
GST_END_TEST

GST_START_TEST (a_paused_picture_sleeps_until_a_command_is_due)
{
  g_autoptr (Screen) screen = screen_new (SOURCE CAPS SINK, BUTTON);
  gboolean applied;

  pause_at_rest (screen);

  gint64 began_us = g_get_monotonic_time ();

  g_signal_emit_by_name (screen->filter, "apply", "remove, glass=go, time=0.4", &applied);
  await (screen, GST_MESSAGE_ELEMENT, "glass-settled");
  ck_assert_int_ge (g_get_monotonic_time () - began_us, 400000);
  ck_assert_int_eq (come_to_rest (screen), 2);
  ck_assert_int_eq (green_at (screen, 42, 42), 0x40);
}
GST_END_TEST

GST_START_TEST (a_paused_seek_shows_its_frame)
{
  g_autoptr (Screen) screen = screen_new (SOURCE CAPS SINK, BUTTON);
  gint64 position;

  pause_at_rest (screen);
  ck_assert (gst_element_seek_simple (screen->pipeline, GST_FORMAT_TIME, GST_SEEK_FLAG_FLUSH,
                                      5 * GST_SECOND));
  await (screen, GST_MESSAGE_ASYNC_DONE, NULL);
  come_to_rest (screen);
  ck_assert_int_eq (GST_BUFFER_PTS (gst_sample_get_buffer (screen->last)), 5 * GST_SECOND);
  ck_assert (gst_element_query_position (screen->pipeline, GST_FORMAT_TIME, &position));
  ck_assert_int_eq (position, 5 * GST_SECOND);
}
GST_END_TEST

static GstPadProbeReturn
keep_event (GstPad *pad, GstPadProbeInfo *probe, gpointer events)
{
  if (GST_EVENT_TYPE (probe->data) == GST_EVENT_NAVIGATION ||
      GST_EVENT_TYPE (probe->data) == GST_EVENT_QOS)
    g_async_queue_push (events, gst_event_ref (probe->data));
  return GST_PAD_PROBE_OK;
}

static GAsyncQueue *
watch_upstream (Screen *screen, const char *element)
{
  GAsyncQueue *events = g_async_queue_new_full ((GDestroyNotify) gst_event_unref);
  g_autoptr (GstElement) source = gst_bin_get_by_name (GST_BIN (screen->pipeline), element);

  gst_pad_add_probe (source->srcpads->data, GST_PAD_PROBE_TYPE_EVENT_UPSTREAM, keep_event,
                     g_async_queue_ref (events), (GDestroyNotify) g_async_queue_unref);
  return events;
}

static const char *const orientations[] = {"rotate-0",        "rotate-90",      "rotate-180",
                                           "rotate-270",      "flip-rotate-0",  "flip-rotate-90",
                                           "flip-rotate-180", "flip-rotate-270"};

/* The source is grey, with a black border above it and a wider one on its left. */
GST_START_TEST (the_picture_is_upright_at_the_windows_size_and_clicks_go_back_to_the_source)
{
  g_autofree char *description =
      g_strdup_printf (SOURCE "! video/x-raw,format=RGBA,width=80,height=50 ! videobox top=-40 "
                              "left=-80 ! video/x-raw,format=RGBA "
                              "! identity name=stored ! taginject tags=image-orientation=%s " SINK,
                       orientations[__i__]);
  g_autoptr (Screen) screen = screen_new (description, "glass, name=go, rectangle=<4,4,30,20>\n");
  g_autoptr (GAsyncQueue) events = watch_upstream (screen, "stored");
  int width = __i__ % 2 ? 180 : 320, height = __i__ % 2 ? 320 : 180;

  pause_at_rest (screen);
  assert_size (screen, width / 2, height / 2);
  gst_video_overlay_set_render_rectangle (GST_VIDEO_OVERLAY (screen->sink), 0, 0, 320, 320);
  next_frame (screen);
  assert_size (screen, width, height);
  ck_assert_int_gt (green_at (screen, 19, 14), green_at (screen, 60, 14) + 20);

  for (int corner = 0; corner < 4; corner++) {
    int x = width * (corner % 2 ? 0.75 : 0.25), y = height * (corner / 2 ? 0.75 : 0.25);
    double stored_x, stored_y;

    press (screen, x, y);

    g_autoptr (GstEvent) event = g_async_queue_try_pop (events);

    ck_assert (gst_navigation_event_get_coordinates (event, &stored_x, &stored_y));
    assert_near (fabs (stored_x - 80), 40, 1);
    assert_near (green_at (screen, x, y), stored_x > 80 && stored_y > 40 ? 0x40 : 0, 2);
  }
}
GST_END_TEST

static GstVideoOverlayComposition *
draw_subtitle (GstElement *overlay, GstSample *sample)
{
  g_autoptr (GstBuffer) pixels = gst_buffer_new_allocate (NULL, 8 * 8 * 4, NULL);

  gst_buffer_memset (pixels, 0, 0xff, 8 * 8 * 4);
  gst_buffer_add_video_meta (pixels, 0, GST_VIDEO_OVERLAY_COMPOSITION_FORMAT_RGB, 8, 8);

  GstVideoOverlayRectangle *rectangle =
      gst_video_overlay_rectangle_new_raw (pixels, 40, 40, 8, 8, 0);
  GstVideoOverlayComposition *composition = gst_video_overlay_composition_new (rectangle);

  gst_video_overlay_rectangle_unref (rectangle);
  return composition;
}

GST_START_TEST (subtitles_are_scaled_and_lie_sharp_above_the_glass)
{
  g_autoptr (Screen) screen =
      screen_new (SOURCE CAPS "! overlaycomposition name=subtitles " SINK, BUTTON);
  g_autoptr (GstElement) subtitles = gst_bin_get_by_name (GST_BIN (screen->pipeline), "subtitles");

  g_signal_connect (subtitles, "draw", G_CALLBACK (draw_subtitle), NULL);
  gst_video_overlay_set_render_rectangle (GST_VIDEO_OVERLAY (screen->sink), 0, 0, 320, 180);
  pause_at_rest (screen);
  ck_assert_int_ge (green_at (screen, 81, 81), 254);
  ck_assert_int_ge (green_at (screen, 94, 94), 254);
  ck_assert_int_lt (green_at (screen, 98, 88), 200);
  assert_near (green_at (screen, 98, 88), green_at (screen, 104, 88), 2);
}
GST_END_TEST

GST_START_TEST (late_frames_are_dropped_and_upstream_is_told)
{
  g_autoptr (Screen) screen = screen_new (SOURCE "num-buffers=6 " CAPS SINK, BUTTON);
  g_autoptr (GAsyncQueue) events = watch_upstream (screen, "source");
  g_autoptr (GstStructure) stats = NULL;
  guint64 n_dropped;

  gst_element_set_start_time (screen->pipeline, GST_CLOCK_TIME_NONE);
  gst_element_set_base_time (screen->pipeline, 0); /* Every frame is long overdue. */
  gst_element_set_state (screen->pipeline, GST_STATE_PLAYING);
  await (screen, GST_MESSAGE_EOS, NULL);
  g_object_get (screen->sink, "stats", &stats, NULL);
  ck_assert (gst_structure_get_uint64 (stats, "dropped", &n_dropped) && n_dropped > 0);
  ck_assert_int_gt (g_async_queue_length (events), 0);
}
GST_END_TEST

GST_START_TEST (textures_stay_textures)
{
  gboolean is_turned = __i__;

#ifdef __SANITIZE_ADDRESS__
  if (is_turned)
    SKIP_TEST ("glvideoflip leaks its caps");
#endif

  g_autofree char *description =
      g_strdup_printf (SOURCE CAPS "! glupload ! video/x-raw(memory:GLMemory) ! taginject "
                                   "tags=image-orientation=rotate-%d " SINK,
                       90 * is_turned);
  g_autoptr (Screen) screen = screen_new (description, "glass, name=go, rectangle=<20,20,44,44>\n");
  int backend;

  backend_share_context (screen->pipeline);
  pause_at_rest (screen);
  gst_video_overlay_set_render_rectangle (GST_VIDEO_OVERLAY (screen->sink), 0, 0, 320, 320);
  next_frame (screen);
  assert_size (screen, is_turned ? 180 : 320, is_turned ? 320 : 180);

  GstMemory *memory = gst_buffer_peek_memory (gst_sample_get_buffer (screen->last), 0);

  ck_assert (g_str_has_prefix (memory->allocator->mem_type, "GLMemory"));
  g_object_get (screen->filter, "active-backend", &backend, NULL);
  ck_assert_int_eq (backend, 2);
  ck_assert_int_gt (green_at (screen, 42, 42), 0x40 + 20);
  assert_near (green_at (screen, 150, 150), 0x40, 1);
}
GST_END_TEST

static Suite *
sink_suite (void)
{
  Suite *suite = suite_create ("sink");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  if (backend_is_gl ()) {
    tcase_add_loop_test (tests, textures_stay_textures, 0, 2);
    return suite;
  }
  tcase_add_loop_test (tests, a_press_shows_in_the_next_frame_and_nothing_is_drawn_at_rest, 0, 2);
  tcase_add_test (tests, a_paused_picture_sleeps_until_a_command_is_due);
  tcase_add_test (tests, a_paused_seek_shows_its_frame);
  tcase_add_loop_test (tests,
                       the_picture_is_upright_at_the_windows_size_and_clicks_go_back_to_the_source,
                       0, G_N_ELEMENTS (orientations));
  tcase_add_test (tests, subtitles_are_scaled_and_lie_sharp_above_the_glass);
  tcase_add_test (tests, late_frames_are_dropped_and_upstream_is_told);
  return suite;
}

GST_CHECK_MAIN (sink)
