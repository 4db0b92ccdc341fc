/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Makes a pane's face: the backdrop blurred, mixed and toned, before the lens moves it. */
#pragma once

#include "cpu/blur.h"

/* Zero-initialise it. One serves all panes in turn. */
typedef struct {
  const GlassKernels *kernels;
  GlassBox box;
  GlassFaceMath math;
  int n_blurs;
  GlassBlur *blurs[3]; /* Wide, fine and line. */
  GlassBlur own_blurs[3];
  GlassFacePlanes whole;
  GlassScratch scratches[GLASS_MAX_WORKERS];
} GlassFaceMaker;

void glass_face_maker_clear (GlassFaceMaker *maker);

/* Sets up for `box` of the face, and returns the pixels of `source` that it will read. `wide` is
 * NULL, or the face's wide blur, prepared already. */
GlassBox glass_face_maker_set (GlassFaceMaker *maker, const GlassKernels *kernels,
                               const GlassFace *face, const GlassSurface *source, GlassBox box,
                               GlassBlur *wide);
void glass_face_maker_prepare (GlassFaceMaker *maker, GlassTaskRunner *runner);

/* Sets up and prepares a face that is just the R'G'B' of `source`. */
void glass_face_maker_set_identity (GlassFaceMaker *maker, const GlassKernels *kernels,
                                    GlassTaskRunner *runner, const GlassSurface *source,
                                    GlassBox box);

/* Once it is prepared: all of the box at once, or the parts of it that each worker needs. */
GlassFacePlanes glass_face_maker_make (GlassFaceMaker *maker, GlassTaskRunner *runner);
GlassFacePlanes glass_face_maker_make_part (GlassFaceMaker *maker, int worker, GlassBox part);
