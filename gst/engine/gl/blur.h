/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Gaussian blurs of parts of a frame. A wide one runs on a coarse grid, which is tied to the frame
 * so that a moving glass does not shimmer. */
#pragma once

#include "gl/device.h"

#define GLASS_GL_MAX_BLURS_AT_ONCE 64

typedef struct {
  float sigma_x, sigma_y;       /* In stored pixels. */
  GlassBox box;                 /* The pixels wanted. Empty for no blur at all. */
  GlassBox frame;               /* Beyond this, the picture is mirrored. */
  const GlassGlTexture *source; /* Holds `frame` from its top left corner. */
} GlassGlBlur;

/* All zeros to begin with. */
typedef struct {
  GlassGlTexture scratch[2], result;
} GlassGlBlurAtlases;

/* The pixels that a blur reads. */
GlassBox glass_gl_blur_reach (const GlassGlBlur *blur);

/* Runs all the blurs in as many passes as the widest needs. Each result is to be read bilinearly,
 * and lasts until the atlases are used again. Where there is nothing to do, it is the source. */
void glass_gl_blur (GlassGlDevice *device, GlassGlBlurAtlases *atlases, const GlassGlBlur *blurs,
                    int n_blurs, GlassGlView *results);
