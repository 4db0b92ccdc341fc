/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Makes the levels of backdrops from 1 on. */
#pragma once

#include "gl/device.h"
#include "model/levels.h"

/* Sets up the program that draws level `index` from `before`. For level 1 that is the frame. */
void glass_gl_level_use (GlassGlDevice *device, const GlassPyramid *pyramid, int index,
                         GlassGlView before);
