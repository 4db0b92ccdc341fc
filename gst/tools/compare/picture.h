/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A frame in memory: sRGB as BGRx, with no padding. */
#pragma once

#include <cairo.h>
#include <gst/video/video.h>

#include "engine.h"
#include "geometry.h"
#include "media/ffmpeg.h"

enum {
  BLUE,
  GREEN,
  RED,
};

typedef struct {
  int width, height;
  int n_refs, padding; /* Private. */
  guint8 pixels[];
} Picture;

/* Uninitialised. */
Picture *picture_new (int width, int height);
Picture *picture_ref (const Picture *picture);
void picture_unref (Picture *picture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Picture, picture_unref)

/* Takes `picture`, and returns it, or a copy if it is shared. */
Picture *picture_make_writable (Picture *picture);
Picture *picture_copy (const Picture *picture);
/* Each pixel is the mean of a square of `reduction` px; what is left over is dropped. */
Picture *picture_crop (const Picture *picture, Box box, int reduction);
/* A reference to the same picture, if it has that size. */
Picture *picture_resize (const Picture *picture, int width, int height);

/* Fills a box from a frame in BGR0 or BGRA, in which that part begins at `x, y`. */
void picture_take (Picture *picture, Box box, const AVFrame *frame, int x, int y);
/* A copy of a frame in BGR0 or BGRA, and the other way round. The frame has the given size, which
 * the last row and column fill. */
Picture *picture_from_frame (const AVFrame *frame);
AVFrame *picture_to_frame (const Picture *picture, int width, int height);
/* Empty if it cannot be encoded. */
GByteArray *picture_to_png (const Picture *picture);
/* A cairo_write_func_t for a GByteArray. */
cairo_status_t append_to_bytes (void *bytes, const unsigned char *data, unsigned int length);

static inline guint8 *
picture_at (const Picture *picture, int x, int y)
{
  return (guint8 *) picture->pixels + 4 * ((gsize) y * picture->width + x);
}

static inline Box
picture_box (const Picture *picture)
{
  return (Box){0, 0, picture->width, picture->height};
}

/* Rec. 709. */
#define LUMA(red, green, blue) (0.2126f * (red) + 0.7152f * (green) + 0.0722f * (blue))
