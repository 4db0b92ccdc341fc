/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The images of its backdrop that a pane reads: one for each GlassMix. */
#pragma once

#include "cpu/baselevel.h"
#include "cpu/extended.h"

/* Zero-initialise it. One serves all panes in turn. */
typedef struct {
  const GlassKernels *kernels;
  const GlassPyramid *pyramid;
  const GlassSurface *video, *source; /* For HDR, the second is `extended`, */
  GlassBox reach;                     /* which is made only for these pixels. */
  GlassSurface extended;
  GlassTraceInput input;

  GlassBaseLevel base;
  GlassLevelImages levels;
  /* Each image on its own grid, to gather from; and with a column for each pixel, for straight
   * reads. */
  GlassTexels texels[GLASS_N_MIXES];
  GlassPlanes rows[GLASS_N_MIXES];
  GlassScratch image_memory[GLASS_N_MIXES], row_memory[GLASS_N_MIXES], texel_memory[GLASS_N_MIXES];
  GlassScratch extended_memory, widened[GLASS_MAX_LEVELS], spares[GLASS_MAX_WORKERS];
} GlassBackdropImages;

void glass_backdrop_clear (GlassBackdropImages *backdrop);

/* Returns the pixels of `source` that it will read. It borrows what it is given. */
GlassBox glass_backdrop_set (GlassBackdropImages *backdrop, const GlassKernels *kernels,
                             const GlassPane *pane, const GlassPlan *plan,
                             const GlassPyramid *pyramid, const GlassSurface *source);

/* Only level 0. */
GlassPlanes glass_backdrop_make_cells (GlassBackdropImages *backdrop, GlassTaskRunner *runner);
/* Without `with_lens`, the lens's image is left to glass_base_level_make_part (). */
void glass_backdrop_make (GlassBackdropImages *backdrop, GlassTaskRunner *runner,
                          gboolean with_lens);
