/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Draws the panes of a plan in few render passes.
 *
 * A tile GPU loads and stores a target's pixels for each pass on it. So neighbouring panes of a
 * layer form a batch: their blurs and faces are made together in atlases, and then one pass draws
 * them all on the frame. */
#pragma once

#include "gl/device.h"
#include "gl/picture.h"

typedef struct GlassGlLayers GlassGlLayers;

GlassGlLayers *glass_gl_layers_new (GlassGlDevice *device);
void glass_gl_layers_free (GlassGlLayers *layers);

/* What becomes of the alpha of the texture that is drawn on. */
typedef enum {
  GLASS_GL_ALPHA_UNCHANGED,
  GLASS_GL_ALPHA_SCALED, /* It is multiplied by the fraction of each pixel that stays. */
} GlassGlAlpha;

/* Makes `output` the `input` with the plan drawn on it. The two may be one texture. `n_fields` is 2
 * for a frame of two interleaved fields, and otherwise 1. */
void glass_gl_layers_draw (GlassGlLayers *layers, const GlassPlan *plan, int n_fields,
                           const GlassGlTexture *input, const GlassGlTexture *output,
                           GlassGlAlpha alpha);
