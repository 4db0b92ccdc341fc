/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "filter/pool.h"

#include "filter/debug.h"
#include "filter/glpath.h"

/* A cache line, and the widest vector. */
#define ALIGNMENT_MASK 63

struct GlassPool {
  GstPad *pad;
  GstCaps *caps;
  gsize frame_size;
  GstQuery *answer;

  gboolean has_chosen;
  GstObject *gl_context; /* What the choice was made for. */
  GstBufferPool *offered, *own;
  gboolean is_shared; /* Upstream has activated `offered`, and so may empty or stop it. */
};

GlassPool *
glass_pool_new (GstPad *src_pad, GstCaps *caps, gsize frame_size)
{
  GlassPool *pool = g_new (GlassPool, 1);

  *pool =
      (GlassPool){src_pad, gst_caps_ref (caps), frame_size, gst_query_new_allocation (caps, TRUE)};
  gst_pad_peer_query (src_pad, pool->answer);
  GST_DEBUG_OBJECT (src_pad, "Downstream offers %u pools",
                    gst_query_get_n_allocation_pools (pool->answer));
  return pool;
}

static void
forget_choice (GlassPool *pool)
{
  if (pool->offered && !pool->is_shared)
    gst_buffer_pool_set_active (pool->offered, FALSE);
  if (pool->own)
    gst_buffer_pool_set_active (pool->own, FALSE);
  gst_clear_object (&pool->offered);
  gst_clear_object (&pool->own);
  gst_clear_object (&pool->gl_context);
}

void
glass_pool_free (GlassPool *pool)
{
  forget_choice (pool);
  gst_query_unref (pool->answer);
  gst_caps_unref (pool->caps);
  g_free (pool);
}

/* Takes downstream's allocator and alignment, if it names any. */
static void
configure_memory (const GlassPool *pool, GstStructure *config)
{
  g_autoptr (GstAllocator) allocator = NULL;
  GstAllocationParams params = {0};

  if (gst_query_get_n_allocation_params (pool->answer) > 0)
    gst_query_parse_nth_allocation_param (pool->answer, 0, &allocator, &params);
  /* Only a pool that knows such an allocator can use it, and that pool has its own. */
  if (allocator && GST_OBJECT_FLAG_IS_SET (allocator, GST_ALLOCATOR_FLAG_CUSTOM_ALLOC))
    gst_clear_object (&allocator);
  params.align |= ALIGNMENT_MASK;
  gst_buffer_pool_config_set_allocator (config, allocator, &params);
  if (gst_query_find_allocation_meta (pool->answer, GST_VIDEO_META_API_TYPE, NULL))
    gst_buffer_pool_config_add_option (config, GST_BUFFER_POOL_OPTION_VIDEO_META);
}

static gboolean
activate (const GlassPool *pool, GstBufferPool *candidate, guint size, guint min, guint max)
{
  GstStructure *config = gst_buffer_pool_get_config (candidate);

  gst_buffer_pool_config_set_params (config, pool->caps, size, min, max);
  if (pool->gl_context)
    glass_gl_configure_pool (config);
  else
    configure_memory (pool, config);

  /* A pool that refuses a configuration proposes its own, which may be good enough. */
  if (!gst_buffer_pool_set_config (candidate, config)) {
    config = gst_buffer_pool_get_config (candidate);
    if (!gst_buffer_pool_config_validate_params (config, pool->caps, size, min, max)) {
      gst_structure_free (config);
      return FALSE;
    }
    if (!gst_buffer_pool_set_config (candidate, config))
      return FALSE;
  }
  return gst_buffer_pool_set_active (candidate, TRUE);
}

static gboolean
has_our_caps (const GlassPool *pool, GstBufferPool *candidate)
{
  g_autoptr (GstStructure) config = gst_buffer_pool_get_config (candidate);
  GstCaps *caps = NULL;

  gst_buffer_pool_config_get_params (config, &caps, NULL, NULL, NULL);
  return caps && gst_caps_is_equal (caps, pool->caps);
}

static void
choose (GlassPool *pool, GstObject *gl_context)
{
  forget_choice (pool);
  pool->has_chosen = TRUE;
  gst_object_replace (&pool->gl_context, gl_context);

  for (guint i = 0; i < gst_query_get_n_allocation_pools (pool->answer) && !pool->offered; i++) {
    g_autoptr (GstBufferPool) candidate = NULL;
    guint size, min, max;

    gst_query_parse_nth_allocation_pool (pool->answer, i, &candidate, &size, &min, &max);
    if (!candidate || (gl_context && !glass_gl_pool_suits (candidate, gl_context)))
      continue;
    pool->is_shared = gst_buffer_pool_is_active (candidate);
    if (pool->is_shared ? has_our_caps (pool, candidate)
                        : activate (pool, candidate, MAX (size, pool->frame_size), min, max))
      pool->offered = gst_object_ref (candidate);
    GST_DEBUG_OBJECT (pool->pad, "%s downstream's pool %" GST_PTR_FORMAT "%s",
                      pool->offered ? "Using" : "Cannot configure", candidate,
                      pool->is_shared ? ", which is already active" : "");
  }
}

GstFlowReturn
glass_pool_acquire (GlassPool *pool, GstObject *gl_context, GstBuffer **buffer)
{
  if (!pool->has_chosen || gl_context != pool->gl_context)
    choose (pool, gl_context);

  /* Waiting on a shared pool could be waiting for our own input. */
  GstBufferPoolAcquireParams params = {
      .flags = pool->is_shared ? GST_BUFFER_POOL_ACQUIRE_FLAG_DONTWAIT : 0};

  if (pool->offered &&
      gst_buffer_pool_acquire_buffer (pool->offered, buffer, &params) == GST_FLOW_OK)
    return GST_FLOW_OK;
  if (!pool->own) {
    GST_DEBUG_OBJECT (pool->pad, "Downstream has no buffer that suits, so making a pool of %s",
                      gl_context ? "textures" : "system memory");
    pool->own = gl_context ? glass_gl_pool_new (gl_context) : gst_video_buffer_pool_new ();
    activate (pool, pool->own, pool->frame_size, 0, 0);
  }
  return gst_buffer_pool_acquire_buffer (pool->own, buffer, NULL);
}

gboolean
glass_pool_is_downstreams (const GlassPool *pool, const GstBuffer *buffer)
{
  for (guint i = 0; i < gst_query_get_n_allocation_pools (pool->answer); i++) {
    g_autoptr (GstBufferPool) offered = NULL;

    gst_query_parse_nth_allocation_pool (pool->answer, i, &offered, NULL, NULL, NULL);
    if (offered && offered == buffer->pool)
      return TRUE;
  }
  return FALSE;
}
