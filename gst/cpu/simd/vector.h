/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What the x86 kernels share. They are compiled once for AVX2 and once for AVX-512, and take
 * N_WORDS entries at a time; portable.orc is their definition. */
#pragma once

#include <immintrin.h>

#include "cpu/kernels.h"

#if GLASS_VECTOR_BITS == 512
#define NARROWER_KERNELS glass_kernels_avx2
#else
#define NARROWER_KERNELS glass_kernels_portable
#endif

GLASS_DECLARE_KERNEL (read);
GLASS_DECLARE_KERNEL (halve);
GLASS_DECLARE_KERNEL (filter);
GLASS_DECLARE_KERNEL (upsample);
GLASS_DECLARE_KERNEL (mix);
GLASS_DECLARE_KERNEL (face);
GLASS_DECLARE_KERNEL (shade_run);
GLASS_DECLARE_KERNEL (shade_blocks);
GLASS_DECLARE_KERNEL (fill);
GLASS_DECLARE_KERNEL (encode);
GLASS_DECLARE_KERNEL (subsample);
GLASS_DECLARE_KERNEL (blend);
GLASS_DECLARE_KERNEL (store);

#if GLASS_VECTOR_BITS == 512 && !defined(ONE_BLOCK_WIDE)
#include "cpu/simd/vector512.h"
#else
#include "cpu/simd/vector256.h"
#endif

#define add OP (add_epi16)
#define sub OP (sub_epi16)
#define add_clamped OP (adds_epi16)
#define sub_clamped OP (subs_epi16)
#define times OP (mulhi_epu16)
#define times_signed OP (mulhi_epi16)
#define mean OP (avg_epu16)
#define min OP (min_epi16)
#define max OP (max_epi16)
#define shift_up OP (slli_epi16)
#define splat(value) OP (set1_epi16) ((short) (value))
#define splat_wide OP (set1_epi32)

INLINE Vector
lerp (Vector near, Vector far, Vector weight)
{
  return add (near, times_signed (sub (far, near), weight));
}

INLINE Vector
mix_at (GlassRowMix rows, int i)
{
  return lerp (load (rows.near + i), load (rows.far + i), splat (rows.weight));
}

INLINE Vector
shade (Vector levels, Vector light, Vector gain)
{
  return times (shift_up (min (add (levels, light), splat (GLASS_WHITE)), 3), gain);
}
