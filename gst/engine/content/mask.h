/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The shape of a mask that has no transparency. */
#pragma once

#include "model/plan.h"

/* Gives an opaque image an alpha: its light parts are the shape or, if it is light all round its
 * border, its dark parts. An image with transparency, or of one flat colour, stays as it is. */
void glass_mask_key_out_background (GlassImage *image);
