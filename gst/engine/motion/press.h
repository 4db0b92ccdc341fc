/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* How glass grows, leans and lights up while a finger is on it. */
#pragma once

#include "motion/touch.h"
#include "motion/tween.h"

/* The latest press on a glass. Lengths are px of the frame as stored. */
typedef struct {
  double down_s, up_s;  /* `up_s` is INFINITY while it is held. */
  float min_s;          /* How long it lasts at least. */
  float x, y;           /* The finger, from the glass's centre and held within it, */
  float down_x, down_y; /* and where it came down. */
  double dragged_s;     /* When it had first gone far, or INFINITY. */
  /* What was left of the press before it, as this one began. */
  float light;
  GlassTween swell_before;
  GlassTween pull_x, pull_y;
} GlassPress;

#define GLASS_NO_PRESS ((GlassPress){.down_s = -INFINITY, .up_s = -INFINITY})

/* `jump_pt` is how far a finger that comes down makes the travel jump. */
void glass_press_touch (GlassPress *press, const GlassTouch *touch, float jump_pt,
                        const GlassPose *plain, const GlassFrameParams *frame);

/* Returns the light that it spills on its neighbours. */
GlassGlow glass_press_apply (const GlassPress *press, double time_s, GlassPose *pose,
                             const GlassFrameParams *frame);
/* Lays that light on a neighbour. */
void glass_press_spill (GlassGlow spill, GlassPose *pose, const GlassFrameParams *frame);
