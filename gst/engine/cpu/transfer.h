/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Transfer functions, N_LANES values at a time. Signal and light are from 0 to 1.
 *
 * They use no table, since only AVX-512 can look one up quickly. Each takes a root, which makes its
 * curve smooth, and then a polynomial or a ratio of two. Those are minimax fits to ITU-R BT.2100
 * and BT.1886, within half a 10-bit code of the signal. */
#pragma once

#include "cpu/lanes.h"

#define MANTISSA_BITS 23
#define MANTISSA ((1 << MANTISSA_BITS) - 1)
#define EXPONENT_BIAS 127
#define LN2 ((float) G_LN2)

/* A float's exponent is the whole part of its logarithm, and a polynomial gives the rest. These two
 * are within 0.00012, and exact at powers of 2. */
INLINE Floats
log2_of (Floats value)
{
  Ints bits = (Ints) value;
  Floats t = to_floats (bits & MANTISSA) * 0x1p-23f;

  return to_floats ((bits >> MANTISSA_BITS) - EXPONENT_BIAS) +
         t * (1.43872574f + t * (-0.67778397f + t * (0.32118892f - t * 0.08213069f)));
}

/* `power` is within 126 of 0. */
INLINE Floats
exp2_of (Floats power)
{
  Ints bits = to_ints (power * 0x1p23f);
  Floats t = to_floats (bits & MANTISSA) * 0x1p-23f;

  return (Floats) ((bits & ~MANTISSA) +
                   (Ints) (1 + t * (0.69542435f + t * (0.22630768f + t * 0.07826797f))));
}

/* It keeps the sign. */
INLINE Floats
sdr_to_light (Floats signal)
{
  Floats size = magnitude (signal), r = root (size);

  return signal * size * (0.0417707f + r * (1.2431154f + r * (-0.4238233f + r * 0.1392646f)));
}

/* `q` is the fourth root of the light. */
INLINE Floats
sdr_to_signal (Floats q)
{
  return q * (0.063349f + q * (1.6442604f + q * (-1.5349322f + q * (1.2330094f - q * 0.4056866f))));
}

/* HLG's light is the scene's, times 3. Up to a signal of 0.5, it is then the signal's square. */
INLINE Floats
hlg_to_light (Floats signal)
{
  Floats d = max (signal - 0.5f, splat (0));
  Floats r = signal + d * d * (1.8307426f + d * (1.2640755f + d * 1.8568935f));

  return r * r;
}

INLINE Floats
hlg_to_signal (Floats light)
{
  Floats r = min (root (light), splat (1.7320508f)), d = max (r - 0.5f, splat (0));
  Floats d2 = d * d;

  return r + d2 * (d * 3.3789378f - 1.7049251f +
                   d2 * (d * 4.663685f - 5.0264818f + d2 * (d * 0.4911719f - 2.3551513f)));
}

INLINE Floats
pq_to_light (Floats signal)
{
  Floats r = root (signal);
  Floats q = r * (0.2639887f + r * 1.1607251f) /
             (1 + r * (8.4696271f + r * (-11.4064184f + r * 3.3609277f)));

  return (q * q) * (q * q);
}

INLINE Floats
pq_to_signal (Floats light)
{
  Floats r = root (min (light, splat (1))), q = root (r);

  return r * (10.793671f + q * (1276.3317f + q * 70.995079f)) /
         (1 + q * (28.844944f + q * (451.13369f + q * 876.99816f)));
}
