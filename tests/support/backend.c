/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "backend.h"

#include "config.h"
#include "frames.h"

#ifdef HAVE_GL
#include <gst/gl/gl.h>
#include <gst/gl/gstglfuncs.h>
#endif

static gboolean
backend_is (const char *name)
{
  const char *chosen = g_getenv ("GLASS_TEST_BACKEND");

  return g_str_equal (chosen ? chosen : "cpu", name);
}

gboolean
backend_is_gl (void)
{
  if (backend_is ("gl3") || backend_is ("gles3") || backend_is ("gles2") || backend_is ("zink"))
    return TRUE;
  if (!backend_is ("cpu"))
    g_error ("GLASS_TEST_BACKEND must be cpu, gl3, gles3, gles2 or zink");
  return FALSE;
}

gboolean
backend_is_deep (void)
{
  return !backend_is ("gles2");
}

void
backend_choose_gl (void)
{
  g_setenv ("GST_GL_WINDOW", "egl-device", TRUE);
  g_setenv ("GST_GL_API", backend_is ("gles3") || backend_is ("gles2") ? "gles2" : "opengl3", TRUE);
  if (backend_is ("gles2"))
    g_setenv ("MESA_GLES_VERSION_OVERRIDE", "2.0", TRUE);
  if (backend_is ("zink")) {
    g_setenv ("GALLIUM_DRIVER", "zink", TRUE);
    g_setenv ("LIBGL_ALWAYS_SOFTWARE", "1", TRUE);
  }
}

GstCaps *
backend_texture_caps (const GstVideoInfo *info)
{
  GstCaps *caps = gst_video_info_to_caps (info);

  gst_caps_set_features (caps, 0, gst_caps_features_from_string ("memory:GLMemory"));
  gst_caps_set_simple (caps, "texture-target", G_TYPE_STRING, "2D", NULL);
  return caps;
}

#ifdef HAVE_GL

static gboolean
is_version_asked_for (GstGLContext *context)
{
  gboolean es3 = gst_gl_context_check_gl_version (context, GST_GL_API_GLES2, 3, 0);

  if (backend_is ("gles2"))
    return gst_gl_context_get_gl_api (context) == GST_GL_API_GLES2 && !es3;
  return backend_is ("gles3") ? es3 : gst_gl_context_get_gl_api (context) == GST_GL_API_OPENGL3;
}

/* Mesa falls back to llvmpipe by itself, which would test nothing new. */
static void
assert_zink (GstGLContext *context, gpointer data)
{
  g_assert_true (
      g_str_has_prefix ((const char *) context->gl_vtable->GetString (GL_RENDERER), "zink"));
}

GstGLContext *
backend_context (void)
{
  static GstGLContext *context;

  if (g_once_init_enter (&context)) {
    backend_choose_gl ();

    g_autoptr (GstGLDisplay) display = gst_gl_display_new ();
    GstGLContext *made = gst_gl_context_new (display);
    GError *error = NULL;

    if (!made || !gst_gl_context_create (made, NULL, &error))
      g_error ("No GL context: %s", error ? error->message : "no platform");
    g_assert_true (is_version_asked_for (made));
    if (backend_is ("zink"))
      gst_gl_context_thread_add (made, assert_zink, NULL);
    GST_OBJECT_LOCK (display);
    gst_gl_display_add_context (display, made);
    GST_OBJECT_UNLOCK (display);
    g_once_init_leave (&context, made);
  }
  return context;
}

void
backend_share_context (GstElement *element)
{
  g_autoptr (GstContext) display = gst_context_new (GST_GL_DISPLAY_CONTEXT_TYPE, TRUE);

  gst_context_set_gl_display (display, backend_context ()->display);
  gst_element_set_context (element, display);
}

GstBuffer *
backend_upload (GstBuffer *frame, const GstVideoInfo *info)
{
  GstGLContext *context = backend_context ();
  g_autoptr (GstGLMemoryAllocator) allocator = gst_gl_memory_allocator_get_default (context);
  GstVideoInfo layout = *info;

  /* At an odd height, GstGL leaves out the row that pads the first plane. */
  layout.offset[1] = gst_gl_get_plane_data_size (info, NULL, 0);

  GstGLVideoAllocationParams *params = gst_gl_video_allocation_params_new (
      context, NULL, &layout, 0, NULL, GST_GL_TEXTURE_TARGET_2D, GST_GL_RGBA);
  GstBuffer *texture = gst_buffer_new ();

  g_assert_true (gst_gl_memory_setup_buffer (allocator, texture, params, NULL, NULL, 0));
  gst_gl_allocation_params_free ((GstGLAllocationParams *) params);
  gst_buffer_copy_into (texture, frame,
                        GST_BUFFER_COPY_FLAGS | GST_BUFFER_COPY_TIMESTAMPS |
                            (gst_buffer_get_video_meta (frame) ? 0 : GST_BUFFER_COPY_META),
                        0, -1);
  frame_copy (texture, info, frame, info);
  return texture;
}

#else

void
backend_share_context (GstElement *element)
{
  g_error ("Built without GL");
}

GstBuffer *
backend_upload (GstBuffer *frame, const GstVideoInfo *info)
{
  g_error ("Built without GL");
}

#endif
