/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What a finger does to one glass.
 *
 * Besides its press, a finger may carry one number, the glass's travel: for a tab bar the lens's
 * place in tabs, for a cover sheet its bottom edge as a share of the frame's height, and for
 * Control Center its presence. Each touch makes a new GlassGesture from the last one, and that
 * gives the glass's state in closed form until the next. */
#pragma once

#include "motion/gel.h"
#include "motion/press.h"
#include "motion/touch.h"

typedef enum {
  GLASS_GRIP_NONE,      /* The travel is what the settings say. */
  GLASS_GRIP_HELD,      /* It follows the finger. */
  GLASS_GRIP_LEFT,      /* It stays where it was left, until the settings move it. */
  GLASS_GRIP_RETURNING, /* It is on its way to what the settings say. */
} GlassGrip;

typedef struct {
  double time_s;
  GlassGrip grip;
  guint finger;
  GlassPress press;
  GlassTween travel;
  float grab;    /* The travel less the finger's place. */
  float origin;  /* The tab or the end that the finger took it from. */
  float setting; /* What the settings said when it was left. */
} GlassGesture;

#define GLASS_NO_GESTURE ((GlassGesture){.time_s = -INFINITY, .press = GLASS_NO_PRESS})

/* What a lifted finger has chosen. */
typedef struct {
  gboolean is_inside;
  gboolean changed;
  int choice; /* The tab, or whether it is pulled open. */
} GlassOutcome;

/* GLASS_PROPERTY_BIT of each that says what the role's travel is; 0 if it has none. */
guint64 glass_gesture_properties (GlassRole role);

gboolean glass_touch_is_at_top (const GlassTouch *touch, const GlassFrameParams *frame);
/* Whether a finger at the top of the frame would pull this glass out. */
gboolean glass_pose_awaits_pull (const GlassPose *pose, const GlassFrameParams *frame);
gboolean glass_pose_is_under (const GlassPose *pose, const GlassTouch *touch,
                              const GlassFrameParams *frame);

/* In all that follow, `plain` is the glass at that time without this gesture. */

GlassOutcome glass_gesture_touch (GlassGesture *gesture, const GlassTouch *touch,
                                  const GlassPose *plain, const GlassFrameParams *frame);

/* The settings take the travel back, to where they have it in `goal`. Returns FALSE if there is
 * nothing to change. */
gboolean glass_gesture_return (GlassGesture *gesture, double time_s, GlassEasing easing,
                               const GlassPose *plain, const GlassPose *goal,
                               const GlassFrameParams *frame);

/* Whether the gesture, and not the settings, says what the travel is. */
gboolean glass_gesture_rules (const GlassGesture *gesture, double time_s, const GlassPose *plain,
                              const GlassFrameParams *frame);

/* Changes a plain pose. Returns the light that spills on its neighbours. */
GlassGlow glass_gesture_apply (const GlassGesture *gesture, double time_s, GlassPose *pose,
                               const GlassFrameParams *frame);

/* The last of a history of gestures that is at or before `time_s`, or NULL. */
const GlassGesture *glass_gestures_find (GArray *history, double time_s);

/* Adds the way that a history has carried a tab bar's lens to a path for glass_gel_strain (). */
void glass_gestures_add_path (GArray *history, double time_s, double tab_pt, GlassPoint *path_pt);
