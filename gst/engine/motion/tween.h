/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* One number on its way to another. Every tween has a closed form, so any instant costs the same.
 */
#pragma once

#include "model/control.h"

typedef struct {
  double value, velocity;
} GlassMotionState;

/* It is at `from` until `start_s`, and exactly at `to` from `end_s`. Zeroed, it rests at 0. */
typedef struct {
  GlassEase ease;
  GlassSpring spring;
  double start_s, end_s;
  GlassMotionState from;
  double to;
} GlassTween;

/* Only a spring takes up the velocity of `from`. A `calm` one never overshoots. */
GlassTween glass_tween_begin (double start_s, GlassMotionState from, double to, GlassEasing easing,
                              gboolean calm);
GlassMotionState glass_tween_at (const GlassTween *tween, double time_s);

/* It starts after the spring's delay. With a spring of all zeros, it is there at once. */
static inline GlassTween
glass_tween_spring (double start_s, GlassMotionState from, double to, GlassSpring spring,
                    gboolean calm)
{
  return glass_tween_begin (
      start_s + spring.delay_s, from, to,
      (GlassEasing){spring.stiffness > 0 ? GLASS_EASE_SPRING : GLASS_EASE_STEP, spring}, calm);
}

/* A spring with its target at 0, `elapsed_s` after it was at `from`. */
GlassMotionState glass_spring_after (GlassSpring spring, GlassMotionState from, double elapsed_s);

/* How many elements of a timed array are at or before `time_s`. Its elements are in time order, and
 * hold their time as a double, `offset` bytes in. */
guint glass_count_until (GArray *timed, gsize offset, double time_s);
