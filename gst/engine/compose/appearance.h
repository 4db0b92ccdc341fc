/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What a glass sees behind it, and the light or dark appearance that it takes from that. */
#pragma once

#include "compose/builder.h"

/* The only memory between frames: a table from a glass's name to its appearance. */
GHashTable *glass_appearances_new (void);

/* Sets the piece's darkness, and what its material needs to know of the luma behind it. The layers
 * under it must be in the plan. */
void glass_appearance_choose (GHashTable *appearances, const GlassPlanBuilder *builder,
                              GlassPiece *piece);
