/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The way into gst/motion: from children, a scene and touches to the poses of each frame.
 * One thread at a time may use it. */
#pragma once

#include "model/pose.h"
#include "motion/touch.h"
#include "scene/scene.h"
#include "scene/snapshot.h"

typedef struct GlassAnimator GlassAnimator;

typedef struct {
  double stream_s;
  double elapsed_s; /* How long the frame before it was shown: the live clock's step. */
  gboolean follows; /* FALSE for a stream's first frame, and for the first after a seek. */
} GlassFrameTime;

GlassAnimator *glass_animator_new (void);
void glass_animator_free (GlassAnimator *animator);

/* `puppets` has GLASS_MAX_CHILDREN places, NULL where there is no glass; `scene` may be NULL. Both
 * must stay as they are until the next call has returned. A canvas with a scale of 0 is given the
 * scene's, or the usual one. Appends a GstStructure to `messages` for each thing that the scene's
 * fingers have done since the last frame.
 * Returns an array of GlassPose, which lasts until the next call, or NULL on failure. */
GArray *glass_animator_pose (GlassAnimator *animator, GlassSnapshot *const *snapshots,
                             const GlassScene *scene, GlassFrameParams *frame, GlassFrameTime time,
                             GPtrArray *messages, GError **error);

/* A child's `selected` that a live finger has changed. */
typedef struct {
  int child, selected; /* `child` is -1 if there is none. */
} GlassSelection;

/* A live touch on the frame that was posed last; its time is not read. Coordinates that are NAN
 * stand for the finger's last place. Returns whether a glass took it. */
gboolean glass_animator_touch (GlassAnimator *animator, GlassTouch touch, GPtrArray *messages,
                               GlassSelection *selection);

/* Cancels every live finger. */
void glass_animator_cancel_touches (GlassAnimator *animator, GPtrArray *messages);
