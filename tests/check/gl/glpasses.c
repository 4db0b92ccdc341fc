/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What a frame would cost a tile GPU: its render passes, and the bytes of their attachments. The
 * tests watch the context's table of functions, and claim to be a GPU. */
#include <gst/gl/gl.h>
#include <gst/gl/gstglfuncs.h>

#include "rig.h"
#include "scenes.h"

#define MAX_TEXTURES 1024

typedef struct {
  int width, height, texel_bytes;
} Texture;

typedef struct {
  int n_passes, n_whole_frame, n_loading, n_unscissored, n_copies;
  double attached_bytes, scissored_bytes;
} Cost;

static GstGLFuncs real;
static gpointer (*real_get_proc_address) (GstGLAPI api, const char *name);
static Texture textures[MAX_TEXTURES];
static GstVideoInfo info;
static Cost cost;
static GLuint attached;
static gboolean in_pass, invalidated;
static float garbage; /* What an invalidated target is filled with. */

static const GLubyte *GSTGLAPI
get_string (GLenum name)
{
  return name == GL_RENDERER ? (const GLubyte *) "Tile GPU" : real.GetString (name);
}

static void GSTGLAPI
tex_image (GLenum target, GLint level, GLint internal, GLsizei width, GLsizei height, GLint border,
           GLenum format, GLenum type, const void *data)
{
  int n_channels = format == GL_RGBA ? 4 : format == GST_GL_RG ? 2 : 1;
  GLint id;

  real.GetIntegerv (GL_TEXTURE_BINDING_2D, &id);
  g_assert_cmpint (id, <, MAX_TEXTURES);
  textures[id] = (Texture){width, height, n_channels * (type == GL_UNSIGNED_BYTE ? 1 : 2)};
  real.TexImage2D (target, level, internal, width, height, border, format, type, data);
}

/* An upload can make a driver end the pass. */
static void GSTGLAPI
tex_sub_image (GLenum target, GLint level, GLint x, GLint y, GLsizei width, GLsizei height,
               GLenum format, GLenum type, const void *data)
{
  in_pass = FALSE;
  real.TexSubImage2D (target, level, x, y, width, height, format, type, data);
}

static void GSTGLAPI
attach (GLenum target, GLenum attachment, GLenum texture_target, GLuint texture, GLint level)
{
  attached = texture;
  in_pass = invalidated = FALSE;
  real.FramebufferTexture2D (target, attachment, texture_target, texture, level);
}

/* Software drivers keep the contents, which would hide any use of them. */
static void GSTGLAPI
invalidate (GLenum target, GLsizei n, const GLenum *attachments)
{
  invalidated = TRUE;
  real.Disable (GL_SCISSOR_TEST);
  real.ClearColor (garbage, 1 - garbage, garbage, garbage);
  real.Clear (GL_COLOR_BUFFER_BIT);
  real.Enable (GL_SCISSOR_TEST);
}

static gpointer
get_proc_address (GstGLAPI api, const char *name)
{
  return g_str_equal (name, "glInvalidateFramebuffer") ? (gpointer) invalidate
                                                       : real_get_proc_address (api, name);
}

static void GSTGLAPI
draw_arrays (GLenum mode, GLint first, GLsizei count)
{
  Texture target = textures[attached];
  GLint scissor[4];

  real.GetIntegerv (GL_SCISSOR_BOX, scissor);
  if (!in_pass) {
    cost.n_passes++;
    cost.n_whole_frame += scissor[2] >= info.width && scissor[3] >= info.height;
    cost.n_loading += !invalidated;
    cost.n_unscissored += !real.IsEnabled (GL_SCISSOR_TEST);
    cost.attached_bytes += (double) target.width * target.height * target.texel_bytes;
    cost.scissored_bytes += (double) scissor[2] * scissor[3] * target.texel_bytes;
  }
  in_pass = TRUE;
  invalidated = FALSE;
  real.DrawArrays (mode, first, count);
}

static void GSTGLAPI
blit (GLint x0, GLint y0, GLint x1, GLint y1, GLint to_x0, GLint to_y0, GLint to_x1, GLint to_y1,
      GLbitfield mask, GLenum filter)
{
  cost.n_copies++;
  real.BlitFramebuffer (x0, y0, x1, y1, to_x0, to_y0, to_x1, to_y1, mask, filter);
}

static void GSTGLAPI
copy_tex_sub_image (GLenum target, GLint level, GLint to_x, GLint to_y, GLint x, GLint y,
                    GLsizei width, GLsizei height)
{
  cost.n_copies++;
  real.CopyTexSubImage2D (target, level, to_x, to_y, x, y, width, height);
}

static void
watch_gl (void)
{
  GstGLContextClass *context_class = GST_GL_CONTEXT_GET_CLASS (backend_context ());
  GstGLFuncs *gl = backend_context ()->gl_vtable;

  real = *gl;
  real_get_proc_address = context_class->get_proc_address;
  context_class->get_proc_address = get_proc_address;
  gl->GetString = get_string;
  gl->TexImage2D = tex_image;
  gl->TexSubImage2D = tex_sub_image;
  gl->FramebufferTexture2D = attach;
  gl->DiscardFramebuffer = invalidate;
  gl->DrawArrays = draw_arrays;
  gl->BlitFramebuffer = gl->BlitFramebuffer ? blit : NULL;
  gl->CopyTexSubImage2D = copy_tex_sub_image;
}

static void
stop_watching_gl (void)
{
  GST_GL_CONTEXT_GET_CLASS (backend_context ())->get_proc_address = real_get_proc_address;
  *backend_context ()->gl_vtable = real;
}

/* Of a frame at `time_s`, after one that has made the textures. */
static Cost
measure (Rig *rig, GstVideoFormat format, int width, int height, double time_s)
{
  info = frame_info (format, width, height);

  g_autoptr (GstBuffer) frame = gst_buffer_new_allocate (NULL, info.size, NULL);

  gst_buffer_memset (frame, 0, 128, info.size);
  for (int i = 0; i < 2; i++) {
    cost = (Cost){0};
    gst_buffer_unref (rig_push_texture (rig, frame, &info, time_s));
  }
  g_print (
      "%s at %dx%d: %d passes, %d on the whole frame; %.1f MB attached, %.1f MB in the scissor\n",
      GST_VIDEO_INFO_NAME (&info), width, height, cost.n_passes, cost.n_whole_frame,
      cost.attached_bytes / 1e6, cost.scissored_bytes / 1e6);
  ck_assert_int_eq (cost.n_unscissored, 0);
  ck_assert_int_eq (cost.n_copies, 0);
  return cost;
}

static Rig *
player_controls (void)
{
  return rig_new ("scene-file='%s/examples/scenes/player-controls.scene'",
                  g_getenv ("GLASS_SOURCE_DIR"));
}

GST_START_TEST (the_players_controls_take_one_pass_on_the_frame)
{
  g_autoptr (Rig) rig = player_controls ();
  Cost found = measure (rig, GST_VIDEO_FORMAT_RGBA, 1920, 1080, 1.1);

  ck_assert_int_eq (found.n_whole_frame, 1);
  ck_assert_int_lt (found.n_passes, 20);
  ck_assert_int_eq (found.n_loading, 0);
  ck_assert (found.attached_bytes < 3 * info.size && found.scissored_bytes < 2 * info.size);
}
GST_END_TEST

GST_START_TEST (nv12_takes_one_pass_on_all_of_its_luma)
{
  g_autoptr (Rig) rig = player_controls ();
  Cost found = measure (rig, GST_VIDEO_FORMAT_NV12, 1920, 1080, 1.1);

  ck_assert_int_eq (found.n_whole_frame, 1);
  ck_assert_int_lt (found.n_passes, 20);
}
GST_END_TEST

GST_START_TEST (forty_glasses_take_as_many_passes_as_one)
{
  g_autoptr (Rig) rig = rig_new ("scale=1 rectangle=<10,10,40,30> label=0");
  Cost one = measure (rig, GST_VIDEO_FORMAT_RGBA, 640, 360, 0);

  for (int i = 1; i < 40; i++)
    rig_set (rig, "glass%d::rectangle=<%d,%d,40,30> glass%d::label=%d", i, 10 + i % 8 * 75,
             10 + i / 8 * 70, i, i);
  ck_assert_int_eq (measure (rig, GST_VIDEO_FORMAT_RGBA, 640, 360, 1).n_passes, one.n_passes);
}
GST_END_TEST

GST_START_TEST (a_higher_layer_adds_no_pass_on_the_whole_frame)
{
  g_autoptr (Rig) rig = rig_new ("scale=1 role=tab-bar 'tabs=<One,Two>' rectangle=<20,90,200,60> "
                                 "glass1::role=lens glass1::rectangle=<30,80,90,70>");
  Cost found = measure (rig, GST_VIDEO_FORMAT_RGBA, 640, 360, 0);

  ck_assert_int_gt (found.n_loading, 0);
  ck_assert_int_eq (found.n_whole_frame, 1);
}
GST_END_TEST

GST_START_TEST (nothing_is_read_from_an_invalidated_target)
{
  for (int seed = 0; seed < 12; seed++) {
    g_autoptr (GRand) random = g_rand_new_with_seed (seed);
    Scene scene = scene_random (random, 150, 110);
    g_autofree char *properties = scene_properties (&scene);
    g_autoptr (Picture) backdrop = backdrop_random (random, 150, 110);
    g_autoptr (Rig) rig = rig_new ("%s", properties);

    info = frame_info (seed % 2 ? GST_VIDEO_FORMAT_NV12 : GST_VIDEO_FORMAT_RGBA, 150, 110);
    if (seed % 3 == 0)
      info.interlace_mode = GST_VIDEO_INTERLACE_MODE_INTERLEAVED;

    g_autoptr (GstBuffer) frame = frame_from_picture (backdrop, &info);
    GstBuffer *drawn[2];

    for (int i = 0; i < 2; i++) {
      garbage = i;
      drawn[i] = rig_push_texture (rig, frame, &info, 0);
    }
    ck_assert_msg (frames_match (drawn[0], drawn[1], &info), "%s", properties);
    gst_buffer_unref (drawn[0]);
    gst_buffer_unref (drawn[1]);
  }
}
GST_END_TEST

static Suite *
glpasses_suite (void)
{
  Suite *suite = suite_create ("glpasses");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_checked_fixture (tests, watch_gl, stop_watching_gl);
  tcase_add_test (tests, the_players_controls_take_one_pass_on_the_frame);
  tcase_add_test (tests, nv12_takes_one_pass_on_all_of_its_luma);
  tcase_add_test (tests, forty_glasses_take_as_many_passes_as_one);
  tcase_add_test (tests, a_higher_layer_adds_no_pass_on_the_whole_frame);
  tcase_add_test (tests, nothing_is_read_from_an_invalidated_target);
  return suite;
}

GST_CHECK_MAIN (glpasses)
