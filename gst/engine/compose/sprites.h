/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Lays labels and icons out on their glass. Each is added to the last pane. */
#pragma once

#include "compose/private.h"

/* A glass's own icon, label and sublabel. */
void glass_sprites_add_content (GlassComposer *composer, const GlassPiece *piece, float ink);

/* Blurs the sprites from `first` on. */
void glass_sprites_blur (GlassComposer *composer, guint first, float sigma_px);

/* The shade along the bottom edge, for a material that has one. */
void glass_sprites_add_shade (GlassComposer *composer, const GlassPiece *sheet);
