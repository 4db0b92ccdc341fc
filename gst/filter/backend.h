/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Takes each frame of one stream through the composer and a renderer, and chooses which. All of it
 * is the streaming thread's. What fails has posted its error. */
#pragma once

#include "compose/composer.h"
#include "filter/glpath.h"

typedef enum {
  GLASS_BACKEND_AUTO,
  GLASS_BACKEND_CPU,
  GLASS_BACKEND_GL,
} GlassBackendKind;

typedef struct GlassBackend GlassBackend;

/* `gl` is borrowed; it is opened when it is needed, and closed with the painter. Returns NULL if
 * GL is wanted and there is none. */
GlassBackend *glass_backend_new (GstElement *element, GlassGlPath *gl, GlassBackendKind wanted);
void glass_backend_free (GlassBackend *backend);

void glass_backend_set_caps (GlassBackend *backend, GstCaps *caps, const GstVideoInfo *info);
GlassBackendKind glass_backend_kind (const GlassBackend *backend);
void glass_backend_flush (GlassBackend *backend);

/* Gives `input` itself if that may be drawn on, or else a new buffer without its metadata. */
GstFlowReturn glass_backend_prepare (GlassBackend *backend, GstBuffer *input, GstBuffer **output);

/* Sets the moment's probe. */
gboolean glass_backend_draw (GlassBackend *backend, GlassFrameState *state, GstBuffer *input,
                             GstBuffer *output, guint n_threads);
