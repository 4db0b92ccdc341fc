/* One of the filter's glasses, as an object that takes properties and control bindings. */
#pragma once

#include "motion/properties.h"

#define GST_TYPE_GLASS_CHILD (gst_glass_child_get_type ())
G_DECLARE_FINAL_TYPE (GstGlassChild, gst_glass_child, GST, GLASS_CHILD, GstObject)

/* Copies the settings as of one instant; `settings` must hold no strings. Returns whether
 * anything has been set. */
gboolean gst_glass_child_copy_settings (GstGlassChild *child, GlassSettings *settings);
