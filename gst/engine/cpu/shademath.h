/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A pane's numbers in fixed point. */
#pragma once

#include "cpu/kernels.h"

void glass_shade_math_set (GlassShadeMath *math, const GlassPane *pane, const GlassPyramid *pyramid,
                           gboolean is_extended);
