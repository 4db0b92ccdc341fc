/* Vectors of floats, as wide as the file that includes this is compiled for. Each operation is
 * exactly rounded, so the width does not change a result. */
#pragma once

#include <glib.h>
#include <math.h>
#include <string.h>

#ifdef GLASS_FOR_AVX2
#include <immintrin.h>
#define N_LANES 8
#define FOR_THESE_LANES(name) name##_avx2
#else
#define N_LANES 4
#define FOR_THESE_LANES(name) name##_portable
#endif

typedef float Floats __attribute__ ((vector_size (4 * N_LANES)));
typedef gint32 Ints __attribute__ ((vector_size (4 * N_LANES))); /* As a mask: -1 or 0. */

#define LANEWISE static inline __attribute__ ((always_inline))

LANEWISE Floats
all (float value)
{
  return value - (Floats){0};
}

LANEWISE Ints
to_ints (Floats values)
{
  return __builtin_convertvector(values, Ints);
}

LANEWISE Floats
to_floats (Ints values)
{
  return __builtin_convertvector(values, Floats);
}

#ifdef GLASS_FOR_AVX2

#define LANE_NUMBERS ((Ints){0, 1, 2, 3, 4, 5, 6, 7})

LANEWISE Floats
where (Ints mask, Floats then, Floats otherwise)
{
  return _mm256_blendv_ps (otherwise, then, (Floats) mask);
}

LANEWISE Floats
least (Floats a, Floats b)
{
  return _mm256_min_ps (a, b);
}

LANEWISE Floats
most (Floats a, Floats b)
{
  return _mm256_max_ps (a, b);
}

LANEWISE Floats
root (Floats values)
{
  return _mm256_sqrt_ps (values);
}

LANEWISE gboolean
any (Ints values)
{
  return !_mm256_testz_si256 ((__m256i) values, (__m256i) values);
}

LANEWISE Ints
least_ints (Ints a, Ints b)
{
  return (Ints) _mm256_min_epi32 ((__m256i) a, (__m256i) b);
}

LANEWISE Ints
most_ints (Ints a, Ints b)
{
  return (Ints) _mm256_max_epi32 ((__m256i) a, (__m256i) b);
}

LANEWISE void
store_words (guint16 *to, Ints first, Ints second)
{
  _mm256_storeu_si256 ((gpointer) to, _mm256_permute4x64_epi64 (
                                          _mm256_packus_epi32 ((__m256i) first, (__m256i) second),
                                          _MM_SHUFFLE (3, 1, 2, 0)));
}

/* table[index] and table[index + 1]. Plain loads are quicker than the gather instruction. */
LANEWISE void
look_up_pairs (const float *table, Ints index, Floats *first, Floats *second)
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

#else

#define LANE_NUMBERS ((Ints){0, 1, 2, 3})

LANEWISE Floats
where (Ints mask, Floats then, Floats otherwise)
{
  return (Floats) ((mask & (Ints) then) | (~mask & (Ints) otherwise));
}

LANEWISE Floats
least (Floats a, Floats b)
{
  return where (a < b, a, b);
}

LANEWISE Floats
most (Floats a, Floats b)
{
  return where (a > b, a, b);
}

LANEWISE Floats
root (Floats values)
{
  return (Floats){sqrtf (values[0]), sqrtf (values[1]), sqrtf (values[2]), sqrtf (values[3])};
}

LANEWISE gboolean
any (Ints values)
{
  return (values[0] | values[1] | values[2] | values[3]) != 0;
}

LANEWISE Ints
least_ints (Ints a, Ints b)
{
  return (Ints) where (a < b, (Floats) a, (Floats) b);
}

LANEWISE Ints
most_ints (Ints a, Ints b)
{
  return (Ints) where (a > b, (Floats) a, (Floats) b);
}

LANEWISE void
store_words (guint16 *to, Ints first, Ints second)
{
  for (int i = 0; i < N_LANES; i++) {
    to[i] = first[i];
    to[N_LANES + i] = second[i];
  }
}

LANEWISE void
look_up_pairs (const float *table, Ints index, Floats *first, Floats *second)
{
  *first = (Floats){table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
  table++;
  *second = (Floats){table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
}

#endif

/* NaN gives `low`. */
LANEWISE Floats
within (Floats values, float low, float high)
{
  return least (most (values, all (low)), all (high));
}

LANEWISE Floats
magnitude (Floats values)
{
  return (Floats) ((Ints) values & G_MAXINT32);
}

LANEWISE Floats
with_sign_of (Floats values, Floats signs)
{
  return (Floats) ((Ints) values ^ ((Ints) signs & G_MININT32));
}

LANEWISE Floats
between (Floats from, Floats to, Floats share)
{
  return from + (to - from) * share;
}

LANEWISE Ints
nearest (Floats values)
{
  return to_ints (values + with_sign_of (all (0.5f), values));
}

LANEWISE Ints
load_ints (const gint32 *from)
{
  Ints values;

  memcpy (&values, from, sizeof values);
  return values;
}

LANEWISE void
store_ints (gint32 *to, Ints values)
{
  memcpy (to, &values, sizeof values);
}

LANEWISE void
store_signed_words (gint16 *to, Ints first, Ints second)
{
  store_words ((guint16 *) to, first & G_MAXUINT16, second & G_MAXUINT16);
}
