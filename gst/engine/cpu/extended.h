/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Surfaces whose levels are extended-range signal, for a pane on HDR video to read. */
#pragma once

#include "cpu/pyramid.h"

/* A surface like `video`, with a sample for each 1 << `shift` columns and rows, and none of them
 * made yet. */
GlassSurface glass_extended_lay_out (const GlassSurface *video, int shift);
/* Converts those that the pixels of `box` lie on. They last as long as `memory` is left alone. */
void glass_extended_fill (GlassSurface *extended, GlassScratch *memory, GlassLevelImages *levels,
                          const GlassKernels *kernels, GlassTaskRunner *runner,
                          const GlassSurface *video, GlassBox box);

/* For an SDR image, which only needs its levels moved into that range. */
void glass_extended_rescale (GlassSurface *image);
