/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Reads an image through the curved parts of a lens. */
#include "cpu/plain.h"
#include "cpu/simd/vector.h"

#define N_PAIRS (N_WORDS / 2)
#define CHUNK_VECTORS 8

/* Where N_WORDS pixels read. */
typedef struct {
  gint32 index[N_WORDS];
  Vector across, down;
} Sources;

/* A run of pixels from (x, y), and which of their reads is wanted. */
typedef struct {
  const GlassShifts *shifts;
  const GlassExtras *extras;
  int stride, x, y;
  int fringe; /* 1 for red, 0 for green and -1 for blue. */
  int tap;    /* In parts of the spread, over GLASS_LENS_TAPS. */
} Pixels;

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
offset_of (const Pixels *pixels, const gint16 *fringe, const gint16 *spread)
{
  return pixels->fringe * (Pairs) load_widened (fringe) +
         pixels->tap * (Pairs) load_widened (spread) / GLASS_LENS_TAPS;
}

INLINE Vector
fractions (const Pairs places[2])
{
  Vector low, unused;

  split ((Vector) places[0], (Vector) places[1], &low, &unused);
  return in_order (shift_down (shift_up (low, 16 - GLASS_SUBPIXEL_BITS), 1));
}

/* For the pixels from `first` on. */
INLINE void
find_sources (Sources *sources, const GlassTexels *image, const Pixels *pixels, int first)
{
  static const gint32 lanes[GLASS_BLOCK] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  const int bits = GLASS_SUBPIXEL_BITS;
  Pairs u[2], v[2];

  for (int half = 0; half < 2; half++) {
    guint i = first + half * N_PAIRS, to_block = i / GLASS_BLOCK * pixels->stride,
          at = i % GLASS_BLOCK;
    const GlassShifts *shifts = (gconstpointer) ((const guint8 *) pixels->shifts + to_block);
    Pairs x =
        ((Pairs) load (lanes) + pixels->x + (int) i) * (1 << bits) + (Pairs) load (shifts->x + at);
    Pairs y = pixels->y * (1 << bits) + (Pairs) load (shifts->y + at);

    if (pixels->extras) {
      const GlassExtras *extras = (gconstpointer) ((const guint8 *) pixels->extras + to_block);

      x += offset_of (pixels, extras->fringe_x + at, extras->spread_x + at);
      y += offset_of (pixels, extras->fringe_y + at, extras->spread_y + at);
    }
    u[half] = place_in (x, image->x_shift, image->box.x0, image->box.x1);
    v[half] = place_in (y, image->y_shift, image->box.y0, image->box.y1);
    put (sources->index + half * N_PAIRS,
         (Vector) ((v[half] >> bits) * image->stride + (u[half] >> bits << 2)));
  }
  sources->across = fractions (u);
  sources->down = fractions (v);
}

/* One load has a pixel's two cells. Three rounds of zips turn eight of those into a vector for each
 * of their words. */
INLINE Colours
sample_row (const guint16 *words, const Sources *sources)
{
  Vector now[8], next[8];
  Colours levels;

  for (int i = 0; i < 8; i++)
    now[i] = load_eights (words, sources->index + i);
  for (int round = 0; round < 3; round++) {
    for (int i = 0; i < 4; i++) {
      next[2 * i] = zip_low (now[i], now[i + 4]);
      next[2 * i + 1] = zip_high (now[i], now[i + 4]);
    }
    for (int i = 0; i < 8; i++)
      now[i] = next[i];
  }
  for (int c = 0; c < 3; c++)
    levels.of[c] = towards (now[c], now[4 + c], sources->across);
  return levels;
}

INLINE Colours
sample (const GlassTexels *image, const Sources *sources)
{
  Colours above = sample_row (image->words, sources),
          below = sample_row (image->words + image->stride, sources);

  for (int c = 0; c < 3; c++)
    above.of[c] = towards (above.of[c], below.of[c], sources->down);
  return above;
}

INLINE gboolean
are_zero (const Pixels *pixels, const gint16 *x, const gint16 *y, int i)
{
  return is_zero (load_from_blocks (x, pixels->stride, i) |
                  load_from_blocks (y, pixels->stride, i));
}

G_STATIC_ASSERT (GLASS_LENS_TAPS *GLASS_WHITE + GLASS_LENS_TAPS <= G_MAXUINT16 &&
                 GLASS_LENS_TAPS == 8);

/* Each channel at its own place, and as the mean of several reads where there is a spread. */
static void
gather_apart (guint16 *const out[3], const GlassTexels *image, Pixels pixels, int i)
{
  gboolean has_fringe = !are_zero (&pixels, pixels.extras->fringe_x, pixels.extras->fringe_y, i);
  gboolean has_spread = !are_zero (&pixels, pixels.extras->spread_x, pixels.extras->spread_y, i);
  Colours sums = {{splat (4), splat (4), splat (4)}}, levels = sums;
  Sources sources;

  for (int tap = 0; tap < (has_spread ? GLASS_LENS_TAPS : 1); tap++)
    for (int c = 0; c < 3; c++) {
      pixels.fringe = 1 - c;
      pixels.tap = 2 * tap + 1 - GLASS_LENS_TAPS;
      if (c == 0 || has_fringe) {
        find_sources (&sources, image, &pixels, i);
        levels = sample (image, &sources);
      }
      sums.of[c] = add (sums.of[c], has_spread ? levels.of[c] : shift_up (levels.of[c], 3));
    }
  for (int c = 0; c < 3; c++)
    put (out[c] + i, shift_down (sums.of[c], 3));
}

void
KERNEL (gather) (guint16 *const out[3], const GlassTexels *image, const GlassShifts *shifts,
                 const GlassExtras *extras, int stride, int x, int y, int n)
{
  /* Copies, so that the compiler knows that the stores leave them alone. */
  const GlassTexels from = *image;
  const Pixels pixels = {shifts, NULL, stride, x, y};
  guint16 *const to[3] = {out[0], out[1], out[2]};
  Sources sources[CHUNK_VECTORS];

  for (int i = 0; i < n && extras; i += N_WORDS)
    gather_apart (out, image, (Pixels){shifts, extras, stride, x, y}, i);
  for (int first = 0; first < n && !extras; first += CHUNK_VECTORS * N_WORDS) {
    int end = MIN (n, first + CHUNK_VECTORS * N_WORDS);

    /* A pass of its own, so that the stores of the indices are done before they are loaded. */
    for (int i = first, v = 0; i < end; i += N_WORDS, v++)
      find_sources (&sources[v], &from, &pixels, i);
    for (int i = first, v = 0; i < end; i += N_WORDS, v++) {
      Colours levels = sample (&from, &sources[v]);

      for (int c = 0; c < 3; c++)
        put (to[c] + i, levels.of[c]);
    }
  }
}
