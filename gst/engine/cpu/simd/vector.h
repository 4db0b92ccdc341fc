/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What the vector kernels share. They are compiled once for each set, and take N_WORDS entries at a
 * time; portable.orc is their definition.
 *
 * Each instruction set gives a Vector of 16-bit words, the same few ways to load, store and shuffle
 * one, and this arithmetic on each word:
 *   add, sub, times_low          wrap around
 *   add_clamped, sub_clamped     saturate as signed
 *   sub_floored                  stops at 0
 *   times, times_signed          the high word of the product
 *   mean                         unsigned, and rounded up
 *   min, max                     signed
 *   shift_up, shift_down         shift in zeros */
#pragma once

#include <string.h>

#include "cpu/kernels.h"

/* The set that takes what is too short for a vector, or packed in a rare way. */
#if GLASS_VECTOR_BITS == 512
#define NARROWER_KERNELS glass_kernels_avx2
#elif GLASS_VECTOR_BITS == 256
#define NARROWER_KERNELS glass_kernels_v128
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
GLASS_DECLARE_KERNEL (darken);
GLASS_DECLARE_KERNEL (encode);
GLASS_DECLARE_KERNEL (encode_chroma);
GLASS_DECLARE_KERNEL (blend_luma);
GLASS_DECLARE_KERNEL (blend);
GLASS_DECLARE_KERNEL (store);

#ifdef __aarch64__
#include "cpu/simd/vector-neon.h"
#else
#include "cpu/simd/vector-x86.h"
#endif

/* A Vector, taken as 32-bit integers. */
typedef gint32 Pairs __attribute__ ((vector_size (sizeof (Vector))));

INLINE Vector
splat_pairs (gint32 value)
{
  return (Vector) (value + (Pairs){0});
}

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
