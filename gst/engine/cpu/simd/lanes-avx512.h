/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The part of lanes.h that is particular to AVX-512. */
#pragma once

#include <immintrin.h>

#define LANE_NUMBERS ((Ints){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15})

INLINE Floats
where (Ints mask, Floats then, Floats otherwise)
{
  return (Floats) ((mask & (Ints) then) | (~mask & (Ints) otherwise));
}

INLINE Floats
min (Floats a, Floats b)
{
  return _mm512_min_ps (a, b);
}

INLINE Floats
max (Floats a, Floats b)
{
  return _mm512_max_ps (a, b);
}

INLINE Floats
root (Floats values)
{
  return _mm512_sqrt_ps (values);
}

INLINE Ints
nearest (Floats values)
{
  return (Ints) _mm512_cvtps_epi32 (values);
}

INLINE gboolean
any (Ints mask)
{
  return _mm512_test_epi32_mask ((__m512i) mask, (__m512i) mask) != 0;
}

INLINE Ints
min_ints (Ints a, Ints b)
{
  return (Ints) _mm512_min_epi32 ((__m512i) a, (__m512i) b);
}

INLINE Ints
max_ints (Ints a, Ints b)
{
  return (Ints) _mm512_max_epi32 ((__m512i) a, (__m512i) b);
}

INLINE Ints
load_words (gconstpointer from)
{
  return (Ints) _mm512_cvtepi16_epi32 (_mm256_loadu_si256 (from));
}

INLINE void
store_words (gpointer to, Ints values)
{
  _mm256_storeu_si256 (to, _mm512_cvtepi32_epi16 ((__m512i) values));
}

INLINE Floats
look_up_in_32 (const float *table, Ints index)
{
  return _mm512_permutex2var_ps (_mm512_loadu_ps (table), (__m512i) index,
                                 _mm512_loadu_ps (table + N_LANES));
}

/* A table of 32 or 64 entries is a few vectors, so this is a shuffle and not a gather. */
INLINE Floats
look_up (const float *table, int steps, Ints index)
{
  if (steps == 32)
    return look_up_in_32 (table, index);
  return _mm512_mask_blend_ps (_mm512_test_epi32_mask ((__m512i) index, _mm512_set1_epi32 (32)),
                               look_up_in_32 (table, index), look_up_in_32 (table + 32, index));
}

G_STATIC_ASSERT (GLASS_LOBE_STEPS == 32 && GLASS_CURVE_STEPS == 64);

INLINE void
look_up_pairs (const float *table, int steps, Ints index, Floats *first, Floats *second)
{
  *first = look_up (table, steps, index);
  *second = look_up (table + 1, steps, index);
}

INLINE Quads
look_up_quads (const float *table, Ints index)
{
  Floats rows[4];

  for (int i = 0; i < 4; i++)
    rows[i] = _mm512_insertf32x8 (
        _mm512_castps256_ps512 (_mm256_loadu2_m128 (table + index[i + 4], table + index[i])),
        _mm256_loadu2_m128 (table + index[i + 12], table + index[i + 8]), 1);

  Floats low[2] = {_mm512_unpacklo_ps (rows[0], rows[1]), _mm512_unpacklo_ps (rows[2], rows[3])};
  Floats high[2] = {_mm512_unpackhi_ps (rows[0], rows[1]), _mm512_unpackhi_ps (rows[2], rows[3])};

  return (Quads){
      {_mm512_shuffle_ps (low[0], low[1], 0x44), _mm512_shuffle_ps (low[0], low[1], 0xee),
       _mm512_shuffle_ps (high[0], high[1], 0x44), _mm512_shuffle_ps (high[0], high[1], 0xee)}};
}

INLINE Floats
load_each_4_times (const float *from)
{
  return _mm512_permutexvar_ps ((__m512i) (LANE_NUMBERS / 4),
                                _mm512_castps128_ps512 (_mm_loadu_ps (from)));
}
