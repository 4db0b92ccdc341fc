/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What a glass sees behind it, and the light or dark appearance that it takes from that. */
#pragma once

#include "compose/private.h"

/* Sets the piece's darkness, and what its material needs to know of the luma behind it. The layers
 * under it must be in the plan. It remembers each glass by name, in `appearances`. */
void glass_appearance_choose (const GlassComposer *composer, GlassPiece *piece);

/* Notes on each piece what ink it has, before any of them chooses. */
void glass_appearance_find_ink (const GlassComposer *composer);

/* The piece that decides this one's ink. For a control's lens that is its body, and for content
 * with no glass it is the glass that it is inside. */
GlassPiece *glass_appearance_host (const GlassComposer *composer, const GlassPiece *piece);
