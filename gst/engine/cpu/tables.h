/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The functions of plan.h, N_LANES values at a time. */
#pragma once

#include "cpu/outline.h"

#define SUBPIXELS ((float) (1 << GLASS_SUBPIXEL_BITS))
/* Further than any frame is wide, and still safe to add to a position. */
#define MAX_SHIFT_SUBPIXELS (2.0f * GLASS_MAX_FRAME_PX * SUBPIXELS)

INLINE Floats
load_group (const float *row, int group)
{
  Floats values;

  memcpy (&values, row + group * N_LANES, sizeof values);
  return values;
}

INLINE void
store_group (float *row, int group, Floats values)
{
  memcpy (row + group * N_LANES, &values, sizeof values);
}

/* Group `i` of a row, from `samples` of every fourth pixel. */
INLINE Floats
interpolate_samples (const float *samples, int i)
{
  const float *first = samples + i * N_LANES / GLASS_SOFT_STEP;

  return lerp (load_each_4_times (first), load_each_4_times (first + 1),
               to_floats (LANE_NUMBERS % GLASS_SOFT_STEP) / GLASS_SOFT_STEP);
}

G_STATIC_ASSERT (GLASS_SOFT_STEP == 4);

INLINE Floats
table_at (const float *values, int steps, Floats position)
{
  Ints below = to_ints (min (position, splat (steps - 1)));
  Floats first, second;

  look_up_pairs (values, steps, below, &first, &second);
  return lerp (first, second, position - to_floats (below));
}

/* What curve_at () needs of a GlassCurve, worked out before a loop. */
typedef struct {
  const float *values;
  float extent_px, squared_steps_per_px, beyond;
} Curve;

INLINE Curve
curve_of (const GlassCurve *curve)
{
  if (curve->extent_px == 0)
    return (Curve){curve->values, -INFINITY, 0, curve->values[GLASS_CURVE_STEPS]};
  return (Curve){curve->values, curve->extent_px,
                 GLASS_CURVE_STEPS * GLASS_CURVE_STEPS / curve->extent_px,
                 curve->values[GLASS_CURVE_STEPS]};
}

INLINE Floats
curve_at (Curve curve, Floats distance_px)
{
  Ints on_curve = distance_px < curve.extent_px;

  if (!any (on_curve))
    return splat (curve.beyond);
  return where (on_curve,
                table_at (curve.values, GLASS_CURVE_STEPS,
                          root (max (distance_px * curve.squared_steps_per_px, splat (0)))),
                splat (curve.beyond));
}

INLINE Floats
times_lobe (Floats strength, const GlassLobe *lobe, Vectors normal)
{
  if (!any (strength != 0))
    return strength;
  return strength * table_at (lobe->values, GLASS_LOBE_STEPS,
                              GLASS_LOBE_STEPS * clamp (0.5f + 0.5f * normal.y /
                                                                   (magnitude (normal.x) +
                                                                    magnitude (normal.y) + 1e-9f),
                                                        0, 1));
}

INLINE Floats
smoothstep (float from, float to, Floats value)
{
  Floats t = clamp ((value - from) * (1 / (to - from)), 0, 1);

  return t * t * (3 - 2 * t);
}

INLINE Ints
fixed (Floats fraction, float one)
{
  return nearest (clamp (fraction, 0, 1) * one);
}

INLINE Ints
fraction (Floats value)
{
  return fixed (value, G_MAXINT16);
}

INLINE Floats
circle_law (Floats t)
{
  t = clamp (t, 0, 1);
  return 1 - root (t * (2 - t));
}

INLINE Floats
ease (Floats value, float amount)
{
  return value / (1 + amount - amount * value);
}

INLINE Floats
ramp_at (GlassRamp ramp, Floats depth)
{
  return ramp.value *
         clamp ((ramp.gone_px - depth) * (1 / MAX (ramp.gone_px - ramp.full_px, 1e-6f)), 0, 1);
}

INLINE Ints
subpixels (Floats shift, float limit)
{
  return nearest (clamp (shift, -limit, limit));
}
