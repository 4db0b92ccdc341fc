/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What the vector kernels share. They are compiled once for each set, and take N_WORDS entries at a
 * time. Those that portable.orc has too must give its bits.
 *
 * Each instruction set gives a Vector of 16-bit words, the same few ways to load, store and shuffle
 * one, and this arithmetic on each word:
 *   add, sub, times_low          wrap around
 *   add_clamped, sub_clamped     saturate as signed
 *   sub_floored                  stops at 0
 *   times, times_signed          the high word of the product
 *   scale                        a signed word times a fraction, rounded
 *   mean                         unsigned, and rounded up
 *   min, max                     signed
 *   zip_low, zip_high            half of each eight words of two vectors, in turn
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
GLASS_DECLARE_KERNEL (decode);
GLASS_DECLARE_KERNEL (encode);
GLASS_DECLARE_KERNEL (encode_chroma);
GLASS_DECLARE_KERNEL (blend_luma);
GLASS_DECLARE_KERNEL (blend);
GLASS_DECLARE_KERNEL (store);

#if defined(GLASS_NO_INTRINSICS)
#include "cpu/simd/vector-generic.h"
#elif defined(__aarch64__)
#include "cpu/simd/vector-neon.h"
#else
#include "cpu/simd/vector-x86.h"
#endif

#ifndef GLASS_NO_INTRINSICS
/* Word `i` of each eight, in the place of them all. */
#define repeat_word(values, i) pick_bytes (values, splat (0x0100 + 0x0202 * (i)))

/* Units of 3 bytes are left to the narrowest vectors, which can shuffle any byte to any place. */
#define TAKES_TRIPLES (N_WORDS == 8)

/* Byte `at` of each of eight such units, as words. */
INLINE Vector
load_third (const guint8 *units, int at)
{
  static const guint16 in_first[] = {0, 3, 6, 9, 0x80, 0x80, 0x80, 0x80};
  static const guint16 in_second[] = {0x80, 0x80, 0x80, 0x80, 4, 7, 10, 13};

  return pick_bytes (load (units), add (load_repeated (in_first), splat (0x8000 + at))) |
         pick_bytes (load (units + 8), add (load_repeated (in_second), splat (0x8000 + at)));
}
#endif

/* Word `at` of each of N_WORDS units of 8 bytes. */
INLINE Vector
load_fourth (const guint8 *units, int at)
{
  Vector even[2], odd[2], low, high;

  load_pairs (units, &even[0], &odd[0]);
  load_pairs (units + 2 * sizeof (Vector), &even[1], &odd[1]);
  split (at % 2 ? odd[0] : even[0], at % 2 ? odd[1] : even[1], &low, &high);
  return in_order (at < 2 ? low : high);
}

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

/* The same by any fraction, for words that are less than 32768 apart. */
INLINE Vector
towards (Vector from, Vector to, Vector fraction)
{
  return add (from, scale (sub (to, from), fraction));
}

INLINE Vector
clamp_level (Vector levels)
{
  return min (max (levels, splat (0)), splat (GLASS_WHITE));
}

typedef struct {
  Vector of[3];
} Colours;

INLINE Vector
load_constant (const GlassConstant *constant)
{
  return *(const Vector __attribute__ ((may_alias)) *) constant->lanes;
}

#if N_WORDS <= GLASS_BLOCK
/* From entry `i` on of an array that each block has, `stride` bytes apart. */
INLINE Vector
load_from_blocks (gconstpointer array, int stride, int i)
{
  return load ((const guint8 *) array + (guint) i / GLASS_BLOCK * stride +
               (guint) i % GLASS_BLOCK * 2);
}
#endif
