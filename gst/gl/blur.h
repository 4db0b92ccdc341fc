/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Gaussian blurs of part of a frame. A wide one runs on a coarse grid, which is tied to the frame
 * so that a moving glass does not shimmer. */
#pragma once

#include "gl/device.h"

typedef struct {
  float sigma_x, sigma_y; /* In stored pixels. */
  GlassBox box;           /* The pixels wanted. */
  GlassBox frame;         /* Beyond this, the picture repeats its edge. */
} GlassGlBlur;

/* The pixels that glass_gl_blur () reads. */
GlassBox glass_gl_blur_reach (const GlassGlBlur *blur);

/* Returns a view of `result`, to be read bilinearly; or of `source` if there is nothing to do. */
GlassGlView glass_gl_blur (GlassGlDevice *device, const GlassGlBlur *blur,
                           const GlassGlTexture *source, GlassGlTexture scratch[2],
                           GlassGlTexture *result);
