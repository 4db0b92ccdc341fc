/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Reads an image through the curved parts of a lens. It takes whole blocks, so its vectors are no
 * wider than one. */
#define ONE_BLOCK_WIDE
#include "cpu/plain.h"
#include "cpu/simd/vector.h"

#define N_PAIRS (N_WORDS / 2)
#define CHUNK_VECTORS 8

/* Where N_WORDS pixels read. The fractions are in packed order: see in_order (). */
typedef struct {
  gint32 index[N_WORDS];
  Vector across, down;
} Sources;

/* N_WORDS pixels of a run, and which of their reads is wanted. */
typedef struct {
  const GlassShifts *shifts;
  const GlassExtras *extras;
  int first, x, y; /* The first is entry `first` of its block, and pixel (x, y). */
  int fringe;      /* 1 for red, 0 for green and -1 for blue. */
  int tap;         /* In parts of the spread, over GLASS_LENS_TAPS. */
} Pixels;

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
  return shift_down (shift_up (low, 16 - GLASS_SUBPIXEL_BITS), 1);
}

INLINE void
find_sources (Sources *sources, const GlassPlanes *image, Pixels pixels)
{
  static const gint32 lanes[GLASS_BLOCK] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  const int bits = GLASS_SUBPIXEL_BITS;
  const GlassExtras *extras = pixels.extras;
  Pairs u[2], v[2];

  for (int half = 0, i = pixels.first; half < 2; half++, i += N_PAIRS) {
    Pairs x = ((Pairs) load (lanes + half * N_PAIRS) + pixels.x) * (1 << bits) +
              (Pairs) load (pixels.shifts->x + i);
    Pairs y = pixels.y * (1 << bits) + (Pairs) load (pixels.shifts->y + i);

    if (extras) {
      x += offset_of (&pixels, extras->fringe_x + i, extras->spread_x + i);
      y += offset_of (&pixels, extras->fringe_y + i, extras->spread_y + i);
    }
    u[half] = place_in (x, image->x_shift, image->box.x0, image->box.x1);
    v[half] = place_in (y, image->y_shift, image->box.y0, image->box.y1);
    put (sources->index + half * N_PAIRS,
         (Vector) ((v[half] >> bits) * image->stride + (u[half] >> bits)));
  }
  sources->across = fractions (u);
  sources->down = fractions (v);
}

INLINE Vector
sample (const guint16 *plane, int stride, const Sources *sources)
{
  Vector rows[2], left, right;

  for (int row = 0; row < 2; row++, plane += stride) {
    split (gather_pairs (plane, sources->index), gather_pairs (plane, sources->index + N_PAIRS),
           &left, &right);
    rows[row] = towards (left, right, sources->across);
  }
  return in_order (towards (rows[0], rows[1], sources->down));
}

INLINE Pixels
pixels_at (const GlassShifts *shifts, const GlassExtras *extras, int stride, int i, int x, int y)
{
  int at = (guint) i / GLASS_BLOCK * stride;

  return (Pixels){(gconstpointer) ((const guint8 *) shifts + at),
                  extras ? (gconstpointer) ((const guint8 *) extras + at) : NULL,
                  (guint) i % GLASS_BLOCK, x + i, y};
}

INLINE gboolean
are_zero (const gint16 *x, const gint16 *y, int first)
{
  return is_zero (load (x + first) | load (y + first));
}

G_STATIC_ASSERT (GLASS_LENS_TAPS *GLASS_WHITE + GLASS_LENS_TAPS <= G_MAXUINT16 &&
                 GLASS_LENS_TAPS == 8);

/* Each channel at its own place, and as the mean of several reads where there is a spread. */
static void
gather_apart (guint16 *const out[3], const GlassPlanes *image, Pixels pixels, int i)
{
  gboolean has_fringe = !are_zero (pixels.extras->fringe_x, pixels.extras->fringe_y, pixels.first);
  gboolean has_spread = !are_zero (pixels.extras->spread_x, pixels.extras->spread_y, pixels.first);
  Colours sums = {{splat (4), splat (4), splat (4)}};
  Sources sources = {0};

  for (int tap = 0; tap < (has_spread ? GLASS_LENS_TAPS : 1); tap++)
    for (int c = 0; c < 3; c++) {
      pixels.fringe = 1 - c;
      pixels.tap = 2 * tap + 1 - GLASS_LENS_TAPS;
      if (c == 0 || has_fringe)
        find_sources (&sources, image, pixels);

      Vector levels = clamp_level (sample (image->planes[c], image->stride, &sources));

      sums.of[c] = add (sums.of[c], has_spread ? levels : shift_up (levels, 3));
    }
  for (int c = 0; c < 3; c++)
    put (out[c] + i, shift_down (sums.of[c], 3));
}

void
KERNEL (gather) (guint16 *const out[3], const GlassPlanes *image, const GlassShifts *shifts,
                 const GlassExtras *extras, int stride, int x, int y, int n)
{
  /* Copies, so that the compiler knows that the stores leave them alone. */
  const GlassPlanes from = *image;
  guint16 *const to[3] = {out[0], out[1], out[2]};
  Sources sources[CHUNK_VECTORS];

  for (int i = 0; i < n && extras; i += N_WORDS)
    gather_apart (out, image, pixels_at (shifts, extras, stride, i, x, y), i);
  for (int first = 0; first < n && !extras; first += CHUNK_VECTORS * N_WORDS) {
    int end = MIN (n, first + CHUNK_VECTORS * N_WORDS);

    /* A pass of its own, so that the stores of the indices are done before they are loaded. */
    for (int i = first, v = 0; i < end; i += N_WORDS, v++)
      find_sources (&sources[v], &from, pixels_at (shifts, NULL, stride, i, x, y));
    for (int i = first, v = 0; i < end; i += N_WORDS, v++) {
      Colours levels;

      for (int c = 0; c < 3; c++)
        levels.of[c] = sample (from.planes[c], from.stride, &sources[v]);
      for (int c = 0; c < 3; c++)
        put (to[c] + i, levels.of[c]);
    }
  }
}
