/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A sink pad of glasscompare. It holds the frame that is showing, as BGRx. */
#pragma once

#include <gst/video/gstvideoaggregator.h>

#include "compare/compareview.h"

GST_DEBUG_CATEGORY_EXTERN (gst_glass_compare_debug);

G_DECLARE_FINAL_TYPE (GstGlassComparePad, gst_glass_compare_pad, GST, GLASS_COMPARE_PAD,
                      GstVideoAggregatorPad)

gboolean gst_glass_compare_pad_set_caps (GstGlassComparePad *pad, GstCaps *caps);
/* Of the next frame; NULL until there are caps. */
const GstVideoInfo *gst_glass_compare_pad_get_info (GstGlassComparePad *pad);

/* The running time at which the next frame begins, or GST_CLOCK_TIME_NONE if none is queued.
 * Gaps, and frames outside the segment, are dropped on the way. */
GstClockTime gst_glass_compare_pad_peek_time (GstGlassComparePad *pad);
/* Shows the next frame. */
void gst_glass_compare_pad_advance (GstGlassComparePad *pad);
void gst_glass_compare_pad_forget (GstGlassComparePad *pad);

/* Of the frame that is showing; GST_CLOCK_TIME_NONE without one. */
GstClockTime gst_glass_compare_pad_get_time (GstGlassComparePad *pad);
GstClockTime gst_glass_compare_pad_get_duration (GstGlassComparePad *pad);
/* Scaled to the size given. NULL if it cannot be read. */
const GlassRaster *gst_glass_compare_pad_get_raster (GstGlassComparePad *pad, int width,
                                                     int height);
