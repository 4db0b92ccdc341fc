/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* All that the element does with GstGL: its context, and pools of textures.
 * glpath.c implements it, and nogl.c stands in where the plugin is built without GL. */
#pragma once

#include <gst/video/video.h>

#include "engine.h"

/* GST_MAP_GL, for files that are built without GstGL's headers. */
#define GLASS_MAP_GL (GST_MAP_FLAG_LAST << 1)

/* With only its element and its engine, it is closed and holds nothing. */
typedef struct {
  GstElement *element;
  GlassEngine *engine;
  gboolean is_open; /* The streaming thread's. */

  /* Under the element's lock, because any thread may set or query a context. Only the streaming
   * thread writes `context`, so it may read that without. */
  struct _GstGLDisplay *display;
  struct _GstGLContext *app_context, *context;
} GlassGlPath;

/* Adds the caps of the textures that can be drawn on. */
void glass_gl_append_caps (GstCaps *caps);
gboolean glass_gl_caps_are_textures (const GstCaps *caps);
/* Whether the buffer is what such caps promise. */
gboolean glass_gl_buffer_is_texture (GstBuffer *buffer, const GstVideoInfo *info);

/* A pool of textures in a GstGLContext, and whether another's pool would do as well. */
GstBufferPool *glass_gl_pool_new (GstObject *context);
gboolean glass_gl_pool_suits (GstBufferPool *pool, GstObject *context);
/* Adds the options that a pool of textures needs. */
void glass_gl_configure_pool (GstStructure *config);
/* Says that upstream may use sync metas, and offers it a pool if there is a context. */
void glass_gl_path_propose (GlassGlPath *path, GstQuery *allocation);

/* For the element's set_context and query functions; any thread may call these. */
void glass_gl_path_set_context (GlassGlPath *path, GstContext *context);
gboolean glass_gl_path_answer (GlassGlPath *path, GstQuery *context_query);

/* Finds the neighbours' or the application's context, or else makes one, and compiles the shaders.
 * Does nothing if the path is open already. */
gboolean glass_gl_path_open (GlassGlPath *path, GError **error);
/* Frees every GL object, and lets go of the context. */
void glass_gl_path_close (GlassGlPath *path);
void glass_gl_path_forget_display (GlassGlPath *path);

/* The GstGLContext in which to draw from a texture. It is borrowed, and needs no open path. */
GstObject *glass_gl_path_context_for (GlassGlPath *path, GstBuffer *input);
/* Whether a meta of the input would be wrong on a new buffer. */
gboolean glass_gl_meta_is_stale (const GstMeta *meta);

/* These go around drawing from one texture to another. The first waits for the input, and opens
 * the path in the input's own context if its present one does not share that. */
gboolean glass_gl_path_begin (GlassGlPath *path, GstBuffer *input, GError **error);
void glass_gl_path_end (GlassGlPath *path, GstBuffer *output);
