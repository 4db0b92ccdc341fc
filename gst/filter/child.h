/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* One of the filter's glasses, as an object that takes properties and control bindings. */
#pragma once

#include "scene/snapshot.h"

#define GST_TYPE_GLASS_CHILD (gst_glass_child_get_type ())
G_DECLARE_FINAL_TYPE (GstGlassChild, gst_glass_child, GST, GLASS_CHILD, GstObject)

/* Applies the control bindings, and replaces `puppet` with the child as of one instant. `stand_in`
 * is an object whose per-glass properties are the child's too, or NULL. Returns whether anything
 * has been set or bound. */
gboolean gst_glass_child_capture (GstGlassChild *child, GstObject *stand_in,
                                  GstClockTime stream_time, GlassSnapshot *snapshot);

/* Sets `selected` without notifying, for a caller that holds a lock. */
void gst_glass_child_select (GstGlassChild *child, int tab);
