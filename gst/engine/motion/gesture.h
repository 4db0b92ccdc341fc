/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What a finger does to one glass: a press and, if its control can be dragged, a travel. Each touch
 * makes a new GlassGesture from the last one, which gives the state in closed form until the next.
 */
#pragma once

#include "motion/drag.h"
#include "motion/gel.h"
#include "motion/press.h"

typedef enum {
  GLASS_GRIP_NONE,      /* The travel is what the settings say. */
  GLASS_GRIP_HELD,      /* It follows the finger. */
  GLASS_GRIP_RELEASED,  /* It stays where the finger left it, until the settings change. */
  GLASS_GRIP_RETURNING, /* It is on its way to what the settings say. */
} GlassGrip;

typedef struct {
  GlassTouch touch; /* The latest. Its time is the gesture's. */
  GlassGrip grip;
  GlassPress press;
  GlassDragState drag;
  GlassDragState scroll;
  gboolean has_scroll; /* The rows have been scrolled, so `scroll` is valid. */
  gboolean may_drag;   /* The finger came down where it can move the travel, or else the rows. */
  double setting;      /* The travel that the settings gave when it was released. */
  int item;            /* The item that the finger, the pointer or the keyboard is on, or 0, */
  int down_item;       /* and the one that the finger came down on; -1 on a menu still opening. */
  GlassTween focus;    /* Towards 1 while the pointer or the keyboard is on the glass. */
} GlassGesture;

#define GLASS_NO_GESTURE ((GlassGesture){.touch.time_s = -INFINITY, .press = GLASS_NO_PRESS})

/* In all that follow, `plain` is the glass at that time without this gesture. */

/* These two return whether the choice, `drag.choice.to`, has changed. */
gboolean glass_gesture_touch (GlassGesture *gesture, const GlassTouch *touch,
                              const GlassPose *plain, const GlassFrameParams *frame);
gboolean glass_gesture_send (GlassGesture *gesture, double time_s, double goal,
                             const GlassPose *plain, const GlassFrameParams *frame);

/* The travel that is chosen, by the gesture or else by the settings. */
double glass_gesture_choice (const GlassGesture *gesture, double time_s, const GlassPose *plain,
                             const GlassFrameParams *frame);

/* Scrolls the rows by `by_pt`, and then clamps the offset between `least_pt` and `most_pt`. */
void glass_gesture_scroll (GlassGesture *gesture, double time_s, double by_pt, double least_pt,
                           double most_pt, const GlassPose *plain, const GlassFrameParams *frame);

void glass_gesture_focus (GlassGesture *gesture, double time_s, gboolean has_focus, int item);

/* Starts the travel back to where the settings have it in `goal`. Returns FALSE if there is no
 * need. */
gboolean glass_gesture_return (GlassGesture *gesture, double time_s, GlassEasing easing,
                               const GlassPose *plain, const GlassPose *goal,
                               const GlassFrameParams *frame);

/* Whether the gesture, and not the settings, says what the travel is. */
gboolean glass_gesture_overrides (const GlassGesture *gesture, double time_s,
                                  const GlassPose *plain, const GlassFrameParams *frame);

/* Changes a plain pose. Returns the light that spills on its neighbours. */
GlassGlow glass_gesture_apply (const GlassGesture *gesture, double time_s, GlassPose *pose,
                               const GlassFrameParams *frame);

/* A history is a GArray of one glass's gestures, in time order. */
guint glass_history_count (GArray *history, double until_s);
/* The last gesture at or before `time_s`, or NULL. */
GlassGesture *glass_history_find (GArray *history, double time_s);
/* It replaces a gesture of the same time. */
void glass_history_add (GArray *history, const GlassGesture *gesture);
/* Adds the travel's recent positions to a path for glass_gel_strain (). */
void glass_history_add_path (GArray *history, double time_s, double step_pt, GlassPoint *path_pt);
