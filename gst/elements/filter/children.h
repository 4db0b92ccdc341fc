/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The filter's children: `glass0` to `glass255`, and each glass of the scene or of a command under
 * its own name. Any thread may use this. Each child that it returns is a new reference. */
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

/* These count the numbered children that have been made, then the scene's glasses, then those of
 * commands. */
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

/* Commands, in edits.c. The caller lets one thread at a time check and run them. */

typedef struct {
  const char *name;
  const GlassKeyframe *keyframe;
  double late_s; /* How long before the next frame it was due. */
} GlassCommand;

/* Draws the batch's wallpapers and loads its fonts, so that no frame waits for them. */
void glass_children_prepare_commands (GlassChildren *children, const GlassScene *batch);
gboolean glass_children_check_commands (GlassChildren *children, const GlassScene *batch,
                                        const char *origin, GError **error);

/* Runs GlassCommands so that a frame sees all of them or none. It calls no signal handler, but
 * appends to `notices` what glass_children_announce () then tells the application. */
GArray *glass_notices_new (void);
void glass_children_run (GlassChildren *children, GArray *commands, GArray *notices);
void glass_children_announce (GlassChildren *children, GArray *notices);
