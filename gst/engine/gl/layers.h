/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Draws the panes of a plan in few render passes.
 *
 * A tile GPU loads and stores a target's pixels for each pass on it. So neighbouring panes of a
 * layer form a batch: their blurs and faces are made together in atlases, and then one pass draws
 * them all on the frame. */
#pragma once

#include "gl/face.h"

#define GLASS_GL_BATCH_PANES GLASS_GL_TABLE_ROWS

/* What becomes of the alpha of the texture that is drawn on. */
typedef enum {
  GLASS_GL_ALPHA_UNCHANGED,
  GLASS_GL_ALPHA_SCALED, /* It is multiplied by the fraction of each pixel that stays. */
} GlassGlAlpha;

/* All zeros to begin with, but for the device and the images of `resources`. */
typedef struct {
  GlassGlPaneResources resources;
  GlassGlFaceAtlases atlases;
  GlassGlFace faces[GLASS_GL_BATCH_PANES];
  GlassGlTexture saved_input; /* What a layer's later batches read, as the layer found it. */
  GlassGlTexture overlap;     /* The backdrop of a pane that has an `overlap`. */
  GlassGlTexture under;       /* What lies under the outlines of a batch that is drawn in place. */
  GlassGlTexture field, wallpaper_field;
  GlassGlAlpha alpha;
} GlassGlLayers;

/* Makes `output` the `input` with the plan drawn on it. The two may be one texture. `n_fields` is 2
 * for a frame of two interleaved fields, and otherwise 1. */
void glass_gl_layers_draw (GlassGlLayers *layers, const GlassPlan *plan, int n_fields,
                           const GlassGlTexture *input, const GlassGlTexture *output,
                           GlassGlAlpha alpha);
