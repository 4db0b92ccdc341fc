/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "filter/glpath.h"

#include "gl/renderer.h"

struct GlassGlPath {
  GstElement *element;

  /* Written under the lock. GstGL sets the first two by way of the element's set_context. */
  GMutex lock;
  GstGLDisplay *display;
  GstGLContext *app_context, *context;

  /* The streaming thread's. */
  GlassGlRenderer *renderer;
  GstBufferPool *pool;
  GstCaps *pool_caps;
  GstVideoFrame input;
  const GstVideoInfo *info; /* Of the caps: the input's own may be padded. */
};

GlassGlPath *
glass_gl_path_new (GstElement *element)
{
  GlassGlPath *path = g_new0 (GlassGlPath, 1);

  path->element = element;
  g_mutex_init (&path->lock);
  return path;
}

void
glass_gl_path_free (GlassGlPath *path)
{
  glass_gl_path_close (path);
  glass_gl_path_forget_display (path);
  g_mutex_clear (&path->lock);
  g_free (path);
}

void
glass_gl_append_caps (GstCaps *caps)
{
  gst_caps_append (
      caps, gst_caps_from_string (GST_VIDEO_CAPS_MAKE_WITH_FEATURES (
                GST_CAPS_FEATURE_MEMORY_GL_MEMORY, "RGBA") ", texture-target = (string) 2D"));
}

gboolean
glass_gl_caps_are_textures (const GstCaps *caps)
{
  return gst_caps_features_contains (gst_caps_get_features (caps, 0),
                                     GST_CAPS_FEATURE_MEMORY_GL_MEMORY);
}

gboolean
glass_gl_buffer_is_texture (GstBuffer *buffer, const GstVideoInfo *info)
{
  if (gst_buffer_n_memory (buffer) != 1 || !gst_is_gl_memory (gst_buffer_peek_memory (buffer, 0)))
    return FALSE;

  GstGLMemory *memory = (GstGLMemory *) gst_buffer_peek_memory (buffer, 0);

  return gst_gl_memory_get_texture_target (memory) == GST_GL_TEXTURE_TARGET_2D &&
         gst_gl_memory_get_texture_width (memory) >= info->width &&
         gst_gl_memory_get_texture_height (memory) >= info->height;
}

static GstGLContext *
context_of (GstBuffer *texture)
{
  return ((GstGLBaseMemory *) gst_buffer_peek_memory (texture, 0))->context;
}

static GstGLContext *
ref_context (GlassGlPath *path)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&path->lock);

  return path->context ? gst_object_ref (path->context) : NULL;
}

static void
replace_context (GlassGlPath *path, GstGLContext *context)
{
  g_autoptr (GstGLContext) old G_GNUC_UNUSED = ref_context (path); /* Ends outside the lock. */

  g_mutex_lock (&path->lock);
  gst_object_replace ((GstObject **) &path->context, (GstObject *) context);
  g_mutex_unlock (&path->lock);
}

static GstBufferPool *
new_pool (GstGLContext *context, GstCaps *caps, const GstVideoInfo *info)
{
  GstBufferPool *pool = gst_gl_buffer_pool_new (context);
  GstStructure *config = gst_buffer_pool_get_config (pool);

  gst_buffer_pool_config_set_params (config, caps, info->size, 0, 0);
  gst_buffer_pool_config_add_option (config, GST_BUFFER_POOL_OPTION_VIDEO_META);
  gst_buffer_pool_config_add_option (config, GST_BUFFER_POOL_OPTION_GL_SYNC_META);
  gst_buffer_pool_set_config (pool, config);
  return pool;
}

void
glass_gl_path_propose (GlassGlPath *path, GstQuery *allocation)
{
  g_autoptr (GstGLContext) context = ref_context (path);
  GstCaps *caps;
  gboolean need_pool;
  GstVideoInfo info;

  if (!gst_query_find_allocation_meta (allocation, GST_GL_SYNC_META_API_TYPE, NULL))
    gst_query_add_allocation_meta (allocation, GST_GL_SYNC_META_API_TYPE, NULL);
  gst_query_parse_allocation (allocation, &caps, &need_pool);
  if (context && gst_query_get_n_allocation_pools (allocation) == 0 &&
      gst_video_info_from_caps (&info, caps)) {
    g_autoptr (GstBufferPool) pool = need_pool ? new_pool (context, caps, &info) : NULL;

    gst_query_add_allocation_pool (allocation, pool, info.size, 0, 0);
  }
}

void
glass_gl_path_set_context (GlassGlPath *path, GstContext *context)
{
  g_mutex_lock (&path->lock);
  gst_gl_handle_set_context (path->element, context, &path->display, &path->app_context);
  g_mutex_unlock (&path->lock);
}

gboolean
glass_gl_path_answer (GlassGlPath *path, GstQuery *context_query)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&path->lock);

  return gst_gl_handle_context_query (path->element, context_query, path->display, path->context,
                                      path->app_context);
}

/* Takes the display's context, if it has one. */
static GstGLContext *
context_on (GstGLDisplay *display, GstGLContext *app_context, GError **error)
{
  GstGLContext *context = NULL;

  GST_OBJECT_LOCK (display);
  do {
    gst_clear_object (&context);
    context = gst_gl_display_get_gl_context_for_thread (display, NULL);
    if (!context && !gst_gl_display_create_context (display, app_context, &context, error)) {
      gst_clear_object (&context);
      break;
    }
  } while (!gst_gl_display_add_context (display, context));
  GST_OBJECT_UNLOCK (display);
  return context;
}

static GstGLContext *
find_context (GlassGlPath *path, GError **error)
{
  GstGLContext *context = NULL;

  gst_gl_ensure_element_data (path->element, &path->display, &path->app_context);
  if (gst_gl_query_local_gl_context (path->element, GST_PAD_SRC, &context) ||
      gst_gl_query_local_gl_context (path->element, GST_PAD_SINK, &context))
    return context;
  return context_on (path->display, path->app_context, error);
}

static gboolean
open_in (GlassGlPath *path, GstGLContext *context, GError **error)
{
  g_clear_pointer (&path->renderer, glass_gl_renderer_free);
  replace_context (path, context);
  path->renderer = glass_gl_renderer_new (context, error);
  return path->renderer != NULL;
}

gboolean
glass_gl_path_open (GlassGlPath *path, GError **error)
{
  if (path->renderer)
    return TRUE;

  g_autoptr (GstGLContext) context = find_context (path, error);

  if (!context)
    g_prefix_error (error, "There is no OpenGL context (without a display, try "
                           "GST_GL_WINDOW=egl-device): ");
  return context && open_in (path, context, error);
}

static void
drop_pool (GlassGlPath *path)
{
  if (path->pool)
    gst_buffer_pool_set_active (path->pool, FALSE);
  gst_clear_object (&path->pool);
  gst_clear_caps (&path->pool_caps);
}

void
glass_gl_path_close (GlassGlPath *path)
{
  drop_pool (path);
  g_clear_pointer (&path->renderer, glass_gl_renderer_free);
  replace_context (path, NULL);
}

void
glass_gl_path_forget_display (GlassGlPath *path)
{
  g_mutex_lock (&path->lock);
  gst_clear_object (&path->app_context);
  gst_clear_object (&path->display);
  g_mutex_unlock (&path->lock);
}

/* Ours, unless it cannot see the input. */
static GstGLContext *
context_for (GlassGlPath *path, GstBuffer *input)
{
  GstGLContext *theirs = context_of (input);

  return path->context && gst_gl_context_can_share (path->context, theirs) ? path->context : theirs;
}

GstFlowReturn
glass_gl_path_acquire (GlassGlPath *path, GstCaps *caps, GstBuffer *input, GstBuffer **output)
{
  GstGLContext *context = context_for (path, input);
  GstVideoInfo info;

  if (path->pool_caps != caps || GST_GL_BUFFER_POOL (path->pool)->context != context) {
    drop_pool (path);
    gst_video_info_from_caps (&info, caps);
    path->pool = new_pool (context, caps, &info);
    path->pool_caps = gst_caps_ref (caps);
    gst_buffer_pool_set_active (path->pool, TRUE);
  }
  return gst_buffer_pool_acquire_buffer (path->pool, output, NULL);
}

gboolean
glass_gl_meta_is_stale (const GstMeta *meta)
{
  return meta->info->api == GST_GL_SYNC_META_API_TYPE;
}

static gboolean
map_texture (GstVideoFrame *frame, const GstVideoInfo *info, GstBuffer *buffer, GstMapFlags flags,
             GError **error)
{
  if (gst_video_frame_map (frame, info, buffer,
                           flags | GST_MAP_GL | (GstMapFlags) GST_VIDEO_FRAME_MAP_FLAG_NO_REF))
    return TRUE;
  g_set_error (error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_READ, "A texture cannot be mapped");
  return FALSE;
}

gboolean
glass_gl_path_begin_texture (GlassGlPath *path, GstBuffer *input, const GstVideoInfo *info,
                             GError **error)
{
  GstGLContext *context = context_for (path, input);
  GstGLSyncMeta *sync = gst_buffer_get_gl_sync_meta (input);

  if (context != path->context && !open_in (path, context, error))
    return FALSE;
  if (!map_texture (&path->input, info, input, GST_MAP_READ, error))
    return FALSE;
  path->info = info;
  if (sync)
    gst_gl_sync_meta_wait (sync, context);
  return TRUE;
}

void
glass_gl_path_probe (gpointer data, GlassBox box, float luma[GLASS_PROBE_POINTS])
{
  GlassGlPath *path = data;

  glass_gl_renderer_probe (path->renderer, &path->input, box, luma);
}

gboolean
glass_gl_path_draw_texture (GlassGlPath *path, const GlassPlan *plan, GstBuffer *output,
                            GError **error)
{
  GstVideoFrame frame;

  if (!map_texture (&frame, path->info, output, GST_MAP_WRITE, error))
    return FALSE;

  gboolean drawn =
      glass_gl_renderer_draw_texture (path->renderer, plan, &path->input, &frame, error);

  gst_video_frame_unmap (&frame);
  gst_gl_sync_meta_set_sync_point (gst_buffer_get_gl_sync_meta (output), path->context);
  return drawn;
}

void
glass_gl_path_end_texture (GlassGlPath *path)
{
  gst_video_frame_unmap (&path->input);
}

gboolean
glass_gl_path_draw_frame (GlassGlPath *path, const GlassPlan *plan, GstVideoFrame *frame,
                          GError **error)
{
  return glass_gl_renderer_draw_frame (path->renderer, plan, frame, error);
}
