/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cpu/planes.h"

#include <string.h>

/* A cell is at most this many doublings wide. */
#define MAX_DOUBLINGS 20

GlassPlanes
glass_planes_in (GlassScratch *scratch, GlassBox box)
{
  int pitch = glass_row_stride (box.x1 - box.x0);
  guint16 *levels = glass_scratch_reserve (
      scratch, sizeof *levels * (GLASS_MARGIN + (gsize) 3 * pitch * (box.y1 - box.y0 + 1)));

  levels += GLASS_MARGIN;
  return (GlassPlanes){{levels, levels + pitch, levels + 2 * pitch}, 3 * pitch, box};
}

GlassPlanes
glass_planes_crop (GlassPlanes image, GlassBox box)
{
  box = glass_box_hold_within (box, image.box);
  for (int c = 0; c < 3; c++)
    image.planes[c] += (gsize) (box.y0 - image.box.y0) * image.stride + (box.x0 - image.box.x0);
  image.box = box;
  return image;
}

void
glass_row_extend (guint16 *row, int n, int n_before, int n_after)
{
  const guint16 first = row[0], last = row[n - 1];

  for (int i = 1; i <= n_before; i++)
    row[-i] = first;
  for (int i = 0; i < n_after; i++)
    row[n + i] = last;
}

const guint16 *
glass_planes_span (const GlassPlanes *image, int channel, int y, int from, int to, guint16 *spare)
{
  const guint16 *row = glass_planes_row (image, channel, y);
  GlassBox box = image->box;

  if (from >= box.x0 && to <= box.x1)
    return row + (from - box.x0);

  int first = CLAMP (from, box.x0, box.x1 - 1), n = CLAMP (to, first + 1, box.x1) - first;
  int n_before = CLAMP (first - from, 0, to - from - n);

  memcpy (spare + n_before, row + (first - box.x0), n * sizeof *row);
  glass_row_extend (spare + n_before, n, n_before, to - from - n_before - n);
  return spare;
}

/* Each doubling but the last adds the midpoints, which keeps the row piecewise linear. The last
 * takes the quarter points, which are the centres of the finer cells. */
GlassPlanes
glass_planes_widen (const GlassPlanes *image, int n_channels, const GlassKernels *kernels,
                    GlassScratch *scratch, GlassScratch *spare, int x_shift, int from, int to)
{
  int n_doublings = image->x_shift - x_shift;
  int first[MAX_DOUBLINGS + 1], end[MAX_DOUBLINGS + 1]; /* What each doubling reads. */

  if (n_doublings == 0 && from >= image->box.x0 && to <= image->box.x1)
    return *image;

  int offset = n_doublings > 0 ? (1 << n_doublings >> 1) - 1 : 0;

  first[0] = from - offset;
  end[0] = to - offset;
  for (int i = 1; i <= n_doublings; i++) {
    first[i] = (first[i - 1] - (i == 1)) >> 1;
    end[i] = (end[i - 1] >> 1) + 1;
  }

  GlassPlanes rows = glass_planes_in (spare, (GlassBox){0, 0, to - from + 8, 1});
  GlassPlanes out = glass_planes_in (
      scratch, n_doublings > 0 ? (GlassBox){2 * first[1] + offset, image->box.y0,
                                            2 * end[1] + offset, image->box.y1}
                               : (GlassBox){from, image->box.y0, to, image->box.y1});

  out.x_shift = x_shift;
  out.y_shift = image->y_shift;
  for (int y = image->box.y0; y < image->box.y1; y++)
    for (int c = 0; c < n_channels; c++) {
      guint16 *row = glass_planes_row (&out, c, y);
      const guint16 *in = glass_planes_span (image, c, y, first[n_doublings], end[n_doublings],
                                             n_doublings > 0 ? rows.planes[2] : row);

      for (int i = n_doublings; i > 0; i--) {
        guint16 *doubled = i == 1 ? row : rows.planes[i % 2];

        kernels->upsample (doubled, in, i > 1, end[i] - first[i]);
        in = doubled + (first[i - 1] - 2 * first[i]);
      }
    }
  return out;
}

GlassTexels
glass_planes_interleave (const GlassPlanes *image, const GlassKernels *kernels,
                         GlassScratch *scratch)
{
  GlassBox box = image->box;
  int n = box.x1 - box.x0, stride = 4 * glass_row_stride (n - GLASS_SLACK + 1);
  guint16 *words = glass_scratch_reserve (scratch, sizeof *words * stride * (box.y1 - box.y0 + 1));

  for (int y = box.y0; y < box.y1; y++)
    kernels->interleave (words + (gsize) (y - box.y0) * stride,
                         (const guint16 *[]){glass_planes_row (image, 0, y),
                                             glass_planes_row (image, 1, y),
                                             glass_planes_row (image, 2, y)},
                         n);
  return (GlassTexels){words, stride, box, image->x_shift, image->y_shift};
}
