/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A frame's luma in coarse cells, for telling quickly how alike two frames are. */
#pragma once

#include "renderer.h"

typedef struct {
  int columns, rows;
} Grid;

#define MAX_CELLS 4096
/* A cell holds the mean level times this. */
#define THUMBNAIL_UNIT 128
/* Authored: a cell that differs by more from its backdrop or its render is under other glass. */
#define GLASS_LEVELS 24

/* Nearly square cells, at most `n_cells` of them. */
Grid grid_for (int width, int height, int n_cells);

static inline int
grid_size (Grid grid)
{
  return grid.columns * grid.rows;
}

static inline Box
grid_cell (Grid grid, int index)
{
  int column = index % grid.columns, row = index / grid.columns;

  return (Box){column, row, column + 1, row + 1};
}

/* Fills the rows of cells that reach into `within`. */
void thumbnail_fill (gint16 *cells, Grid grid, const Picture *picture, Box within);
/* Fills all from our render of `time_s` over the backdrop. */
void thumbnail_draw (gint16 *cells, Grid grid, Renderer *renderer, const Picture *backdrop,
                     double time_s);

/* The mean square difference in levels, where no cell counts for more than `limit` levels. */
double thumbnail_distance (const gint16 *a, const gint16 *b, Grid grid, int limit);
