/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Blends an R'G'B' overlay onto a surface, in its own format. It works on two rows at once, an even
 * one and the next, because they may share their chroma. */
#pragma once

#include "cpu/scratch.h"
#include "cpu/surface.h"

/* Zero-initialise it. Each thread has its own. */
typedef struct {
  const GlassKernels *kernels;
  const GlassSurface *surface;
  int left; /* The column of each row's first entry. */
  GlassOverlayRow rows[2];
  GlassOverlayRow half; /* For subsampled chroma. */
  int white;            /* The colour for 1 in an overlay on extended-range signal. */
  guint16 *frame[3];    /* For HDR. */
  GlassScratch scratch;
  GlassScratch texels, sources; /* For what a pane or a sprite reads. */
} GlassRowBlender;

void glass_blender_clear (GlassRowBlender *blender);

/* Reserves rows for the columns from `left`, which is even, up to a block past `right`. */
void glass_blender_start (GlassRowBlender *blender, const GlassKernels *kernels,
                          const GlassSurface *surface, int left, int right, int white);

/* Where to write the overlay for row `y`, from column `x` on. Go from left to right. */
static inline GlassOverlayRow
glass_blender_at (const GlassRowBlender *blender, int x, int y)
{
  return glass_overlay_row_from (blender->rows[y & 1], x - blender->left);
}

/* Writes an overlay with no colour, which multiplies the frame by `keep`. */
void glass_blender_darken (GlassRowBlender *blender, int from, int to, int y, guint16 keep);

/* Takes away what the clips do not leave of the overlay that glass_blender_blend () would blend. */
void glass_blender_clip (GlassRowBlender *blender, const GlassClips *clips, int from, int to,
                         int y);

/* Blends rows `y` and `y + 1`, whose overlay is written from the even column `from` up to `to`. */
void glass_blender_blend (GlassRowBlender *blender, int from, int to, int y);
