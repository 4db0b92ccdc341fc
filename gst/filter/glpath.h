/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The element's dealings with GstGL: its context, its pool of textures and its GL renderer.
 * glpath.c has them, and nogl.c stands in where the plugin is built without GL. */
#pragma once

#include <gst/video/video.h>

#include "model/plan.h"

typedef struct GlassGlPath GlassGlPath;

/* Makes no context. */
GlassGlPath *glass_gl_path_new (GstElement *element);
void glass_gl_path_free (GlassGlPath *path);

/* Adds the caps of the textures that can be drawn on. */
void glass_gl_append_caps (GstCaps *caps);
gboolean glass_gl_caps_are_textures (const GstCaps *caps);
/* Whether the buffer is what such caps promise. */
gboolean glass_gl_buffer_is_texture (GstBuffer *buffer, const GstVideoInfo *info);
/* Says that upstream may use sync metas, and offers it a pool if there is a context. */
void glass_gl_path_propose (GlassGlPath *path, GstQuery *allocation);

/* For the element's set_context and query functions; any thread may call these. */
void glass_gl_path_set_context (GlassGlPath *path, GstContext *context);
gboolean glass_gl_path_answer (GlassGlPath *path, GstQuery *context_query);

/* Finds the neighbours' or the application's context, or else makes one, and compiles the shaders.
 * Does nothing if it has. */
gboolean glass_gl_path_open (GlassGlPath *path, GError **error);
/* Frees every GL object, and lets go of the context. */
void glass_gl_path_close (GlassGlPath *path);
void glass_gl_path_forget_display (GlassGlPath *path);

/* Gets a texture of these caps that can be drawn from `input`. It needs no open path. */
GstFlowReturn glass_gl_path_acquire (GlassGlPath *path, GstCaps *caps, GstBuffer *input,
                                     GstBuffer **output);
/* Whether a meta of the input would be wrong on that texture. */
gboolean glass_gl_meta_is_stale (const GstMeta *meta);

/* Maps a texture for the next two functions, until glass_gl_path_end_texture (). Opens the path in
 * the texture's own context, if its present one does not share that. */
gboolean glass_gl_path_begin_texture (GlassGlPath *path, GstBuffer *input, const GstVideoInfo *info,
                                      GError **error);
void glass_gl_path_probe (gpointer path, GlassBox box, float luma[GLASS_PROBE_POINTS]);
gboolean glass_gl_path_draw_texture (GlassGlPath *path, const GlassPlan *plan, GstBuffer *output,
                                     GError **error);
void glass_gl_path_end_texture (GlassGlPath *path);

/* Draws in place on a frame in system memory. If it fails, the frame is as it was. */
gboolean glass_gl_path_draw_frame (GlassGlPath *path, const GlassPlan *plan, GstVideoFrame *frame,
                                   GError **error);
