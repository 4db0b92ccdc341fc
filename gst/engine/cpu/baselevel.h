/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Makes level 0 of a backdrop: the frame's own pixels as levels, under any Gaussians. */
#pragma once

#include "cpu/blur.h"
#include "cpu/planes.h"

/* Zero-initialise it. One serves all panes in turn. */
typedef struct {
  const GlassKernels *kernels;
  GlassBox box;
  GlassDecoding decoding;
  gint16 detail;
  int n_blurs;
  GlassBlur blurs[3]; /* Wide, fine and line. */
  GlassPlanes whole;
  GlassScratch scratches[GLASS_MAX_WORKERS];
} GlassBaseLevel;

void glass_base_level_clear (GlassBaseLevel *level);

/* Whether the lens sees one wide Gaussian and no other level. That is then left on its coarse grid.
 */
gboolean glass_base_level_has_cells (const GlassFace *face, GlassGrid grid);

/* Sets up for the pixels of `box`, and returns those of `source` that it will read. */
GlassBox glass_base_level_set (GlassBaseLevel *level, const GlassKernels *kernels,
                               const GlassFace *face, const GlassSurface *source, GlassBox box);
void glass_base_level_prepare (GlassBaseLevel *level, GlassTaskRunner *runner);

/* Once it is prepared: all of the box at once, or the parts of it that each worker needs. */
GlassPlanes glass_base_level_make (GlassBaseLevel *level, GlassTaskRunner *runner);
GlassPlanes glass_base_level_make_part (GlassBaseLevel *level, int worker, GlassBox part);
