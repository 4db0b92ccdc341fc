/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* One of the filter's glasses, as an object that takes properties and control bindings. Any thread
 * may use it. */
#pragma once

#include "scene/scene.h"
#include "state/bindings.h"

#define GST_TYPE_GLASS_CHILD (gst_glass_child_get_type ())
G_DECLARE_FINAL_TYPE (GstGlassChild, gst_glass_child, GST, GLASS_CHILD, GstObject)

/* For each frame, on the streaming thread. The first applies the control bindings, which calls the
 * application. `stand_in` is an object whose per-glass properties are the child's too, or NULL. The
 * second returns the child as of one instant, or NULL if there is nothing to say of it. */
void gst_glass_child_sync (GstGlassChild *child, GstObject *stand_in, GstClockTime stream_time);
GlassSnapshot *gst_glass_child_capture (GstGlassChild *child);

/* What the properties read as where they are not set by hand. NULL gives the defaults. */
void gst_glass_child_set_record (GstGlassChild *child, const GlassSettings *record);

/* While frames flow, an image that cannot be loaded is refused as it is set. Before that it is
 * kept, since its file may be yet to come, and gst_glass_child_load_images () tries it again. */
void gst_glass_child_set_flowing (GstGlassChild *child, gboolean is_flowing);
gboolean gst_glass_child_load_images (GstGlassChild *child, GError **error);

/* For the first frame: warns of values that are taken but may not be as meant, such as a colour
 * with no alpha. While frames flow, that happens as a value is set. */
void gst_glass_child_warn_of_doubts (GstGlassChild *child);

/* Draws its wallpaper for frames of this size now, and a later one as it is set. */
void gst_glass_child_prepare (GstGlassChild *child, const GlassFrameParams *frame);

/* Whether anything has been set by hand. Clearing it keeps the values that are not defaults. */
gboolean gst_glass_child_is_set (GstGlassChild *child);
void gst_glass_child_mark_set (GstGlassChild *child, gboolean is_set);

/* Sets a number without notifying, for a caller that holds a lock. */
void gst_glass_child_put (GstGlassChild *child, GlassProperty property, double number);

/* These are for commands, and do not notify either. `late_s` is how long ago the keyframe was due.
 */
void gst_glass_child_animate (GstGlassChild *child, const GlassKeyframe *keyframe, double late_s);
/* Forgets all that was set, and takes the glass out of the picture. */
void gst_glass_child_remove (GstGlassChild *child, guint64 birth);
/* Puts it back. A `birth` other than 0 makes it a glass that no scene has. */
void gst_glass_child_restore (GstGlassChild *child, guint64 birth);
gboolean gst_glass_child_is_removed (GstGlassChild *child);
/* A GRefString, or NULL. */
char *gst_glass_child_dup_inside (GstGlassChild *child);
void gst_glass_child_list_files (GstGlassChild *child, GHashTable *paths);
