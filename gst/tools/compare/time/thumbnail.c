/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "time/thumbnail.h"

#include <stdlib.h>
#include <string.h>

Grid
grid_for (int width, int height, int n_cells)
{
  double side_px = MAX (sqrt ((double) width * height / n_cells), 1);
  int columns = CLAMP ((int) (width / side_px), 1, n_cells);

  return (Grid){columns, CLAMP ((int) (height / side_px), 1, n_cells / columns)};
}

void
thumbnail_fill (gint16 *cells, Grid grid, const Picture *picture, const Box *part)
{
  Box within = part ? *part : picture_box (picture);

  if (box_area (within) == 0)
    return;

  int first = MAX (within.x0 * grid.columns / picture->width - 1, 0);
  int end = MIN (within.x1 * grid.columns / picture->width + 2, grid.columns);
  int from = 4 * (first * picture->width / grid.columns),
      n_bytes = 4 * (end * picture->width / grid.columns);
  guint16 *sums = g_new (guint16, n_bytes);

  for (int row = 0; row < grid.rows; row++) {
    int y0 = row * picture->height / grid.rows, y1 = (row + 1) * picture->height / grid.rows;
    /* So many rows fit in 16 bits. */
    int step = (y1 - y0 - 1) / 256 + 1, n_rows = (y1 - y0 + step - 1) / step;

    if (y1 <= within.y0 || y0 >= within.y1)
      continue;
    memset (sums, 0, n_bytes * sizeof *sums);
    for (int y = y0; y < y1; y += step) {
      const guint8 *restrict bytes = picture_at (picture, 0, y);

      for (int i = from; i < n_bytes; i++)
        sums[i] += bytes[i];
    }
    for (int column = first; column < end; column++) {
      int x0 = column * picture->width / grid.columns;
      int x1 = (column + 1) * picture->width / grid.columns;
      guint32 totals[4] = {0};

      for (int x = x0; x < x1; x++)
        for (int c = 0; c < 4; c++)
          totals[c] += sums[4 * x + c];

      double luma = LUMA ((double) totals[RED], (double) totals[GREEN], (double) totals[BLUE]);

      cells[row * grid.columns + column] =
          lround (luma * THUMBNAIL_UNIT / MAX ((x1 - x0) * n_rows, 1));
    }
  }
  g_free (sums);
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
