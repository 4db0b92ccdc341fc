/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Packs many small pictures into one texture, so that one render pass draws them all. */
#pragma once

#include "gl/device.h"

/* Gives each view a place in `atlas`, and begins a pass that discards what the atlas held. Views
 * with an empty box are left alone, and if all are empty no pass begins.
 *
 * The atlas never shrinks. It has room for a glass to grow, though not beyond the size of `frame`.
 * The caller keeps the sum of the views' heights within the largest texture. */
void glass_gl_atlas_begin_pass (GlassGlDevice *device, GlassGlTexture *atlas, GlassGlTexels texels,
                                GlassGlView *views, int n_views, GlassBox frame);
