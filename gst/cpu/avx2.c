/* The kernels in AVX2, 16 entries at a time. portable.orc is their definition. */
#include <immintrin.h>

#include "cpu/kernels.h"
#include "cpu/outline.h"

#define INLINE static inline __attribute__ ((always_inline))

#define PIECE_BLOCKS 8

typedef __m256i Vector;

#define add _mm256_add_epi16
#define sub _mm256_sub_epi16
#define add_clamped _mm256_adds_epi16
#define sub_clamped _mm256_subs_epi16
#define times _mm256_mulhi_epu16
#define times_signed _mm256_mulhi_epi16
#define mean _mm256_avg_epu16
#define all(value) _mm256_set1_epi16 ((short) (value))
#define all_wide _mm256_set1_epi32

INLINE Vector
load (gconstpointer from)
{
  return _mm256_loadu_si256 (from);
}

INLINE void
put (gpointer to, Vector values)
{
  _mm256_storeu_si256 (to, values);
}

/* Packing works within each half of a vector; this puts the quarters back in order. */
INLINE Vector
in_order (Vector values)
{
  return _mm256_permute4x64_epi64 (values, _MM_SHUFFLE (3, 1, 2, 0));
}

/* The low and the high words of two vectors of pairs, not yet in order. */
INLINE void
split (Vector first, Vector second, Vector *low, Vector *high)
{
  const Vector apart = _mm256_broadcastsi128_si256 (
      _mm_setr_epi8 (0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15));

  first = _mm256_shuffle_epi8 (first, apart);
  second = _mm256_shuffle_epi8 (second, apart);
  *low = _mm256_unpacklo_epi64 (first, second);
  *high = _mm256_unpackhi_epi64 (first, second);
}

INLINE Vector
between (Vector near, Vector far, Vector weight)
{
  return add (near, times_signed (sub (far, near), weight));
}

INLINE Vector
mix_at (GlassRowMix rows, int i)
{
  return between (load (rows.near + i), load (rows.far + i), all (rows.weight));
}

INLINE Vector
clamp_level (Vector levels)
{
  return _mm256_min_epi16 (_mm256_max_epi16 (levels, all (0)), all (GLASS_WHITE));
}

/* For a channel of 8 bits, a shuffle that leaves it alone in its unit; else its mask. */
INLINE Vector
picker_for (int unit_bytes, GlassPacking packing)
{
  Vector units = unit_bytes == 2
                     ? _mm256_set_epi16 (14, 12, 10, 8, 6, 4, 2, 0, 14, 12, 10, 8, 6, 4, 2, 0)
                     : _mm256_set_epi32 (12, 8, 4, 0, 12, 8, 4, 0);
  int largest = (1 << packing.depth) - 1, byte = (int) 0x80808000 | packing.shift / 8;

  if (packing.depth > 8)
    return unit_bytes == 2 ? all (largest) : all_wide (largest);
  return _mm256_add_epi8 (units, unit_bytes == 2 ? all (byte) : all_wide (byte));
}

INLINE Vector
pick (Vector units, Vector picker, GlassPacking packing)
{
  if (packing.depth > 8)
    return _mm256_srlv_epi32 (units, all_wide (packing.shift)) & picker;
  return _mm256_shuffle_epi8 (units, picker);
}

/* The sum of some rows' codes. `unit_bytes` is a constant wherever this is inlined. */
INLINE Vector
sum_codes (const guint8 *const *rows, int n_rows, int i, int unit_bytes, GlassPacking packing)
{
  Vector sum = all (0), rest = all (0), picker = picker_for (unit_bytes, packing);

  for (int row = 0; row < n_rows; row++) {
    const guint8 *at = rows[row] + i * unit_bytes;

    if (unit_bytes == 1)
      sum = add (sum, _mm256_cvtepu8_epi16 (_mm_loadu_si128 ((gconstpointer) at)));
    else
      sum = add (sum, pick (load (at), picker, packing));
    if (unit_bytes == 4)
      rest = add (rest, pick (load (at + 32), picker, packing));
  }
  return unit_bytes == 4 ? in_order (_mm256_packus_epi32 (sum, rest)) : sum;
}

INLINE void
read_units (guint16 *out, const guint8 *const *rows, int halvings, int n, int unit_bytes,
            GlassPacking packing)
{
  Vector up = all (1 << (15 - packing.depth - halvings));
  const guint8 *own_rows[32];

  for (int row = 0; row < 1 << halvings; row++)
    own_rows[row] = rows[row];
  for (int i = 0; i < n - 16; i += 16)
    put (out + i,
         _mm256_mullo_epi16 (sum_codes (own_rows, 1 << halvings, i, unit_bytes, packing), up));
  /* The last vector overlaps the one before, so as not to read past the row. */
  put (out + n - 16,
       _mm256_mullo_epi16 (sum_codes (own_rows, 1 << halvings, n - 16, unit_bytes, packing), up));
}

INLINE void
read_common (guint16 *out, const guint8 *const *rows, int halvings, int n, int unit_bytes,
             GlassPacking packing)
{
  if (halvings == 0)
    read_units (out, rows, 0, n, unit_bytes, packing);
  else if (halvings == 3)
    read_units (out, rows, 3, n, unit_bytes, packing);
  else
    read_units (out, rows, halvings, n, unit_bytes, packing);
}

static void
read_rows (guint16 *out, const guint8 *const *rows, int halvings, int n, GlassPacking packing)
{
  if (n < 16 || packing.unit_bytes == 3)
    glass_kernels_portable.read (out, rows, halvings, n, packing);
  else if (packing.unit_bytes == 1)
    read_common (out, rows, halvings, n, 1, packing);
  else if (packing.unit_bytes == 2)
    read_common (out, rows, halvings, n, 2, packing);
  else
    read_common (out, rows, halvings, n, 4, packing);
}

static void
halve (guint16 *out, const guint16 *in, int n)
{
  for (int i = 0; i < n; i += 16, in += 32) {
    Vector a, b, c, d;

    split (load (in), load (in + 16), &a, &b);
    split (load (in + 2), load (in + 18), &c, &d);
    put (out + i, in_order (mean (mean (mean (a, d), mean (b, c)), mean (b, c))));
  }
}

/* Short filters keep their taps and weights in registers. */
INLINE void
filter_short (guint16 *out, const guint16 *const *taps, const GlassFilter *with, int radius, int n)
{
  const guint16 *before[3], *after[3];
  Vector weights[3], bias = all (with->bias);

  for (int tap = 0; tap <= radius; tap++) {
    before[tap] = taps[-tap];
    after[tap] = taps[tap];
    weights[tap] = all (with->weights[tap]);
  }
  for (int i = 0; i < n; i += 16) {
    Vector sum = add (bias, times (_mm256_slli_epi16 (load (*after + i), 1), *weights));

    for (int tap = 1; tap <= radius; tap++)
      sum = add (sum, times (add (load (before[tap] + i), load (after[tap] + i)), weights[tap]));
    put (out + i, sum);
  }
}

/* Long ones fetch each for three vectors. */
INLINE void
filter_long (guint16 *out, const guint16 *const *taps, const GlassFilter *with, int n)
{
  for (int i = 0; i < n; i += 3 * 16) {
    Vector sums[3] = {all (with->bias), all (with->bias), all (with->bias)};

    for (int tap = 0; tap <= with->radius; tap++)
      for (int j = 0, at = i; j < 3; j++, at += 16)
        sums[j] = add (sums[j], times (add (load (taps[-tap] + at), load (taps[tap] + at)),
                                       all (with->weights[tap])));
    for (int j = 0; j < 3; j++)
      put (out + i + 16 * j, sums[j]);
  }
}

static void
filter (guint16 *out, const guint16 *const *taps, const GlassFilter *with, int n)
{
  if (with->radius == 1)
    filter_short (out, taps, with, 1, n);
  else if (with->radius == 2)
    filter_short (out, taps, with, 2, n);
  else
    filter_long (out, taps, with, n);
}

static void
twice (guint16 *out, const guint16 *in, gboolean cosited, int n)
{
  Vector leftward = all (cosited ? 0 : 16384), rightward = all (cosited ? 32767 : 16384);

  for (int i = 0; i < n; i += 16, out += 32) {
    Vector even = in_order (between (load (in + i), load (in + i - 1), leftward));
    Vector odd = in_order (between (load (in + i), load (in + i + 1), rightward));

    put (out, _mm256_unpacklo_epi16 (even, odd));
    put (out + 16, _mm256_unpackhi_epi16 (even, odd));
  }
}

static void
mix (guint16 *out, GlassRowMix rows, int n)
{
  for (int i = 0; i < n; i += 16)
    put (out + i, mix_at (rows, i));
}

typedef struct {
  Vector of[3];
} Colours;

INLINE Colours
decode (Vector first, Vector second, Vector third, const GlassDecoding *with, gboolean has_chroma)
{
  Vector grey = times (first, all (with->luma));
  Colours levels = {{grey, times (second, all (with->luma)), times (third, all (with->luma))}};

  if (has_chroma)
    levels = (Colours){{
        add (grey, times (third, all (with->red_v))),
        sub (grey, add (times (second, all (with->green_u)), times (third, all (with->green_v)))),
        add (grey, times (second, all (with->blue_u))),
    }};
  for (int c = 0; c < 3; c++)
    levels.of[c] = add (levels.of[c], all (with->offset[c]));
  return levels;
}

INLINE Colours
decode_at (const guint16 *const rows[3], int i, const GlassDecoding *with, gboolean has_chroma)
{
  return decode (load (rows[0] + i), load (rows[1] + i), load (rows[2] + i), with, has_chroma);
}

INLINE Vector
add_detail (Vector wide, Vector fine, Vector line, const GlassFaceMath *math)
{
  Vector detail = sub_clamped (fine, line);
  Vector size = _mm256_max_epi16 (detail, sub_clamped (line, fine));
  Vector half =
      add (times_signed (detail, all (math->detail)), times_signed (size, all (math->contrast)));

  return add_clamped (wide, add_clamped (half, half));
}

INLINE Vector
tone (Vector level, Vector luma, const GlassFaceMath *math, int c)
{
  Vector gain = add_clamped (times_signed (luma, all (math->bend[c])), all (math->gain[c]));
  Vector chroma =
      add_clamped (times_signed (luma, all (math->chroma_slope[c])), all (math->chroma[c]));
  Vector sum = add (times_signed (gain, luma), times_signed (chroma, sub (level, luma)));

  return clamp_level (add_clamped (sum, all (math->offset[c])));
}

/* The structures come by value, so that the compiler knows that the stores leave them alone. */
INLINE void
face_of (guint16 *const out[3], GlassFaceRows rows, GlassFaceMath math, gboolean has_chroma, int n)
{
  guint16 *const levels[3] = {out[0], out[1], out[2]};

  for (int i = 0; i < n; i += 16) {
    Colours mixed = decode (mix_at (rows.wide[0], i), mix_at (rows.wide[1], i),
                            mix_at (rows.wide[2], i), &math.decoding, has_chroma);
    Vector luma = all (0);

    if (rows.fine[0]) {
      Colours fine = decode_at (rows.fine, i, &math.decoding, has_chroma);
      Colours line = rows.line[0] ? decode_at (rows.line, i, &math.decoding, has_chroma) : mixed;

      for (int c = 0; c < 3; c++)
        mixed.of[c] = add_detail (mixed.of[c], fine.of[c], line.of[c], &math);
    }
    for (int c = 0; c < 3; c++) {
      mixed.of[c] = _mm256_slli_epi16 (clamp_level (mixed.of[c]), 2);
      luma = add (luma, times (mixed.of[c], all (math.luma[c])));
    }
    for (int c = 0; c < 3; c++)
      put (levels[c] + i, tone (mixed.of[c], luma, &math, c));
  }
}

static void
face (guint16 *const levels[3], const GlassFaceRows *rows, const GlassFaceMath *math, int n)
{
  if (math->decoding.has_chroma)
    face_of (levels, *rows, *math, TRUE, n);
  else
    face_of (levels, *rows, *math, FALSE, n);
}

INLINE Vector
shade (Vector levels, Vector light, Vector gain)
{
  return times (_mm256_slli_epi16 (_mm256_min_epi16 (add (levels, light), all (GLASS_WHITE)), 3),
                gain);
}

static void
shade_run (guint16 *paint, GlassRowMix levels, GlassSpot spot, int n)
{
  for (int i = 0; i < n; i += 16)
    put (paint + i, shade (mix_at (levels, i), all (spot.light), all (spot.gain)));
}

/* Where a block's pixels read the face. The shares are not yet in order. */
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
                                all_wide (sign)));
  return _mm256_min_epi32 (_mm256_max_epi32 (sum, all_wide (0)),
                           all_wide (last << GLASS_SUBPIXEL_BITS));
}

INLINE Vector
shares (const Vector positions[2])
{
  const Vector part = all_wide ((1 << GLASS_SUBPIXEL_BITS) - 1);

  return _mm256_slli_epi16 (_mm256_packus_epi32 (positions[0] & part, positions[1] & part),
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
        _mm256_add_epi32 (all_wide (x + i - box.x0), _mm256_setr_epi32 (0, 1, 2, 3, 4, 5, 6, 7));

    u[half] = position (_mm256_slli_epi32 (columns, bits), block->dx + i, block->fringe_x + i,
                        fringe, box.x1 - box.x0 - 1);
    v[half] = position (all_wide ((y - box.y0) * (1 << bits)), block->dy + i, block->fringe_y + i,
                        fringe, box.y1 - box.y0 - 1);
    put (sources->index + i,
         _mm256_add_epi32 (
             _mm256_mullo_epi32 (_mm256_srli_epi32 (v[half], bits), all_wide (planes->stride)),
             _mm256_srli_epi32 (u[half], bits)));
  }
  sources->across = shares (u);
  sources->down = shares (v);
}

INLINE Vector
between_neighbours (Vector first, Vector second, Vector share)
{
  return add (first, times_signed (_mm256_slli_epi16 (sub (second, first), 1), share));
}

/* Eight pairs of neighbours. Plain loads are quicker than the gather instruction. */
INLINE Vector
gather (const guint16 *plane, const gint32 index[8])
{
#define PAIR(lane) _mm256_broadcastd_epi32 (_mm_loadu_si32 (plane + index[lane]))
#define TWO(lane) _mm256_blend_epi32 (PAIR (lane), PAIR ((lane) + 1), 0xaa)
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
shade_piece (GlassPaintRow out, const GlassFacePlanes planes, const GlassBlock *blocks,
             int n_blocks, gboolean has_fringe, int x, int y)
{
  Sources sources[PIECE_BLOCKS][3];

  /* A pass of its own, so that the indices are back from memory when they are needed. */
  for (int b = 0; b < n_blocks; b++)
    for (int c = 0; c < (has_fringe ? 3 : 1); c++)
      find_sources (&sources[b][c], &planes, &blocks[b], has_fringe ? 1 - c : 0,
                    x + b * GLASS_BLOCK, y);
  for (int b = 0, i = 0; b < n_blocks; b++, i += GLASS_BLOCK) {
    Vector gain = load (blocks[b].gain), levels[3] = {gain, gain, gain};

    if (!_mm256_testz_si256 (gain, gain))
      for (int c = 0; c < (has_fringe ? 3 : 1); c++)
        sample_planes (levels + c, planes.planes + c, has_fringe ? 1 : 3, planes.stride,
                       &sources[b][c]);
    for (int c = 0; c < 3; c++)
      put (out.paint[c] + i, shade (levels[c], load (blocks[b].light), gain));
    put (out.keep + i, load (blocks[b].keep));
  }
}

static void
shade_blocks (GlassPaintRow out, const GlassFacePlanes *planes, const GlassBlock *blocks,
              int n_blocks, gboolean has_fringe, int x, int y)
{
  for (int b = 0, i = 0; b < n_blocks; b += PIECE_BLOCKS, i += PIECE_BLOCKS * GLASS_BLOCK) {
    GlassPaintRow piece = glass_paint_row_from (out, i);

    if (has_fringe)
      shade_piece (piece, *planes, blocks + b, MIN (n_blocks - b, PIECE_BLOCKS), TRUE, x + i, y);
    else
      shade_piece (piece, *planes, blocks + b, MIN (n_blocks - b, PIECE_BLOCKS), FALSE, x + i, y);
  }
}

static void
fill (guint16 *out, guint16 value, int n)
{
  for (int i = 0; i < n; i += 16)
    put (out + i, all (value));
}

static void
encode (GlassPaintRow row, const GlassEncoding *encoding, int n)
{
  const GlassEncoding with = *encoding;

  for (int i = 0; i < n; i += 16) {
    Vector cover = sub (all (GLASS_ONE), load (row.keep + i)), paint[3], coded[3];

    for (int c = 0; c < 3; c++) {
      paint[c] = load (row.paint[c] + i);
      coded[c] = times (cover, all (2 * with.black[c]));
    }
#define TERM(to, from) times (paint[from], all (with.gains[to][from]))
    if (with.has_matrix) {
      coded[0] = add (add (coded[0], TERM (0, 0)), add (TERM (0, 1), TERM (0, 2)));
      coded[1] = _mm256_subs_epu16 (add (coded[1], TERM (1, 2)), add (TERM (1, 1), TERM (1, 0)));
      coded[2] = _mm256_subs_epu16 (add (coded[2], TERM (2, 0)), add (TERM (2, 1), TERM (2, 2)));
    }
#undef TERM
    for (int c = 0; c < 3; c++)
      put (row.paint[c] + i,
           with.has_matrix ? coded[c] : add (coded[c], times (paint[c], all (with.gains[0][0]))));
  }
}

static void
subsample (guint16 *out, const guint16 *above, const guint16 *below, gboolean cosited, int n)
{
  for (int i = 0; i < n; i += 16, above += 32, below += 32) {
    Vector even, odd, before, unused;

    split (mean (load (above), load (below)), mean (load (above + 16), load (below + 16)), &even,
           &odd);
    if (cosited) {
      split (mean (load (above - 1), load (below - 1)), mean (load (above + 15), load (below + 15)),
             &before, &unused);
      odd = mean (odd, before);
    }
    put (out + i, in_order (mean (even, odd)));
  }
}

/* 16 units as vectors of words: one, or for 4 bytes the low and the high. */
typedef struct {
  Vector of[2];
} Words;

INLINE Words
load_units (const guint8 *at, int unit_bytes)
{
  Words words = {{all (0), all (0)}};

  if (unit_bytes == 1)
    words.of[0] = _mm256_cvtepu8_epi16 (_mm_loadu_si128 ((gconstpointer) at));
  else if (unit_bytes == 2)
    words.of[0] = load (at);
  else
    split (_mm256_loadu2_m128i ((gconstpointer) (at + 32), (gconstpointer) at),
           _mm256_loadu2_m128i ((gconstpointer) (at + 48), (gconstpointer) (at + 16)), &words.of[0],
           &words.of[1]);
  return words;
}

INLINE void
put_units (guint8 *at, Words words, int unit_bytes)
{
  if (unit_bytes == 1) {
    _mm_storeu_si128 ((gpointer) at, _mm_packus_epi16 (_mm256_castsi256_si128 (words.of[0]),
                                                       _mm256_extracti128_si256 (words.of[0], 1)));
  } else if (unit_bytes == 2) {
    put (at, words.of[0]);
  } else {
    Vector first = _mm256_unpacklo_epi16 (words.of[0], words.of[1]);
    Vector second = _mm256_unpackhi_epi16 (words.of[0], words.of[1]);

    put (at, _mm256_permute2x128_si256 (first, second, 0x20));
    put (at + 32, _mm256_permute2x128_si256 (first, second, 0x31));
  }
}

INLINE Vector
channel_bits (GlassPacking packing)
{
  return all (((1 << packing.depth) - 1) << packing.shift % 16);
}

/* With its top bit at bit 15. */
INLINE Vector
take_channel (Words words, GlassPacking packing)
{
  Vector word = words.of[packing.shift / 16];
  int up = 16 - packing.depth - packing.shift % 16;

  if (packing.shift % 16 > 0)
    word &= channel_bits (packing);
  return _mm256_slli_epi16 (word, up);
}

INLINE void
replace_channel (Words *words, Vector samples, GlassPacking packing)
{
  Vector *word = &words->of[packing.shift / 16];
  /* Saturating at 32767 keeps the code within its depth. */
  Vector codes = _mm256_srli_epi16 (add_clamped (samples, all (1 << (14 - packing.depth))),
                                    15 - packing.depth);

  codes = _mm256_slli_epi16 (codes, packing.shift % 16);
  if (packing.unit_bytes > 1)
    codes |= *word & ~channel_bits (packing);
  *word = codes;
}

/* What to write: `mixes` in place of the channels, or else `paint` over them. */
typedef struct {
  GlassRowMix mixes[3];
  const guint16 *paint[3], *keep;
} Strokes;

INLINE void
write_units (guint8 *row, const guint8 *old_row, Strokes strokes, gboolean replaces, int n,
             GlassUnit unit)
{
  int unit_bytes = unit.packings[0].unit_bytes;

  for (int i = 0; i < n; i += 16) {
    Words old = load_units (old_row + i * unit_bytes, unit_bytes), words = old;

#pragma GCC unroll 3
    for (int c = 0; c < unit.n_channels; c++)
      replace_channel (&words,
                       replaces ? mix_at (strokes.mixes[c], i)
                                : add_clamped (load (strokes.paint[c] + i),
                                               times (take_channel (old, unit.packings[c]),
                                                      load (strokes.keep + i))),
                       unit.packings[c]);
    put_units (row + i * unit_bytes, words, unit_bytes);
  }
}

/* Writes whole vectors with a loop compiled for the unit, and returns how many units that was. */
INLINE int
write_known_units (guint8 *row, const guint8 *old_row, Strokes strokes, gboolean replaces, int n,
                   const GlassUnit *unit)
{
#define KNOWN(count, bytes, bits, a, b, c)                                                         \
  if (unit->n_channels == (count) && unit->packings[0].unit_bytes == (bytes) &&                    \
      unit->packings[0].depth == (bits) && unit->packings[0].shift == (a)) {                       \
    write_units (row, old_row, strokes, replaces, n & ~15,                                         \
                 (GlassUnit){count, {{bytes, a, bits}, {bytes, b, bits}, {bytes, c, bits}}});      \
    return n & ~15;                                                                                \
  }
  KNOWN (1, 1, 8, 0, 0, 0)   /* Planes */
  KNOWN (2, 2, 8, 0, 8, 0)   /* NV12 */
  KNOWN (2, 2, 8, 8, 0, 0)   /* NV21 */
  KNOWN (3, 4, 8, 0, 8, 16)  /* RGBA */
  KNOWN (3, 4, 8, 16, 8, 0)  /* BGRA */
  KNOWN (3, 4, 8, 8, 16, 24) /* ARGB, AYUV */
  KNOWN (3, 4, 8, 24, 16, 8) /* ABGR */
  KNOWN (1, 2, 8, 0, 0, 0)   /* YUY2 */
  KNOWN (2, 4, 8, 8, 24, 0)
  KNOWN (1, 2, 8, 8, 0, 0) /* UYVY */
  KNOWN (2, 4, 8, 0, 16, 0)
  KNOWN (1, 2, 10, 0, 0, 0) /* I420_10LE */
  KNOWN (1, 2, 10, 6, 0, 0) /* P010_10LE */
  KNOWN (2, 4, 10, 6, 22, 0)
#undef KNOWN
  return 0;
}

static void
blend (guint8 *row, const guint16 *const *paint, const guint16 *keep, int n, const GlassUnit *unit)
{
  Strokes strokes = {.paint = {paint[0], paint[unit->n_channels / 2], paint[unit->n_channels - 1]},
                     .keep = keep};
  int done = write_known_units (row, row, strokes, FALSE, n, unit);

  if (done < n)
    glass_kernels_portable.blend (row + done * unit->packings[0].unit_bytes,
                                  (const guint16 *[]){strokes.paint[0] + done,
                                                      strokes.paint[1] + done,
                                                      strokes.paint[2] + done},
                                  keep + done, n - done, unit);
}

static void
store (guint8 *row, const guint8 *old_row, const GlassRowMix *samples, int n, const GlassUnit *unit)
{
  Strokes strokes = {{samples[0], samples[unit->n_channels / 2], samples[unit->n_channels - 1]}};
  int done = write_known_units (row, old_row, strokes, TRUE, n, unit);
  int done_bytes = done * unit->packings[0].unit_bytes;
  GlassRowMix rest[3];

  if (done == n)
    return;
  for (int c = 0; c < unit->n_channels; c++)
    rest[c] = (GlassRowMix){samples[c].near + done, samples[c].far + done, samples[c].weight};
  glass_kernels_portable.store (row + done_bytes, old_row + done_bytes, rest, n - done, unit);
}

const GlassKernels glass_kernels_avx2 = {
    .name = "AVX2",
    .read = read_rows,
    .halve = halve,
    .filter = filter,
    .twice = twice,
    .mix = mix,
    .face = face,
    .sound = glass_outline_sound_avx2,
    .trace = glass_outline_trace_avx2,
    .shade_run = shade_run,
    .shade_blocks = shade_blocks,
    .fill = fill,
    .encode = encode,
    .subsample = subsample,
    .blend = blend,
    .store = store,
};
