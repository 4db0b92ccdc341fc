/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What fingers do, from a scene file or live. */
#pragma once

#include <glib.h>

#define GLASS_MAX_FINGERS 32
/* Touch screens number their fingers from 0, so these cannot clash with them. */
#define GLASS_MOUSE_FINGER G_MAXUINT
#define GLASS_KEYBOARD_FINGER (G_MAXUINT - 1)

typedef enum {
  GLASS_PHASE_DOWN,
  GLASS_PHASE_MOVE,
  GLASS_PHASE_UP,
  GLASS_PHASE_CANCEL, /* An up that chooses nothing. */
} GlassPhase;

#define GLASS_PHASE_NAMES "down", "move", "up", "cancel"

typedef struct {
  double time_s;
  GlassPhase phase;
  guint finger;
  double x, y;
} GlassTouch;

static inline gboolean
glass_phase_lifts (GlassPhase phase)
{
  return phase == GLASS_PHASE_UP || phase == GLASS_PHASE_CANCEL;
}
