/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "filter/backend.h"

#include <gst/base/gstbasetransform.h>

#include "filter/buffers.h"
#include "filter/debug.h"
#include "filter/fields.h"
#include "filter/pool.h"

struct GlassBackend {
  GstElement *element;
  GlassEngine *engine;
  GlassGlPath *gl;
  gboolean gl_failed; /* It is not tried again, and so warns once. */

  GlassBackendKind wanted, kind;
  GstCaps *caps;
  GstVideoInfo info;
  GlassPool *pool;
  GstVideoFrame *woven;      /* Only with interlace-mode=alternate. */
  const char *logged_choice; /* Why the last frame was or was not copied. */
};

/* Posts the error of a failure to open GL or to draw. Returns whether the CPU takes over. */
static gboolean
fall_back (GlassBackend *backend, const GError *error)
{
  if (g_error_matches (error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_READ)) {
    GST_ELEMENT_ERROR (backend->element, RESOURCE, READ, ("%s", error->message), (NULL));
    return FALSE;
  }
  if (backend->wanted == GLASS_BACKEND_GL) {
    GST_ELEMENT_ERROR (backend->element, RESOURCE, SETTINGS,
                       ("backend=gl cannot draw, though backend=auto can. %s", error->message),
                       (NULL));
    return FALSE;
  }
  GST_ELEMENT_WARNING (backend->element, RESOURCE, SETTINGS,
                       ("OpenGL cannot draw the glass, so the CPU will. %s", error->message),
                       (NULL));
  backend->gl_failed = TRUE;
  backend->kind = GLASS_BACKEND_CPU;
  return TRUE;
}

GlassBackend *
glass_backend_new (GstElement *element, GlassEngine *engine, GlassGlPath *gl,
                   GlassBackendKind wanted)
{
  GlassBackend *backend = g_new (GlassBackend, 1);
  g_autoptr (GError) error = NULL;

  *backend = (GlassBackend){element, engine, gl, .wanted = wanted, .kind = wanted};
  if (wanted == GLASS_BACKEND_GL && !glass_gl_path_open (gl, &error) && !fall_back (backend, error))
    g_clear_pointer (&backend, glass_backend_free);
  return backend;
}

void
glass_backend_free (GlassBackend *backend)
{
  glass_backend_release_pool (backend);
  g_clear_pointer (&backend->woven, glass_fields_free_frame);
  gst_clear_caps (&backend->caps);
  glass_gl_path_close (backend->gl);
  g_free (backend);
}

static void
choose_renderer (GlassBackend *backend)
{
  gboolean has_textures = glass_gl_caps_are_textures (backend->caps);
  const char *reason = "the backend property says so";
  g_autoptr (GError) error = NULL;

  if (backend->wanted == GLASS_BACKEND_AUTO) {
    backend->kind = has_textures && !backend->gl_failed ? GLASS_BACKEND_GL : GLASS_BACKEND_CPU;
    reason = has_textures ? "the frames are GLMemory" : "the frames are in system memory";
  }
  if (backend->kind == GLASS_BACKEND_GL && !glass_gl_path_open (backend->gl, &error))
    fall_back (backend, error);
  GST_INFO_OBJECT (backend->element, "Drawing with %s, because %s",
                   backend->kind == GLASS_BACKEND_GL ? "OpenGL" : "the CPU",
                   backend->gl_failed && has_textures ? "OpenGL has failed" : reason);
}

void
glass_backend_set_caps (GlassBackend *backend, GstCaps *caps, const GstVideoInfo *info)
{
  backend->info = *info;
  glass_colour_fill_defaults (&backend->info);
  gst_caps_replace (&backend->caps, caps);
  glass_backend_release_pool (backend);
  g_clear_pointer (&backend->woven, glass_fields_free_frame);
  if (info->interlace_mode == GST_VIDEO_INTERLACE_MODE_ALTERNATE)
    backend->woven = glass_fields_new_frame (&backend->info);
  choose_renderer (backend);
}

void
glass_backend_query_pool (GlassBackend *backend)
{
  glass_backend_release_pool (backend);
  backend->pool = glass_pool_new (GST_BASE_TRANSFORM_SRC_PAD (backend->element), backend->caps,
                                  backend->info.size);
}

void
glass_backend_release_pool (GlassBackend *backend)
{
  g_clear_pointer (&backend->pool, glass_pool_free);
}

GlassBackendKind
glass_backend_kind (const GlassBackend *backend)
{
  return backend->kind;
}

/* The caps count too, because GL memory can travel under the caps of system memory. */
static gboolean
is_texture (const GlassBackend *backend, GstBuffer *input)
{
  return glass_gl_caps_are_textures (backend->caps) &&
         glass_gl_buffer_is_texture (input, &backend->info);
}

/* Returns NULL if the input may be drawn on. */
static const char *
reason_to_copy (const GlassBackend *backend, GstBuffer *input, gboolean always_copy)
{
  /* Never in place: a buffer can be writable while another wraps the same texture. */
  if (is_texture (backend, input))
    return "it is a texture";
  if (always_copy)
    return "always-copy is set";
  if (!gst_buffer_is_writable (input) || !gst_buffer_is_all_memory_writable (input))
    return "it is shared or read-only";
  /* An encoder's pool that upstream has filled holds no decoder's references. */
  if (glass_buffer_is_v4l2 (input) && !glass_pool_is_downstreams (backend->pool, input))
    return "a V4L2 device may still be reading it";
  return NULL;
}

GstFlowReturn
glass_backend_prepare (GlassBackend *backend, GstBuffer *input, gboolean always_copy,
                       GstBuffer **output)
{
  const char *reason = reason_to_copy (backend, input, always_copy);
  const char *choice = reason ? reason : "it is ours alone";

  if (g_strcmp0 (choice, backend->logged_choice) != 0)
    GST_DEBUG_OBJECT (backend->element, "Drawing on %s, because %s",
                      reason ? "a copy of the input" : "the input in place", choice);
  backend->logged_choice = choice;
  if (!reason) {
    *output = input;
    return GST_FLOW_OK;
  }
  return glass_pool_acquire (
      backend->pool,
      is_texture (backend, input) ? glass_gl_path_context_for (backend->gl, input) : NULL, output);
}

static gboolean
draw_mapped (GlassBackend *backend, GstVideoFrame *input, GstVideoFrame *output, guint n_threads)
{
  GlassDrawing drawing = backend->kind == GLASS_BACKEND_GL ? GLASS_DRAW_GL : GLASS_DRAW_CPU;
  g_autoptr (GError) error = NULL;

  return glass_engine_draw (backend->engine, drawing, input, output, n_threads, &error) ||
         (fall_back (backend, error) && draw_mapped (backend, input, output, n_threads));
}

static gboolean
draw_frame_or_field (GlassBackend *backend, GstVideoFrame *input, GstVideoFrame *output,
                     guint n_threads)
{
  if (!backend->woven)
    return draw_mapped (backend, input, output, n_threads);
  glass_fields_weave (input, backend->woven);
  if (!draw_mapped (backend, backend->woven, backend->woven, n_threads))
    return FALSE;
  glass_fields_extract (backend->woven, output);
  return TRUE;
}

static gboolean
map_frame (GlassBackend *backend, GstVideoFrame *frame, GstBuffer *buffer, GstMapFlags flags)
{
  if (gst_video_frame_map (frame, &backend->info, buffer,
                           flags | (GstMapFlags) GST_VIDEO_FRAME_MAP_FLAG_NO_REF))
    return TRUE;
  GST_ELEMENT_ERROR (backend->element, STREAM, FORMAT,
                     ("A frame cannot be mapped into system memory"), (NULL));
  return FALSE;
}

/* This works for textures too, since mapping one downloads it. */
static gboolean
draw_in_memory (GlassBackend *backend, GstBuffer *input, GstBuffer *output, guint n_threads)
{
  GstVideoFrame from, to;
  gboolean drawn = FALSE;

  if (!map_frame (backend, &to, output, input == output ? GST_MAP_READWRITE : GST_MAP_WRITE))
    return FALSE;
  if (input == output) {
    drawn = draw_frame_or_field (backend, &to, &to, n_threads);
  } else if (map_frame (backend, &from, input, GST_MAP_READ)) {
    drawn = draw_frame_or_field (backend, &from, &to, n_threads);
    gst_video_frame_unmap (&from);
  }
  gst_video_frame_unmap (&to);
  return drawn;
}

gboolean
glass_backend_draw (GlassBackend *backend, GstBuffer *input, GstBuffer *output, guint n_threads)
{
  g_autoptr (GError) error = NULL;

  if (backend->kind == GLASS_BACKEND_GL && is_texture (backend, input) && !backend->woven) {
    if (glass_gl_path_draw (backend->gl, input, output, &backend->info, &error))
      return TRUE;
    if (!fall_back (backend, error))
      return FALSE;
  }
  return draw_in_memory (backend, input, output, n_threads);
}
