/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The part of lanes.h that is particular to SSE4.1. */
#pragma once

#include <immintrin.h>

#define LANE_NUMBERS ((Ints){0, 1, 2, 3})

INLINE Floats
where (Ints mask, Floats then, Floats otherwise)
{
  return _mm_blendv_ps (otherwise, then, (Floats) mask);
}

INLINE Floats
min (Floats a, Floats b)
{
  return _mm_min_ps (a, b);
}

INLINE Floats
max (Floats a, Floats b)
{
  return _mm_max_ps (a, b);
}

INLINE Floats
root (Floats values)
{
  return _mm_sqrt_ps (values);
}

INLINE Ints
nearest (Floats values)
{
  return (Ints) _mm_cvtps_epi32 (values);
}

INLINE gboolean
any (Ints mask)
{
  return _mm_movemask_ps ((Floats) mask) != 0;
}

INLINE Ints
min_ints (Ints a, Ints b)
{
  return (Ints) _mm_min_epi32 ((__m128i) a, (__m128i) b);
}

INLINE Ints
max_ints (Ints a, Ints b)
{
  return (Ints) _mm_max_epi32 ((__m128i) a, (__m128i) b);
}

INLINE Ints
load_words (gconstpointer from)
{
  return (Ints) _mm_cvtepi16_epi32 (_mm_loadu_si64 (from));
}

INLINE void
store_words (gpointer to, Ints values)
{
  const __m128i low_words = _mm_setr_epi8 (0, 1, 4, 5, 8, 9, 12, 13, 0, 0, 0, 0, 0, 0, 0, 0);

  _mm_storeu_si64 (to, _mm_shuffle_epi8 ((__m128i) values, low_words));
}

INLINE void
look_up_pairs (const float *table, int steps, Ints index, Floats *first, Floats *second)
{
#define TWO_PAIRS(a, b)                                                                            \
  _mm_loadh_pi (_mm_castsi128_ps (_mm_loadu_si64 (table + index[a])),                              \
                (const __m64 *) (table + index[b]))
  Floats low = TWO_PAIRS (0, 1), high = TWO_PAIRS (2, 3);
#undef TWO_PAIRS

  *first = _mm_shuffle_ps (low, high, _MM_SHUFFLE (2, 0, 2, 0));
  *second = _mm_shuffle_ps (low, high, _MM_SHUFFLE (3, 1, 3, 1));
}

INLINE Quads
look_up_quads (const float *table, Ints index)
{
  Floats rows[4];

  for (int i = 0; i < 4; i++)
    rows[i] = _mm_loadu_ps (table + index[i]);
  _MM_TRANSPOSE4_PS (rows[0], rows[1], rows[2], rows[3]);
  return (Quads){{rows[0], rows[1], rows[2], rows[3]}};
}

INLINE Floats
load_each_4_times (const float *from)
{
  return splat (*from);
}
