/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Boxes of whole pixels, and the outlines of glass. */
#pragma once

#include "engine.h"
#include "lists.h"

typedef GlassBox Box;

/* It stays empty when it grows. */
#define NO_BOX ((Box){1 << 24, 1 << 24, -(1 << 24), -(1 << 24)})
#define EVERYWHERE ((Box){0, 0, 1 << 24, 1 << 24})

/* A rounded rectangle in px. The centre of pixel (i, j) is at (i + 0.5, j + 0.5). */
typedef struct {
  double x, y, width, height, radius;
  /* How much larger the radius of the two lower corners is. A sheet's follow the screen's. Only the
   * search for outlines uses it. */
  double lower_extra;
} Outline;

static inline int
box_short_side (Box box)
{
  return MIN (box.x1 - box.x0, box.y1 - box.y0);
}

static inline Box
box_grow (Box box, int by)
{
  return (Box){box.x0 - by, box.y0 - by, box.x1 + by, box.y1 + by};
}

static inline Box
box_move (Box box, int x, int y)
{
  return (Box){box.x0 + x, box.y0 + y, box.x1 + x, box.y1 + y};
}

static inline Box
box_scale (Box box, int by)
{
  return (Box){box.x0 * by, box.y0 * by, box.x1 * by, box.y1 * by};
}

/* The share of `box` that `other` covers. */
static inline double
box_share_in (Box box, Box other)
{
  return glass_box_area (glass_box_intersect (box, other)) / MAX (glass_box_area (box), 1);
}

static inline gboolean
box_is_like (Box a, Box b)
{
  return MIN (box_share_in (a, b), box_share_in (b, a)) > 0.8;
}

static inline Outline
box_outline (Box box)
{
  return (Outline){box.x0, box.y0, box.x1 - box.x0, box.y1 - box.y0};
}

static inline Box
outline_box (Outline outline)
{
  return (Box){floor (outline.x), floor (outline.y), ceil (outline.x + outline.width),
               ceil (outline.y + outline.height)};
}

static inline double
outline_short_side (Outline outline)
{
  return MIN (outline.width, outline.height);
}

static inline Outline
outline_scale (Outline outline, double by_x, double by_y)
{
  return (Outline){outline.x * by_x,      outline.y * by_y,      outline.width * by_x,
                   outline.height * by_y, outline.radius * by_y, outline.lower_extra * by_y};
}

/* Positive inside. */
static inline double
outline_depth (const Outline *outline, double x, double y)
{
  double radius = MIN (outline->radius, outline_short_side (*outline) / 2);
  double qx = fabs (x - outline->x - outline->width / 2) - outline->width / 2 + radius;
  double qy = fabs (y - outline->y - outline->height / 2) - outline->height / 2 + radius;

  return radius - (qx > 0 && qy > 0 ? sqrt (qx * qx + qy * qy) : MAX (qx, qy));
}

/* The pixels of row `y` whose centres are at least `depth_px` inside the outline. */
static inline Box
outline_span (const Outline *outline, int y, double depth_px)
{
  double radius = MIN (outline->radius, outline_short_side (*outline) / 2);
  double qy = fabs (y + 0.5 - outline->y - outline->height / 2) - outline->height / 2 + radius;
  double reach = radius - depth_px, middle = outline->x + outline->width / 2 - 0.5;
  double half = outline->width / 2 - radius +
                (qy > 0 && qy <= reach ? sqrt (reach * reach - qy * qy) : reach);

  return qy > reach ? (Box){0} : (Box){ceil (middle - half), y, floor (middle + half) + 1, y + 1};
}

/* Sides are numbered left, top, right, bottom. The fifth is the corners, which move out as the
 * radius falls. A capsule stays one, unless its corners are moved. */
static inline Outline
outline_with_side_out (Outline outline, int side, double by_px)
{
  gboolean is_capsule = 2 * outline.radius >= outline_short_side (outline);

  *(side == 4  ? &outline.radius
    : side % 2 ? &outline.height
               : &outline.width) += side == 4 ? -2 * by_px : by_px;
  outline.x -= side == 0 ? by_px : 0;
  outline.y -= side == 1 ? by_px : 0;
  if ((is_capsule && side < 4) || 2 * outline.radius > outline_short_side (outline))
    outline.radius = outline_short_side (outline) / 2;
  return outline;
}

/* The x of a left or right side, or the y of a top or bottom. */
static inline double
outline_side (Outline outline, int side)
{
  return side % 2 ? outline.y + (side == 3) * outline.height
                  : outline.x + (side == 2) * outline.width;
}

typedef enum {
  AXIS_X = 1,
  AXIS_Y = 2,
  BOTH_AXES = 3,
} Axes;

static inline gboolean
axes_have_side (Axes axes, int side)
{
  return (axes & (side % 2 ? AXIS_Y : AXIS_X)) != 0;
}

/* The furthest that a side of one outline is from the same side of the other, in px. */
static inline double
axes_distance (Axes axes, Outline a, Outline b)
{
  double furthest = 0;

  for (int side = 0; side < 4; side++)
    if (axes_have_side (axes, side))
      furthest = MAX (furthest, fabs (outline_side (a, side) - outline_side (b, side)));
  return furthest;
}

static inline double
outline_distance (Outline a, Outline b)
{
  return axes_distance (BOTH_AXES, a, b);
}

/* The area that their boxes share, as a fraction of that which they cover together. */
static inline double
outline_overlap (Outline a, Outline b)
{
  double shared = glass_box_area (glass_box_intersect (outline_box (a), outline_box (b)));

  return shared /
         MAX (glass_box_area (outline_box (a)) + glass_box_area (outline_box (b)) - shared, 1);
}

/* From `a` at 0 to `b` at 1, and on beyond them. */
static inline Outline
outline_between (Outline a, Outline b, double along)
{
  return (Outline){a.x + along * (b.x - a.x), a.y + along * (b.y - a.y),
                   a.width + along * (b.width - a.width), a.height + along * (b.height - a.height),
                   a.radius + along * (b.radius - a.radius)};
}

/* A point on an outline, with the outward normal there, and the length that it stands for. */
typedef struct {
  float x, y, normal_x, normal_y, length;
} EdgePoint;

/* The parts of an outline, clockwise. The odd numbers between these are the corners. */
enum {
  PART_RIGHT = 0,
  PART_BOTTOM = 2,
  PART_LEFT = 4,
  PART_TOP = 6,
  N_PARTS = 8
};

/* Each part has `n_per_part` points, spread over the middle `share` of it. */
EdgePoint outline_point (const Outline *outline, int index, int n_per_part, float share);
