/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* How a number goes to a new value. */
#pragma once

/* x'' = stiffness (target - x) - 2 damping sqrt (stiffness) x', in seconds. */
typedef struct {
  float stiffness, damping;
  float delay_s; /* Before it starts. */
} GlassSpring;

/* Of `ease=spring`, and of a glass that follows its content. Authored. */
#define GLASS_DEFAULT_SPRING ((GlassSpring){380, 0.82f})

typedef enum {
  GLASS_EASE_STEP,
  GLASS_EASE_LINEAR,
  GLASS_EASE_SMOOTH,
  GLASS_EASE_SPRING,
} GlassEase;

typedef struct {
  GlassEase ease;
  GlassSpring spring;
  double duration_s; /* Of a linear or a smooth tween. */
} GlassEasing;
