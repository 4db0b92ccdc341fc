/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Maps each buffer of one stream for the engine to draw, and chooses between the CPU and GL.
 * Only the streaming thread may call these. One that fails has posted its error. */
#pragma once

#include "filter/glpath.h"

typedef enum {
  GLASS_BACKEND_AUTO,
  GLASS_BACKEND_CPU,
  GLASS_BACKEND_GL,
} GlassBackendKind;

typedef struct GlassBackend GlassBackend;

/* `gl` is borrowed. It is opened when it is needed, and closed when the backend is freed. Returns
 * NULL if GL is wanted and there is none. */
GlassBackend *glass_backend_new (GstElement *element, GlassEngine *engine, GlassGlPath *gl,
                                 GlassBackendKind wanted);
void glass_backend_free (GlassBackend *backend);

void glass_backend_set_caps (GlassBackend *backend, GstCaps *caps, const GstVideoInfo *info);
GlassBackendKind glass_backend_kind (const GlassBackend *backend);

/* Asks downstream for a pool. Call it after each of the two functions that drop the pool:
 * glass_backend_set_caps () and glass_backend_release_pool (). */
void glass_backend_query_pool (GlassBackend *backend);
void glass_backend_release_pool (GlassBackend *backend);

/* Gives `input` itself if that may be drawn on, or else a new buffer without its metadata. */
GstFlowReturn glass_backend_prepare (GlassBackend *backend, GstBuffer *input, gboolean always_copy,
                                     GstBuffer **output);

/* Draws the frame that the engine has planned. */
gboolean glass_backend_draw (GlassBackend *backend, GstBuffer *input, GstBuffer *output,
                             guint n_threads);
