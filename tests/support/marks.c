/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "marks.h"

#include "scenes.h"

#define MIN_MARK_LEVELS 48

Marks
marks_of (Rig *rig, const char *glass, const char *content)
{
  g_autoptr (Picture) grey = backdrop_flat (MARKS_WIDTH, MARKS_HEIGHT, 128, 128, 128);
  g_autoptr (Picture) bare = gauge_draw (rig, grey, "scale=1.5 %s", glass);
  g_autoptr (Picture) marked = gauge_draw (rig, grey, "scale=1.5 %s %s", glass, content);
  Marks marks = {.darkest = 255};

  for (int y = 0; y < MARKS_HEIGHT; y++)
    for (int x = 0; x < MARKS_WIDTH; x++) {
      const float *level = picture_at (marked, x, y);
      float change = level[1] - picture_at (bare, x, y)[1];

      marks.weight += fabsf (change);
      marks.x += fabsf (change) * (x + 0.5);
      marks.y += fabsf (change) * (y + 0.5);
      marks.steepness +=
          pow (picture_at (marked, x + 1, y)[1] - picture_at (bare, x + 1, y)[1] - change, 2);
      marks.most_colour =
          MAX (marks.most_colour, fmaxf (fabsf (level[0] - level[2]), fabsf (level[0] - level[1])));
      if (fabsf (change) < MIN_MARK_LEVELS)
        continue;
      marks.box = glass_box_union (marks.box, (GlassBox){x, y, x + 1, y + 1});
      marks.darkest = MIN (marks.darkest, level[1]);
      marks.lightest = MAX (marks.lightest, level[1]);
    }
  marks.x /= MAX (marks.weight, 1);
  marks.y /= MAX (marks.weight, 1);
  marks.steepness /= MARKS_WIDTH * MARKS_HEIGHT;
  return marks;
}
