/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "time/recording.h"

#include <string.h>

/* All authored, to lie above what a GIF's dither and H.264 at CRF 28 do to a cell. */
#define SMALLEST_CELL_PX 12
#define NOISE_LEVELS 2
#define MOVING_LEVELS 5

Recording *
recording_new (int width, int height, int least_width, int least_height)
{
  int n_cells = least_width * least_height / (SMALLEST_CELL_PX * SMALLEST_CELL_PX);
  Recording recording = {grid_for (least_width, least_height, CLAMP (n_cells, 1, MAX_CELLS)),
                         width,
                         height,
                         ARRAY_OF (Moment),
                         ARRAY_OF (Change),
                         .nominal_ms = NAN};

  return g_memdup2 (&recording, sizeof recording);
}

void
recording_free (Recording *recording)
{
  g_array_unref (recording->moments);
  g_array_unref (recording->changes);
  g_clear_pointer (&recording->moves, g_array_unref);
  g_clear_pointer (&recording->tracks, g_array_unref);
  g_free (recording);
}

Box
recording_in_px (const Recording *recording, Box cells)
{
  Grid grid = recording->grid;

  if (glass_box_is_empty (cells))
    return NO_BOX;
  return (Box){cells.x0 * recording->width / grid.columns, cells.y0 * recording->height / grid.rows,
               cells.x1 * recording->width / grid.columns,
               cells.y1 * recording->height / grid.rows};
}

Box
recording_add (Recording *recording, double time_s)
{
  gboolean is_first = recording->moments->len == 0;
  Moment moment = {time_s, .lag_ms = NAN};
  Box box = NO_BOX;

  for (int i = 0; i < grid_size (recording->grid) && !is_first; i++) {
    int level = recording->cells[i];
    Change change = {i, ABS (level - recording->held[i])};

    moment.change_levels =
        MAX (moment.change_levels, (float) ABS (level - recording->last[i]) / THUMBNAIL_UNIT);
    moment.is_moving |= ABS (level - recording->anchor[i]) >= MOVING_LEVELS * THUMBNAIL_UNIT;
    /* Noise comes and goes, and so never gets far from the held level. A slow fade does. */
    if (change.amount > NOISE_LEVELS * THUMBNAIL_UNIT) {
      g_array_append_val (recording->changes, change);
      recording->held[i] = level;
      box = glass_box_union (box, grid_cell (recording->grid, i));
    }
  }
  memcpy (recording->last, recording->cells, sizeof recording->cells);
  if (is_first)
    memcpy (recording->held, recording->cells, sizeof recording->cells);
  if (is_first || moment.is_moving || time_s - recording->anchor_s >= REST_S / 2) {
    memcpy (recording->anchor, recording->cells, sizeof recording->cells);
    recording->anchor_s = time_s;
  }
  moment.end_change = recording->changes->len;
  g_array_append_val (recording->moments, moment);
  return recording_in_px (recording, box);
}
