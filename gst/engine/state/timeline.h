/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* One glass's animations: for each property, its tweens in time order and in the frame's px. */
#pragma once

#include "scene/scene.h"

/* Authored. */
#define GLASS_MORPH_SPRING ((GlassSpring){380, 0.82f})

#define GLASS_MORPH_BITS (GLASS_CONTENT_BITS | GLASS_BIT (WIDTH) | GLASS_BIT (HEIGHT))

/* Zeroed, it is empty. */
typedef struct {
  GlassPropertySet animated;
  GArray *tracks[GLASS_PROPERTY_END];
  /* A GlassTween from 1 to 0 for each time that a fitted glass's content or size changes, or NULL.
   */
  GArray *morphs;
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

/* Changes each of `properties` that has a keyframe by `time_s`, and returns which those are. Texts
 * and images are borrowed from the keyframes. */
GlassPropertySet glass_timeline_read (const GlassTimeline *timeline, double time_s,
                                      GlassPropertySet properties, GlassSettings *settings);

/* If the number has a keyframe by `time_s`, sets `goal` to that keyframe's value, and `end`, which
 * may be NULL, to the number that it stands for. */
void glass_timeline_goal (const GlassTimeline *timeline, GlassProperty property, double time_s,
                          double *goal, double *end);

/* How many of the property's keyframes are at or before `time_s`. */
guint glass_timeline_count (const GlassTimeline *timeline, GlassProperty property, double time_s);

/* For a timeline that keeps only each number's latest tween. `goal` is what `after` stands for.
 * A redirect keeps the tween's start, and returns its end. */
void glass_timeline_replace (GlassTimeline *timeline, GlassProperty property, double time_s,
                             GlassMotionState from, double after, double goal, GlassEasing easing,
                             gboolean calm);
double glass_timeline_redirect (GlassTimeline *timeline, GlassProperty property, double after,
                                double goal);
void glass_timeline_remove (GlassTimeline *timeline, GlassPropertySet properties);

/* Whether a number means "not set" or "the role's default". */
gboolean glass_stands_for_default (GlassProperty property, double value);

/* A keyframe's easing, with the default duration where it gives none. */
GlassEasing glass_keyframe_easing (const GlassKeyframe *keyframe, gboolean falls);
