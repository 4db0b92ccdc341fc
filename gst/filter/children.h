/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The filter's children: `glass0` to `glass255`, and each glass of the scene under its own name.
 * Any thread may use this. Each child that it returns is a new reference. */
#pragma once

#include "filter/child.h"
#include "scene/scene.h"

typedef struct GlassChildren GlassChildren;

/* `filter` is the children's parent and child proxy. */
GlassChildren *glass_children_new (GstElement *filter);
void glass_children_free (GlassChildren *children);

/* Makes the child if it is new, since its scene may be set later. NULL past the limits. */
GstGlassChild *glass_children_get (GlassChildren *children, const char *name);
/* Makes none, and calls no signal handler. */
GstGlassChild *glass_children_find (GlassChildren *children, const char *name);

/* These count the numbered children that have been made, and then the scene's glasses. */
GstGlassChild *glass_children_nth (GlassChildren *children, guint index);
guint glass_children_count (GlassChildren *children);

/* Adds the scene's glasses, and drops those of the last on which nothing was set. It may be NULL.
 */
void glass_children_set_scene (GlassChildren *children, const GlassScene *scene);

/* For the start: loads the images whose files were not there when they were set. */
void glass_children_load_images (GlassChildren *children);

/* As gst_glass_child_prepare (), for each child and those made later. */
void glass_children_prepare (GlassChildren *children, const GlassFrameParams *frame);

/* For the streaming thread. Appends a snapshot of each child that has something set or bound. The
 * first call of a stream fails if an image cannot be loaded. */
gboolean glass_children_capture (GlassChildren *children, GstClockTime stream_time,
                                 GPtrArray *snapshots, GError **error);
void glass_children_stop (GlassChildren *children);
