/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Textures that GstGL did not make, as an application or an importer hands them over. */
#include <gst/gl/gl.h>
#include <gst/gl/gstglfuncs.h>

#include "rig.h"
#include "scenes.h"

#define WIDTH 96
#define HEIGHT 64
#define GLASS "scale=1 rectangle=<10,8,60,40> adaptive=true"

typedef struct {
  GstVideoFrame frame;
  const GstGLFormat *formats; /* Of each plane. */
  guint ids[GST_VIDEO_MAX_PLANES];
} Upload;

/* Leaves GL's default filter, with which a texture that has no mipmaps samples as black. */
static void
make_textures (GstGLContext *context, gpointer data)
{
  const GstGLFuncs *gl = context->gl_vtable;
  Upload *upload = data;

  for (guint i = 0; i < GST_VIDEO_FRAME_N_PLANES (&upload->frame); i++) {
    gl->GenTextures (1, &upload->ids[i]);
    gl->BindTexture (GL_TEXTURE_2D, upload->ids[i]);
    gl->TexImage2D (GL_TEXTURE_2D, 0, upload->formats[i],
                    GST_VIDEO_FRAME_COMP_WIDTH (&upload->frame, i),
                    GST_VIDEO_FRAME_COMP_HEIGHT (&upload->frame, i), 0, upload->formats[i],
                    GL_UNSIGNED_BYTE, upload->frame.data[i]);
  }
}

/* Wraps a frame of `stored`, whose rows have no padding, as textures that claim to be `claimed`. */
static GstBuffer *
wrap (GstBuffer *frame, const GstVideoInfo *stored, const GstVideoInfo *claimed,
      GstGLFormat *formats)
{
  GstGLContext *context = backend_context ();
  g_autoptr (GstGLMemoryAllocator) allocator = gst_gl_memory_allocator_get_default (context);
  GstGLVideoAllocationParams *params = gst_gl_video_allocation_params_new_wrapped_texture (
      context, NULL, claimed, 0, NULL, GST_GL_TEXTURE_TARGET_2D, formats[0], 0, NULL, NULL);
  Upload upload = {.formats = formats};
  GstBuffer *buffer = gst_buffer_new ();

  ck_assert (gst_video_frame_map (&upload.frame, stored, frame, GST_MAP_READ));
  gst_gl_context_thread_add (context, make_textures, &upload);
  gst_video_frame_unmap (&upload.frame);
  ck_assert (gst_gl_memory_setup_buffer (
      allocator, buffer, params, formats,
      (gpointer[]){GUINT_TO_POINTER (upload.ids[0]), GUINT_TO_POINTER (upload.ids[1])},
      GST_VIDEO_INFO_N_PLANES (claimed)));
  gst_gl_allocation_params_free ((GstGLAllocationParams *) params);
  return buffer;
}

/* The wrapped textures, which this takes, must give what `plain` gives when GstGL uploads it. */
static void
assert_drawn_alike (GstBuffer *wrapped, GstBuffer *plain, const GstVideoInfo *info)
{
  g_autoptr (Rig) rig = rig_new (GLASS);
  g_autoptr (GstBuffer) wanted = rig_push_texture (rig, plain, info, 0);
  g_autoptr (GstBuffer) drawn = gst_harness_push_and_pull (rig->harness, wrapped);

  ck_assert (frames_match (drawn, wanted, info));
  ck_assert (!frames_match (drawn, plain, info));
  ck_assert (!rig_pop_complaint (rig, GST_MESSAGE_WARNING));
}

static gboolean
has_luminance (void)
{
  return gst_gl_context_get_gl_api (backend_context ()) == GST_GL_API_GLES2;
}

GST_START_TEST (a_texture_with_no_filter_set_is_drawn_on)
{
  GstVideoInfo info = frame_info (GST_VIDEO_FORMAT_RGBA, WIDTH, HEIGHT);
  g_autoptr (GstBuffer) frame = backdrop_random_frame (&info);

  assert_drawn_alike (wrap (frame, &info, &info, (GstGLFormat[]){GST_GL_RGBA}), frame, &info);
}
GST_END_TEST

GST_START_TEST (a_texture_that_cannot_be_rendered_to_is_copied_with_a_draw)
{
  if (!has_luminance ())
    SKIP_TEST ("core OpenGL has no luminance textures");

  GstVideoInfo grey = frame_info (GST_VIDEO_FORMAT_GRAY8, WIDTH, HEIGHT);
  GstVideoInfo info = frame_info (GST_VIDEO_FORMAT_RGBA, WIDTH, HEIGHT);
  g_autoptr (GstBuffer) levels = backdrop_random_frame (&grey);
  g_autoptr (GstBuffer) frame = gst_buffer_new_allocate (NULL, info.size, NULL);

  for (gsize i = 0; i < grey.size; i++) {
    guint8 level;

    gst_buffer_extract (levels, i, &level, 1);
    gst_buffer_fill (frame, 4 * i, (guint8[]){level, level, level, 255}, 4);
  }
  assert_drawn_alike (wrap (levels, &grey, &info, (GstGLFormat[]){GST_GL_LUMINANCE}), frame, &info);
}
GST_END_TEST

/* GstGL downloads through a framebuffer, so the CPU cannot have this texture at all. */
GST_START_TEST (the_cpu_says_when_it_cannot_read_a_texture)
{
  if (!has_luminance ())
    SKIP_TEST ("core OpenGL has no luminance textures");

  GstVideoInfo grey = frame_info (GST_VIDEO_FORMAT_GRAY8, WIDTH, HEIGHT);
  GstVideoInfo info = frame_info (GST_VIDEO_FORMAT_RGBA, WIDTH, HEIGHT);
  g_autoptr (GstBuffer) levels = backdrop_random_frame (&grey);
  g_autoptr (Rig) rig = rig_new (GLASS " backend=cpu");
  GstBuffer *wrapped = wrap (levels, &grey, &info, (GstGLFormat[]){GST_GL_LUMINANCE});

  gst_harness_set_src_caps (rig_harness (rig), backend_texture_caps (&info));
  ck_assert_int_eq (gst_harness_push (rig->harness, wrapped), GST_FLOW_ERROR);

  g_autofree char *error = rig_pop_complaint (rig, GST_MESSAGE_ERROR);

  ck_assert (error && strstr (error, "cannot be mapped"));
}
GST_END_TEST

GST_START_TEST (nv12_may_come_as_luminance_and_alpha)
{
  if (!has_luminance ())
    SKIP_TEST ("core OpenGL has no luminance textures");

  GstVideoInfo info = frame_info (GST_VIDEO_FORMAT_NV12, WIDTH, HEIGHT);
  g_autoptr (GstBuffer) frame = backdrop_random_frame (&info);
  GstGLFormat formats[] = {GST_GL_LUMINANCE, GST_GL_LUMINANCE_ALPHA};

  assert_drawn_alike (wrap (frame, &info, &info, formats), frame, &info);
}
GST_END_TEST

/* As a decoder pads 1080 rows to 1088. The glass reaches past the frame's corner. */
GST_START_TEST (the_padding_of_a_texture_is_not_read)
{
  GstVideoFormat format = __i__ ? GST_VIDEO_FORMAT_NV12 : GST_VIDEO_FORMAT_RGBA;
  GstVideoInfo info = frame_info (format, 64, 40), padded = frame_info (format, 128, 64);
  g_autoptr (GstBuffer) whole = backdrop_random_frame (&padded);
  g_autoptr (GstBuffer) frame = frame_corner (whole, &padded, &info);
  g_autoptr (Rig) rig = rig_new (GLASS);
  g_autoptr (GstBuffer) wanted = rig_push_texture (rig, frame, &info, 0);
  g_autoptr (GstBuffer) drawn =
      gst_harness_push_and_pull (rig->harness, backend_upload (whole, &padded));
  g_autoptr (Picture) a = frame_to_picture (drawn, &info), b = frame_to_picture (wanted, &info);

  ck_assert (picture_rms (a, b, 0, 0, info.width, info.height) < 0.2);
}
GST_END_TEST

GST_START_TEST (nv12_noise_beside_the_glass_keeps_its_bytes)
{
  GstVideoInfo info = frame_info (GST_VIDEO_FORMAT_NV12, 150, 150);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GstBuffer) input = gst_buffer_new_allocate (NULL, info.size, NULL);
  g_autoptr (Rig) rig = rig_new ("scale=1 rectangle=<10,10,50,50> glass1::rectangle=<90,90,50,50>");

  for (gsize i = 0; i < info.size; i++)
    gst_buffer_memset (input, i, g_rand_int (random), 1);

  g_autoptr (GstBuffer) output = rig_push_texture (rig, input, &info, 0);
  g_autoptr (Picture) before = frame_to_picture (input, &info);
  g_autoptr (Picture) after = frame_to_picture (output, &info);

  ck_assert (picture_rms (before, after, 20, 20, 50, 50) > 20);
  ck_assert (picture_rms (before, after, 70, 0, 150, 80) == 0);
  ck_assert (picture_rms (before, after, 0, 72, 80, 150) == 0);
}
GST_END_TEST

static Suite *
gltextures_suite (void)
{
  Suite *suite = suite_create ("gltextures");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, a_texture_with_no_filter_set_is_drawn_on);
  tcase_add_test (tests, a_texture_that_cannot_be_rendered_to_is_copied_with_a_draw);
  tcase_add_test (tests, the_cpu_says_when_it_cannot_read_a_texture);
  tcase_add_test (tests, nv12_may_come_as_luminance_and_alpha);
  tcase_add_loop_test (tests, the_padding_of_a_texture_is_not_read, 0, 2);
  tcase_add_test (tests, nv12_noise_beside_the_glass_keeps_its_bytes);
  return suite;
}

GST_CHECK_MAIN (gltextures)
