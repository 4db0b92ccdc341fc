/* SPDX-License-Identifier: LGPL-2.1-or-later */
#pragma once

#include <gst/gst.h>

#define GST_TYPE_GLASS_TEXT_OVERLAY (gst_glass_text_overlay_get_type ())
G_DECLARE_FINAL_TYPE (GstGlassTextOverlay, gst_glass_text_overlay, GST, GLASS_TEXT_OVERLAY, GstBin)

GST_ELEMENT_REGISTER_DECLARE (glasstextoverlay);
