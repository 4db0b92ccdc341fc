/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* One glass's animations: for each property, its tweens in time order and in the frame's px. */
#pragma once

#include "scene/scene.h"

/* Zeroed, it is empty. */
typedef struct {
  GlassPropertySet animated;
  GArray *tracks[GLASS_PROPERTY_END];
} GlassTimeline;

/* Gives the number that "not set" or "the role's default" stands for at a time, or NAN. */
typedef double (*GlassResolveFunc) (gpointer data, GlassProperty property, double time_s);

void glass_timeline_clear (GlassTimeline *timeline);

/* Adds a keyframe that is not earlier than the last of its property, and that outlasts the
 * timeline. `before` is the glass at that time, and `after` the keyframe's number in the frame's
 * px. A `calm` spring never overshoots. */
void glass_timeline_add (GlassTimeline *timeline, const GlassKeyframe *keyframe,
                         const GlassSettings *before, double after, gboolean calm,
                         GlassResolveFunc resolve, gpointer data);

/* Changes each property that has a keyframe by `time_s`, and returns which those are. Texts and
 * images are borrowed from the keyframes. */
GlassPropertySet glass_timeline_read (const GlassTimeline *timeline, double time_s,
                                      GlassSettings *settings);

/* A keyframe's easing, with the default duration where it gives none. */
GlassEasing glass_keyframe_easing (const GlassKeyframe *keyframe, gboolean falls);
