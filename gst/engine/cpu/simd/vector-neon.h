/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The part of vector.h that is particular to 64-bit ARM. vector-avx2.h explains the functions. */
#pragma once

#include <arm_neon.h>

#define N_WORDS 8

typedef uint16x8_t Vector;

#define AS_SIGNED(function, a, b) ((Vector) function ((int16x8_t) (a), (int16x8_t) (b)))

#define add vaddq_u16
#define sub vsubq_u16
#define times_low vmulq_u16
#define add_clamped(a, b) AS_SIGNED (vqaddq_s16, a, b)
#define sub_clamped(a, b) AS_SIGNED (vqsubq_s16, a, b)
#define sub_floored vqsubq_u16
#define scale(a, b) AS_SIGNED (vqrdmulhq_s16, a, b)
#define zip_low vzip1q_u16
#define zip_high vzip2q_u16
#define mean vrhaddq_u16
#define min(a, b) AS_SIGNED (vminq_s16, a, b)
#define max(a, b) AS_SIGNED (vmaxq_s16, a, b)
#define shift_up(values, bits) ((values) << (bits))
#define shift_down(values, bits) ((values) >> (bits))
#define splat(value) vdupq_n_u16 ((guint16) (value))
#define min_pairs(a, b) ((Pairs) vminq_s32 ((int32x4_t) (a), (int32x4_t) (b)))
#define max_pairs(a, b) ((Pairs) vmaxq_s32 ((int32x4_t) (a), (int32x4_t) (b)))
#define pick_bytes(bytes, index) ((Vector) vqtbl1q_u8 ((uint8x16_t) (bytes), (uint8x16_t) (index)))

INLINE Vector
times (Vector a, Vector b)
{
  return vuzp2q_u16 ((Vector) vmull_u16 (vget_low_u16 (a), vget_low_u16 (b)),
                     (Vector) vmull_high_u16 (a, b));
}

INLINE Vector
times_signed (Vector a, Vector b)
{
  return vuzp2q_u16 (
      (Vector) vmull_s16 (vget_low_s16 ((int16x8_t) a), vget_low_s16 ((int16x8_t) b)),
      (Vector) vmull_high_s16 ((int16x8_t) a, (int16x8_t) b));
}

INLINE Vector
load (gconstpointer from)
{
  return (Vector) vld1q_u8 (from);
}

INLINE void
put (gpointer to, Vector values)
{
  vst1q_u8 (to, (uint8x16_t) values);
}

INLINE Vector
load_bytes (gconstpointer from)
{
  return vmovl_u8 (vld1_u8 (from));
}

INLINE void
put_bytes (gpointer to, Vector values)
{
  vst1_u8 (to, vmovn_u16 (values));
}

INLINE void
put_bytes_of_two (gpointer to, Vector first, Vector second)
{
  vst1q_u8 (to, vuzp1q_u8 ((uint8x16_t) first, (uint8x16_t) second));
}

INLINE Vector
load_repeated (gconstpointer from)
{
  return load (from);
}

INLINE Vector
load_widened (const gint16 *from)
{
  return (Vector) vmovl_s16 (vld1_s16 (from));
}

INLINE gboolean
is_zero (Vector values)
{
  return vmaxvq_u32 ((uint32x4_t) values) == 0;
}

INLINE Vector
in_order (Vector values)
{
  return values;
}

INLINE Vector
narrow (Vector first, Vector second)
{
  return vuzp1q_u16 (first, second);
}

INLINE void
split (Vector first, Vector second, Vector *low, Vector *high)
{
  *low = vuzp1q_u16 (first, second);
  *high = vuzp2q_u16 (first, second);
}

INLINE void
load_pairs (gconstpointer from, Vector *low, Vector *high)
{
  split (load (from), load ((const guint16 *) from + N_WORDS), low, high);
}

INLINE void
put_pairs (gpointer to, Vector low, Vector high)
{
  put (to, vzip1q_u16 (low, high));
  put ((guint16 *) to + N_WORDS, vzip2q_u16 (low, high));
}

INLINE Vector
load_eights (const guint16 *words, const guint32 *index)
{
  return load (words + *index);
}
