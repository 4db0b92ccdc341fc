/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The GL renderer: draws a plan with OpenGL or OpenGL ES. Any one thread may call these; they wait
 * for the context's thread to do the work. */
#pragma once

#include <gst/gl/gl.h>

#include "model/plan.h"

typedef struct GlassGlRenderer GlassGlRenderer;

/* Fails where the context cannot run the shaders, or gets a known drawing wrong. */
GlassGlRenderer *glass_gl_renderer_new (GstGLContext *context, GError **error);
void glass_gl_renderer_free (GlassGlRenderer *renderer);

/* Both are 2D textures of RGBA or NV12, mapped with GST_MAP_GL, that the context shares. */
gboolean glass_gl_renderer_draw_texture (GlassGlRenderer *renderer, const GlassPlan *plan,
                                         const GstVideoFrame *input, GstVideoFrame *output,
                                         GError **error);

/* Draws in place on a frame in system memory. If it fails, the frame is as it was. */
gboolean glass_gl_renderer_draw_frame (GlassGlRenderer *renderer, const GlassPlan *plan,
                                       GstVideoFrame *frame, GError **error);

/* What a GlassProbeFunc does, for a frame that is mapped with GST_MAP_GL. */
void glass_gl_renderer_probe (GlassGlRenderer *renderer, const GstVideoFrame *input, GlassBox box,
                              GlassProbed *probed);
