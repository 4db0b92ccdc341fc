/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Routes each touch to its glass, and reports the events that it causes. It serves both a scene's
 * touches and live ones. */
#pragma once

#include "motion/gesture.h"

/* The glasses that touches can reach, numbered from the bottom up. */
typedef struct GlassTargets GlassTargets;

struct GlassTargets {
  const GlassFrameParams *frame;
  guint n_targets;
  /* The glass as it would be without these touches. Its name is a GRefString. */
  void (*pose) (GlassTargets *targets, guint index, double time_s, GlassPose *plain);
  /* Its latest gesture, or NULL. */
  const GlassGesture *(*last) (GlassTargets *targets, guint index);
  /* `changed` says that the gesture has chosen another travel. */
  void (*record) (GlassTargets *targets, guint index, GlassGesture *gesture, gboolean changed);
  GArray *events; /* GlassEvent: appended to. */
};

/* A snapshot of one glass at a time. */
typedef struct {
  guint index;
  const GlassControl *control;
  GlassGesture gesture;
  GlassPose plain, shown; /* Without the gesture, and with it. */
} GlassTarget;

typedef enum {
  GLASS_EVENT_PRESS,
  GLASS_EVENT_RELEASE,
  GLASS_EVENT_CHANGE,
  GLASS_EVENT_ITEM,
} GlassEventKind;

typedef struct {
  GlassEventKind kind;
  char *name; /* The glass's; a GRefString. */
  GlassTouch touch;
  double value; /* The travel or the item that was chosen, or whether a release was a click. */
  const GlassDrag *drag; /* Of a change. */
} GlassEvent;

/* An array that releases its events' names. */
GArray *glass_events_new (void);

GlassTarget glass_targets_read (GlassTargets *targets, guint index, double time_s);

/* The glass that would take a finger that came down there. -1 for none, and for NAN coordinates. */
int glass_targets_find (GlassTargets *targets, const GlassTouch *touch);

/* Coordinates that are NAN stand for the finger's last place. Returns whether a glass took it. */
gboolean glass_targets_touch (GlassTargets *targets, GlassTouch touch);
gboolean glass_targets_touch_one (GlassTargets *targets, guint index, GlassTouch touch);

/* Starts a glass's travel towards `goal`, and records the gesture. */
void glass_targets_send (GlassTargets *targets, GlassTarget *target, double time_s, double goal);
