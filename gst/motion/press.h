/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* How glass lights up and grows while a finger is on it. */
#pragma once

#include "motion/touch.h"
#include "motion/tween.h"

/* The latest press on a glass. Lengths are px of the frame as stored. */
typedef struct {
  double down_s, up_s; /* `up_s` is INFINITY while it is held. */
  float x, y;          /* The finger, from the glass's centre. */
  /* What was left of the press before it, as this one began. */
  float light, spread;
  GlassMotionState swell;
} GlassPress;

#define GLASS_NO_PRESS ((GlassPress){.down_s = -INFINITY, .up_s = -INFINITY})

/* `changed` says that the finger has chosen another travel. */
void glass_press_touch (GlassPress *press, const GlassTouch *touch, gboolean changed,
                        const GlassPose *plain, const GlassFrameParams *frame);

/* Returns the light that it spills on its neighbours. */
GlassGlow glass_press_apply (const GlassPress *press, double time_s, GlassPose *pose,
                             const GlassFrameParams *frame);
/* Lays that light on a neighbour. */
void glass_press_spill (GlassGlow spill, GlassPose *pose, const GlassFrameParams *frame);
