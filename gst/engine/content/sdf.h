/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The signed distance field (SDF) of an image's alpha. */
#pragma once

#include "model/plan.h"

/* The SDF is larger than its image by this much on each side. */
#define GLASS_SDF_MARGIN 4

/* `enlargement` is how many times the image was enlarged from its file, or 0. The steps that this
 * leaves in its outline are smoothed away. The time taken goes by the image's area. */
GlassSdf *glass_sdf_from_alpha (const GlassImage *image, float enlargement);
