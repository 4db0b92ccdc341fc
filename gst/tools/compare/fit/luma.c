/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "fit/luma.h"

/* All authored. Light glass on white differs from its shadow by only 4 levels. */
#define FAINTEST_EDGE_LEVELS 1.5f
#define SOBEL_GAIN 4
/* The tangent of the largest angle between an edge and the outline. */
#define MAX_SLANT 0.45f
#define SIDE_ARC_RADIANS 0.2f

Luma
luma_new (const Picture *picture, Box box, double scale)
{
  box = box_intersect (box, picture_box (picture));
  if (box_area (box) == 0)
    box = (Box){0, 0, 1, 1};

  int width = box.x1 - box.x0;
  Luma luma = {box, width, MAX (scale, 1), g_malloc (box_area (box)), picture};

  for (int y = box.y0; y < box.y1; y++) {
    const guint8 *restrict from = picture_at (picture, box.x0, y);
    guint8 *restrict to = luma.levels + (gsize) (y - box.y0) * width;

    /* Rec. 709 in 256ths. */
    for (int x = 0; x < width; x++)
      to[x] = (guint16) (54 * from[4 * x + RED] + 183 * from[4 * x + GREEN] +
                         19 * from[4 * x + BLUE] + 128) >>
              8;
  }
  return luma;
}

void
luma_clear (Luma *luma)
{
  g_clear_pointer (&luma->levels, g_free);
}

EdgePoint
outline_point (const Outline *outline, OutlinePart part, float along)
{
  float radius = MIN (outline->radius, outline_short_side (*outline) / 2);
  float reach_x = outline->width / 2 - radius, reach_y = outline->height / 2 - radius;
  float turn = along * ((float) G_PI_4 - SIDE_ARC_RADIANS), straight = 0;

  if (part % 2 == 0) {
    float half_run = part % 4 == 0 ? reach_y : reach_x;
    float distance = along * (half_run + radius * SIDE_ARC_RADIANS);

    straight = CLAMP (distance, -half_run, half_run);
    turn = (distance - straight) / MAX (radius, 1);
  }

  float angle = part * (float) G_PI_4 + turn, x = cosf (angle), y = sinf (angle);
  /* The centre of the corner's arc, or the point on the line between two such centres. */
  float hub_x = part % 4 == 2 ? -straight * copysignf (1, y) : copysignf (reach_x, x);
  float hub_y = part % 4 == 0 ? straight * copysignf (1, x) : copysignf (reach_y, y);

  return (EdgePoint){outline->x + outline->width / 2 + hub_x + radius * x,
                     outline->y + outline->height / 2 + hub_y + radius * y, x, y};
}

/* `plane` begins at the corner of the luma's box, and its samples are `step` bytes apart. */
static inline float
read_plane (const Luma *luma, const guint8 *plane, int step, gsize stride, EdgePoint point,
            float depth_px)
{
  int last_x = luma->stride - 1, last_y = luma->box.y1 - luma->box.y0 - 1;
  float x = CLAMP (point.x - depth_px * point.normal_x - 0.5f - luma->box.x0, 0, last_x);
  float y = CLAMP (point.y - depth_px * point.normal_y - 0.5f - luma->box.y0, 0, last_y);
  int column = x, row = y, next = column < last_x ? step : 0;
  const guint8 *above = plane + row * stride + column * step;
  const guint8 *below = row < last_y ? above + stride : above;
  float upper = above[0] + (x - column) * (above[next] - above[0]);
  float lower = below[0] + (x - column) * (below[next] - below[0]);

  return upper + (y - row) * (lower - upper);
}

float
luma_inside (const Luma *luma, EdgePoint point, float depth_px)
{
  return read_plane (luma, luma->levels, 1, luma->stride, point, depth_px);
}

void
luma_colour_inside (const Luma *luma, EdgePoint point, float depth_px, float colour[3])
{
  for (int c = 0; c < 3; c++)
    colour[c] = read_plane (luma, picture_at (luma->picture, luma->box.x0, luma->box.y0) + c, 4,
                            4 * (gsize) luma->picture->width, point, depth_px);
}

gboolean
luma_has_edge (const Luma *luma, EdgePoint point)
{
  for (int out = -1; out <= 1; out++) {
    int x = point.x + out * point.normal_x, y = point.y + out * point.normal_y;

    if (x <= luma->box.x0 || y <= luma->box.y0 || x + 1 >= luma->box.x1 || y + 1 >= luma->box.y1)
      continue;

    const guint8 *at = luma->levels + (gsize) (y - luma->box.y0) * luma->stride + x - luma->box.x0;
    const guint8 *above = at - luma->stride, *below = at + luma->stride;
    int slope_x = above[1] - above[-1] + 2 * (at[1] - at[-1]) + below[1] - below[-1];
    int slope_y = below[-1] - above[-1] + 2 * (below[0] - above[0]) + below[1] - above[1];
    float across = fabsf (slope_x * point.normal_x + slope_y * point.normal_y);
    float along = fabsf (slope_x * point.normal_y - slope_y * point.normal_x);

    if (across >= SOBEL_GAIN * FAINTEST_EDGE_LEVELS && along <= MAX_SLANT * across)
      return TRUE;
  }
  return FALSE;
}

double
luma_support (const Luma *luma, const Outline *outline, OutlinePart part, int n_points)
{
  int n_edges = 0;

  for (int i = 0; i < n_points; i++)
    n_edges += luma_has_edge (luma, outline_point (outline, part, (2 * i + 1.0f) / n_points - 1));
  return (double) n_edges / n_points;
}
