/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What a frame's samples are and mean, in FFmpeg's terms, and the same in GStreamer's. */
#pragma once

#include <gst/video/video.h>

#include "media/ffmpeg.h"

typedef struct {
  enum AVPixelFormat pixels;
  int width, height;
  AVRational pixel_aspect;
  enum AVFieldOrder field_order;
  enum AVColorRange range;
  enum AVColorSpace matrix;
  enum AVColorPrimaries primaries;
  enum AVColorTransferCharacteristic transfer;
  enum AVChromaLocation chroma_site;
} Format;

/* Gives a decoded frame what only its container says of it, such as its rotation. */
void format_take_from_stream (AVFrame *frame, AVFormatContext *file, AVStream *stream,
                              gboolean is_picture);

/* As stored. A range and a matrix that the frame does not state are those that players assume. */
Format format_of (const AVFrame *frame);
/* The same once it is upright. `filters`, unless it is NULL, is set to those that turn it. */
Format format_upright (const AVFrame *frame, char **filters);
/* Tags the frame with all but the size and the pixel format. */
void format_stamp (const Format *format, AVFrame *frame);
/* The same picture in other pixels: R'G'B' becomes limited-range BT.709 or BT.2020, and back. */
Format format_with_pixels (Format format, enum AVPixelFormat pixels);
/* The same picture as 8-bit sRGB. */
Format format_in_srgb (Format format, gboolean has_alpha);
/* The same picture with its width changed to make the pixels square. */
Format format_with_square_pixels (Format format);

gboolean format_is_hdr (const Format *format);
gboolean pixels_are_rgb (enum AVPixelFormat pixels);
gboolean pixels_have_alpha (enum AVPixelFormat pixels);

/* GST_VIDEO_FORMAT_UNKNOWN unless glassfilter takes them, and the other way round. */
GstVideoFormat pixels_to_gst (enum AVPixelFormat pixels);
enum AVPixelFormat pixels_from_gst (GstVideoFormat format);
/* The pixel formats that glassfilter takes. AV_PIX_FMT_NONE ends the list. */
const enum AVPixelFormat *drawable_pixels (void);
