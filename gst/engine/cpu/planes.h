/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Images as levels, in working memory. */
#pragma once

#include "cpu/kernels.h"
#include "cpu/scratch.h"

/* Lays out the cells of `box`, which are pixels until the caller sets the shifts. */
GlassPlanes glass_planes_in (GlassScratch *scratch, GlassBox box);

/* The nearest row that it has, from the first column of its box. */
static inline guint16 *
glass_planes_row (const GlassPlanes *image, int channel, int y)
{
  return image->planes[channel] +
         (gsize) (CLAMP (y, image->box.y0, image->box.y1 - 1) - image->box.y0) * image->stride;
}

/* The part of an image within `box`, or else its nearest part. */
GlassPlanes glass_planes_crop (GlassPlanes image, GlassBox box);

/* Repeats the ends of `n` entries over some more on either side. */
void glass_row_extend (guint16 *row, int n, int n_before, int n_after);

/* The entries of a row from `from` up to `to`, with the nearest for any that it lacks. They are in
 * `spare` if they had to be copied. */
const guint16 *glass_planes_span (const GlassPlanes *image, int channel, int y, int from, int to,
                                  guint16 *spare);

/* `position` is in sub-cells of the image before it has its rows made `1 << by_shift` times finer.
 */
static inline GlassLevelRow
glass_planes_row_between (const GlassPlanes *image, int position, int by_shift)
{
  const int bits = GLASS_SUBPIXEL_BITS, half = 1 << (bits - 1);
  int own = ((position + half) >> by_shift) - half;

  return (GlassLevelRow){
      glass_planes_row (image, 0, own >> bits), glass_planes_row (image, 0, (own >> bits) + 1),
      image->planes[1] - image->planes[0], image->box.x0, (own & ((1 << bits) - 1)) << (15 - bits)};
}

/* For an image whose columns are pixels. `position` is in sub-pixels. */
static inline GlassLevelRow
glass_planes_row_at (const GlassPlanes *image, int position)
{
  return glass_planes_row_between (image, position, image->y_shift);
}

static inline GlassRowMix
glass_level_row_mix (const GlassLevelRow *row, int channel, int x)
{
  int at = channel * row->pitch + x - row->x;

  return glass_row_mix (row->above + at, row->below + at, 2 * row->down);
}

/* Interpolates the columns from `from` up to `to` of a finer grid, whose cells are `1 << x_shift`
 * pixels wide. The rows stay as they are. */
GlassPlanes glass_planes_widen (const GlassPlanes *image, int n_channels,
                                const GlassKernels *kernels, GlassScratch *scratch,
                                GlassScratch *spare, int x_shift, int from, int to);

GlassTexels glass_planes_interleave (const GlassPlanes *image, const GlassKernels *kernels,
                                     GlassScratch *scratch);

static inline GlassSources
glass_sources_in (GlassScratch *scratch, int n)
{
  guint32 *index = glass_scratch_reserve (scratch, sizeof *index * 2 * glass_row_stride (n));

  return (GlassSources){index, index + glass_row_stride (n)};
}
