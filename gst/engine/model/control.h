/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* How a role answers a finger, and what it is made of. Each kind of control is one of these tables,
 * in a file of its own in gst/engine/controls. Its functions are pure, and any thread may call
 * them. In each table, what is left 0 does not apply. */
#pragma once

#include "model/easing.h"
#include "model/parts.h"
#include "model/properties.h"
#include "model/roles.h"

/* A control's travel is the one number that a drag changes, such as a tab's index or a slider's
 * value. Its stops are the whole numbers from 0 to `last_stop`. A finger's place on the frame
 * stands for the travel (place - origin_px) / step_px. */
typedef struct {
  double origin_px, step_px;
  int last_stop;
  double travel; /* Where the pose has it. */
} GlassTrack;

typedef struct {
  GlassPropertySet properties; /* Those that say what the travel is, while no finger does. */
  GlassProperty writes;        /* The one that a live finger sets to the travel. */
  const char *message, *key;   /* The message that a finger's change posts, and the value's key. */
  GType type;                  /* The value's type. */

  GlassTrack (*track) (const GlassPose *pose, const GlassFrameParams *frame);
  void (*move) (GlassPose *pose, const GlassTravel *travel, const GlassFrameParams *frame);
  gboolean is_vertical;
  gboolean is_continuous; /* It has no stops, and each move of the finger is a change. */
  gboolean snaps;   /* The properties can only name a stop, so a scene's change of them is eased. */
  gboolean jumps;   /* The knob jumps to the finger. Otherwise it keeps its offset from it. */
  gboolean toggles; /* A tap sends it to the other end, and reaching an end is a change. */
  /* Only a finger that comes down on the knob drags it. Any other chooses the stop that it lifts
   * on. */
  gboolean taps_choose;
  gboolean mouse_is_exact; /* The knob comes to a click beside it, stays under the pointer, and does
                              not glide. */
  float slop_pt;           /* The finger has to go this far before it drags. */
  GlassSpring follow;      /* While the finger drags. Without it, there is no lag. */
  GlassSpring settle;      /* After the finger has lifted, and on a jump. */
  GlassSpring retreat;     /* In place of `settle` when a key or another glass sends it back. */
  GlassSpring rebound;     /* In place of `settle` from past an end. */
  GlassSpring choice_up, choice_down; /* They ease GlassTravel's `choice`: a switch's colour. */
  double flick_s;                     /* It settles where its speed would take it in this time, */
  float min_flick_pt_per_s;           /* if it is this fast. */
  float overrun_pt, overrun_slope; /* The rubber band past each end: its limit and first slope. */
  double key_step;                 /* What an arrow key adds. */

  /* For a control that is pulled out of the top of the frame: how its settings say "closed", and
   * the fraction of the width at which its part of that edge begins. */
  void (*close) (GlassSettings *settings, const GlassFrameParams *frame);
  double edge_start;
} GlassDrag;

typedef enum {
  GLASS_LIGHT_NONE,
  GLASS_LIGHT_EVEN, /* The whole glass lightens as it swells. */
  GLASS_LIGHT_GLOW, /* It lightens a little, and glows under the finger. */
} GlassPressLight;

typedef struct {
  GlassSpring grow, shrink;       /* Of the pose's `swell`, */
  float grow_speed, shrink_speed; /* and what each adds to its speed as it starts, per second. */
  double min_s;                   /* The shortest press, */
  double min_s_per_pt;            /* and what each pt of a jump to the finger adds to that. */
  float pull_pt;                  /* A finger that drags this far gives a `pull` of 1. */
  GlassPressLight light;
  gboolean needs_knob; /* Only a finger on its knob, or one that moves that, shows. */
} GlassPressStyle;

/* How a part stretches and squashes as its speed changes. See motion/gel.h. */
typedef struct {
  double smoothing_s;
  double per_acceleration, per_speed; /* The target strain for each pt/s^2 and each pt/s. */
  double across_per_along;            /* Strain across the motion, over that along it. */
  double max_along, min_across, max_across;
  GlassSpring spring;
} GlassGel;

/* The gel of a tab bar's lens. `gel=true` gives it to any glass. */
extern const GlassGel glass_lens_gel;

/* How long ago `minimized` changed, the latest first. */
#define GLASS_MAX_FLIPS 12
#define GLASS_FLIP_MEMORY_S 2.0
typedef struct {
  int count;
  double ages_s[GLASS_MAX_FLIPS];
} GlassFlips;

struct GlassControl {
  /* The size in pt that it has unless one is set. Without this, or where it gives 0, it is the
   * role's. */
  GlassSize (*measure) (const GlassSettings *settings, const GlassFrameParams *frame);
  /* Completes a pose that has its rectangle. */
  void (*place) (GlassPose *pose, const GlassFrameParams *frame);
  /* Adds the parts from the bottom up. The first is the body. Every control has this. */
  void (*layout) (const GlassPose *pose, const GlassFrameParams *frame, GlassParts *parts);
  /* Without this, the control blocks touches but does not react to them. */
  GlassPressStyle (*press) (const GlassPose *pose, const GlassFrameParams *frame);
  const GlassDrag *drag;
  const GlassGel *knob_gel; /* For a control with a part that travels: gel strains that part. */
  gboolean has_items;       /* A click on an item posts `glass-item-chosen`. */
  /* For rows that may not all fit. Its travel is the pose's `scroll_pt`. */
  const GlassDrag *scroll;
  /* Moves a placed pose towards `minimized` or back. A minimized control cannot be dragged. */
  void (*minimize) (GlassPose *pose, const GlassFlips *flips, const GlassFrameParams *frame);
  gboolean is_modal; /* It takes every touch even with no source, and only a choice closes it. */

  /* For a control that opens out of its `source`. A click on the source opens it, which sends its
   * travel to 1. It then takes every touch, until a choice or a touch outside closes it. `attach`
   * places it beside the source's resting rectangle. `lead` changes how the source is drawn while
   * it opens. */
  void (*attach) (GlassPose *pose, GlassRect source, const GlassFrameParams *frame);
  void (*lead) (GlassPose *pose, GlassPose *source, const GlassFrameParams *frame);
};

static inline const GlassControl *
glass_control_of (const GlassSettings *settings)
{
  return glass_roles[settings->role].control;
}

static inline gboolean
glass_is_minimized (const GlassSettings *settings)
{
  return settings->minimized && glass_control_of (settings)->minimize;
}
