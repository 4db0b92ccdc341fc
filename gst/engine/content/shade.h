/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The shade along a cover sheet's bottom edge. It is an image, because a curve along the outline
 * would follow the corners up the sides. */
#pragma once

#include "content/request.h"

/* Measured: it is gone at about 160 px on the phone. */
#define GLASS_SHADE_HEIGHT_PT 64.0f

/* A small image, to be stretched over the bottom of a sheet of the request's width and radius. */
GlassImage *glass_shade_draw (const GlassContentRequest *request);
