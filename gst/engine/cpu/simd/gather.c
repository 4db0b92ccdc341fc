/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Reads an image through the curved parts of a lens. */
#include "cpu/plain.h"
#include "cpu/simd/vector.h"

#define N_PAIRS (N_WORDS / 2)
/* In the place of the first fractions of a vector that need not be gathered. */
#define UNWANTED G_MAXUINT32

/* Which of a pixel's reads is wanted. */
typedef struct {
  int fringe; /* 1 for red, 0 for green and -1 for blue. */
  int tap;    /* In parts of the spread, over GLASS_LENS_TAPS. */
} Read;

void
KERNEL (interleave) (guint16 *texels, const guint16 *const planes[3], int n)
{
  for (int i = 0; i < n; i += N_WORDS) {
    guint16 red_blue[2 * N_WORDS], green[2 * N_WORDS];

    put_pairs (red_blue, load (planes[0] + i), load (planes[2] + i));
    put_pairs (green, load (planes[1] + i), splat (0));
    for (int half = 0; half < 2; half++)
      put_pairs (texels + 4 * i + 2 * N_WORDS * half, load (red_blue + N_WORDS * half),
                 load (green + N_WORDS * half));
  }
}

/* From sub-pixels to sub-cells of the image's box. */
INLINE Pairs
place_in (Pairs position, int shift, int first, int end)
{
  const int bits = GLASS_SUBPIXEL_BITS, half = 1 << (bits - 1);
  Pairs place = ((position + half) >> shift) - (half + first * (1 << bits));

  return min_pairs (max_pairs (place, splat (0)), splat_pairs ((end - first - 1) << bits));
}

INLINE Pairs
offset_of (Read read, const gint16 *fringe, const gint16 *spread)
{
  return read.fringe * (Pairs) load_widened (fringe) +
         read.tap * (Pairs) load_widened (spread) / GLASS_LENS_TAPS;
}

/* For N_PAIRS pixels from `i` on. `read` is NULL where the extras are left out. */
INLINE void
locate_at (GlassSources out, const GlassTexels *image, const GlassReads *reads, const Read *read,
           guint i)
{
  static const gint32 lanes[GLASS_BLOCK] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  const int bits = GLASS_SUBPIXEL_BITS, mask = (1 << bits) - 1;
  guint to_block = i / GLASS_BLOCK * reads->stride, at = i % GLASS_BLOCK;
  const GlassShifts *shifts = (gconstpointer) ((const guint8 *) reads->shifts + to_block);
  Pairs x =
      ((Pairs) load (lanes) + reads->x + (int) i) * (1 << bits) + (Pairs) load (shifts->x + at);
  Pairs y = reads->y * (1 << bits) + (Pairs) load (shifts->y + at);

  if (read) {
    const GlassExtras *extras = (gconstpointer) ((const guint8 *) reads->extras + to_block);

    x += offset_of (*read, extras->fringe_x + at, extras->spread_x + at);
    y += offset_of (*read, extras->fringe_y + at, extras->spread_y + at);
  }
  x = place_in (x, image->x_shift, image->box.x0, image->box.x1);
  y = place_in (y, image->y_shift, image->box.y0, image->box.y1);
  put (out.index, (Vector) ((y >> bits) * image->stride + (x >> bits << 2)));
  put (out.fractions, (Vector) (((x & mask) | (y & mask) << 16) << (15 - bits)));
}

void
KERNEL (locate) (GlassSources out, const GlassTexels *image, const GlassReads *reads, int n)
{
  /* Copies, so that the compiler knows that the stores leave them alone. */
  const GlassTexels from = *image;
  const GlassReads own = *reads;

#if N_WORDS < GLASS_BLOCK
  for (int i = 0; i < n; i += N_WORDS)
    if (own.weights && is_zero (load_from_blocks (own.weights, own.stride, i)))
      out.fractions[i] = UNWANTED;
    else
      for (int half = i; half < i + N_WORDS; half += N_PAIRS)
        locate_at (glass_sources_from (out, half), &from, &own, NULL, half);
#else
  for (int i = 0; i < n; i += N_PAIRS)
    locate_at (glass_sources_from (out, i), &from, &own, NULL, i);
#endif
}

/* One load has two cells of a pixel, and the one below has the other two. Three rounds of zips turn
 * eight pixels into a vector for each of their words. */
INLINE Colours
sample (const guint16 *above, const guint16 *below, GlassSources sources)
{
  Vector across, down, now[8], next[8];
  Colours levels;

  load_pairs (sources.fractions, &across, &down);
#pragma GCC unroll 8
  for (int i = 0; i < 8; i++)
    now[i] = towards (load_eights (above, sources.index + i),
                      load_eights (below, sources.index + i), repeat_word (down, i));
  for (int round = 0; round < 3; round++) {
    for (int i = 0; i < 4; i++) {
      next[2 * i] = zip_low (now[i], now[i + 4]);
      next[2 * i + 1] = zip_high (now[i], now[i + 4]);
    }
    for (int i = 0; i < 8; i++)
      now[i] = next[i];
  }
  for (int c = 0; c < 3; c++)
    levels.of[c] = towards (now[c], now[4 + c], across);
  return levels;
}

void
KERNEL (gather) (guint16 *const out[3], const GlassTexels *image, GlassSources sources, int n)
{
  const guint16 *above = image->words, *below = above + image->stride;
  guint16 *const to[3] = {out[0], out[1], out[2]};

  if (N_WORDS > GLASS_BLOCK)
    put (sources.index + ((n + GLASS_BLOCK - 1) & -GLASS_BLOCK), splat (0));
  for (int i = 0; i < n; i += N_WORDS)
    if (N_WORDS >= GLASS_BLOCK || sources.fractions[i] != UNWANTED) {
      Colours levels = sample (above, below, glass_sources_from (sources, i));

      for (int c = 0; c < 3; c++)
        put (to[c] + i, levels.of[c]);
    }
}

INLINE gboolean
are_zero (const GlassReads *reads, const gint16 *x, const gint16 *y, int i)
{
  return is_zero (load_from_blocks (x, reads->stride, i) | load_from_blocks (y, reads->stride, i));
}

G_STATIC_ASSERT (GLASS_LENS_TAPS *GLASS_WHITE + GLASS_LENS_TAPS <= G_MAXUINT16 &&
                 GLASS_LENS_TAPS == 8);

void
KERNEL (gather_apart) (guint16 *const out[3], const GlassTexels *image, const GlassReads *reads,
                       int n)
{
  const GlassExtras *extras = reads->extras;
  guint32 index[N_WORDS], fractions[N_WORDS];
  const GlassSources sources = {index, fractions};

  for (int i = 0; i < n; i += N_WORDS) {
    gboolean has_fringe = !are_zero (reads, extras->fringe_x, extras->fringe_y, i);
    gboolean has_spread = !are_zero (reads, extras->spread_x, extras->spread_y, i);
    Colours sums = {{splat (4), splat (4), splat (4)}}, levels = sums;

    for (int tap = 0; tap < (has_spread ? GLASS_LENS_TAPS : 1); tap++)
      for (int c = 0; c < 3; c++) {
        const Read read = {1 - c, 2 * tap + 1 - GLASS_LENS_TAPS};

        if (c == 0 || has_fringe) {
          locate_at (sources, image, reads, &read, i);
          /* There may be no second block, and what lies in its place could overflow. */
          locate_at (glass_sources_from (sources, N_PAIRS), image, reads, &read,
                     i + N_PAIRS < n ? i + N_PAIRS : i);
          levels = sample (image->words, image->words + image->stride, sources);
        }
        sums.of[c] = add (sums.of[c], has_spread ? levels.of[c] : shift_up (levels.of[c], 3));
      }
    for (int c = 0; c < 3; c++)
      put (out[c] + i, shift_down (sums.of[c], 3));
  }
}
