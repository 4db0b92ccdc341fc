/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "motion/gel.h"

#include <math.h>

#include "motion/tween.h"

/* Fitted to traces of the tab lens on an iPhone 17 Pro Max. */
const GlassGel glass_lens_gel = {0.048, 6.2e-5, 7.2e-5, -5.0 / 3, 0.20, -0.28, 0.17, {170, 0.74f}};

/* A step of the spring is a 2x2 matrix on its value and its velocity. These are the columns. */
typedef struct {
  GlassMotionState of_value, of_velocity;
} Step;

static void
seek (GlassMotionState *strain, double target, const Step *step)
{
  double left = strain->value - target, velocity = strain->velocity;

  strain->value = target + left * step->of_value.value + velocity * step->of_velocity.value;
  strain->velocity = left * step->of_value.velocity + velocity * step->of_velocity.velocity;
}

GlassPoint
glass_gel_strain (const GlassGel *gel, const GlassPoint path_pt[GLASS_GEL_STEPS + 1])
{
  const double step_s = 1 / GLASS_GEL_STEPS_PER_S, smoothing = 1 - exp (-step_s / gel->smoothing_s);
  const Step step = {glass_spring_after (gel->spring, (GlassMotionState){1, 0}, step_s),
                     glass_spring_after (gel->spring, (GlassMotionState){0, 1}, step_s)};
  GlassMotionState strain_x = {0}, strain_y = {0};
  GlassPoint velocity = {0};
  double smooth_speed = 0, sideways = 1;

  for (int i = GLASS_GEL_STEPS; i > 0; i--) {
    velocity.x += smoothing * ((path_pt[i - 1].x - path_pt[i].x) / step_s - velocity.x);
    velocity.y += smoothing * ((path_pt[i - 1].y - path_pt[i].y) / step_s - velocity.y);

    double speed_squared = velocity.x * velocity.x + velocity.y * velocity.y;
    double speed = sqrt (speed_squared), gained = smoothing * (speed - smooth_speed);
    double drive = gel->per_acceleration * gained / step_s + gel->per_speed * speed;
    double along = CLAMP (drive, -gel->max_along, gel->max_along);
    double across = CLAMP (gel->across_per_along * drive, gel->min_across, gel->max_across);

    smooth_speed += gained;
    /* Authored: outlines do not turn, so a slanted travel shares its strain between the axes. */
    if (speed_squared > 0)
      sideways = velocity.x * velocity.x / speed_squared;
    seek (&strain_x, across + (along - across) * sideways, &step);
    seek (&strain_y, along + (across - along) * sideways, &step);
  }
  return (GlassPoint){strain_x.value, strain_y.value};
}
