/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "filter/backend.h"

#include "filter/buffers.h"
#include "filter/debug.h"
#include "filter/fields.h"

static void
use_backend (GstGlassFilter *filter, GlassBackendKind kind)
{
  if (filter->backend == kind)
    return;
  g_atomic_int_set (&filter->backend, kind);
  g_object_notify (G_OBJECT (filter), "active-backend");
}

/* Posts the error of a failure to open GL or to draw. Returns whether the CPU takes over. */
static gboolean
fall_back (GstGlassFilter *filter, const GError *error)
{
  if (g_error_matches (error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_READ)) {
    GST_ELEMENT_ERROR (filter, RESOURCE, READ, ("%s", error->message), (NULL));
  } else if (g_error_matches (error, GST_STREAM_ERROR, GST_STREAM_ERROR_FORMAT)) {
    GST_ELEMENT_ERROR (filter, STREAM, FORMAT, ("%s", error->message), (NULL));
  } else if (filter->wanted_backend == GLASS_BACKEND_GL) {
    GST_ELEMENT_ERROR (filter, RESOURCE, SETTINGS,
                       ("backend=gl cannot draw, though backend=auto can. %s", error->message),
                       (NULL));
  } else {
    GST_ELEMENT_WARNING (filter, RESOURCE, SETTINGS,
                         ("OpenGL cannot draw the glass, so the CPU will. %s", error->message),
                         (NULL));
    filter->gl_failed = TRUE;
    use_backend (filter, GLASS_BACKEND_CPU);
    return TRUE;
  }
  return FALSE;
}

gboolean
glass_backend_start (GstGlassFilter *filter)
{
  g_autoptr (GError) error = NULL;

  filter->gl_failed = FALSE;
  filter->logged_choice = NULL;
  g_object_get (filter, "backend", &filter->wanted_backend, NULL);
  return filter->wanted_backend != GLASS_BACKEND_GL || glass_gl_path_open (&filter->gl, &error) ||
         fall_back (filter, error);
}

void
glass_backend_choose (GstGlassFilter *filter)
{
  gboolean has_textures = glass_gl_caps_are_textures (filter->caps);
  GlassBackendKind kind = filter->wanted_backend;
  const char *reason = "the backend property says so";
  g_autoptr (GError) error = NULL;

  if (kind == GLASS_BACKEND_AUTO) {
    kind = has_textures && !filter->gl_failed ? GLASS_BACKEND_GL : GLASS_BACKEND_CPU;
    reason = has_textures ? "the frames are GLMemory" : "the frames are in system memory";
  }
  if (kind != GLASS_BACKEND_GL || glass_gl_path_open (&filter->gl, &error) ||
      !fall_back (filter, error))
    use_backend (filter, kind);
  GST_INFO_OBJECT (filter, "Drawing with %s, because %s",
                   filter->backend == GLASS_BACKEND_GL ? "OpenGL" : "the CPU",
                   filter->gl_failed && has_textures ? "OpenGL has failed" : reason);
}

/* The caps count too, because GL memory can travel under the caps of system memory. */
static gboolean
is_texture (const GstGlassFilter *filter, GstBuffer *input)
{
  return glass_gl_caps_are_textures (filter->caps) &&
         glass_gl_buffer_is_texture (input, &filter->info);
}

/* Returns NULL if the input may be drawn on. */
static const char *
reason_to_copy (GstGlassFilter *filter, GstBuffer *input)
{
  gboolean always_copy;

  g_object_get (filter, "always-copy", &always_copy, NULL);
  /* Never in place: a buffer can be writable while another wraps the same texture. */
  if (is_texture (filter, input))
    return "it is a texture";
  if (always_copy)
    return "always-copy is set";
  if (!gst_buffer_is_writable (input) || !gst_buffer_is_all_memory_writable (input))
    return "it is shared or read-only";
  /* An encoder's pool that upstream has filled holds no decoder's references. */
  if (glass_buffer_is_v4l2 (input) && !glass_pool_is_downstreams (filter->pool, input))
    return "a V4L2 device may still be reading it";
  return NULL;
}

GstFlowReturn
glass_backend_prepare (GstGlassFilter *filter, GstBuffer *input, GstBuffer **output)
{
  const char *reason = reason_to_copy (filter, input);
  const char *choice = reason ? reason : "it is ours alone";

  if (g_strcmp0 (choice, filter->logged_choice) != 0)
    GST_DEBUG_OBJECT (filter, "Drawing on %s, because %s",
                      reason ? "a copy of the input" : "the input in place", choice);
  filter->logged_choice = choice;
  if (!reason) {
    *output = input;
    return GST_FLOW_OK;
  }
  return glass_pool_acquire (
      filter->pool,
      is_texture (filter, input) ? glass_gl_path_context_for (&filter->gl, input) : NULL, output);
}

/* Mapping a texture without GLASS_MAP_GL downloads it. */
static gboolean
map_frame (GstGlassFilter *filter, GstVideoFrame *frame, GstBuffer *buffer, guint flags,
           GError **error)
{
  if (!gst_video_frame_map (frame, &filter->info, buffer,
                            flags | GST_VIDEO_FRAME_MAP_FLAG_NO_REF)) {
    if (flags & GLASS_MAP_GL)
      g_set_error (error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_SETTINGS,
                   "A texture cannot be mapped");
    else
      g_set_error (error, GST_STREAM_ERROR, GST_STREAM_ERROR_FORMAT,
                   "A frame cannot be mapped into system memory");
    return FALSE;
  }
  /* A decoder's frames can be padded, and their video meta then has the padded size. */
  frame->info.width = filter->info.width;
  frame->info.height = filter->info.height;
  return TRUE;
}

static gboolean
draw (GstGlassFilter *filter, GlassDrawing drawing, GstBuffer *input, GstBuffer *output,
      GError **error)
{
  guint gl = drawing == GLASS_DRAW_TEXTURE ? GLASS_MAP_GL : 0, n_threads;
  g_auto (GstVideoFrame) to = GST_VIDEO_FRAME_INIT;
  g_auto (GstVideoFrame) apart = GST_VIDEO_FRAME_INIT;
  GstVideoFrame *from = input == output ? &to : &apart, *woven = filter->woven;

  g_object_get (filter, "n-threads", &n_threads, NULL);
  if (!map_frame (filter, &to, output, gl | (from == &to ? GST_MAP_READWRITE : GST_MAP_WRITE),
                  error) ||
      (from != &to && !map_frame (filter, from, input, gl | GST_MAP_READ, error)))
    return FALSE;
  if (!woven)
    return glass_engine_draw (filter->engine, drawing, from, &to, n_threads, error);
  glass_fields_weave (from, woven);
  if (!glass_engine_draw (filter->engine, drawing, woven, woven, n_threads, error))
    return FALSE;
  glass_fields_extract (woven, &to);
  return TRUE;
}

gboolean
glass_backend_draw (GstGlassFilter *filter, GstBuffer *input, GstBuffer *output)
{
  g_autoptr (GError) error = NULL;
  gboolean is_drawn = FALSE;

  if (filter->backend != GLASS_BACKEND_GL) {
    is_drawn = draw (filter, GLASS_DRAW_CPU, input, output, &error);
  } else if (!is_texture (filter, input) || filter->woven) {
    is_drawn = draw (filter, GLASS_DRAW_GL, input, output, &error);
  } else if (glass_gl_path_begin (&filter->gl, input, &error)) {
    is_drawn = draw (filter, GLASS_DRAW_TEXTURE, input, output, &error);
    glass_gl_path_end (&filter->gl, output);
  }
  return is_drawn || (fall_back (filter, error) && glass_backend_draw (filter, input, output));
}
