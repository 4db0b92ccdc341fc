/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The pointer and the keyboard. Both move one focus, which is a glass or one of its items. */
#pragma once

#include "motion/fingers.h"

typedef enum {
  GLASS_KEY_LEFT,
  GLASS_KEY_RIGHT,
  GLASS_KEY_UP,
  GLASS_KEY_DOWN,
  GLASS_KEY_HOME,
  GLASS_KEY_END,
  GLASS_KEY_TAB,
  GLASS_KEY_BACK_TAB,
  GLASS_KEY_ENTER,
  GLASS_KEY_ESCAPE,
} GlassKey;

/* The pointer is at the touch's place, with no button down. */
void glass_focus_hover (GlassTargets *targets, const GlassTouch *pointer);
void glass_focus_clear (GlassTargets *targets, double time_s);

void glass_focus_press_key (GlassTargets *targets, GlassKey key, double time_s);
/* The wheel has turned under the pointer. Positive is up, away from the user. */
void glass_focus_turn_wheel (GlassTargets *targets, const GlassTouch *pointer, double notches);
