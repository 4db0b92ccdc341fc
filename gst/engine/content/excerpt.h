/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Images that are made from a label's or an icon's own, while it changes. */
#pragma once

#include "model/plan.h"

/* A blur is done on a grid of cells, with a sigma of 1.5 cells. It reaches this many. */
#define GLASS_BLUR_CELLS 3

GlassImage *glass_image_crop (const GlassImage *image, GlassBox box);
/* It has one pixel for each cell, and the same centre as the image. */
GlassImage *glass_image_blur (const GlassImage *image, int cell_px);
