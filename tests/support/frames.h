/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Between pictures and video frames of any format, in floating point. Nothing here shares code
 * with the renderers. */
#pragma once

#include <gst/video/video.h>

#include "picture.h"

/* With GStreamer's usual colorimetry for the size. */
GstVideoInfo frame_info (GstVideoFormat format, int width, int height);

/* The formats that glassfilter takes in system memory. */
GstVideoFormat frame_format (guint index);
guint frame_count_formats (void);

/* Opaque. Subsampled chroma is filtered, and honours its siting. */
GstBuffer *frame_from_picture (const Picture *picture, const GstVideoInfo *info);
Picture *frame_to_picture (GstBuffer *frame, const GstVideoInfo *info);

/* Whether the samples of all pixels outside `x0, y0, x1, y1` are the same in both. */
gboolean frames_match_outside (GstBuffer *a, GstBuffer *b, const GstVideoInfo *info, int x0, int y0,
                               int x1, int y1);
gboolean frames_match_in_alpha (GstBuffer *a, GstBuffer *b, const GstVideoInfo *info);
gboolean frames_match (GstBuffer *a, GstBuffer *b, const GstVideoInfo *info);

/* Copies the pixels between two layouts. `target` may be smaller, and then gets the top left. */
void frame_copy (GstBuffer *target, const GstVideoInfo *target_info, GstBuffer *source,
                 const GstVideoInfo *source_info);

/* The top left of a frame, as a new frame of the size of `info`. */
GstBuffer *frame_corner (GstBuffer *whole, const GstVideoInfo *padded, const GstVideoInfo *info);
