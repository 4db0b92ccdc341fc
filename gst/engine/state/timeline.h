/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* One glass's motion on one clock: a track for each property, of tweens in time order and in the
 * frame's px. */
#pragma once

#include "model/edit.h"
#include "motion/tween.h"

#define GLASS_MORPH_BITS (GLASS_CONTENT_BITS | GLASS_BIT (WIDTH) | GLASS_BIT (HEIGHT))

/* What one edit does to its property, until the next. */
typedef struct {
  GlassTween tween;     /* For a colour, from 0 to 1. */
  gpointer ref;         /* Borrowed from the edit. */
  double before, after; /* `after` differs from the tween's end where it stands for a default. */
} GlassSegment;

/* A change to the content or the size of a glass that fits its content: see morph.h. */
typedef struct {
  GlassTween tween; /* From 1 to 0. */
  /* The settings before and after it, owned. NULL on the scene's clock, whose tracks have them. */
  GlassSettings *ends;
} GlassMorph;

/* Zeroed, it is empty. */
typedef struct {
  GlassPropertySet animated;
  GArray *tracks[GLASS_PROPERTY_END]; /* GlassSegment, for those that are animated. */
  GArray *morphs;                     /* GlassMorph in time order, or NULL. */
} GlassTimeline;

void glass_timeline_clear (GlassTimeline *timeline);
void glass_timeline_remove (GlassTimeline *timeline, GlassPropertySet properties);
/* Drops the segments that a later one has replaced by `time_s`. */
void glass_timeline_forget (GlassTimeline *timeline, double time_s);

/* Adds an edit that is not earlier than the last of its property. Its number is in the frame's px,
 * and its easing has a duration. The tween runs from `from` to `goal`, which is that number with
 * any default resolved. A `calm` spring never overshoots. */
void glass_timeline_add (GlassTimeline *timeline, const GlassEdit *edit, GlassMotionState from,
                         double goal, gboolean calm);

/* Changes each of `properties` that has an edit by `time_s`, and returns which those are. Texts
 * and images are borrowed from the edits. */
GlassPropertySet glass_timeline_read (const GlassTimeline *timeline, double time_s,
                                      GlassPropertySet properties, GlassSettings *settings);

/* The property's latest segment that has begun by `time_s`, or NULL. */
GlassSegment *glass_timeline_find (const GlassTimeline *timeline, GlassProperty property,
                                   double time_s);

/* How many of the property's segments have begun by then. */
guint glass_timeline_count (const GlassTimeline *timeline, GlassProperty property, double time_s);

/* Whether a number means "not set" or "the role's default". */
gboolean glass_stands_for_default (GlassProperty property, double value);

/* Takes `ends`. It replaces a morph that starts at the same time. */
void glass_timeline_add_morph (GlassTimeline *timeline, GlassTween tween, GlassSettings *ends);
/* How many morphs start at or before `time_s`. */
guint glass_timeline_count_morphs (const GlassTimeline *timeline, double time_s);
