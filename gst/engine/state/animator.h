/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The way into gst/engine/scene: from the scene, the children and live touches to each frame's
 * poses. It belongs to the streaming thread. */
#pragma once

#include "motion/live.h"
#include "scene/scene.h"
#include "state/bindings.h"

typedef struct GlassAnimator GlassAnimator;

typedef struct {
  double stream_s;
  double scene_s;   /* Before any loop. It may be negative. */
  double elapsed_s; /* How long the frame before it was shown: the live clock's step. */
  gboolean follows; /* FALSE for a stream's first frame, and for the first after a seek. */
  double idle_s;    /* The part of `elapsed_s` in which a sink drew nothing. */
  gboolean is_paused;
} GlassFrameTime;

GlassAnimator *glass_animator_new (void);
void glass_animator_free (GlassAnimator *animator);

/* Takes over the GlassLiveGestures that touches have made, and empties the array. */
void glass_animator_collect (GlassAnimator *animator, GArray *gestures);

/* `scene` may be NULL. A frame with a scale of 0 is given the scene's, or the default. Appends the
 * GlassEvents of the scene's fingers since the last frame. Returns an array of GlassPose, which
 * lasts until the next call, even where it sets `error` for a mistake that it has worked around. */
GArray *glass_animator_pose (GlassAnimator *animator, GlassScene *scene, GPtrArray *snapshots,
                             GlassFrameParams *frame, GlassFrameTime time, GArray *events,
                             GError **error);

/* For the frame that was posed last: whether all motion has just ended. `is_busy` says that
 * commands have run, and `awaits` that more are waiting. */
gboolean glass_animator_has_settled (GlassAnimator *animator, gboolean is_busy, gboolean awaits);
/* After that: whether the picture would change if stream time stood still. */
gboolean glass_animator_needs_redraw (GlassAnimator *animator);

/* From the scene's px to those of that frame. */
GlassTouch glass_animator_fit_touch (GlassAnimator *animator, const GlassSceneTouch *touch);

/* Fills an array of GlassLiveTarget for the frame that was posed last. Returns its live time. */
double glass_animator_list_targets (GlassAnimator *animator, GArray *targets);
