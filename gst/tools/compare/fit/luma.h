/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The luma of a part of a frame, and the edges in it. Coordinates are those of the frame. */
#pragma once

#include "picture.h"

typedef struct {
  Box box;
  int stride;
  double scale; /* px per pt, and at least 1: no line is thinner than a pixel. */
  guint8 *levels;
  const Picture *picture; /* Borrowed, for its colours. Set it to NULL if the luma outlives it. */
} Luma;

/* `box` is clipped to the picture. */
Luma luma_new (const Picture *picture, Box box, double scale);
void luma_clear (Luma *luma);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Luma, luma_clear)

/* A point on an outline, with the outward normal there. */
typedef struct {
  float x, y, normal_x, normal_y;
} EdgePoint;

/* The parts of an outline, clockwise. The odd ones are corners. */
typedef enum {
  PART_RIGHT,
  PART_BOTTOM_RIGHT,
  PART_BOTTOM,
  PART_BOTTOM_LEFT,
  PART_LEFT,
  PART_TOP_LEFT,
  PART_TOP,
  PART_TOP_RIGHT,
  N_PARTS
} OutlinePart;

/* `along` runs from -1 to 1 over the part. The parts tile the outline: a side takes in the first
 * few degrees of the corners beside it, so that a circle has sides too. */
EdgePoint outline_point (const Outline *outline, OutlinePart part, float along);

/* The level at `depth_px` inside the point, interpolated. */
float luma_inside (const Luma *luma, EdgePoint point, float depth_px);

/* The same for each channel of the picture, which the luma must still have. */
void luma_colour_inside (const Luma *luma, EdgePoint point, float depth_px, float colour[3]);

/* Whether an edge of either sign runs across the normal, within about a pixel of the point. */
gboolean luma_has_edge (const Luma *luma, EdgePoint point);

/* The fraction of `n_points` along a part that have an edge. */
double luma_support (const Luma *luma, const Outline *outline, OutlinePart part, int n_points);

/* An empty array of Outline. */
static inline GArray *
outlines_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (Outline));
}

/* The x of a left or right side, or the y of a top or bottom. */
static inline double
outline_side (Outline outline, OutlinePart side)
{
  return side % 4 ? outline.y + (side == PART_BOTTOM) * outline.height
                  : outline.x + (side == PART_RIGHT) * outline.width;
}

/* The furthest that a side of one outline is from the same side of the other, in px. */
static inline double
outline_distance (Outline a, Outline b)
{
  return MAX (MAX (fabs (a.x - b.x), fabs (a.x + a.width - b.x - b.width)),
              MAX (fabs (a.y - b.y), fabs (a.y + a.height - b.y - b.height)));
}
