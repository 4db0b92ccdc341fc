/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A glass that the application moves, through properties and control bindings. */
#pragma once

#include <math.h>

#include "model/properties.h"

static inline GstClockTime
glass_clock_time (double time_s)
{
  return CLAMP (round (time_s * GST_SECOND), 0, (double) G_MAXINT64);
}

typedef struct {
  const char *name;
  GlassSettings settings; /* Where a binding has no value, its property is as it is here. */
  GstControlBinding *bindings[GLASS_PROPERTY_END];
  guint64 bound;  /* GLASS_PROPERTY_BIT of each binding. */
  guint revision; /* Changes whenever a property is set by hand. */
} GlassSnapshot;

/* Releases the settings and the bindings. */
void glass_snapshot_clear (GlassSnapshot *snapshot);

/* Puts the bindings' values for a stream time into a shallow copy of the puppet's settings. */
void glass_snapshot_follow_bindings (const GlassSnapshot *snapshot, double time_s,
                                     GlassSettings *settings);

/* A trail remembers the rectangles that were set by hand, which no timeline can be asked for, for
 * as long as gel needs them. Its times are the live clock's. */
GArray *glass_trail_new (void);
void glass_trail_extend (GArray *trail, double time_s, const GlassSettings *settings);
void glass_trail_read (GArray *trail, double time_s, GlassSettings *settings);
