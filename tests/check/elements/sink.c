/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* glasssink, around a sink that keeps what it is shown. tests/system has it in a real window. */
#include <gst/video/video.h>

#include "rig.h"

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

static const char *
upload (void)
{
  return backend_is_gl () ? "! glupload ! video/x-raw(memory:GLMemory) " : "";
}

static Screen *
turned_screen_new (const char *source, int orientation, const char *scene)
{
  g_autofree char *description =
      g_strdup_printf ("%s! identity name=stored %s! taginject tags=image-orientation=%s " SINK,
                       source, upload (), orientations[orientation]);
  Screen *screen = screen_new (description, scene);

  if (backend_is_gl ())
    backend_share_context (screen->pipeline);
  return screen;
}

static void
resize (Screen *screen, int width, int height)
{
  gst_video_overlay_set_render_rectangle (GST_VIDEO_OVERLAY (screen->sink), 0, 0, width, height);
  next_frame (screen);
  assert_size (screen, width, height);
}

/* The source is grey, with a white border above it and a wider one on its left. */
GST_START_TEST (the_picture_is_upright_in_a_letterbox_and_clicks_go_back_to_the_source)
{
  g_autoptr (Screen) screen = turned_screen_new (
      SOURCE "! video/x-raw,format=RGBA,width=80,height=50 ! videobox top=-40 left=-80 fill=white "
             "! video/x-raw,format=RGBA ",
      __i__, "glass, name=go, rectangle=<4,4,30,20>\n");
  g_autoptr (GAsyncQueue) events = watch_upstream (screen, "stored");
  int width = __i__ % 2 ? 180 : 320, height = __i__ % 2 ? 320 : 180;
  int left = (320 - width) / 2, top = (320 - height) / 2;

  pause_at_rest (screen);
  assert_size (screen, width / 2, height / 2);
  resize (screen, 320, 320);
  ck_assert_int_gt (green_at (screen, 19, 14), 60);
  ck_assert_int_eq (green_at (screen, left ? left - 1 : 160, top ? top - 1 : 160), 0);
  ck_assert_int_ge (green_at (screen, left ? left : 160, top ? top : 160), 0x40 - 2);

  for (int corner = 0; corner < 4; corner++) {
    int x = left + width * (corner % 2 ? 0.75 : 0.25),
        y = top + height * (corner / 2 ? 0.75 : 0.25);
    double stored_x, stored_y;

    press (screen, x, y);

    g_autoptr (GstEvent) event = g_async_queue_try_pop (events);

    ck_assert (gst_navigation_event_get_coordinates (event, &stored_x, &stored_y));
    assert_near (fabs (stored_x - 80), 40, 1);
    assert_near (green_at (screen, x, y), stored_x > 80 && stored_y > 40 ? 0x40 : 255, 2);
  }
  press (screen, 19, 14);
  await (screen, GST_MESSAGE_ELEMENT, "glass-press");
}
GST_END_TEST

/* Only the first frame has it. */
static GstPadProbeReturn
attach_region (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  probe->data = gst_buffer_make_writable (probe->data);
  gst_buffer_add_video_region_of_interest_meta (probe->data, "face", 100, 10, 30, 24);
  return GST_PAD_PROBE_REMOVE;
}

static int
count_white (Screen *screen, int width, int height)
{
  GstMapInfo map;
  int count = 0;

  ck_assert (gst_buffer_map (gst_sample_get_buffer (screen->last), &map, GST_MAP_READ));
  for (int i = 0; i < width * height; i++)
    count += map.data[4 * i + 1] > 200;
  gst_buffer_unmap (gst_sample_get_buffer (screen->last), &map);
  return count;
}

/* The region is a white patch on black, and the glass is dark. */
GST_START_TEST (a_region_is_covered_wherever_it_is_shown_and_while_it_is_held)
{
  g_autoptr (Screen) screen = turned_screen_new (
      "videotestsrc pattern=white num-buffers=2 ! video/x-raw,format=RGBA,width=30,height=24 "
      "! videobox left=-100 top=-10 right=-30 bottom=-56 ! video/x-raw,format=RGBA ",
      __i__, "glass, name=go, follow=face, padding=0, radius=0, blur=1, dark=true, dim=0.8\n");
  g_autoptr (GstElement) stored = gst_bin_get_by_name (GST_BIN (screen->pipeline), "stored");

  gst_pad_add_probe (stored->srcpads->data, GST_PAD_PROBE_TYPE_BUFFER, attach_region, NULL, NULL);
  gst_video_overlay_set_render_rectangle (GST_VIDEO_OVERLAY (screen->sink), 0, 0, 480, 200);
  gst_element_set_state (screen->pipeline, GST_STATE_PLAYING);
  await (screen, GST_MESSAGE_EOS, NULL);
  while (take_frame (screen, 0.1))
    ck_assert_int_eq (count_white (screen, 480, 200), 0);
  resize (screen, 200, 480);
  ck_assert_int_eq (count_white (screen, 200, 480), 0);
  gst_child_proxy_set (GST_CHILD_PROXY (screen->filter), "go::presence", 0.0, NULL);
  next_frame (screen);
  ck_assert_int_gt (count_white (screen, 200, 480), 30 * 24);
}
GST_END_TEST

/* Two white lines, which are shown at 120, 140 and at 120, 160. */
static GstVideoOverlayComposition *
draw_subtitle (GstElement *overlay, GstSample *sample)
{
  g_autoptr (GstBuffer) pixels = gst_buffer_new_allocate (NULL, 8 * 8 * 4, NULL);
  GstVideoOverlayComposition *composition = gst_video_overlay_composition_new (NULL);

  gst_buffer_memset (pixels, 0, 0xff, 8 * 8 * 4);
  gst_buffer_add_video_meta (pixels, 0, GST_VIDEO_OVERLAY_COMPOSITION_FORMAT_RGB, 8, 8);
  for (int y = 70; y <= 80; y += 10) {
    GstVideoOverlayRectangle *line = gst_video_overlay_rectangle_new_raw (pixels, 40, y, 80, 4, 0);

    gst_video_overlay_composition_add_rectangle (composition, line);
    gst_video_overlay_rectangle_unref (line);
  }
  return composition;
}

static Screen *
subtitled_screen_new (const char *scene)
{
  Screen *screen = screen_new (SOURCE CAPS "! overlaycomposition name=subtitles " SINK, scene);
  g_autoptr (GstElement) subtitles = gst_bin_get_by_name (GST_BIN (screen->pipeline), "subtitles");

  g_signal_connect (subtitles, "draw", G_CALLBACK (draw_subtitle), NULL);
  gst_video_overlay_set_render_rectangle (GST_VIDEO_OVERLAY (screen->sink), 0, 0, 400, 180);
  pause_at_rest (screen);
  return screen;
}

static void
assert_lines_at (Screen *screen, int x, int top)
{
  for (int y = top - 2; y < top + 30; y++)
    ck_assert_msg ((green_at (screen, x, y) >= 254) == (y >= top && (y - top) % 20 < 8), "row %d",
                   y);
}

static void
apply (Screen *screen, const char *records)
{
  gboolean applied;

  g_signal_emit_by_name (screen->filter, "apply", records, &applied);
  ck_assert (applied);
  next_frame (screen);
  come_to_rest (screen);
}

GST_START_TEST (subtitles_keep_clear_of_the_glass_that_shows)
{
  g_autoptr (Screen) screen =
      subtitled_screen_new ("scene, scale=1\nglass, name=corner, rectangle=<0,150,60,24>\n"
                            "glass, name=unseen, role=text, rectangle=<0,0,400,180>\n"
                            "glass, name=above, rectangle=<250,120,60,20>, presence=0\n"
                            "glass, name=bar, rectangle=<100,160,200,16>\n");

  assert_lines_at (screen, 121, 160 - 8 - 28);
  apply (screen, "glass, name=above, presence=1");
  assert_lines_at (screen, 121, 120 - 8 - 28);
  apply (screen, "glass, name=above, presence=0\nglass, name=bar, y=190");
  assert_lines_at (screen, 278, 140);
  /* With no room anywhere, they lie sharp above the glass. */
  apply (screen, "glass, name=bar, rectangle=<100,10,200,165>, dark=true");
  assert_lines_at (screen, 200, 140);
}
GST_END_TEST

GST_START_TEST (subtitles_lie_under_an_open_menu)
{
  g_autoptr (Screen) screen = subtitled_screen_new (
      "scene, scale=1\nglass, name=more, role=button, rectangle=<360,140,36,36>\n"
      "glass, name=menu, role=popup-menu, source=more, width=200, height=120, dark=true\n");

  assert_lines_at (screen, 260, 140);
  apply (screen, "glass, name=menu, value=1");
  assert_lines_at (screen, 130, 140);
  assert_near (green_at (screen, 250, 144), green_at (screen, 250, 154), 20);
  ck_assert_int_gt (green_at (screen, 250, 154), green_at (screen, 330, 154) + 10);
  apply (screen, "glass, name=menu, value=0");
  assert_lines_at (screen, 260, 140);
}
GST_END_TEST

#if GST_CHECK_VERSION(1, 24, 0)
#define DMABUF(format, drm_format)                                                                 \
  "video/x-raw(memory:DMABuf), format=DMA_DRM, drm-format=" drm_format
#else
#define DMABUF(format, drm_format) "video/x-raw(memory:DMABuf), format=" format
#endif

/* The filter stands in for a GL sink, whose context decides whether it lists DMABuf. */
GST_START_TEST (dmabuf_is_offered_only_where_a_gl_sink_imports_it)
{
  static const char *const sinks[] = {("video/x-raw(memory:GLMemory); " DMABUF ("NV12", "NV12")),
                                      "video/x-raw(memory:GLMemory); video/x-raw",
                                      "video/x-raw(memory:DMABuf); video/x-raw"};
  g_autofree char *description =
      g_strdup_printf ("capsfilter caps=\"%s\" ! fakesink", sinks[__i__]);
  g_autoptr (GstElement) sink = gst_object_ref_sink (gst_element_factory_make_full (
      "glasssink", "video-sink", gst_parse_bin_from_description (description, TRUE, NULL), NULL));
  g_autoptr (GstCaps) offered = gst_pad_query_caps (sink->sinkpads->data, NULL);
  g_autoptr (GstCaps) nv12 = gst_caps_from_string (DMABUF ("NV12", "NV12"));
  g_autoptr (GstCaps) rgba = gst_caps_from_string (DMABUF ("RGBA", "AB24"));

  ck_assert_int_eq (gst_caps_can_intersect (offered, nv12), __i__ == 0);
  ck_assert (!gst_caps_can_intersect (offered, rgba));
}
GST_END_TEST

GST_START_TEST (it_stops_and_starts_again_after_an_error_in_preroll)
{
  g_autoptr (Screen) screen =
      screen_new (SOURCE CAPS "! identity name=faulty error-after=1 " SINK, BUTTON);
  g_autoptr (GstElement) faulty = gst_bin_get_by_name (GST_BIN (screen->pipeline), "faulty");

  gst_element_set_state (screen->pipeline, GST_STATE_PAUSED);
  await (screen, GST_MESSAGE_ERROR, NULL);
  GST_ELEMENT_ERROR (screen->filter, STREAM, FAILED, (NULL), (NULL));
  gst_element_set_state (screen->pipeline, GST_STATE_NULL);
  g_object_set (faulty, "error-after", -1, NULL);
  pause_at_rest (screen);
  ck_assert_int_gt (green_at (screen, 42, 42), 0x40 + 20);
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
  g_autoptr (Screen) screen =
      turned_screen_new (SOURCE CAPS, 0, "glass, name=go, rectangle=<20,20,44,44>\n");
  int backend;

  pause_at_rest (screen);
  resize (screen, 320, 180);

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
  tcase_add_loop_test (tests,
                       the_picture_is_upright_in_a_letterbox_and_clicks_go_back_to_the_source, 0,
                       G_N_ELEMENTS (orientations));
  tcase_add_loop_test (tests, a_region_is_covered_wherever_it_is_shown_and_while_it_is_held, 0,
                       G_N_ELEMENTS (orientations));
  if (backend_is_gl ()) {
    tcase_add_test (tests, textures_stay_textures);
    tcase_add_loop_test (tests, dmabuf_is_offered_only_where_a_gl_sink_imports_it, 0, 3);
    return suite;
  }
  tcase_add_loop_test (tests, a_press_shows_in_the_next_frame_and_nothing_is_drawn_at_rest, 0, 2);
  tcase_add_test (tests, a_paused_picture_sleeps_until_a_command_is_due);
  tcase_add_test (tests, a_paused_seek_shows_its_frame);
  tcase_add_test (tests, subtitles_keep_clear_of_the_glass_that_shows);
  tcase_add_test (tests, subtitles_lie_under_an_open_menu);
  tcase_add_test (tests, it_stops_and_starts_again_after_an_error_in_preroll);
  tcase_add_test (tests, late_frames_are_dropped_and_upstream_is_told);
  return suite;
}

GST_CHECK_MAIN (sink)
