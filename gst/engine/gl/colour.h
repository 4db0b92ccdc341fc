/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Draws a plan in the video's own curve and primaries. HDR is converted to the extended-range
 * signal of model/colourspace.h, drawn on, and converted back. */
#pragma once

#include "gl/layers.h"

typedef struct GlassGlColour GlassGlColour;

GlassGlColour *glass_gl_colour_new (GlassGlDevice *device);
void glass_gl_colour_free (GlassGlColour *colour);

/* As glass_gl_layers_draw (), for textures that hold the R'G'B' of `frame`. Only its colorimetry
 * and its interlacing are read. */
void glass_gl_colour_draw (GlassGlColour *colour, const GlassPlan *plan, const GstVideoFrame *frame,
                           const GlassGlTexture *input, const GlassGlTexture *output,
                           GlassGlAlpha alpha);
