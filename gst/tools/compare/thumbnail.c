/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "thumbnail.h"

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
thumbnail_fill (gint16 *cells, Grid grid, const Picture *picture, Box within)
{
  int n_bytes = 4 * picture->width;
  guint32 *sums = g_new (guint32, n_bytes);

  for (int row = 0; row < grid.rows; row++) {
    int y0 = row * picture->height / grid.rows, y1 = (row + 1) * picture->height / grid.rows;

    if (y1 <= within.y0 || y0 >= within.y1)
      continue;
    memset (sums, 0, n_bytes * sizeof *sums);
    for (int y = y0; y < y1; y++) {
      const guint8 *restrict bytes = picture_at (picture, 0, y);

      for (int i = 0; i < n_bytes; i++)
        sums[i] += bytes[i];
    }
    for (int column = 0; column < grid.columns; column++) {
      int x0 = column * picture->width / grid.columns;
      int x1 = (column + 1) * picture->width / grid.columns;
      double luma = 0;

      for (int x = x0; x < x1; x++)
        luma += LUMA ((double) sums[4 * x + RED], sums[4 * x + GREEN], sums[4 * x + BLUE]);
      cells[row * grid.columns + column] =
          lround (luma * THUMBNAIL_UNIT / MAX ((x1 - x0) * (y1 - y0), 1));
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

double
thumbnail_change (const gint16 *a, const gint16 *b, Grid grid)
{
  int largest = 0;

  for (int i = 0; i < grid_size (grid); i++)
    largest = MAX (largest, abs (a[i] - b[i]));
  return (double) largest / THUMBNAIL_UNIT;
}
