/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A frame in memory: sRGB as BGRx, with no padding, and 255 in each fourth byte. */
#pragma once

#include <cairo.h>

#include "geometry.h"
#include "media/ffmpeg.h"

enum {
  BLUE,
  GREEN,
  RED,
};

/* Rec. 709. */
#define LUMA(red, green, blue) (0.2126f * (red) + 0.7152f * (green) + 0.0722f * (blue))

typedef struct {
  int width, height;
  int n_refs;
  int padding; /* It aligns the pixels to 16 bytes. */
  guint8 pixels[];
} Picture;

/* Zeroed. */
Picture *picture_new (int width, int height);
Picture *picture_ref (const Picture *picture);
void picture_unref (Picture *picture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Picture, picture_unref)

Picture *picture_copy (const Picture *picture);
/* Before a picture is changed: replaces it by a copy if it is shared. */
Picture *picture_own (Picture **picture);
/* The mean of each channel in each of `n` cells, which lie side by side and fill `strip`. */
void picture_average (const Picture *picture, Box strip, int n, float (*means)[4]);
/* Each pixel is the mean of a square of `reduction` px; what is left over is dropped. */
Picture *picture_crop (const Picture *picture, Box box, int reduction);
/* A reference to the same picture, if it has that size. */
Picture *picture_resize (const Picture *picture, int width, int height);

/* Fills a box from a frame in BGR0, BGRA or GBRP that lies at `left, top` in the picture. Returns
 * the part that has changed. */
Box picture_take (Picture **picture, Box box, const AVFrame *frame, int left, int top);
AVFrame *picture_to_frame (const Picture *picture);
/* It shares the picture's memory, and must not outlive it. */
cairo_surface_t *picture_surface (const Picture *picture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_surface_t, cairo_surface_destroy)

/* The least and the greatest level of each channel. */
typedef struct {
  guint8 low[4], high[4];
} Range;

Range picture_range (const Picture *picture, Box box);
/* The typical colour inside an outline, which ink cannot lead astray. With `other`, the typical
 * distance from that. */
void picture_face (const Picture *picture, const Picture *other, Outline outline, float colour[3]);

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
