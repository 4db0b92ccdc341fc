/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A scene, fitted to a frame: its glasses' settings at any time, in that frame's px. */
#pragma once

#include "scene/scene.h"

typedef struct GlassTimeline GlassTimeline;

/* The px per pt that the scene asks for on this frame, or 0 if it does not say. */
float glass_scene_scale (const GlassScene *scene, const GlassFrameParams *frame);

/* The scene must outlast it. */
GlassTimeline *glass_timeline_new (const GlassScene *scene, const GlassFrameParams *frame);
void glass_timeline_free (GlassTimeline *timeline);

/* The strings are the scene's. */
void glass_timeline_read (const GlassTimeline *timeline, guint glass, double time_s,
                          GlassSettings *settings);

/* The pace that a cue moves at, with the usual duration where it gives none. */
GlassEasing glass_keyframe_easing (const GlassKeyframe *keyframe, gboolean falls);

GlassTouch glass_timeline_touch (const GlassTimeline *timeline, guint index);
