/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "time/timeline.h"

#include <string.h>

/* All authored, to lie above what a GIF's dither and H.264 at CRF 28 do to a cell. */
#define SMALLEST_CELL_PX 12
#define NOISE_LEVELS 2
#define MOVING_LEVELS 5

Timeline *
timeline_new (int width, int height, int least_width, int least_height)
{
  int n_cells = least_width * least_height / (SMALLEST_CELL_PX * SMALLEST_CELL_PX);
  Timeline timeline = {grid_for (least_width, least_height, CLAMP (n_cells, 1, MAX_CELLS)), width,
                       height, ARRAY_OF (Moment), ARRAY_OF (Change)};

  return g_memdup2 (&timeline, sizeof timeline);
}

void
timeline_free (Timeline *timeline)
{
  g_array_unref (timeline->moments);
  g_array_unref (timeline->changes);
  g_free (timeline);
}

Box
timeline_in_px (const Timeline *timeline, Box cells)
{
  Grid grid = timeline->grid;

  if (box_area (cells) == 0)
    return NO_BOX;
  return (Box){cells.x0 * timeline->width / grid.columns, cells.y0 * timeline->height / grid.rows,
               cells.x1 * timeline->width / grid.columns, cells.y1 * timeline->height / grid.rows};
}

Box
timeline_add (Timeline *timeline, double time_s)
{
  gboolean is_first = timeline->moments->len == 0;
  Moment moment = {time_s, .lag_ms = NAN};
  Box box = NO_BOX;

  for (int i = 0; i < grid_size (timeline->grid) && !is_first; i++) {
    int level = timeline->cells[i];
    Change change = {i, ABS (level - timeline->held[i])};

    moment.change_levels =
        MAX (moment.change_levels, (float) ABS (level - timeline->last[i]) / THUMBNAIL_UNIT);
    moment.is_moving |= ABS (level - timeline->anchor[i]) >= MOVING_LEVELS * THUMBNAIL_UNIT;
    /* Noise comes and goes, and so never gets far from the held level. A slow fade does. */
    if (change.amount > NOISE_LEVELS * THUMBNAIL_UNIT) {
      g_array_append_val (timeline->changes, change);
      timeline->held[i] = level;
      box = box_union (box, grid_cell (timeline->grid, i));
    }
  }
  memcpy (timeline->last, timeline->cells, sizeof timeline->cells);
  if (is_first)
    memcpy (timeline->held, timeline->cells, sizeof timeline->cells);
  if (is_first || moment.is_moving || time_s - timeline->anchor_s >= REST_S / 2) {
    memcpy (timeline->anchor, timeline->cells, sizeof timeline->cells);
    timeline->anchor_s = time_s;
  }
  moment.end_change = timeline->changes->len;
  g_array_append_val (timeline->moments, moment);
  return timeline_in_px (timeline, box);
}
