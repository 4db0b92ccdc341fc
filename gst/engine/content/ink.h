/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The colour of content, and the shadow that keeps white content legible over bright video.
 * `ink` runs from dark (0) to white (1). */
#pragma once

#include "model/plan.h"

/* `color` if it is not 0, or else the ink's grey, as ARGB. */
guint32 glass_ink_color (float ink, guint32 color);

/* The ink whose shadow suits content of this colour. */
float glass_ink_of_color (guint32 color);

/* Gives the ink's colour to an image that is all of one grey; any other keeps its own. */
void glass_ink_stencil (GlassImage *image, guint32 color);

/* The shadow is blurred on a grid of cells, with a sigma of 1.5 cells. It reaches this many. */
#define GLASS_SHADOW_CELLS 3

/* Returns the image with GLASS_SHADOW_CELLS more cells on each side. */
GlassImage *glass_ink_add_shadow (const GlassImage *image, float strength, int cell_px);
