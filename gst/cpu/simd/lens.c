/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* From the face, through the curved parts of the lens, to the overlay. */
#define ONE_BLOCK_WIDE
#include "cpu/simd/vector.h"

#define CHUNK_BLOCKS 8

/* Where a block's pixels read the face. The fractions are in packed order: see in_order (). */
typedef struct {
  gint32 index[GLASS_BLOCK];
  Vector across, down;
} Sources;

INLINE Vector
position (Vector own, const gint32 *shift, const gint16 *fringe, int sign, int last)
{
  Vector sum = _mm256_add_epi32 (own, load (shift));

  if (sign != 0)
    sum = _mm256_add_epi32 (
        sum, _mm256_sign_epi32 (_mm256_cvtepi16_epi32 (_mm_loadu_si128 ((gconstpointer) fringe)),
                                splat_wide (sign)));
  return _mm256_min_epi32 (_mm256_max_epi32 (sum, splat_wide (0)),
                           splat_wide (last << GLASS_SUBPIXEL_BITS));
}

INLINE Vector
fractions (const Vector positions[2])
{
  const Vector part = splat_wide ((1 << GLASS_SUBPIXEL_BITS) - 1);

  return shift_up (_mm256_packus_epi32 (positions[0] & part, positions[1] & part),
                   15 - GLASS_SUBPIXEL_BITS);
}

INLINE void
find_sources (Sources *sources, const GlassFacePlanes *planes, const GlassBlock *block, int fringe,
              int x, int y)
{
  const int bits = GLASS_SUBPIXEL_BITS;
  const GlassBox box = planes->box;
  Vector u[2], v[2];

  for (int half = 0, i = 0; half < 2; half++, i += 8) {
    Vector columns =
        _mm256_add_epi32 (splat_wide (x + i - box.x0), _mm256_setr_epi32 (0, 1, 2, 3, 4, 5, 6, 7));

    u[half] = position (_mm256_slli_epi32 (columns, bits), block->dx + i, block->fringe_x + i,
                        fringe, box.x1 - box.x0 - 1);
    v[half] = position (splat_wide ((y - box.y0) * (1 << bits)), block->dy + i, block->fringe_y + i,
                        fringe, box.y1 - box.y0 - 1);
    put (sources->index + i,
         _mm256_add_epi32 (
             _mm256_mullo_epi32 (_mm256_srli_epi32 (v[half], bits), splat_wide (planes->stride)),
             _mm256_srli_epi32 (u[half], bits)));
  }
  sources->across = fractions (u);
  sources->down = fractions (v);
}

INLINE Vector
between_neighbours (Vector first, Vector second, Vector fraction)
{
  return add (first, times_signed (shift_up (sub (second, first), 1), fraction));
}

/* Eight pairs of neighbours. Plain loads are quicker than the gather instruction. */
INLINE Vector
gather (const guint16 *plane, const gint32 index[8])
{
#define PAIR(lane) _mm256_broadcastd_epi32 (_mm_loadu_si32 (plane + index[lane]))
#if GLASS_VECTOR_BITS == 512
#define TWO(lane)                                                                                  \
  _mm256_mask_broadcastd_epi32 (PAIR (lane), 0xaa, _mm_loadu_si32 (plane + index[(lane) + 1]))
#else
#define TWO(lane) _mm256_blend_epi32 (PAIR (lane), PAIR ((lane) + 1), 0xaa)
#endif
#define FOUR(lane) _mm256_blend_epi32 (TWO (lane), TWO ((lane) + 2), 0xcc)
  return _mm256_blend_epi32 (FOUR (0), FOUR (4), 0xf0);
#undef FOUR
#undef TWO
#undef PAIR
}

/* Reads `n_planes` planes at the same places. */
INLINE void
sample_planes (Vector *levels, guint16 *const *planes, int n_planes, int stride,
               const Sources *sources)
{
  Vector pairs[3][2][2];

  for (int half = 0; half < 2; half++)
    for (int c = 0; c < n_planes; c++)
      for (int row = 0; row < 2; row++)
        pairs[c][row][half] = gather (planes[c] + row * stride, sources->index + 8 * half);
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
  Sources sources[CHUNK_BLOCKS][3];

  /* A pass of its own, so that the stores of the indices are done before they are loaded. */
  for (int b = 0; b < n_blocks; b++)
    for (int c = 0; c < (has_fringe ? 3 : 1); c++)
      find_sources (&sources[b][c], &planes, &blocks[b], has_fringe ? 1 - c : 0,
                    x + b * GLASS_BLOCK, y);
  for (int b = 0, i = 0; b < n_blocks; b++, i += GLASS_BLOCK) {
    Vector gain = load (blocks[b].gain), levels[3] = {gain, gain, gain};

    glass_prefetch (blocks + b + GLASS_BLOCKS_AHEAD, sizeof *blocks);
    if (!_mm256_testz_si256 (gain, gain))
      for (int c = 0; c < (has_fringe ? 3 : 1); c++)
        sample_planes (levels + c, planes.planes + c, has_fringe ? 1 : 3, planes.stride,
                       &sources[b][c]);
    for (int c = 0; c < 3; c++)
      put (out.colour[c] + i, shade (levels[c], load (blocks[b].light), gain));
    put (out.keep + i, load (blocks[b].keep));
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
