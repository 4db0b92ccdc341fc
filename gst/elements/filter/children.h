/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The filter's children: one object for each name that the engine knows. Any thread may use this.
 */
#pragma once

#include "filter/child.h"

typedef struct GlassChildren GlassChildren;

/* `filter` is the children's parent and child proxy, and owns `engine`. */
GlassChildren *glass_children_new (GstElement *filter, GlassEngine *engine);
void glass_children_free (GlassChildren *children);

/* Returns a reference. It makes the child if it is new, since its scene may be set later. NULL past
 * the engine's limit on names. */
GstGlassChild *glass_children_get (GlassChildren *children, const char *name);

/* Turns one of the engine's notices into the child proxy's signals, or a notify. */
void glass_children_hear (GlassChildren *children, const GlassNotice *notice);

/* As gst_glass_child_sync (), for each child. */
void glass_children_sync (GlassChildren *children, GstClockTime stream_time);
