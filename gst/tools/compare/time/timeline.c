/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "time/timeline.h"

#include <stdlib.h>
#include <string.h>

/* All authored, to lie above what a GIF's dither and H.264 at CRF 28 do to a cell. */
#define MAX_CELLS 4096
#define SMALLEST_CELL_PX 12
#define NOISE_LEVELS 2
#define MOVING_LEVELS 5

Grid
timeline_grid (int width, int height)
{
  return grid_for (width, height,
                   CLAMP (width * height / (SMALLEST_CELL_PX * SMALLEST_CELL_PX), 1, MAX_CELLS));
}

Timeline *
timeline_new (Grid grid)
{
  Timeline *timeline = g_new (Timeline, 1);
  int n = grid_size (grid);
  gint16 *cells = g_new0 (gint16, 3 * (gsize) n);

  *timeline = (Timeline){grid,
                         .moments = g_array_new (FALSE, FALSE, sizeof (Moment)),
                         .changes = g_array_new (FALSE, FALSE, sizeof (Change)),
                         .cells = cells,
                         .held = cells + n,
                         .anchor = cells + 2 * n};
  return timeline;
}

void
timeline_free (Timeline *timeline)
{
  g_array_unref (timeline->moments);
  g_array_unref (timeline->changes);
  g_free (timeline->cells);
  g_free (timeline);
}

Box
timeline_add (Timeline *timeline, const Picture *frame, Box changed, double time_s)
{
  int n = grid_size (timeline->grid);
  gsize size = n * sizeof (gint16);
  gint16 *cells = timeline->cells;
  g_autofree gint16 *before = g_memdup2 (cells, size);
  gboolean is_first = timeline->moments->len == 0;
  Moment moment = {time_s};
  Grid grid = timeline->grid;
  Box box = {grid.columns, grid.rows, 0, 0};

  timeline->width = frame->width;
  timeline->height = frame->height;
  thumbnail_fill (cells, timeline->grid, frame, is_first ? picture_box (frame) : changed);
  if (is_first) {
    memcpy (timeline->held, cells, size);
  } else {
    moment.change_levels = thumbnail_change (before, cells, timeline->grid);
    moment.is_moving = thumbnail_change (timeline->anchor, cells, timeline->grid) >= MOVING_LEVELS;
  }
  /* Noise comes and goes, and so never gets far from the held level. A slow fade does. */
  for (int i = 0; i < n; i++) {
    Change change = {i, abs (cells[i] - timeline->held[i])};

    if (change.amount > NOISE_LEVELS * THUMBNAIL_UNIT) {
      g_array_append_val (timeline->changes, change);
      timeline->held[i] = cells[i];
      box = box_union (box, grid_cell (grid, i));
    }
  }
  if (is_first || moment.is_moving || time_s - timeline->anchor_s >= REST_S / 2) {
    memcpy (timeline->anchor, cells, size);
    timeline->anchor_s = time_s;
  }
  moment.end_change = timeline->changes->len;
  g_array_append_val (timeline->moments, moment);
  return grid_in_px (grid, box, frame->width, frame->height);
}

guint
timeline_find (const Timeline *timeline, double time_s)
{
  guint low = 0, high = timeline->moments->len;

  while (low < high) {
    guint middle = (low + high) / 2;

    if (timeline_at (timeline, middle)->time_s < time_s)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}
