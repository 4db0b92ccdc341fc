/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Cheap blurs for work that is done once, not on every frame. */
#pragma once

#include "model/plan.h"

/* Nearly Gaussian, with a sigma of about `radius` + 0.5. Beyond the edge is the edge's value. */
void glass_smooth (float *values, int width, int height, int radius);

/* Each pixel becomes the mean of the four that meet at its top left corner. */
void glass_smooth_pairs (GlassImage *image);
