/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Lays R'G'B' paint on a surface, in its own format. It works on two rows at once, an even one and
 * the next, because they may share their chroma. */
#pragma once

#include "cpu/scratch.h"
#include "cpu/surface.h"

/* Zero-initialise it. Each thread has its own. */
typedef struct {
  const GlassKernels *kernels;
  const GlassSurface *surface;
  int left; /* The column of each row's first entry. */
  GlassPaintRow rows[2];
  GlassPaintRow half; /* For subsampled chroma. */
  GlassScratch scratch;
  GlassScratch inks; /* For sprites. */
} GlassRowBlender;

void glass_blender_clear (GlassRowBlender *blender);

/* Makes scratch for the columns from `left`, which is even, up to a block past `right`. */
void glass_blender_start (GlassRowBlender *blender, const GlassKernels *kernels,
                          const GlassSurface *surface, int left, int right);

/* Where to put the paint for row `y`, from column `x` on. Go from left to right. */
static inline GlassPaintRow
glass_blender_at (const GlassRowBlender *blender, int x, int y)
{
  return glass_paint_row_from (blender->rows[y & 1], x - blender->left);
}

/* Paints nothing there, and keeps `keep` of the frame. */
void glass_blender_darken (GlassRowBlender *blender, int from, int to, int y, guint16 keep);

/* Lays rows `y` and `y + 1`, which have paint from the even column `from` up to `to`. */
void glass_blender_lay (GlassRowBlender *blender, int from, int to, int y);
