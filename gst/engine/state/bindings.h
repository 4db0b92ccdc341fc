/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The control bindings of one glass. They are sampled whenever it is posed, at any time. */
#pragma once

#include <math.h>

#include "model/properties.h"

/* Zeroed, it has none. */
typedef struct {
  GlassPropertySet bound;
  GstControlBinding *of[GLASS_PROPERTY_END];
} GlassBindings;

/* Adds the active bindings of an object that has the per-glass properties. Earlier ones stay. */
void glass_bindings_collect (GlassBindings *bindings, GstObject *object);
void glass_bindings_copy (GlassBindings *copy, const GlassBindings *bindings);
void glass_bindings_clear (GlassBindings *bindings);

/* Changes each property whose binding has a value at a stream time, and returns which those are.
 * This calls the application's control sources, so no lock may be held. */
GlassPropertySet glass_bindings_sample (const GlassBindings *bindings, double stream_s,
                                        GlassSettings *settings);

static inline GstClockTime
glass_clock_time (double time_s)
{
  return CLAMP (round (time_s * GST_SECOND), 0, (double) G_MAXINT64);
}
