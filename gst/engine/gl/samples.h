/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Converts between RGBA texels and a frame in system memory, of any format that the element takes.
 * docs/gl.md says why GStreamer's converters will not do. */
#pragma once

#include <gst/video/video.h>

#include "model/geometry.h"

/* glass_gl_samples_merge () looks this far beyond the pixels that were drawn. */
#define GLASS_GL_CHROMA_REACH_PX 6

/* Between RGB and a frame's own components, each as a fraction of its range. The first index is
 * the component, and the second is R, G or B. */
typedef struct {
  float to_rgb[3][3], from_rgb[3][3];
} GlassGlMatrices;

GlassGlMatrices glass_gl_matrices (const GstVideoInfo *info);

/* The RGBA of `box`, without padding. */
typedef struct {
  void *data;
  GlassBox box;
  gboolean deep; /* 16 bits each, not 8. */
} GlassGlPatch;

/* Fills the patch with the frame's colours, opaque. */
void glass_gl_samples_read (const GstVideoFrame *frame, GlassGlPatch patch);

/* The samples of component `c` that a box of pixels lies on. */
GlassBox glass_gl_samples_in (const GstVideoFrame *frame, int c, GlassBox box);

/* Applies to the samples in `drawn` the change from `before` to `after`, whose alpha is the
 * fraction of `before` that stayed. In that fraction a sample keeps what RGBA could not hold: its
 * low bits, a colour out of gamut, sharp chroma. The frame's alpha is left alone. */
void glass_gl_samples_merge (GstVideoFrame *frame, GlassBox drawn, GlassGlPatch before,
                             GlassGlPatch after);
