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
  double stream_s;
  GlassInstant now;
  gboolean
      is_patched; /* A live edit has moved a glass since the scene's touches were all played. */
  gboolean is_touched; /* Since the frame before. */
  gboolean is_moving, is_paused;
} GlassAnimator;

GlassAnimator *glass_animator_new (void);
void glass_animator_free (GlassAnimator *animator);

/* Takes over the GlassLiveGestures that touches have made, and empties the array. */
void glass_animator_collect (GlassAnimator *animator, GArray *gestures);

/* Fills in `poses`, once the list has collected the store. A frame with a scale of 0 is given the
 * scene's, or the default. `idle_s` is the part of the elapsed time in which a sink drew nothing.
 * Appends the GlassEvents of the scene's fingers since the last frame. `error` is for a mistake
 * that it has worked around. */
void glass_animator_pose (GlassAnimator *animator, GlassFrameParams *frame, GlassFrameTime time,
                          double idle_s, GArray *events, GError **error);

/* After that: the poses to draw, with those for the frame's regions. Good until the next frame. */
const GArray *glass_animator_follow (GlassAnimator *animator, GlassFrameTime time,
                                     const GlassRegions *regions);

/* For the frame that was posed last: whether all motion has just ended. `is_busy` says that
 * commands have run, and `awaits` that more are waiting. */
gboolean glass_animator_has_settled (GlassAnimator *animator, gboolean is_busy, gboolean awaits);
/* After that: whether the picture would change if stream time stood still. */
gboolean glass_animator_needs_redraw (GlassAnimator *animator);

/* Fills an array of GlassLiveTarget for the frame that was posed last. */
void glass_animator_list_targets (GlassAnimator *animator, GArray *targets);
