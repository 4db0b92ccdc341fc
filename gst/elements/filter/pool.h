/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Where output buffers come from: downstream's pool if it offers one that suits, or else our own.
 *
 * GstBaseTransform chooses no pool for a filter that works in place, but this one cannot always:
 * textures and shared frames need a new buffer. Only the streaming thread may call these. */
#pragma once

#include <gst/video/video.h>

typedef struct GlassPool GlassPool;

/* Sends an allocation query from the source pad. No buffer is made until one is needed. */
GlassPool *glass_pool_new (GstPad *src_pad, GstCaps *caps, gsize frame_size);
void glass_pool_free (GlassPool *pool);

/* Gets textures that `gl_context` can use or, if that is NULL, memory that the CPU can map. */
GstFlowReturn glass_pool_acquire (GlassPool *pool, GstObject *gl_context, GstBuffer **buffer);

/* Whether the buffer is from a pool that downstream offered. */
gboolean glass_pool_is_downstreams (const GlassPool *pool, const GstBuffer *buffer);
