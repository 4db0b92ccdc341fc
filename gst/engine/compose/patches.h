/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Panes that are not a glass's own material: fills, highlights and scroll edges. None has a lens.
 */
#pragma once

#include "compose/private.h"

/* `ink` is the colour of a fill that has none, from dark (0) to white (1). */
void glass_patches_add_fill (GlassComposer *composer, const GlassPart *fill, int layer, float ink);

void glass_patches_add_highlight (GlassComposer *composer, const GlassPiece *piece,
                                  const GlassPart *highlight);

/* A held lens shows a little of the raw frame through the glass that it lies on. This adds that, if
 * the topmost of `below` under the lens is in the cluster of `leader`. */
void glass_patches_add_raw_frame (GlassComposer *composer, const GlassPiece *lens,
                                  const GlassPiece *below, guint n_below, guint leader);

/* The blur and the veil of a scroll edge. */
void glass_patches_add_scroll_edge (GlassComposer *composer, const GlassPiece *piece);
