/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* One glass's motion on one clock: a track for each property, of tweens in time order and in the
 * frame's px. */
#pragma once

#include "model/edit.h"
#include "motion/tween.h"

#define GLASS_MORPH_BITS (GLASS_CONTENT_BITS | GLASS_BIT (WIDTH) | GLASS_BIT (HEIGHT))

/* A change to the content or the size of a glass that fits its content: see morph.h. */
typedef struct {
  GlassTween tween; /* From 1 to 0. */
  /* The settings before and after it, owned. NULL on the scene's clock, whose tracks have them. */
  GlassSettings *ends;
} GlassMorph;

/* Zeroed, it is empty. */
typedef struct {
  GlassPropertySet animated;
  GArray *tracks[GLASS_PROPERTY_END];
  GArray *morphs; /* GlassMorph in time order, or NULL. */
} GlassTimeline;

void glass_timeline_clear (GlassTimeline *timeline);

/* Adds a change that is not earlier than the last of its property. The new value is `refs`, which
 * are borrowed, or else `after`. `goal` is the number that `after` stands for. A `calm` spring
 * never overshoots. */
void glass_timeline_add (GlassTimeline *timeline, GlassProperty property, double time_s,
                         gpointer *refs, GlassMotionState from, double after, double goal,
                         GlassEasing easing, gboolean calm);
/* Of the property's last tween. */
double glass_timeline_velocity (const GlassTimeline *timeline, GlassProperty property,
                                double time_s);

/* Changes each of `properties` that has an edit by `time_s`, and returns which those are. Texts
 * and images are borrowed from the edits. */
GlassPropertySet glass_timeline_read (const GlassTimeline *timeline, double time_s,
                                      GlassPropertySet properties, GlassSettings *settings);

/* If the number has an edit by `time_s`, sets `goal` to that edit's value, and `end`, which
 * may be NULL, to the number that it stands for. */
void glass_timeline_goal (const GlassTimeline *timeline, GlassProperty property, double time_s,
                          double *goal, double *end);

/* How many of the property's edits are at or before `time_s`. */
guint glass_timeline_count (const GlassTimeline *timeline, GlassProperty property, double time_s);

/* The times by `time_s` at which a boolean's edits changed it, the latest first. Returns how many.
 */
int glass_timeline_list_flips (const GlassTimeline *timeline, GlassProperty property, double time_s,
                               double times_s[GLASS_MAX_FLIPS]);

/* For the live clock, which keeps only each number's latest tween: gives that another goal, with
 * the same start. Returns the time at which it ends. */
double glass_timeline_redirect (GlassTimeline *timeline, GlassProperty property, double after,
                                double goal);
void glass_timeline_remove (GlassTimeline *timeline, GlassPropertySet properties);

/* Whether a number means "not set" or "the role's default". */
gboolean glass_stands_for_default (GlassProperty property, double value);

/* Takes `ends`. It replaces a morph that starts at the same time. */
void glass_timeline_add_morph (GlassTimeline *timeline, GlassTween tween, GlassSettings *ends);
/* How many morphs start at or before `time_s`. */
guint glass_timeline_count_morphs (const GlassTimeline *timeline, double time_s);
