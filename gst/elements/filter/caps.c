/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "filter/caps.h"

#include "engine.h"
#include "filter/glpath.h"

#define OVERLAYS GST_CAPS_FEATURE_META_GST_VIDEO_OVERLAY_COMPOSITION

/* Appends each structure of `from` again, with one more feature. */
static void
append_with_feature (GstCaps *caps, const GstCaps *from, const char *feature)
{
  for (guint i = 0, n = gst_caps_get_size (from); i < n; i++) {
    GstCapsFeatures *features = gst_caps_features_copy (gst_caps_get_features (from, i));

    gst_caps_features_add (features, feature);
    gst_caps_append_structure_full (caps, gst_structure_copy (gst_caps_get_structure (from, i)),
                                    features);
  }
}

GstCaps *
glass_caps_new_template (void)
{
  GstCaps *caps = glass_formats_caps ();
  g_autoptr (GstCaps) unnamed_memory = glass_formats_caps ();

  /* Features must match exactly, and beside another one system memory often goes unnamed. */
  gst_caps_set_features_simple (unnamed_memory, gst_caps_features_new_empty ());
  glass_gl_append_caps (caps);

  g_autoptr (GstCaps) fields = gst_caps_new_empty ();

  append_with_feature (fields, unnamed_memory, GST_CAPS_FEATURE_FORMAT_INTERLACED);
  gst_caps_set_simple (fields, "interlace-mode", G_TYPE_STRING, "alternate", NULL);
  gst_caps_append (caps, g_steal_pointer (&fields));

  /* Overlays, such as subtitles, pass through for downstream to draw above the glass. */
  append_with_feature (caps, caps, OVERLAYS);
  append_with_feature (caps, unnamed_memory, OVERLAYS);

  gst_caps_set_simple (caps, "width", GST_TYPE_INT_RANGE, 1, GLASS_MAX_FRAME_PX, "height",
                       GST_TYPE_INT_RANGE, 1, GLASS_MAX_FRAME_PX, NULL);
  return caps;
}
