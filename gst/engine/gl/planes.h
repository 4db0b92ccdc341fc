/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* NV12 textures. Only the regions that a plan needs are converted to RGBA, and what is drawn there
 * is merged into a copy of the planes. So samples that the glass does not touch keep their bytes.
 * transfer.h does the same for system memory. */
#pragma once

#include "gl/device.h"
#include "gl/regions.h"

/* All zeros to begin with. */
typedef struct {
  GlassGlTexture before, after; /* RGBA, before and after the plan is drawn. */
} GlassGlPlanes;

/* As glass_gl_use (), for a program that reads `input` with nv12.glsl. */
GstGLShader *glass_gl_planes_use (GlassGlDevice *device, GlassGlProgram which,
                                  const GstVideoFrame *input);

/* Returns an RGBA texture of the frame's size to draw the plan on. It is opaque in the regions, and
 * undefined elsewhere. */
const GlassGlTexture *glass_gl_planes_unpack (GlassGlDevice *device, GlassGlPlanes *planes,
                                              const GlassGlRegions *regions,
                                              const GstVideoFrame *input);

/* Makes `output` the input with what was drawn since. The texture's alpha must be the fraction of
 * each pixel that stayed. */
void glass_gl_planes_merge (GlassGlDevice *device, const GlassGlPlanes *planes,
                            const GlassGlRegions *regions, const GstVideoFrame *input,
                            const GstVideoFrame *output);
