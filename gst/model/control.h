/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* How a role answers a finger, and what it is made of. Each kind of control is one of these tables,
 * in a file of its own in gst/controls. Its functions are pure, and any thread may call them. */
#pragma once

#include "model/parts.h"
#include "model/properties.h"
#include "model/roles.h"

/* x'' = stiffness (target - x) - 2 damping sqrt (stiffness) x', in seconds. */
typedef struct {
  float stiffness, damping;
} GlassSpring;

/* A control's travel is the one number that a drag changes. Its stops are the whole numbers from 0
 * to `last_stop`, and on the frame it lies at origin_px + travel x step_px. */
typedef struct {
  double origin_px, step_px;
  int last_stop;
  double travel; /* Where the pose has it. */
} GlassTrack;

typedef struct {
  GlassPropertySet properties; /* Those that say what the travel is, while no finger does. */
  GlassProperty writes;        /* The one that a live finger sets to the travel, or 0. */
  const char *message, *key;   /* Posted when a finger changes it, and the value's key, */
  GType type;                  /* and type. */

  GlassTrack (*track) (const GlassPose *pose, const GlassFrameParams *frame);
  /* `released_s` is how long ago the finger lifted; it is negative while the finger is down. */
  void (*move) (GlassPose *pose, double travel, double released_s, const GlassFrameParams *frame);
  gboolean is_vertical;
  gboolean snaps; /* The properties can only name a stop, so a scene's change of them is eased. */
  gboolean jumps; /* It comes to the finger. Otherwise it keeps its distance. */
  GlassSpring follow, settle; /* While the finger is down, and after it. */
  double flick_s;             /* It settles where its speed would take it in this time. */
  float overrun_pt;           /* Rubber-band limit past each end. */

  /* For a control that is pulled out of the top of the frame: how its settings say "closed", and
   * the fraction of the width at which its part of that edge begins. */
  void (*close) (GlassSettings *settings, const GlassFrameParams *frame);
  double edge_start;
} GlassDrag;

typedef struct {
  GlassSpring grow, shrink; /* Of the pose's `swell`. */
  double shrink_delay_s;
  double min_s, min_changing_s; /* The shortest press, and the shortest that changes the travel. */
  gboolean glows;               /* Light spreads from the finger. Otherwise it follows the swell. */
} GlassPressStyle;

struct GlassControl {
  /* Optional. Completes a pose that has its rectangle. */
  void (*place) (GlassPose *pose, const GlassFrameParams *frame);
  /* Adds the parts from the bottom up. The first is the body. */
  void (*layout) (const GlassPose *pose, const GlassFrameParams *frame, GlassParts *parts);
  const GlassPressStyle *press; /* NULL: it stops a finger, but does not show it. */
  const GlassDrag *drag;        /* NULL: nothing follows the finger. */
  gboolean has_knob;            /* A part of it travels, and gel strains that part. */
};

static inline const GlassControl *
glass_control_of (const GlassSettings *settings)
{
  return glass_roles[settings->role].control;
}
