/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Ink that lies on a held lens. Apple bends it apart from the backdrop, inward only and over a
 * wider band, so it is bent here and drawn after the lens. */
#pragma once

#include "compose/private.h"

/* Gives the sprite an image of what the capsule `lens` shows of it. `strength` is from 0 to 1. */
void glass_sprite_bend (GlassComposer *composer, GlassSprite *sprite, GlassRect lens,
                        float strength);
