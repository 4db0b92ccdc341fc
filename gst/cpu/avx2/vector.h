/* What the AVX2 kernels share. They take 16 entries at a time; portable.orc is their definition. */
#pragma once

#include <immintrin.h>

#include "cpu/kernels.h"

__typeof__ (*glass_kernels_avx2.read) glass_avx2_read;
__typeof__ (*glass_kernels_avx2.halve) glass_avx2_halve;
__typeof__ (*glass_kernels_avx2.filter) glass_avx2_filter;
__typeof__ (*glass_kernels_avx2.twice) glass_avx2_twice;
__typeof__ (*glass_kernels_avx2.mix) glass_avx2_mix;
__typeof__ (*glass_kernels_avx2.face) glass_avx2_face;
__typeof__ (*glass_kernels_avx2.shade_run) glass_avx2_shade_run;
__typeof__ (*glass_kernels_avx2.shade_blocks) glass_avx2_shade_blocks;
__typeof__ (*glass_kernels_avx2.fill) glass_avx2_fill;
__typeof__ (*glass_kernels_avx2.encode) glass_avx2_encode;
__typeof__ (*glass_kernels_avx2.subsample) glass_avx2_subsample;
__typeof__ (*glass_kernels_avx2.blend) glass_avx2_blend;
__typeof__ (*glass_kernels_avx2.store) glass_avx2_store;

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
