/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Live touches. They land on a copy of the last frame's glasses, so a touch never waits while the
 * next frame is posed; that frame collects the gestures which they made. The caller locks. */
#pragma once

#include "motion/dots.h"
#include "motion/focus.h"

/* One thing that the viewer does. */
typedef struct {
  enum {
    GLASS_INPUT_TOUCH, /* Of a finger, or of the mouse, which also hovers. */
    GLASS_INPUT_KEY,
    GLASS_INPUT_WHEEL,
    GLASS_INPUT_CANCEL, /* It lifts every finger, and drops the focus. */
  } kind;
  GlassTouch touch; /* For the wheel, the pointer's place. Its time is not read. */
  GlassKey key;
  double notches; /* Positive is up. */
} GlassInput;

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
  GlassDots dots;
} GlassLive;

/* An array that releases what its elements own. */
GArray *glass_live_targets_new (void);

void glass_live_init (GlassLive *live);
void glass_live_clear (GlassLive *live);

/* Touches land on `*glasses` from now on. It is swapped with the previous array, for reuse. */
void glass_live_publish (GlassLive *live, GArray **glasses, const GlassFrameParams *frame,
                         double time_s);

/* Appends the GlassEvents that it causes. Returns whether it is a touch that a glass took. */
gboolean glass_live_take (GlassLive *live, GlassInput input, GArray *events);
