/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Makes the levels of a backdrop from 1 on. */
#pragma once

#include "cpu/planes.h"
#include "cpu/surface.h"
#include "cpu/tasks.h"

/* Zero-initialise it. */
typedef struct {
  GlassPlanes images[GLASS_MAX_LEVELS];
  GlassScratch memory[GLASS_MAX_LEVELS], spares[GLASS_MAX_WORKERS];
} GlassLevelImages;

void glass_level_images_clear (GlassLevelImages *levels);

/* Fills `image` with the means over a level's cells, as extended-range signal if `source` is HDR.
 */
void glass_level_images_read_boxes (GlassLevelImages *levels, const GlassKernels *kernels,
                                    GlassTaskRunner *runner, const GlassLevel *level,
                                    const GlassSurface *source, GlassPlanes *image);

/* They last until the next call. It has read all that it needs of `source` when it returns. */
void glass_level_images_make (GlassLevelImages *levels, const GlassKernels *kernels,
                              GlassTaskRunner *runner, const GlassPyramid *pyramid,
                              const GlassSurface *source);
