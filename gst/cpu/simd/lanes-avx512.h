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

INLINE gboolean
any (Ints values)
{
  return _mm512_test_epi32_mask ((__m512i) values, (__m512i) values) != 0;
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
