/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "time/thumbnail.h"

#include <stdlib.h>

Grid
grid_for (int width, int height, int n_cells)
{
  double side_px = MAX (sqrt ((double) width * height / n_cells), 1);
  int columns = CLAMP ((int) (width / side_px), 1, n_cells);

  return (Grid){columns, CLAMP ((int) (height / side_px), 1, n_cells / columns)};
}

void
thumbnail_fill (gint16 *cells, Grid grid, const Picture *picture, Box within)
{
  float means[MAX_CELLS][4];

  for (int row = 0; row < grid.rows; row++) {
    Box strip = {0, row * picture->height / grid.rows, picture->width,
                 (row + 1) * picture->height / grid.rows};

    if (strip.y1 < within.y0 || strip.y0 >= within.y1)
      continue;
    picture_average (picture, strip, grid.columns, means);
    for (int i = 0; i < grid.columns; i++)
      cells[row * grid.columns + i] =
          lrintf (THUMBNAIL_UNIT * LUMA (means[i][RED], means[i][GREEN], means[i][BLUE]));
  }
}

void
thumbnail_draw (gint16 *cells, Grid grid, Renderer *renderer, const Picture *backdrop,
                double time_s)
{
  g_autoptr (Picture) render = renderer_draw (renderer, picture_copy (backdrop), time_s);

  thumbnail_fill (cells, grid, render, EVERYWHERE);
}

double
thumbnail_distance (const gint16 *a, const gint16 *b, Grid grid, int limit)
{
  int n = grid_size (grid), max = limit * THUMBNAIL_UNIT;
  guint64 squares = 0;

  for (int i = 0; i < n; i++) {
    guint32 apart = MIN (abs (a[i] - b[i]), max);

    squares += apart * apart;
  }
  return (double) squares / n / (THUMBNAIL_UNIT * THUMBNAIL_UNIT);
}
