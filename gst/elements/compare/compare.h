/* SPDX-License-Identifier: LGPL-2.1-or-later */
#pragma once

#include <gst/video/gstvideoaggregator.h>

G_DECLARE_FINAL_TYPE (GstGlassCompare, gst_glass_compare, GST, GLASS_COMPARE, GstVideoAggregator)

GST_ELEMENT_REGISTER_DECLARE (glasscompare);
