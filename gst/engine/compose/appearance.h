/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What a glass sees behind it, and the light or dark appearance that it takes from that. */
#pragma once

#include "compose/private.h"

/* Sets the piece's darkness, and what its material needs to know of the luma behind it. The layers
 * under it must be in the plan. It remembers each glass by name, in the composer's `appearances`.
 */
void glass_appearance_choose (const GlassComposer *composer, GlassPiece *piece);

/* Notes on each piece what ink it has, before any of them chooses. */
void glass_appearance_find_ink (const GlassComposer *composer);

/* The piece whose ink this one has. A control's lens has its body's, and content with no glass has
 * that of the glass that it is inside. */
GlassPiece *glass_appearance_host (const GlassComposer *composer, const GlassPiece *piece);
