/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Takes the glasses from one frame to the next. It belongs to the thread that plans the frames. */
#pragma once

#include "motion/live.h"
#include "state/follow.h"
#include "state/script.h"

typedef struct {
  double stream_s;
  double scene_s;   /* Before any loop. It may be negative. */
  double elapsed_s; /* How long the frame before it was shown: the live clock's step. */
  gboolean follows; /* FALSE for a stream's first frame, and for the first after a seek. */
  gboolean is_paused;
} GlassFrameTime;

typedef struct {
  GlassNodeList list;
  GlassScript script;
  GlassFollowing following;
  GArray *poses, *last_poses; /* GlassPose, one for each node. */
  GlassFrameTime time;        /* Of the frame that was posed last, */
  GlassInstant now;           /* and the same on both clocks. */
  gboolean is_patched; /* A glass has been moved since the scene's touches were all played. */
  gboolean is_touched; /* Since the frame before. */
  gboolean is_moving;
} GlassAnimator;

GlassAnimator *glass_animator_new (void);
void glass_animator_free (GlassAnimator *animator);

/* Takes over the GlassLiveGestures that touches have made, and empties the array. */
void glass_animator_collect (GlassAnimator *animator, GArray *gestures);

/* Once the list has collected the store: returns the GlassPoses to draw, which are good until the
 * next frame. A frame with a scale of 0 is given the scene's, or the default. `idle_s` is the part
 * of the elapsed time in which a sink drew nothing. Appends the GlassEvents of the scene's fingers
 * since the last frame. `error` is for a mistake that it has worked around. */
const GArray *glass_animator_pose (GlassAnimator *animator, GlassFrameParams *frame,
                                   GlassFrameTime time, double idle_s, const GlassRegions *regions,
                                   GArray *events, GError **error);

/* For the frame that was posed last: whether all motion has just ended. `is_busy` says that
 * commands have run, and `awaits` that more are waiting. */
gboolean glass_animator_has_settled (GlassAnimator *animator, gboolean is_busy, gboolean awaits);
/* After that: whether the picture would change if stream time stood still. */
gboolean glass_animator_needs_redraw (GlassAnimator *animator);

/* Fills an array of GlassLiveTarget for the frame that was posed last. */
void glass_animator_list_targets (GlassAnimator *animator, GArray *targets);
