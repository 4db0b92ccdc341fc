/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* How a control's travel follows a finger, and where it comes to rest. */
#pragma once

#include "motion/touch.h"
#include "motion/tween.h"

typedef struct {
  GlassTween travel;
  GlassTween choice;    /* Its `to` is the last travel that was reported as chosen. */
  double origin;        /* The choice when the finger came down. */
  double grab;          /* The travel less the finger's place. */
  gboolean is_dragging; /* The finger has passed the slop. */

  /* The finger, in units of travel: where it came down, and its last two samples in time. */
  double start;
  struct {
    double time_s, place, speed;
  } before, latest;
} GlassDragState;

/* Puts the travel at rest at this value. */
void glass_drag_rest (GlassDragState *state, double travel);

/* The track of the knob's centre, which may be shorter than the finger's. */
GlassTrack glass_drag_knob_track (const GlassPose *pose, const GlassFrameParams *frame);

/* `drag` is the control's own, or its `scroll`. `is_on_item` says that the finger is on one. */
void glass_drag_touch (GlassDragState *state, const GlassDrag *drag, const GlassTouch *touch,
                       gboolean is_on_item, const GlassPose *plain, const GlassFrameParams *frame);

/* Springs the travel to `goal` with no finger, as for a key. */
void glass_drag_send (GlassDragState *state, double time_s, double goal, const GlassPose *plain,
                      const GlassFrameParams *frame);
