/* The kernels in AVX2, 16 entries at a time. portable.orc is their definition. */
#include <immintrin.h>

#include "cpu/kernels.h"
#include "cpu/outline.h"

#define INLINE static inline __attribute__ ((always_inline))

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

/* The sum of some rows' codes. `unit_bytes` is a constant wherever this is inlined. */
INLINE Vector
sum_codes (const guint8 *const *rows, int n_rows, int i, int unit_bytes, GlassPacking packing)
{
  Vector sum = all (0), rest = all (0), shift = all_wide (packing.shift);
  Vector largest =
      unit_bytes == 2 ? all ((1 << packing.depth) - 1) : all_wide ((1 << packing.depth) - 1);

  for (int row = 0; row < n_rows; row++) {
    const guint8 *at = rows[row] + i * unit_bytes;

    if (unit_bytes == 1)
      sum = add (sum, _mm256_cvtepu8_epi16 (_mm_loadu_si128 ((gconstpointer) at)));
    else
      sum = add (sum, _mm256_srlv_epi32 (load (at), shift) & largest);
    if (unit_bytes == 4)
      rest = add (rest, _mm256_srlv_epi32 (load (at + 32), shift) & largest);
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

    split (load (in - 1), load (in + 15), &a, &b);
    split (load (in + 1), load (in + 17), &c, &d);
    put (out + i, in_order (mean (mean (mean (a, d), mean (b, c)), mean (b, c))));
  }
}

INLINE void
filter_within (guint16 *restrict out, const guint16 *const *restrict taps,
               const guint16 *restrict weights, int radius, int n)
{
  for (int i = 0; i < n; i += 16) {
    Vector sum = all (glass_filter_bias (radius));

    for (int tap = 0; tap <= radius; tap++)
      sum =
          add (sum, times (add (load (taps[-tap] + i), load (taps[tap] + i)), all (weights[tap])));
    put (out + i, sum);
  }
}

static void
filter (guint16 *out, const guint16 *const *taps, const guint16 *weights, int radius, int n)
{
  if (radius == 1)
    filter_within (out, taps, weights, 1, n);
  else if (radius == 2)
    filter_within (out, taps, weights, 2, n);
  else
    filter_within (out, taps, weights, radius, n);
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
  Vector index[2], across, down;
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

INLINE Sources
find_sources (const GlassFacePlanes *planes, const GlassBlock *block, int fringe, int x, int y)
{
  const int bits = GLASS_SUBPIXEL_BITS;
  const GlassBox box = planes->box;
  Vector u[2], v[2];
  Sources sources;

  for (int half = 0, i = 0; half < 2; half++, i += 8) {
    Vector columns =
        _mm256_add_epi32 (all_wide (x + i - box.x0), _mm256_setr_epi32 (0, 1, 2, 3, 4, 5, 6, 7));

    u[half] = position (_mm256_slli_epi32 (columns, bits), block->dx + i, block->fringe_x + i,
                        fringe, box.x1 - box.x0 - 1);
    v[half] = position (all_wide ((y - box.y0) * (1 << bits)), block->dy + i, block->fringe_y + i,
                        fringe, box.y1 - box.y0 - 1);
    sources.index[half] = _mm256_add_epi32 (
        _mm256_mullo_epi32 (_mm256_srli_epi32 (v[half], bits), all_wide (planes->stride)),
        _mm256_srli_epi32 (u[half], bits));
  }
  sources.across = shares (u);
  sources.down = shares (v);
  return sources;
}

INLINE Vector
between_neighbours (Vector first, Vector second, Vector share)
{
  return add (first, times_signed (_mm256_slli_epi16 (sub (second, first), 1), share));
}

INLINE Vector
gather_row (const guint16 *plane, const Sources *sources)
{
  Vector left, right;

  split (_mm256_i32gather_epi32 ((gconstpointer) plane, sources->index[0], 2),
         _mm256_i32gather_epi32 ((gconstpointer) plane, sources->index[1], 2), &left, &right);
  return between_neighbours (left, right, sources->across);
}

static void
shade_blocks (GlassPaintRow out, const GlassFacePlanes *face_planes, const GlassBlock *blocks,
              int n_blocks, gboolean has_fringe, int x, int y)
{
  const GlassFacePlanes planes = *face_planes;

  for (int i = 0; i < n_blocks * GLASS_BLOCK; i += GLASS_BLOCK, blocks++) {
    Vector light = load (blocks->light), gain = load (blocks->gain);

    put (out.keep + i, load (blocks->keep));
    if (_mm256_testz_si256 (gain, gain)) {
      for (int c = 0; c < 3; c++)
        put (out.paint[c] + i, gain);
      continue;
    }

    Sources green = find_sources (&planes, blocks, 0, x + i, y);

    for (int c = 0; c < 3; c++) {
      Sources sources =
          has_fringe && c != 1 ? find_sources (&planes, blocks, 1 - c, x + i, y) : green;
      Vector levels = between_neighbours (gather_row (planes.planes[c], &sources),
                                          gather_row (planes.planes[c] + planes.stride, &sources),
                                          sources.down);

      put (out.paint[c] + i, shade (in_order (levels), light, gain));
    }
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

/* Rounds 16 samples, and puts them in their units. */
INLINE void
put_samples (guint8 *at, Vector samples, int unit_bytes, GlassPacking packing)
{
  int largest = (1 << packing.depth) - 1;
  Vector rounded = _mm256_adds_epu16 (samples, all (1 << (14 - packing.depth)));
  Vector codes = times (rounded, all (2 << packing.depth)), shift = all_wide (packing.shift);

  if (unit_bytes == 1) {
    _mm_storeu_si128 ((gpointer) at, _mm_packus_epi16 (_mm256_castsi256_si128 (codes),
                                                       _mm256_extracti128_si256 (codes, 1)));
    return;
  }
  codes = _mm256_min_epi16 (codes, all (largest));
  if (unit_bytes == 2) {
    put (at, (load (at) & ~all (largest << packing.shift)) | _mm256_sllv_epi32 (codes, shift));
    return;
  }

  Vector others = ~_mm256_sllv_epi32 (all_wide (largest), shift);

  codes = in_order (codes);
  put (at,
       (load (at) & others) | _mm256_sllv_epi32 (_mm256_unpacklo_epi16 (codes, all (0)), shift));
  put (at + 32, (load (at + 32) & others) |
                    _mm256_sllv_epi32 (_mm256_unpackhi_epi16 (codes, all (0)), shift));
}

/* Returns how many it did. */
INLINE int
blend_units (guint8 *row, const guint16 *paint, const guint16 *keep, int n, int unit_bytes,
             GlassPacking packing)
{
  for (int i = 0; i + 16 <= n; i += 16) {
    Vector codes = sum_codes (&(const guint8 *){row}, 1, i, unit_bytes, packing);
    Vector kept =
        times (_mm256_mullo_epi16 (codes, all (1 << (16 - packing.depth))), load (keep + i));

    put_samples (row + i * unit_bytes, _mm256_adds_epu16 (kept, load (paint + i)), unit_bytes,
                 packing);
  }
  return n & ~15;
}

static void
blend (guint8 *row, const guint16 *paint, const guint16 *keep, int n, GlassPacking packing)
{
  int done = packing.unit_bytes == 1 ? blend_units (row, paint, keep, n, 1, (GlassPacking){1, 0, 8})
             : packing.unit_bytes == 2 ? blend_units (row, paint, keep, n, 2, packing)
             : packing.unit_bytes == 4 ? blend_units (row, paint, keep, n, 4, packing)
                                       : 0;

  if (done < n)
    glass_kernels_portable.blend (row + done * packing.unit_bytes, paint + done, keep + done,
                                  n - done, packing);
}

INLINE void
store_units (guint8 *row, GlassRowMix samples, guint16 gain, guint16 offset, int n, int unit_bytes,
             GlassPacking packing)
{
  for (int next = 0; next < n; next += 16) {
    int i = MIN (next, n - 16);
    Vector scaled = times (_mm256_slli_epi16 (mix_at (samples, i), 1), all (gain));

    put_samples (row + i * unit_bytes, _mm256_adds_epu16 (scaled, all (offset)), unit_bytes,
                 packing);
  }
}

static void
store (guint8 *row, GlassRowMix samples, guint16 gain, guint16 offset, int n, GlassPacking packing)
{
  if (n < 16 || packing.unit_bytes == 3)
    glass_kernels_portable.store (row, samples, gain, offset, n, packing);
  else if (packing.unit_bytes == 1)
    store_units (row, samples, gain, offset, n, 1, (GlassPacking){1, 0, 8});
  else if (packing.unit_bytes == 2)
    store_units (row, samples, gain, offset, n, 2, packing);
  else
    store_units (row, samples, gain, offset, n, 4, packing);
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
