/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What the element asks of GL, and what it does when GL refuses. The tests stand between the two,
 * in the context's table of functions. */
#include <gst/gl/gl.h>
#include <gst/gl/gstglfuncs.h>

#include "filter/properties.h"
#include "rig.h"
#include "scenes.h"

#define WIDTH 640
#define HEIGHT 360
#define FAULT_HEIGHT 100
#define SCENE "scale=0.5 rectangle=<30,20,120,40> label=Hello"

static GstGLFuncs real;
static struct {
  int n_made, n_alive; /* Objects of any kind. */
  int n_allocated;     /* Textures given storage, and shaders compiled. */
  int n_sent_px, n_read_px;
  gboolean off_thread;
} seen;

static void
count (int n_objects)
{
  seen.n_made += MAX (n_objects, 0);
  seen.n_alive += n_objects;
  seen.off_thread |= gst_gl_context_get_current () != backend_context ();
}

#define COUNT_NAMES(kind)                                                                          \
  static void GSTGLAPI gen_##kind (GLsizei n, GLuint *names)                                       \
  {                                                                                                \
    count (n);                                                                                     \
    real.Gen##kind (n, names);                                                                     \
  }                                                                                                \
  static void GSTGLAPI delete_##kind (GLsizei n, const GLuint *names)                              \
  {                                                                                                \
    count (-n);                                                                                    \
    real.Delete##kind (n, names);                                                                  \
  }
COUNT_NAMES (Textures)
COUNT_NAMES (Buffers)
COUNT_NAMES (Framebuffers)

static GLuint GSTGLAPI
create_program (void)
{
  count (1);
  return real.CreateProgram ();
}

static void GSTGLAPI
delete_program (GLuint program)
{
  count (-1);
  real.DeleteProgram (program);
}

static void GSTGLAPI
compile_shader (GLuint shader)
{
  seen.n_allocated++;
  real.CompileShader (shader);
}

static void GSTGLAPI
tex_image (GLenum target, GLint level, GLint internal, GLsizei width, GLsizei height, GLint border,
           GLenum format, GLenum type, const void *data)
{
  seen.n_allocated++;
  real.TexImage2D (target, level, internal, width, height, border, format, type, data);
}

static void GSTGLAPI
tex_sub_image (GLenum target, GLint level, GLint x, GLint y, GLsizei width, GLsizei height,
               GLenum format, GLenum type, const void *data)
{
  seen.n_sent_px += width * height;
  real.TexSubImage2D (target, level, x, y, width, height, format, type, data);
}

static void GSTGLAPI
read_pixels (GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type,
             void *data)
{
  seen.n_read_px += width * height;
  real.ReadPixels (x, y, width, height, format, type, data);
}

static void
watch_gl (void)
{
  GstGLFuncs *gl = backend_context ()->gl_vtable;

  real = *gl;
  gl->GenTextures = gen_Textures;
  gl->DeleteTextures = delete_Textures;
  gl->GenBuffers = gen_Buffers;
  gl->DeleteBuffers = delete_Buffers;
  gl->GenFramebuffers = gen_Framebuffers;
  gl->DeleteFramebuffers = delete_Framebuffers;
  gl->CreateProgram = create_program;
  gl->DeleteProgram = delete_program;
  gl->CompileShader = compile_shader;
  gl->TexImage2D = tex_image;
  gl->TexSubImage2D = tex_sub_image;
  gl->ReadPixels = read_pixels;
}

static void
stop_watching_gl (void)
{
  *backend_context ()->gl_vtable = real;
}

static void GSTGLAPI
never_link (GLuint program)
{
}

static void GSTGLAPI
get_small_limits (GLenum name, GLint *value)
{
  real.GetIntegerv (name, value);
  if (name == GL_MAX_TEXTURE_SIZE)
    *value = 64;
}

/* As Mali-400 does: it accepts highp, and holds a position in a 16-bit float all the same. */
static void GSTGLAPI
ignore_highp (GLuint shader, GLsizei n, const char **strings, const GLint *lengths)
{
  g_autoptr (GString) source = g_string_new (NULL);

  for (int i = 0; i < n; i++)
    g_string_append (source, strings[i]);
  g_string_replace (source, "floor (position)",
                    "floor (floor (position / exp2 (floor (log2 (position)) - 10.0)) * "
                    "exp2 (floor (log2 (position)) - 10.0))",
                    0);
  real.ShaderSource (shader, 1, (const char *[]){source->str}, NULL);
}

static void GSTGLAPI
never_draw (GLenum mode, GLint first, GLsizei count)
{
}

static GLuint attached, output_texture;

static void GSTGLAPI
note_attachment (GLenum target, GLenum attachment, GLenum texture_target, GLuint texture,
                 GLint level)
{
  attached = texture;
  real.FramebufferTexture2D (target, attachment, texture_target, texture, level);
}

/* The output is the last texture of a frame's height to be made before the frame is drawn. */
static void GSTGLAPI
note_frame_texture (GLenum target, GLint level, GLint internal, GLsizei width, GLsizei height,
                    GLint border, GLenum format, GLenum type, const void *data)
{
  if (height == FAULT_HEIGHT)
    real.GetIntegerv (GL_TEXTURE_BINDING_2D, (GLint *) &output_texture);
  real.TexImage2D (target, level, internal, width, height, border, format, type, data);
}

static GLenum GSTGLAPI
refuse_output (GLenum target)
{
  return attached == output_texture ? GL_FRAMEBUFFER_UNSUPPORTED
                                    : real.CheckFramebufferStatus (target);
}

typedef enum {
  NO_SHADERS,
  NO_HIGHP,
  NO_DRAWING,
  UNRENDERABLE_OUTPUT,
  SMALL_TEXTURES,
  N_FAULTS
} Fault;

static void
break_gl (Fault fault)
{
  GstGLFuncs *gl = backend_context ()->gl_vtable;

  switch (fault) {
  case NO_SHADERS:
    gl->LinkProgram = never_link;
    break;
  case NO_HIGHP:
    gl->ShaderSource = (gpointer) ignore_highp;
    break;
  case NO_DRAWING:
    gl->DrawArrays = never_draw;
    break;
  case UNRENDERABLE_OUTPUT:
    gl->TexImage2D = note_frame_texture;
    gl->FramebufferTexture2D = note_attachment;
    gl->CheckFramebufferStatus = refuse_output;
    break;
  default:
    gl->GetIntegerv = get_small_limits;
  }
}

static GlassBackendKind
active_backend (Rig *rig)
{
  GlassBackendKind backend;

  g_object_get (rig->filter, "active-backend", &backend, NULL);
  return backend;
}

/* Pushes a texture that exists already, after a first frame through the rig. */
static void
push_again (Rig *rig, GstBuffer *texture)
{
  gst_buffer_unref (gst_harness_push_and_pull (rig->harness, gst_buffer_ref (texture)));
}

GST_START_TEST (nothing_is_made_once_frames_flow)
{
  g_autoptr (Rig) rig =
      rig_new (SCENE " dim=0 glass1::role=clock glass1::label=9:41 glass2::adaptive=true");
  GstVideoInfo info = frame_info (GST_VIDEO_FORMAT_RGBA, WIDTH, HEIGHT);
  g_autoptr (GstBuffer) frame = backdrop_random_frame (&info),
                        texture = backend_upload (frame, &info);

  gst_buffer_unref (rig_push (rig, frame, &info, 0));
  push_again (rig, texture);
  seen.n_made = seen.n_allocated = seen.n_read_px = 0;
  for (int i = 0; i < 10; i++) {
    rig_set (rig, "x=%g tint=%d formation=%g", 30 + i * 7.25, 10 * i, i / 10.0);
    push_again (rig, texture);
  }
  ck_assert_int_eq (seen.n_made, 0);
  ck_assert_int_eq (seen.n_allocated, 0);
  /* Two glasses look behind them, and that is all that comes back. */
  ck_assert_int_eq (seen.n_read_px, 10 * 2 * GLASS_PROBE_POINTS);
}
GST_END_TEST

GST_START_TEST (only_the_area_of_the_glass_travels)
{
  g_autoptr (Rig) rig = rig_new (SCENE " glass1::rectangle=<560,300,40,40>");
  GstVideoInfo info = frame_info (GST_VIDEO_FORMAT_NV12, WIDTH, HEIGHT);
  g_autoptr (GstBuffer) frame = backdrop_random_frame (&info);
  const int glass_px = 120 * 40 + 40 * 40;

  gst_buffer_unref (rig_push (rig, frame, &info, 0));
  seen.n_sent_px = seen.n_read_px = 0;
  gst_buffer_unref (rig_push (rig, frame, &info, 1));
  fail_unless (seen.n_read_px >= glass_px && seen.n_read_px < 2 * glass_px);
  /* The wide blur reads about 30 px all round. */
  fail_unless (seen.n_sent_px >= glass_px && seen.n_sent_px < 5 * glass_px);
}
GST_END_TEST

GST_START_TEST (a_hundred_cycles_leave_no_gl_object)
{
  g_autoptr (GstElement) pipeline = gst_object_ref_sink (gst_parse_launch (
      "videotestsrc num-buffers=2 ! video/x-raw,format=RGBA,width=64,height=48 ! glupload ! "
      "glassfilter label=Hi adaptive=true ! fakesink",
      NULL));
  int n_references = GST_OBJECT_REFCOUNT_VALUE (backend_context ());

  backend_share_context (pipeline);
  for (int i = 0; i < 100; i++) {
    gst_element_set_state (pipeline, GST_STATE_PLAYING);

    g_autoptr (GstMessage) message =
        gst_bus_timed_pop_filtered (GST_ELEMENT_BUS (pipeline), 60 * GST_SECOND,
                                    GST_MESSAGE_EOS | GST_MESSAGE_ERROR | GST_MESSAGE_WARNING);

    fail_unless (message && GST_MESSAGE_TYPE (message) == GST_MESSAGE_EOS);
    gst_element_set_state (pipeline, GST_STATE_NULL);
  }
  fail_unless (seen.n_made > 100);
  ck_assert_int_eq (seen.n_alive, 0);
  fail_if (seen.off_thread);
  ck_assert_int_eq (GST_OBJECT_REFCOUNT_VALUE (backend_context ()), n_references);
}
GST_END_TEST

GST_START_TEST (the_cpu_takes_over_with_one_warning)
{
  g_autoptr (Rig) rig = rig_new (SCENE " backend=auto"), cpu = rig_new (SCENE " backend=cpu");

  break_gl (__i__);
  for (int i = 0; i < 4; i++) {
    GstVideoInfo info = frame_info (GST_VIDEO_FORMAT_RGBA, 200 + i / 2, FAULT_HEIGHT);
    g_autoptr (GstBuffer) frame = backdrop_random_frame (&info);
    g_autoptr (GstBuffer) drawn = rig_push (rig, frame, &info, i);
    g_autoptr (GstBuffer) wanted = rig_push (cpu, frame, &info, i);

    fail_unless (gst_is_gl_memory (gst_buffer_peek_memory (drawn, 0)));
    fail_unless (frames_match (drawn, wanted, &info));
    fail_if (frames_match (drawn, frame, &info));
  }

  g_autofree char *warning = rig_pop_complaint (rig, GST_MESSAGE_WARNING);

  fail_unless (warning && strstr (warning, "the CPU will"));
  fail_if (rig_pop_complaint (rig, GST_MESSAGE_WARNING));
  ck_assert_int_eq (active_backend (rig), GLASS_BACKEND_CPU);
}
GST_END_TEST

static void
assert_one_error (Rig *rig, const char *cause)
{
  g_autofree char *error = rig_pop_complaint (rig, GST_MESSAGE_ERROR);

  fail_unless (error && strstr (error, "backend=gl cannot draw") && strstr (error, cause));
  fail_if (rig_pop_complaint (rig, GST_MESSAGE_ERROR));
}

GST_START_TEST (backend_gl_does_not_start_without_working_shaders)
{
  g_autoptr (Rig) rig = rig_new (SCENE);

  break_gl (__i__);
  ck_assert_int_eq (gst_element_set_state (rig->filter, GST_STATE_PAUSED),
                    GST_STATE_CHANGE_FAILURE);
  gst_element_set_state (rig->filter, GST_STATE_NULL);
  assert_one_error (rig, __i__ == NO_SHADERS ? "Link" : "test pattern");
}
GST_END_TEST

GST_START_TEST (backend_gl_refuses_a_frame_over_the_largest_texture)
{
  g_autoptr (Rig) rig = rig_new (SCENE);
  GstVideoInfo info = frame_info (GST_VIDEO_FORMAT_I420, 200, 100);
  g_autoptr (GstBuffer) frame = backdrop_random_frame (&info);

  break_gl (SMALL_TEXTURES);
  fail_if (rig_push (rig, frame, &info, 0));
  assert_one_error (rig, "200x100");
}
GST_END_TEST

GST_START_TEST (neighbours_are_answered)
{
  g_autoptr (Rig) rig = rig_new (SCENE " backend=auto");
  GstVideoInfo info = frame_info (GST_VIDEO_FORMAT_RGBA, 200, 100);
  g_autoptr (GstBuffer) frame = backdrop_random_frame (&info),
                        drawn = rig_push (rig, frame, &info, 0);
  g_autoptr (GstCaps) caps = backend_texture_caps (&info);
  g_autoptr (GstQuery) allocation = gst_query_new_allocation (caps, TRUE);
  g_autoptr (GstQuery) local = gst_query_new_context ("gst.gl.local_context");
  g_autoptr (GstBufferPool) pool = NULL;
  g_autoptr (GstGLContext) context = NULL;
  GstContext *answer;

  ck_assert_int_eq (active_backend (rig), GLASS_BACKEND_GL);
  fail_unless (gst_buffer_get_gl_sync_meta (drawn)->data || !real.FenceSync);

  fail_unless (gst_pad_peer_query (rig->harness->srcpad, allocation));
  fail_unless (gst_query_find_allocation_meta (allocation, GST_GL_SYNC_META_API_TYPE, NULL));
  gst_query_parse_nth_allocation_pool (allocation, 0, &pool, NULL, NULL, NULL);
  fail_unless (GST_IS_GL_BUFFER_POOL (pool));

  fail_unless (gst_pad_peer_query (rig->harness->sinkpad, local));
  gst_query_parse_context (local, &answer);
  gst_structure_get (gst_context_get_structure (answer), "context", GST_TYPE_GL_CONTEXT, &context,
                     NULL);
  fail_unless (context == backend_context ());
}
GST_END_TEST

static Suite *
glcontext_suite (void)
{
  Suite *suite = suite_create ("glcontext");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_checked_fixture (tests, watch_gl, stop_watching_gl);
  tcase_add_test (tests, nothing_is_made_once_frames_flow);
  tcase_add_test (tests, only_the_area_of_the_glass_travels);
  tcase_add_test (tests, a_hundred_cycles_leave_no_gl_object);
  tcase_add_loop_test (tests, the_cpu_takes_over_with_one_warning, 0, N_FAULTS);
  tcase_add_loop_test (tests, backend_gl_does_not_start_without_working_shaders, 0, NO_DRAWING + 1);
  tcase_add_test (tests, backend_gl_refuses_a_frame_over_the_largest_texture);
  tcase_add_test (tests, neighbours_are_answered);
  return suite;
}

GST_CHECK_MAIN (glcontext)
