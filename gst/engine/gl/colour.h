/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* HDR is converted to the extended-range signal of model/colourspace.h, drawn on, and converted
 * back. */
#pragma once

#include "gl/layers.h"
#include "gl/regions.h"
#include "model/colourspace.h"

/* All zeros to begin with. */
typedef struct {
  GlassGlTexture extended;
  GlassGlTexture saved_input; /* A pass cannot read its own target. */
} GlassGlColour;

/* Fills the regions of `colour->extended`, for the plan to be drawn there with its alpha scaled. */
void glass_gl_colour_to_extended (GlassGlDevice *device, GlassGlColour *colour,
                                  const GlassGlRegions *regions, const GlassColourSpace *space,
                                  const GlassGlTexture *input);

/* Makes `output` the `input` with what was drawn since. The two may be one texture. */
void glass_gl_colour_to_video (GlassGlDevice *device, GlassGlColour *colour,
                               const GlassGlRegions *regions, const GlassColourSpace *space,
                               const GlassGlTexture *input, const GlassGlTexture *output,
                               GlassGlAlpha alpha);
