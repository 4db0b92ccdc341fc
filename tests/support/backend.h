/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The backend under test: GLASS_TEST_BACKEND is cpu (the default), gl3, gles3, gles2 or zink. The
 * GL ones are Mesa's, with no display: zink is GL 3 on software Vulkan, and the others are
 * llvmpipe. Where one cannot be had the test fails; it is never skipped. */
#pragma once

#include <gst/video/video.h>

gboolean backend_is_gl (void);
/* Whether it draws a 10-bit frame at full depth, as all but GLES 2 do. */
gboolean backend_is_deep (void);

/* Makes each GL context that the process creates from now on one of that version. */
void backend_choose_gl (void);

/* The process's one context, made on first use. */
struct _GstGLContext *backend_context (void);

/* Gives an element that context and its display, as an application would. */
void backend_share_context (GstElement *element);

/* A copy of an RGBA or NV12 frame as textures of that context, and the caps for it. */
GstBuffer *backend_upload (GstBuffer *frame, const GstVideoInfo *info);
GstCaps *backend_texture_caps (const GstVideoInfo *info);
