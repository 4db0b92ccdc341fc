/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "geometry.h"

/* How much of each corner beside it a side takes in, so that a circle has sides too. Authored. */
#define SIDE_ARC_RADIANS 0.2f

EdgePoint
outline_point (const Outline *outline, int index, int n_per_part, float share)
{
  int part = index / n_per_part;
  float along = share * ((2 * (index % n_per_part) + 1.0f) / n_per_part - 1);
  float radius =
      MIN (outline->radius + (part > PART_RIGHT && part < PART_LEFT ? outline->lower_extra : 0),
           outline_short_side (*outline) / 2);
  float reach_x = outline->width / 2 - radius, reach_y = outline->height / 2 - radius;
  float turn = along * ((float) G_PI_4 - SIDE_ARC_RADIANS), straight = 0;
  float half_length = radius * ((float) G_PI_4 - SIDE_ARC_RADIANS);

  if (part % 2 == 0) {
    float half_run = part % 4 == 0 ? reach_y : reach_x;

    half_length = half_run + radius * SIDE_ARC_RADIANS;
    straight = CLAMP (along * half_length, -half_run, half_run);
    turn = (along * half_length - straight) / MAX (radius, 1);
  }

  float angle = part * (float) G_PI_4 + turn, x = cosf (angle), y = sinf (angle);
  /* The centre of the corner's arc, or the point on the line between two such centres. */
  float hub_x = part % 4 == 2 ? -straight * copysignf (1, y) : copysignf (reach_x, x);
  float hub_y = part % 4 == 0 ? straight * copysignf (1, x) : copysignf (reach_y, y);

  return (EdgePoint){outline->x + outline->width / 2 + hub_x + radius * x,
                     outline->y + outline->height / 2 + hub_y + radius * y, x, y,
                     2 * half_length / n_per_part};
}
