/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Whole pipelines, in which the elements find their own display and context. */
#include <glib/gstdio.h>
#include <gst/gl/gl.h>

#include "filter/properties.h"
#include "rig.h"
#include "scenes.h"

#define WIDTH 160
#define HEIGHT 120
#define SOURCE                                                                                     \
  "videotestsrc pattern=smpte100 num-buffers=8 ! video/x-raw,format=RGBA,width=160,height=120"
#define NV12_SOURCE                                                                                \
  "videotestsrc pattern=smpte100 num-buffers=8 ! video/x-raw,format=NV12,width=160,height=120"
#define TEXT "textoverlay text=Words valignment=top ypad=15 auto-resize=false"
#define PLAIN_TEXTURES "video/x-raw(memory:GLMemory)"
#define GLASS "glassfilter name=glass rectangle=<20,10,100,40>"
#define SINK "appsink name=sink sync=false max-buffers=1"
#define TIMEOUT (60 * GST_SECOND)

/* A pipeline that stops when it goes out of scope. */
typedef GstElement Playing;

static void
stop (Playing *pipeline)
{
  gst_element_set_state (pipeline, GST_STATE_NULL);
  gst_object_unref (pipeline);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Playing, stop)

static GstElement *
parse (const char *line)
{
  g_autoptr (GError) error = NULL;
  GstElement *element = gst_parse_launch (line, &error);

  g_assert_no_error (error);
  return gst_object_ref_sink (element);
}

static Playing *
play (const char *line)
{
  GstElement *pipeline = parse (line);

  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  return pipeline;
}

static GstSample *
pull (GstElement *pipeline, const char *name)
{
  g_autoptr (GstElement) sink = gst_bin_get_by_name (GST_BIN (pipeline), name);
  GstSample *sample;

  g_signal_emit_by_name (sink, "try-pull-sample", TIMEOUT, &sample);
  fail_unless (sample);
  return sample;
}

static Picture *
pull_picture (GstElement *pipeline, const char *name)
{
  g_autoptr (GstSample) sample = pull (pipeline, name);
  GstVideoInfo info;

  gst_video_info_from_caps (&info, gst_sample_get_caps (sample));
  return frame_to_picture (gst_sample_get_buffer (sample), &info);
}

static Picture *
first_picture (const char *line)
{
  g_autoptr (Playing) pipeline = play (line);

  return pull_picture (pipeline, "sink");
}

static GlassBackendKind
active_backend (GstElement *bin)
{
  g_autoptr (GstElement) filter = gst_bin_get_by_name (GST_BIN (bin), "glass");
  GlassBackendKind backend;

  g_object_get (filter, "active-backend", &backend, NULL);
  return backend;
}

static void
assert_glass_on (const Picture *drawn, const Picture *source)
{
  fail_unless (picture_rms (drawn, source, 40, 20, 100, 40) > 30);
  fail_unless (picture_rms (drawn, source, 0, 60, WIDTH, HEIGHT) == 0);
}

static void
lose_display (void)
{
  g_unsetenv ("DISPLAY");
  g_unsetenv ("WAYLAND_DISPLAY");
  g_unsetenv ("GST_GL_WINDOW");
}

GST_START_TEST (the_other_branch_of_a_tee_is_unchanged)
{
  g_autoptr (Picture) source = first_picture (SOURCE " ! " SINK);
  g_autoptr (Playing) pipeline =
      play (SOURCE " ! glupload ! glcolorconvert ! tee name=t  t. ! queue ! " GLASS " ! " SINK
                   "  t. ! queue ! gldownload ! video/x-raw ! appsink name=other sync=false");

  for (int i = 0; i < 8; i++) {
    g_autoptr (Picture) drawn = pull_picture (pipeline, "sink");
    g_autoptr (Picture) other = pull_picture (pipeline, "other");

    assert_glass_on (drawn, source);
    fail_unless (picture_rms (other, source, 0, 0, WIDTH, HEIGHT) == 0);
  }
  ck_assert_int_eq (active_backend (pipeline), GLASS_BACKEND_GL);
}
GST_END_TEST

GST_START_TEST (one_of_two_pipelines_can_stop)
{
  const char *line = "gltestsrc pattern=checkers-8 num-buffers=8 ! "
                     "video/x-raw(memory:GLMemory),width=160,height=120 ! " GLASS " ! " SINK;
  g_autoptr (Playing) first = parse (line), second = parse (line);

  /* Each with a context of its own, then both in the application's. */
  if (__i__ == 1) {
    backend_share_context (first);
    backend_share_context (second);
  }
  gst_element_set_state (first, GST_STATE_PLAYING);
  gst_element_set_state (second, GST_STATE_PLAYING);

  g_autoptr (Picture) wanted = pull_picture (first, "sink");

  gst_element_set_state (first, GST_STATE_NULL);
  for (int i = 0; i < 8; i++) {
    g_autoptr (Picture) drawn = pull_picture (second, "sink");

    fail_unless (picture_rms (drawn, wanted, 0, 0, WIDTH, HEIGHT) == 0);
  }
  ck_assert_int_eq (active_backend (second), GLASS_BACKEND_GL);
}
GST_END_TEST

GST_START_TEST (memory_can_change_mid_stream)
{
  g_autoptr (Picture) source = first_picture (SOURCE " ! " SINK);
  g_autoptr (Playing) pipeline =
      play ("concat name=c ! " GLASS " ! " SINK "  " SOURCE " ! c.  " SOURCE
            " ! glupload ! video/x-raw(memory:GLMemory) ! c.  " SOURCE " ! c.");

  for (int i = 0; i < 24; i++) {
    g_autoptr (Picture) drawn = pull_picture (pipeline, "sink");

    assert_glass_on (drawn, source);
    if (i % 8 == 2)
      ck_assert_int_eq (active_backend (pipeline),
                        i / 8 == 1 ? GLASS_BACKEND_GL : GLASS_BACKEND_CPU);
  }
}
GST_END_TEST

GST_START_TEST (a_texture_of_a_foreign_context_is_drawn_there)
{
  g_autoptr (Picture) source = first_picture (SOURCE " ! " SINK);
  g_autoptr (Playing) producer =
      play (SOURCE " ! glupload ! " SINK " caps=video/x-raw(memory:GLMemory)");
  g_autoptr (Playing) consumer = play ("appsrc name=source format=time ! " GLASS " ! " SINK);
  g_autoptr (GstElement) entry = gst_bin_get_by_name (GST_BIN (consumer), "source");
  g_autoptr (GstSample) sample = pull (producer, "sink");
  GstFlowReturn flow;

  g_signal_emit_by_name (entry, "push-sample", sample, &flow);

  g_autoptr (Picture) drawn = pull_picture (consumer, "sink");

  assert_glass_on (drawn, source);
  ck_assert_int_eq (active_backend (consumer), GLASS_BACKEND_GL);
}
GST_END_TEST

GST_START_TEST (nv12_stays_nv12_and_on_the_gpu)
{
  g_autoptr (Picture) source = first_picture (NV12_SOURCE " ! " SINK);
  g_autoptr (Playing) pipeline = play (NV12_SOURCE " ! glupload ! glcolorconvert ! " GLASS
                                                   " ! " SINK " caps=video/x-raw(memory:GLMemory)");
  g_autoptr (GstSample) sample = pull (pipeline, "sink");
  g_autoptr (Picture) drawn = pull_picture (pipeline, "sink");
  GstBuffer *buffer = gst_sample_get_buffer (sample);

  ck_assert_int_eq (gst_buffer_n_memory (buffer), 2);
  for (int plane = 0; plane < 2; plane++)
    fail_unless (GST_MEMORY_FLAG_IS_SET (gst_buffer_peek_memory (buffer, plane),
                                         GST_GL_BASE_MEMORY_TRANSFER_NEED_DOWNLOAD));
  assert_glass_on (drawn, source);
  ck_assert_int_eq (active_backend (pipeline), GLASS_BACKEND_GL);
}
GST_END_TEST

GST_START_TEST (text_before_the_filter_is_drawn_above_the_glass)
{
  if (!gst_registry_check_feature_version (gst_registry_get (), "textoverlay", 1, 0, 0))
    SKIP_TEST ("this GStreamer has no textoverlay");

  g_autoptr (Picture) before =
      first_picture (SOURCE " ! glupload ! " TEXT " ! " GLASS
                            " ! gloverlaycompositor ! " PLAIN_TEXTURES " ! " SINK);
  g_autoptr (Picture) after =
      first_picture (SOURCE " ! glupload ! " GLASS " ! " TEXT
                            " ! gloverlaycompositor ! " PLAIN_TEXTURES " ! " SINK);
  g_autoptr (Picture) bare = first_picture (SOURCE " ! glupload ! " GLASS " ! " SINK);

  fail_unless (picture_rms (before, after, 0, 0, WIDTH, HEIGHT) == 0);
  fail_unless (picture_rms (before, bare, 40, 20, 100, 40) > 10);
}
GST_END_TEST

static gpointer
give_display (gpointer element)
{
  backend_share_context (element);
  return NULL;
}

/* As a toolkit does that has its display on another thread. */
static GstBusSyncReply
answer_from_another_thread (GstBus *bus, GstMessage *message, gpointer data)
{
  if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_NEED_CONTEXT)
    g_thread_join (g_thread_new ("toolkit", give_display, GST_MESSAGE_SRC (message)));
  return GST_BUS_PASS;
}

GST_START_TEST (the_application_can_give_its_display_from_another_thread)
{
  g_autoptr (Playing) pipeline = parse (SOURCE " ! " GLASS " backend=gl ! " SINK);
  g_autoptr (GstElement) filter = gst_bin_get_by_name (GST_BIN (pipeline), "glass");
  g_autoptr (GstQuery) query = gst_query_new_context (GST_GL_DISPLAY_CONTEXT_TYPE);
  g_autoptr (GstGLDisplay) display = NULL;
  GstContext *answer;

  gst_bus_set_sync_handler (GST_ELEMENT_BUS (pipeline), answer_from_another_thread, NULL, NULL);
  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  gst_sample_unref (pull (pipeline, "sink"));
  fail_unless (gst_pad_query (filter->srcpads->data, query));
  gst_query_parse_context (query, &answer);
  fail_unless (gst_context_get_gl_display (answer, &display));
  fail_unless (display == backend_context ()->display);
}
GST_END_TEST

static void
write_clip (const char *path)
{
  g_autofree char *line = g_strdup_printf (
      SOURCE " ! videoconvert ! jpegenc ! avimux ! filesink location=\"%s\"", path);
  g_autoptr (Playing) pipeline = play (line);
  g_autoptr (GstMessage) end =
      gst_bus_timed_pop_filtered (GST_ELEMENT_BUS (pipeline), TIMEOUT, GST_MESSAGE_EOS);

  fail_unless (end);
}

GST_START_TEST (playbin_takes_the_filter_alone_or_after_an_upload)
{
  gboolean uploads = __i__ / 2;
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL);
  g_autofree char *path = g_build_filename (folder, "clip.avi", NULL);
  g_autofree char *uri = gst_filename_to_uri (path, NULL);
  g_autoptr (Playing) player = parse (__i__ % 2 ? "playbin3" : "playbin");
  GstElement *filter = gst_parse_bin_from_description (
      uploads ? "glupload ! glcolorconvert ! " GLASS : GLASS, TRUE, NULL);
  GstElement *sink = gst_parse_bin_from_description (
      "glupload ! glcolorconvert ! video/x-raw(memory:GLMemory),format=RGBA ! " SINK, TRUE, NULL);

  write_clip (path);
  g_object_set (player, "uri", uri, "video-filter", filter, "video-sink", sink, NULL);
  gst_element_set_state (player, GST_STATE_PLAYING);
  fail_unless (gst_element_get_state (player, NULL, NULL, TIMEOUT) == GST_STATE_CHANGE_SUCCESS);
  for (int i = 0; i < 8; i++) {
    g_autoptr (Picture) drawn = pull_picture (sink, "sink");

    /* The green bar has no red, but light glass has. */
    g_assert_cmpfloat (picture_at (drawn, 80, 30)[0], >, 30);
    g_assert_cmpfloat (picture_at (drawn, 80, 70)[0], <, 10);
  }
  ck_assert_int_eq (active_backend (filter), uploads ? GLASS_BACKEND_GL : GLASS_BACKEND_CPU);
  g_remove (path);
  g_rmdir (folder);
}
GST_END_TEST

GST_START_TEST (system_memory_needs_no_display_and_makes_no_context)
{
  lose_display ();

  g_autoptr (Picture) source = first_picture (SOURCE " ! " SINK);
  g_autoptr (Playing) pipeline =
      play (__i__ ? SOURCE " ! " GLASS " backend=cpu ! " SINK : SOURCE " ! " GLASS " ! " SINK);
  g_autoptr (Picture) drawn = pull_picture (pipeline, "sink");

  assert_glass_on (drawn, source);
  ck_assert_int_eq (active_backend (pipeline), GLASS_BACKEND_CPU);
  fail_if (gst_bus_pop_filtered (GST_ELEMENT_BUS (pipeline), GST_MESSAGE_NEED_CONTEXT |
                                                                 GST_MESSAGE_HAVE_CONTEXT |
                                                                 GST_MESSAGE_WARNING));
  fail_if (g_type_from_name ("GstGLContext"));
}
GST_END_TEST

GST_START_TEST (backend_gl_makes_its_own_context_for_system_memory)
{
  g_autoptr (Picture) source = first_picture (SOURCE " ! " SINK);
  g_autoptr (Playing) pipeline = play (SOURCE " ! " GLASS " backend=gl ! " SINK);
  g_autoptr (Picture) drawn = pull_picture (pipeline, "sink");

  assert_glass_on (drawn, source);
  ck_assert_int_eq (active_backend (pipeline), GLASS_BACKEND_GL);
}
GST_END_TEST

GST_START_TEST (backend_gl_says_when_there_is_no_gl)
{
  lose_display ();
  g_setenv ("GST_GL_PLATFORM", "glx", TRUE); /* Which cannot do without a display. */

  g_autoptr (Playing) pipeline = play (SOURCE " ! " GLASS " backend=gl ! " SINK);
  g_autoptr (GstMessage) message =
      gst_bus_timed_pop_filtered (GST_ELEMENT_BUS (pipeline), TIMEOUT, GST_MESSAGE_ERROR);
  g_autoptr (GError) error = NULL;

  fail_unless (message);
  gst_message_parse_error (message, &error, NULL);
  ck_assert_msg (strstr (error->message, "no OpenGL context"), "%s", error->message);
}
GST_END_TEST

static Suite *
glpipelines_suite (void)
{
  Suite *suite = suite_create ("glpipelines");
  TCase *tests = tcase_create ("general");

  backend_choose_gl ();
  suite_add_tcase (suite, tests);
  tcase_add_test (tests, the_other_branch_of_a_tee_is_unchanged);
  tcase_add_loop_test (tests, one_of_two_pipelines_can_stop, 0, 2);
  tcase_add_test (tests, memory_can_change_mid_stream);
  tcase_add_test (tests, a_texture_of_a_foreign_context_is_drawn_there);
  tcase_add_test (tests, nv12_stays_nv12_and_on_the_gpu);
  tcase_add_test (tests, text_before_the_filter_is_drawn_above_the_glass);
  tcase_add_test (tests, the_application_can_give_its_display_from_another_thread);
  tcase_add_loop_test (tests, playbin_takes_the_filter_alone_or_after_an_upload, 0, 4);
  tcase_add_loop_test (tests, system_memory_needs_no_display_and_makes_no_context, 0, 2);
  tcase_add_test (tests, backend_gl_makes_its_own_context_for_system_memory);
  tcase_add_test (tests, backend_gl_says_when_there_is_no_gl);
  return suite;
}

GST_CHECK_MAIN (glpipelines)
