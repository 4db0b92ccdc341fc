/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Vectors of floats, as wide as the file that includes this is compiled for. Each operation is
 * exactly rounded, so the width does not change a result. */
#pragma once

#include <math.h>
#include <string.h>

#include "cpu/kernels.h"

#define N_LANES (GLASS_VECTOR_BITS / 32)

typedef float Floats __attribute__ ((vector_size (4 * N_LANES)));
typedef gint32 Ints __attribute__ ((vector_size (4 * N_LANES))); /* As a mask: -1 or 0. */

INLINE Floats
splat (float value)
{
  return value - (Floats){0};
}

INLINE Ints
to_ints (Floats values)
{
  return __builtin_convertvector(values, Ints);
}

INLINE Floats
to_floats (Ints values)
{
  return __builtin_convertvector(values, Floats);
}

#if GLASS_VECTOR_BITS == 512
#include "cpu/simd/lanes512.h"
#elif GLASS_VECTOR_BITS == 256
#include "cpu/simd/lanes256.h"
#else

#define LANE_NUMBERS ((Ints){0, 1, 2, 3})

INLINE Floats
where (Ints mask, Floats then, Floats otherwise)
{
  return (Floats) ((mask & (Ints) then) | (~mask & (Ints) otherwise));
}

INLINE Floats
min (Floats a, Floats b)
{
  return where (a < b, a, b);
}

INLINE Floats
max (Floats a, Floats b)
{
  return where (a > b, a, b);
}

INLINE Floats
root (Floats values)
{
  return (Floats){sqrtf (values[0]), sqrtf (values[1]), sqrtf (values[2]), sqrtf (values[3])};
}

INLINE gboolean
any (Ints values)
{
  return (values[0] | values[1] | values[2] | values[3]) != 0;
}

INLINE Ints
min_ints (Ints a, Ints b)
{
  return (Ints) where (a < b, (Floats) a, (Floats) b);
}

INLINE Ints
max_ints (Ints a, Ints b)
{
  return (Ints) where (a > b, (Floats) a, (Floats) b);
}

INLINE void
store_words (gpointer to, Ints values)
{
  for (int i = 0; i < N_LANES; i++)
    ((guint16 *) to)[i] = values[i];
}

INLINE void
look_up_pairs (const float *table, int steps, Ints index, Floats *first, Floats *second)
{
  *first = (Floats){table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
  table++;
  *second = (Floats){table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
}

#endif

/* NaN gives `low`. */
INLINE Floats
clamp (Floats values, float low, float high)
{
  return min (max (values, splat (low)), splat (high));
}

INLINE Floats
magnitude (Floats values)
{
  return (Floats) ((Ints) values & G_MAXINT32);
}

INLINE Floats
with_sign_of (Floats values, Floats signs)
{
  return (Floats) ((Ints) values ^ ((Ints) signs & G_MININT32));
}

INLINE Floats
lerp (Floats from, Floats to, Floats fraction)
{
  return from + (to - from) * fraction;
}

INLINE Ints
nearest (Floats values)
{
  return to_ints (values + with_sign_of (splat (0.5f), values));
}

INLINE Ints
load_ints (const gint32 *from)
{
  Ints values;

  memcpy (&values, from, sizeof values);
  return values;
}

INLINE void
store_ints (gint32 *to, Ints values)
{
  memcpy (to, &values, sizeof values);
}
