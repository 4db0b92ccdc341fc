/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "motion/tween.h"

#include <math.h>

/* A spring is at rest after this many time constants, when under a millionth of its way is left. */
#define SETTLED_DECAYS 17.0
#define NEARLY_CRITICAL 1e-4

static double
slowest_decay_per_s (GlassSpring spring)
{
  double damping = spring.damping;

  return sqrt ((double) spring.stiffness) *
         (damping <= 1 ? damping : damping - sqrt (damping * damping - 1));
}

GlassMotionState
glass_spring_after (GlassSpring spring, GlassMotionState from, double elapsed_s)
{
  double natural = sqrt ((double) spring.stiffness), decay = spring.damping * natural;
  double ringing = sqrt (fabs (spring.stiffness - decay * decay));
  double even, odd; /* The two solutions, which start as 1 and as t. */

  if (ringing < NEARLY_CRITICAL * natural) {
    even = exp (-decay * elapsed_s);
    odd = even * elapsed_s;
  } else if (spring.damping < 1) {
    double envelope = exp (-decay * elapsed_s);

    even = envelope * cos (ringing * elapsed_s);
    odd = envelope * sin (ringing * elapsed_s) / ringing;
  } else {
    double slow = exp ((ringing - decay) * elapsed_s), fast = exp (-(ringing + decay) * elapsed_s);

    even = (slow + fast) / 2;
    odd = (slow - fast) / (2 * ringing);
  }
  return (GlassMotionState){
      from.value * even + (from.velocity + decay * from.value) * odd,
      from.velocity * even - (decay * from.velocity + spring.stiffness * from.value) * odd,
  };
}

static void
remove_overshoot (GlassTween *tween)
{
  /* Any faster, and even a critically damped spring would cross its target. */
  double fastest = sqrt ((double) tween->spring.stiffness) * (tween->to - tween->from.value);

  tween->spring.damping = MAX (tween->spring.damping, 1);
  tween->from.velocity = CLAMP (tween->from.velocity, MIN (fastest, 0), MAX (fastest, 0));
}

GlassTween
glass_tween_begin (double start_s, GlassMotionState from, double to, GlassEasing easing,
                   gboolean calm)
{
  GlassTween tween = {easing.ease, easing.spring, start_s, start_s, from, to};

  if (easing.ease == GLASS_EASE_SPRING) {
    if (calm)
      remove_overshoot (&tween);
    tween.end_s += SETTLED_DECAYS / slowest_decay_per_s (tween.spring);
  } else if (easing.ease != GLASS_EASE_STEP) {
    tween.end_s += easing.duration_s;
  }
  return tween;
}

GlassMotionState
glass_tween_at (const GlassTween *tween, double time_s)
{
  if (time_s >= tween->end_s)
    return (GlassMotionState){tween->to};
  if (time_s < tween->start_s)
    return (GlassMotionState){tween->from.value};

  double way = tween->to - tween->from.value, elapsed_s = time_s - tween->start_s;

  if (tween->ease == GLASS_EASE_SPRING) {
    GlassMotionState left = glass_spring_after (
        tween->spring, (GlassMotionState){-way, tween->from.velocity}, elapsed_s);

    return (GlassMotionState){tween->to + left.value, left.velocity};
  }

  double duration_s = tween->end_s - tween->start_s, t = elapsed_s / duration_s;

  if (tween->ease == GLASS_EASE_LINEAR)
    return (GlassMotionState){tween->from.value + way * t, way / duration_s};
  return (GlassMotionState){tween->from.value + way * t * t * (3 - 2 * t),
                            way * 6 * t * (1 - t) / duration_s};
}

guint
glass_count_until (GArray *timed, gsize offset, double time_s)
{
  gsize stride = g_array_get_element_size (timed);
  guint low = 0, high = timed->len;

  while (low < high) {
    guint middle = low + (high - low) / 2;

    if (G_STRUCT_MEMBER (double, timed->data, middle *stride + offset) <= time_s)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}
