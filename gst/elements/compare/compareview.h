/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The pixel work of glasscompare: the views of two frames, and the error between them. */
#pragma once

#include <gst/video/video.h>

#include "engine.h"

/* BGRx, borrowed. */
typedef struct {
  guint8 *pixels;
  int stride, width, height;
} GlassRaster;

typedef enum {
  GLASS_VIEW_SIDE_BY_SIDE,
  GLASS_VIEW_WIPE,
  GLASS_VIEW_BLINK,
  GLASS_VIEW_DIFFERENCE,
} GlassViewMode;

typedef struct {
  GlassViewMode mode;
  double wipe_position, gain;
  guint64 blink_interval_ns;
} GlassView;

/* In levels, over R', G' and B'. */
typedef struct {
  guint64 sum_of_squares, n_pixels;
  int maximum;
} GlassDifference;

/* Turns AYUV pixels to BGRx in place, rounding once. */
void glass_raster_from_ayuv (GlassRaster *raster, const GstVideoColorimetry *colorimetry);

/* `capture` and `render` have one size; so has `out`, but it is twice as wide side by side. */
void glass_view_draw (const GlassView *view, GstClockTime time, const GlassRaster *capture,
                      const GlassRaster *render, GlassRaster *out);

/* Adds the part of `box` that is in the frame. */
void glass_difference_add (GlassDifference *difference, const GlassRaster *capture,
                           const GlassRaster *render, GlassBox box);
/* Sets the fields `rms`, `maximum`, `psnr` and `pixels`. */
void glass_difference_describe (const GlassDifference *difference, GstStructure *structure);
