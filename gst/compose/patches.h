/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Plain panes that go with a glass: they have a tone, but no blur and no lens. */
#pragma once

#include "compose/builder.h"

/* `ink` is the colour of a fill that has none, from dark (0) to white (1). */
void glass_patches_add_fill (GlassPlanBuilder *builder, const GlassPart *fill, int layer,
                             float ink);

void glass_patches_add_highlight (GlassPlanBuilder *builder, const GlassPiece *piece,
                                  const GlassPart *highlight);

/* Adds a little of the raw frame under a held lens, which then shows it, as far as the lens lies on
 * one of the `n_below` pieces. */
void glass_patches_add_raw_frame (GlassPlanBuilder *builder, const GlassPiece *lens,
                                  const GlassPiece *below, guint n_below);
