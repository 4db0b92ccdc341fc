/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Draws the panes of a plan in few render passes.
 *
 * A tile GPU loads and stores a target's pixels for each pass on it. So neighbouring panes of a
 * layer form a batch: their blurs and faces are made together in atlases, and then one pass draws
 * them all on the frame. */
#pragma once

#include "gl/face.h"

/* What becomes of the alpha of the texture that is drawn on. */
typedef enum {
  GLASS_GL_ALPHA_UNCHANGED,
  GLASS_GL_ALPHA_SCALED, /* It is multiplied by the fraction of each pixel that stays. */
} GlassGlAlpha;

/* All zeros to begin with. */
typedef struct {
  GlassGlFaceAtlases atlases;
  GlassGlTexture saved_input; /* What a layer's later batches read, as the layer found it. */
  GlassGlTexture overlap;     /* The backdrop of a pane that has an `overlap`. */
  GlassGlTexture under;       /* What lies under the outlines of a batch that is drawn in place. */
  GlassGlTexture field, wallpaper_field;
} GlassGlLayers;

/* Makes `output` the `input` with the planned `faces` drawn on it. The two may be one texture. */
void glass_gl_layers_draw (GlassGlDevice *device, GlassGlLayers *layers, GArray *faces,
                           const GlassGlTexture *input, const GlassGlTexture *output,
                           GlassGlAlpha alpha);
