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

/* Four floats that are neighbours in memory, for each lane. */
typedef struct {
  Floats of[4];
} Quads;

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
#include "cpu/simd/lanes-avx512.h"
#elif GLASS_VECTOR_BITS == 256
#include "cpu/simd/lanes-avx2.h"
#elif defined(__SSE4_1__)
#include "cpu/simd/lanes-sse4.h"
#else
#include "cpu/simd/lanes-generic.h"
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
