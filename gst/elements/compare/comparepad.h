/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A sink pad of glasscompare. It holds the frame that is showing, as BGRx. */
#pragma once

#include <gst/video/gstvideoaggregator.h>

#include "compare/compareview.h"

GST_DEBUG_CATEGORY_EXTERN (gst_glass_compare_debug);

G_DECLARE_FINAL_TYPE (GstGlassComparePad, gst_glass_compare_pad, GST, GLASS_COMPARE_PAD,
                      GstVideoAggregatorPad)

/* Only the aggregator's thread uses a pad, or another while that one is stopped. */
struct _GstGlassComparePad {
  GstVideoAggregatorPad parent;

  GstVideoInfo next_info; /* Of the next frame. Its `finfo` is NULL until there are caps. */
  GstBuffer *buffer;      /* The frame that is showing, or NULL, */
  GstClockTime time;      /* and its running time. */

  /* Private. */
  GstClockTime next_time;
  GstVideoInfo info, raster_info;
  GstVideoConverter *converter;
  GlassRaster raster;
  gboolean raster_is_current;
};

/* The running time at which the next frame begins, or GST_CLOCK_TIME_NONE if none is queued.
 * Gaps, and frames outside the segment, are dropped on the way. */
GstClockTime gst_glass_compare_pad_peek_time (GstGlassComparePad *pad);
/* Shows the next frame. */
void gst_glass_compare_pad_advance (GstGlassComparePad *pad);
void gst_glass_compare_pad_forget (GstGlassComparePad *pad);

/* The frame that is showing, scaled to this size. NULL if it cannot be read. */
const GlassRaster *gst_glass_compare_pad_get_raster (GstGlassComparePad *pad, int width,
                                                     int height);
