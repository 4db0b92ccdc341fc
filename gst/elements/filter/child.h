/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* One of the filter's glasses, as an object that takes properties and control bindings. It only
 * forwards them to the engine, under its own name. Any thread may use it. */
#pragma once

#include "engine.h"

#define GST_TYPE_GLASS_CHILD (gst_glass_child_get_type ())
G_DECLARE_FINAL_TYPE (GstGlassChild, gst_glass_child, GST, GLASS_CHILD, GstObject)

/* `filter` becomes its parent, and must own `engine`. Returns the parent's reference. */
GstGlassChild *gst_glass_child_new (const char *name, GstElement *filter, GlassEngine *engine);

/* Gives the engine the child's control bindings. With a valid `stream_time`, the bound properties
 * then read as their values at that time. */
void gst_glass_child_sync (GstGlassChild *child, GstClockTime stream_time);

/* Notifies the property, and `rectangle` too if the property is one of its sides. */
void gst_glass_child_notify (GstGlassChild *child, GlassProperty property);
