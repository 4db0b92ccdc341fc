/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The shade along a cover sheet's bottom edge. It is an image, because it must not turn the corners
 * as all that follows the outline does. */
#pragma once

#include "content/content.h"

/* Measured: it is gone at about 160 px on the phone. */
#define GLASS_SHADE_HEIGHT_PT 64.0f

/* Coarse: to be stretched over the bottom of a sheet of the request's width and radius. */
GlassImage *glass_shade_draw (const GlassContentRequest *request);
