/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Live touches. They land on a copy of the last frame's glasses, so a touch never waits while the
 * next frame is posed; that frame collects the gestures which they made. The caller locks. */
#pragma once

#include "motion/focus.h"

typedef struct {
  GlassPose plain;      /* Owns its name, a GRefString, and its settings. */
  GlassGesture gesture; /* The latest. */
  gboolean is_driven;   /* An animation or a binding would undo what a finger writes. */
} GlassLiveTarget;

typedef struct {
  char *name; /* A GRefString. */
  GlassGesture gesture;
} GlassLiveGesture;

typedef struct {
  GlassTargets targets;
  GlassFrameParams frame;
  double time_s;   /* On the live clock. */
  GArray *glasses; /* GlassLiveTarget. */
  GArray *pending; /* GlassLiveGesture: those that no frame has collected yet. */
} GlassLive;

/* An array that releases what its elements own. */
GArray *glass_live_targets_new (void);

void glass_live_init (GlassLive *live);
void glass_live_clear (GlassLive *live);

/* Touches land on `*glasses` from now on. It is swapped with the previous array, for reuse. */
void glass_live_publish (GlassLive *live, GArray **glasses, const GlassFrameParams *frame,
                         double time_s);

/* As glass_targets_touch (). The touch's time is not read. */
gboolean glass_live_touch (GlassLive *live, GlassTouch touch, GArray *events);
/* The same for a mouse, which also hovers. */
gboolean glass_live_point (GlassLive *live, GlassTouch touch, GArray *events);
void glass_live_press_key (GlassLive *live, GlassKey key, GArray *events);
void glass_live_turn_wheel (GlassLive *live, double x, double y, double notches, GArray *events);
/* Lifts every finger, and drops the focus. */
void glass_live_cancel_all (GlassLive *live, GArray *events);
