/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A floating-point picture, in which the tests draw and measure. */
#pragma once

#include <glib.h>

typedef struct {
  int width, height;
  float levels[][3]; /* R'G'B' from 0 to 255, row by row. */
} Picture;

/* Black. */
Picture *picture_new (int width, int height);
Picture *picture_copy (const Picture *picture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Picture, g_free)

/* Beyond the edge, the edge pixel. */
static inline float *
picture_at (const Picture *picture, int x, int y)
{
  return (float *) picture->levels[CLAMP (y, 0, picture->height - 1) * picture->width +
                                   CLAMP (x, 0, picture->width - 1)];
}

/* Bilinear; pixel centres are at whole numbers. */
float picture_sample (const Picture *picture, float x, float y, int channel);

/* An exact Gaussian blur. Beyond its edge the picture is mirrored. */
Picture *picture_blur (const Picture *picture, float sigma_x, float sigma_y);

/* The root mean square difference over all three channels, from (x0, y0) up to (x1, y1). */
double picture_rms (const Picture *a, const Picture *b, int x0, int y0, int x1, int y1);
