/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The luma of a part of a frame. Coordinates are those of the frame. */
#pragma once

#include "picture.h"

typedef struct {
  Box box;
  int stride;
  double scale;       /* px per pt, and at least 1: no line is thinner than a pixel. */
  float noise_levels; /* What is left of a dither. */
  guint8 *levels;
  const Picture *picture; /* Borrowed, for its colours. */
} Luma;

/* `box` is clipped to the picture. */
Luma luma_new (const Picture *picture, Box box, double scale);
void luma_clear (Luma *luma);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Luma, luma_clear)

/* Smooths it, except at clear edges, if it is dithered or as noisy as that. */
void luma_denoise (Luma *luma);

static inline guint8 *
luma_at (const Luma *luma, int x, int y)
{
  return luma->levels + (gsize) (y - luma->box.y0) * luma->stride + x - luma->box.x0;
}
