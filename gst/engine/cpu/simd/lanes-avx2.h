/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The part of lanes.h that is particular to AVX2. */
#pragma once

#include <immintrin.h>

#define LANE_NUMBERS ((Ints){0, 1, 2, 3, 4, 5, 6, 7})

INLINE Floats
where (Ints mask, Floats then, Floats otherwise)
{
  return _mm256_blendv_ps (otherwise, then, (Floats) mask);
}

INLINE Floats
min (Floats a, Floats b)
{
  return _mm256_min_ps (a, b);
}

INLINE Floats
max (Floats a, Floats b)
{
  return _mm256_max_ps (a, b);
}

INLINE Floats
root (Floats values)
{
  return _mm256_sqrt_ps (values);
}

/* A tie goes to the even one. */
INLINE Ints
nearest (Floats values)
{
  return (Ints) _mm256_cvtps_epi32 (values);
}

INLINE gboolean
any (Ints mask)
{
  return _mm256_movemask_ps ((Floats) mask) != 0;
}

INLINE Ints
min_ints (Ints a, Ints b)
{
  return (Ints) _mm256_min_epi32 ((__m256i) a, (__m256i) b);
}

INLINE Ints
max_ints (Ints a, Ints b)
{
  return (Ints) _mm256_max_epi32 ((__m256i) a, (__m256i) b);
}

/* Signed. */
INLINE Ints
load_words (gconstpointer from)
{
  return (Ints) _mm256_cvtepi16_epi32 (_mm_loadu_si128 (from));
}

INLINE void
store_words (gpointer to, Ints values)
{
  const __m256i low_words =
      _mm256_broadcastq_epi64 (_mm_setr_epi8 (0, 1, 4, 5, 8, 9, 12, 13, 0, 0, 0, 0, 0, 0, 0, 0));

  _mm_storeu_si128 (
      to, _mm256_castsi256_si128 (_mm256_permute4x64_epi64 (
              _mm256_shuffle_epi8 ((__m256i) values, low_words), _MM_SHUFFLE (2, 0, 2, 0))));
}

/* table[index] and table[index + 1]. Plain loads are quicker than the gather instruction. */
INLINE void
look_up_pairs (const float *table, int steps, Ints index, Floats *first, Floats *second)
{
#define TWO_PAIRS(a, b)                                                                            \
  _mm_loadh_pi (_mm_castsi128_ps (_mm_loadu_si64 (table + index[a])),                              \
                (const __m64 *) (table + index[b]))
  Floats low = _mm256_setr_m128 (TWO_PAIRS (0, 1), TWO_PAIRS (4, 5));
  Floats high = _mm256_setr_m128 (TWO_PAIRS (2, 3), TWO_PAIRS (6, 7));
#undef TWO_PAIRS

  *first = _mm256_shuffle_ps (low, high, _MM_SHUFFLE (2, 0, 2, 0));
  *second = _mm256_shuffle_ps (low, high, _MM_SHUFFLE (3, 1, 3, 1));
}

/* table[index] to table[index + 3]. */
INLINE Quads
look_up_quads (const float *table, Ints index)
{
  Floats rows[4];

  for (int i = 0; i < 4; i++)
    rows[i] = _mm256_loadu2_m128 (table + index[i + 4], table + index[i]);

  Floats low[2] = {_mm256_unpacklo_ps (rows[0], rows[1]), _mm256_unpacklo_ps (rows[2], rows[3])};
  Floats high[2] = {_mm256_unpackhi_ps (rows[0], rows[1]), _mm256_unpackhi_ps (rows[2], rows[3])};

  return (Quads){
      {_mm256_shuffle_ps (low[0], low[1], 0x44), _mm256_shuffle_ps (low[0], low[1], 0xee),
       _mm256_shuffle_ps (high[0], high[1], 0x44), _mm256_shuffle_ps (high[0], high[1], 0xee)}};
}

/* from[0] in the first four lanes, from[1] in the next, and so on. */
INLINE Floats
load_each_4_times (const float *from)
{
  return _mm256_blend_ps (splat (from[0]), splat (from[1]), 0xf0);
}
