/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What the application has said about one glass, through properties and control bindings. It never
 * changes, so any thread may hold it. */
#pragma once

#include <math.h>

#include "model/properties.h"
#include "motion/tween.h"

/* How a property goes to the value that a command has set. */
typedef struct {
  GlassEasing easing; /* A negative duration stands for the default. */
  double late_s;      /* How long before this frame it was due. */
  double before;      /* The number that the property had. */
  gboolean jumps;     /* No frame has shown that number, and the tween starts from it. */
} GlassChange;

typedef struct {
  char *name;             /* A GRefString. */
  GlassSettings settings; /* Only those in `given` count. */
  GlassPropertySet given, bound;
  GstControlBinding *bindings[GLASS_PROPERTY_END];

  gboolean is_added, is_removed; /* By a command. */
  guint64 birth;                 /* Grows each time that a command adds or removes the glass. */
  /* What has been set since the frame before: by a command, and in any other way. */
  GlassPropertySet commanded, interrupted;
  GlassChange changes[GLASS_PROPERTY_END]; /* Of `commanded`. */
} GlassSnapshot;

/* A GAtomicRcBox, with nothing given. */
GlassSnapshot *glass_snapshot_new (const char *name);
void glass_snapshot_release (gpointer snapshot);

/* Changes each property whose binding has a value at a stream time, and returns which those are.
 * This calls the application's control sources. */
GlassPropertySet glass_snapshot_read_bindings (const GlassSnapshot *snapshot, double stream_s,
                                               GlassSettings *settings);

static inline GstClockTime
glass_clock_time (double time_s)
{
  return CLAMP (round (time_s * GST_SECOND), 0, (double) G_MAXINT64);
}
