/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The distance field of an image's alpha. */
#pragma once

#include "model/plan.h"

/* The field is larger than its image by this much on each side. */
#define GLASS_SDF_MARGIN 4

/* `grain_px` is how far the image has been enlarged, so that its steps can be smoothed away. */
GlassSdf *glass_sdf_from_alpha (const GlassImage *image, float grain_px);
