/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* From the face, through the curved parts of the lens, to the overlay. These kernels take
 * whole blocks, so their vectors are no wider than one. */
#define ONE_BLOCK_WIDE
#include "cpu/simd/vector.h"

#define CHUNK_BLOCKS 8

#define N_PAIRS (N_WORDS / 2)
#define VECTORS_PER_BLOCK (GLASS_BLOCK / N_WORDS)

/* Where N_WORDS pixels read the face. The fractions are in packed order: see in_order (). */
typedef struct {
  gint32 index[N_WORDS];
  Vector across, down;
  gboolean is_unmoved; /* They read whole pixels of one row, in turn. */
} Sources;

INLINE Pairs
position (Pairs own, const gint32 *shift, const gint16 *fringe, int sign, int last)
{
  Pairs sum = own + (Pairs) load (shift) + sign * (Pairs) load_widened (fringe);

  return min_pairs (max_pairs (sum, splat (0)), splat_pairs (last << GLASS_SUBPIXEL_BITS));
}

INLINE Vector
fractions (const Pairs positions[2])
{
  Vector low, unused;

  split ((Vector) positions[0], (Vector) positions[1], &low, &unused);
  return shift_down (shift_up (low, 16 - GLASS_SUBPIXEL_BITS), 1);
}

/* For the pixels of `block` from `first` on. The block starts at (x, y). */
INLINE void
find_sources (Sources *sources, const GlassFacePlanes *planes, const GlassBlock *block, int first,
              int fringe, int x, int y)
{
  static const gint32 lanes[GLASS_BLOCK] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  const int bits = GLASS_SUBPIXEL_BITS;
  const GlassBox box = planes->box;
  Pairs u[2], v[2], moved = {0};

  for (int half = 0, i = first; half < 2; half++, i += N_PAIRS) {
    Pairs own_u = ((Pairs) load (lanes + i) + (x - box.x0)) * (1 << bits);
    Pairs own_v = (Pairs) splat_pairs ((y - box.y0) * (1 << bits));

    u[half] = position (own_u, block->dx + i, block->fringe_x + i, fringe, box.x1 - box.x0 - 1);
    v[half] = position (own_v, block->dy + i, block->fringe_y + i, fringe, box.y1 - box.y0 - 1);
    moved |= (u[half] ^ own_u) | (v[half] ^ own_v);
    put (sources->index + half * N_PAIRS,
         (Vector) ((v[half] >> bits) * planes->stride + (u[half] >> bits)));
  }
  sources->across = fractions (u);
  sources->down = fractions (v);
  sources->is_unmoved = is_zero ((Vector) moved);
}

INLINE Vector
between_neighbours (Vector first, Vector second, Vector fraction)
{
  return add (first, times_signed (shift_up (sub (second, first), 1), fraction));
}

/* Reads `n_planes` planes at the same places. */
INLINE void
sample_planes (Vector *levels, guint16 *const *planes, int n_planes, int stride,
               const Sources *sources)
{
  Vector pairs[3][2][2];

  if (sources->is_unmoved) {
    for (int c = 0; c < n_planes; c++)
      levels[c] = load (planes[c] + *sources->index);
    return;
  }
  for (int half = 0; half < 2; half++)
    for (int c = 0; c < n_planes; c++)
      for (int row = 0; row < 2; row++)
        pairs[c][row][half] =
            gather_pairs (planes[c] + row * stride, sources->index + N_PAIRS * half);
  for (int c = 0; c < n_planes; c++) {
    Vector rows[2], left, right;

    for (int row = 0; row < 2; row++) {
      split (pairs[c][row][0], pairs[c][row][1], &left, &right);
      rows[row] = between_neighbours (left, right, sources->across);
    }
    levels[c] = in_order (between_neighbours (rows[0], rows[1], sources->down));
  }
}

INLINE void
shade_chunk (GlassOverlayRow out, const GlassFacePlanes planes, const GlassBlock *blocks,
             int n_blocks, gboolean has_fringe, int x, int y)
{
  Sources sources[CHUNK_BLOCKS][VECTORS_PER_BLOCK][3];
  int n_places = has_fringe ? 3 : 1;

  /* A pass of its own, so that the stores of the indices are done before they are loaded. */
  for (int b = 0; b < n_blocks; b++)
    for (int v = 0; v < VECTORS_PER_BLOCK; v++)
#pragma GCC unroll 3
      for (int c = 0; c < n_places; c++)
        find_sources (&sources[b][v][c], &planes, &blocks[b], v * N_WORDS, has_fringe ? 1 - c : 0,
                      x + b * GLASS_BLOCK, y);
  for (int b = 0, i = 0; b < n_blocks; b++) {
    glass_prefetch (blocks + b + GLASS_BLOCKS_AHEAD,
                    has_fringe ? sizeof *blocks : offsetof (GlassBlock, fringe_x));
    for (int v = 0; v < VECTORS_PER_BLOCK; v++, i += N_WORDS) {
      Vector gain = load (blocks[b].gain + v * N_WORDS), levels[3] = {gain, gain, gain};

      if (!is_zero (gain))
        for (int c = 0; c < n_places; c++)
          sample_planes (levels + c, planes.planes + c, has_fringe ? 1 : 3, planes.stride,
                         &sources[b][v][c]);
      for (int c = 0; c < 3; c++)
        put (out.colour[c] + i, shade (levels[c], load (blocks[b].light + v * N_WORDS), gain));
      put (out.keep + i, load (blocks[b].keep + v * N_WORDS));
    }
  }
}

void
KERNEL (shade_blocks) (GlassOverlayRow out, const GlassFacePlanes *planes, const GlassBlock *blocks,
                       int n_blocks, gboolean has_fringe, int x, int y)
{
  for (int b = 0, i = 0; b < n_blocks; b += CHUNK_BLOCKS, i += CHUNK_BLOCKS * GLASS_BLOCK) {
    GlassOverlayRow chunk = glass_overlay_row_from (out, i);

    if (has_fringe)
      shade_chunk (chunk, *planes, blocks + b, MIN (n_blocks - b, CHUNK_BLOCKS), TRUE, x + i, y);
    else
      shade_chunk (chunk, *planes, blocks + b, MIN (n_blocks - b, CHUNK_BLOCKS), FALSE, x + i, y);
  }
}

void
KERNEL (darken) (GlassOverlayRow out, const guint16 *keeps, guint16 keep, int n)
{
  for (int i = 0; i < n; i += N_WORDS) {
    for (int c = 0; c < 3; c++)
      put (out.colour[c] + i, splat (0));
    put (out.keep + i, keeps ? load (keeps + i) : splat (keep));
  }
}
