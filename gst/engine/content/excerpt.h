/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Images that are made from others: a part, a blur or a mix. */
#pragma once

#include "model/plan.h"

/* The box must meet the image. What it has beyond that is transparent. */
GlassImage *glass_image_crop (const GlassImage *image, GlassBox box);
/* With a sigma of 1.5 cells. It has one pixel for each cell, and the same centre as the image. */
GlassImage *glass_image_blur (const GlassImage *image, int cell_px);
/* They have the same size. */
GlassImage *glass_image_mix (const GlassImage *from, const GlassImage *to, float fraction);
