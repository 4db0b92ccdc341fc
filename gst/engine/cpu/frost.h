/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The fast path for a pane that only blurs and fades the whole frame: each channel can stay in its
 * own format and at its own size. */
#pragma once

#include "cpu/blur.h"

gboolean glass_frost_applies (const GlassPane *pane, const GlassPlan *plan);

/* Writes all of `target`, which may be `source`. */
void glass_frost_draw (GlassBlur *blur, const GlassKernels *kernels, GlassTaskRunner *runner,
                       const GlassFace *face, const GlassSurface *source,
                       const GlassSurface *target);
