/* SPDX-License-Identifier: LGPL-2.1-or-later */
#pragma once

#include <gst/gst.h>

#define GST_TYPE_GLASS_SINK (gst_glass_sink_get_type ())
G_DECLARE_FINAL_TYPE (GstGlassSink, gst_glass_sink, GST, GLASS_SINK, GstBin)

GST_ELEMENT_REGISTER_DECLARE (glasssink);
