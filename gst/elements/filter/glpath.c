/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "filter/glpath.h"

#include <gst/base/gstbasetransform.h>
#include <gst/gl/gl.h>

#include "filter/debug.h"

G_STATIC_ASSERT (GLASS_MAP_GL == GST_MAP_GL); /* NOLINT(misc-redundant-expression) */

#define TEXTURE_CAPS(format)                                                                       \
  GST_VIDEO_CAPS_MAKE_WITH_FEATURES (GST_CAPS_FEATURE_MEMORY_GL_MEMORY, format)                    \
  ", texture-target = (string) 2D"

void
glass_gl_append_caps (GstCaps *caps)
{
  gst_caps_append (caps, gst_caps_from_string (TEXTURE_CAPS ("RGBA") "; " TEXTURE_CAPS ("NV12")));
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
  if (gst_buffer_n_memory (buffer) != GST_VIDEO_INFO_N_PLANES (info))
    return FALSE;
  /* In the formats that are taken, plane i begins with component i. */
  for (guint i = 0; i < gst_buffer_n_memory (buffer); i++) {
    GstGLMemory *memory = (GstGLMemory *) gst_buffer_peek_memory (buffer, i);

    if (!gst_is_gl_memory (GST_MEMORY_CAST (memory)) ||
        gst_gl_memory_get_texture_target (memory) != GST_GL_TEXTURE_TARGET_2D ||
        gst_gl_memory_get_texture_width (memory) < GST_VIDEO_INFO_COMP_WIDTH (info, i) ||
        gst_gl_memory_get_texture_height (memory) < GST_VIDEO_INFO_COMP_HEIGHT (info, i))
      return FALSE;
  }
  return TRUE;
}

/* Takes a reference to what one of the path's locked fields holds, or returns NULL. */
static gpointer
ref_field (GlassGlPath *path, gpointer field)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED =
      g_mutex_locker_new (GST_OBJECT_GET_LOCK (path->element));
  GstObject *object = *(GstObject **) field;

  return object ? gst_object_ref (object) : NULL;
}

static void
replace_field (GlassGlPath *path, gpointer field, gpointer object)
{
  /* Finalising a context waits for its thread, so the old one is dropped outside the lock. */
  g_autoptr (GstObject) old G_GNUC_UNUSED = ref_field (path, field);

  GST_OBJECT_LOCK (path->element);
  gst_object_replace (field, object);
  GST_OBJECT_UNLOCK (path->element);
}

GstBufferPool *
glass_gl_pool_new (GstObject *context)
{
  return gst_gl_buffer_pool_new (GST_GL_CONTEXT (context));
}

gboolean
glass_gl_pool_suits (GstBufferPool *pool, GstObject *context)
{
  return GST_IS_GL_BUFFER_POOL (pool) &&
         gst_gl_context_can_share (GST_GL_BUFFER_POOL (pool)->context, GST_GL_CONTEXT (context));
}

void
glass_gl_configure_pool (GstStructure *config)
{
  gst_buffer_pool_config_add_option (config, GST_BUFFER_POOL_OPTION_VIDEO_META);
  gst_buffer_pool_config_add_option (config, GST_BUFFER_POOL_OPTION_GL_SYNC_META);
}

static GstBufferPool *
new_pool (GstGLContext *context, GstCaps *caps, const GstVideoInfo *info)
{
  GstBufferPool *pool = gst_gl_buffer_pool_new (context);
  GstStructure *config = gst_buffer_pool_get_config (pool);

  gst_buffer_pool_config_set_params (config, caps, info->size, 0, 0);
  glass_gl_configure_pool (config);
  gst_buffer_pool_set_config (pool, config);
  return pool;
}

void
glass_gl_path_propose (GlassGlPath *path, GstQuery *allocation)
{
  g_autoptr (GstGLContext) context = ref_field (path, &path->context);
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
  GST_OBJECT_LOCK (path->element);
  gst_gl_handle_set_context (path->element, context, &path->display, &path->app_context);
  GST_OBJECT_UNLOCK (path->element);
}

gboolean
glass_gl_path_answer (GlassGlPath *path, GstQuery *context_query)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED =
      g_mutex_locker_new (GST_OBJECT_GET_LOCK (path->element));

  return gst_gl_handle_context_query (path->element, context_query, path->display, path->context,
                                      path->app_context);
}

/* Takes the display's context if it has one, and otherwise makes one. */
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

/* Asks the neighbours, and then the application. An answer arrives through the element's
 * set_context. gst_gl_ensure_element_data () does this too, but it reads and writes the caller's
 * fields itself, and no lock may be held round it because it calls the application. */
static gpointer
ask_for (GlassGlPath *path, gpointer field, const char *context_type)
{
  GstBaseTransform *transform = GST_BASE_TRANSFORM (path->element);
  gpointer object = ref_field (path, field);

  if (object)
    return object;

  g_autoptr (GstQuery) query = gst_query_new_context (context_type);
  GstContext *answer = NULL;

  if (gst_pad_peer_query (transform->srcpad, query) ||
      gst_pad_peer_query (transform->sinkpad, query))
    gst_query_parse_context (query, &answer);
  if (answer)
    gst_element_set_context (path->element, answer);
  else
    gst_element_post_message (
        path->element, gst_message_new_need_context (GST_OBJECT (path->element), context_type));
  return ref_field (path, field);
}

static GstGLContext *
find_context (GlassGlPath *path, GError **error)
{
  g_autoptr (GstGLDisplay) display = ask_for (path, &path->display, GST_GL_DISPLAY_CONTEXT_TYPE);

  if (!display) {
    GST_DEBUG_OBJECT (path->element, "Nobody has a GL display, so making one");
    display = gst_gl_display_new ();
    gst_gl_element_propagate_display_context (path->element, display);
  }

  g_autoptr (GstGLContext) app_context = ask_for (path, &path->app_context, "gst.gl.app_context");
  GstGLContext *context = NULL;

  if (gst_gl_query_local_gl_context (path->element, GST_PAD_SRC, &context) ||
      gst_gl_query_local_gl_context (path->element, GST_PAD_SINK, &context)) {
    GST_DEBUG_OBJECT (path->element, "Using a neighbour's context, %" GST_PTR_FORMAT, context);
    return context;
  }
  GST_DEBUG_OBJECT (path->element, "No neighbour has a context, so using that of %" GST_PTR_FORMAT,
                    display);
  return context_on (display, app_context, error);
}

static gboolean
open_in (GlassGlPath *path, GstGLContext *context, GError **error)
{
  path->is_open = glass_engine_use_gl (path->engine, (GstObject *) context, error);
  replace_field (path, &path->context, context);
  return path->is_open;
}

gboolean
glass_gl_path_open (GlassGlPath *path, GError **error)
{
  if (path->is_open)
    return TRUE;

  g_autoptr (GstGLContext) context = find_context (path, error);

  if (!context)
    g_prefix_error (error, "There is no OpenGL context (without a display, try "
                           "GST_GL_WINDOW=egl-device): ");
  return context && open_in (path, context, error);
}

void
glass_gl_path_close (GlassGlPath *path)
{
  open_in (path, NULL, NULL);
}

void
glass_gl_path_forget_display (GlassGlPath *path)
{
  replace_field (path, &path->app_context, NULL);
  replace_field (path, &path->display, NULL);
}

/* Our own context if it can read the input's textures, or else the input's. */
GstObject *
glass_gl_path_context_for (GlassGlPath *path, GstBuffer *input)
{
  GstGLContext *theirs = ((GstGLBaseMemory *) gst_buffer_peek_memory (input, 0))->context;
  gboolean shares = path->context && gst_gl_context_can_share (path->context, theirs);

  return GST_OBJECT (shares ? path->context : theirs);
}

gboolean
glass_gl_meta_is_stale (const GstMeta *meta)
{
  return meta->info->api == GST_GL_SYNC_META_API_TYPE;
}

gboolean
glass_gl_path_begin (GlassGlPath *path, GstBuffer *input, GError **error)
{
  GstGLContext *context = GST_GL_CONTEXT (glass_gl_path_context_for (path, input));
  GstGLSyncMeta *sync = gst_buffer_get_gl_sync_meta (input);

  if (context != path->context) {
    GST_INFO_OBJECT (path->element, "Moving to %" GST_PTR_FORMAT ", which holds the input",
                     context);
    if (!open_in (path, context, error))
      return FALSE;
  }
  if (sync)
    gst_gl_sync_meta_wait (sync, context);
  return TRUE;
}

void
glass_gl_path_end (GlassGlPath *path, GstBuffer *output)
{
  /* A pool that upstream has configured need not have added one. */
  if (!gst_buffer_get_gl_sync_meta (output))
    gst_buffer_add_gl_sync_meta (path->context, output);
  gst_gl_sync_meta_set_sync_point (gst_buffer_get_gl_sync_meta (output), path->context);
}
