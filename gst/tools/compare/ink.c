/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A large error is not enough to make a pixel ink, or a wrong material would hide itself. Ink is
 * where the error departs from the error that is usual around it, and by more than the backdrop's
 * detail there could explain. A wrong tone moves the usual error, and a wrong blur or lens follows
 * the backdrop's detail; so both stay in the figures. */
#include "ink.h"

#include <string.h>

#include "outline/changes.h"
#include "outline/sighting.h"

/* All authored. The window has to be more than twice the area of an icon or an album cover. */
#define CELL_PT 4
#define BLOCK_CELLS 4
#define WINDOW_CELLS 11
#define FAINTEST_LEVELS 10
#define NOISE_FACTOR 3
/* How far the error may depart without being ink, as fractions of the backdrop's contrast. The
 * first grows with the typical departure. The second is for a colour that could be the backdrop's.
 */
#define MIN_DETAIL_FRACTION 0.15f
#define FAMILIAR_DETAIL_FRACTION 0.7f
#define DETAIL_FACTOR 5
#define DETAILED_LEVELS 24
#define SMALLEST_TOUCH_PT 20
#define LARGEST_TOUCH_PT 90

/* A square of cells, with what is usual in the window around it. */
typedef struct {
  int error[3], level[3]; /* Medians over the window. */
  int contrast;           /* The highest in the window. */
  int low[3], high[3];    /* The levels that a wrong blur or lens could show in the window. */
} Block;

typedef struct {
  Box box;
  const Block *block;
  gboolean is_inside;
  const guint8 *theirs, *ours, *bare; /* One pixel of each picture. */
  Range range;                        /* The backdrop's. */
  int contrast; /* How far the backdrop near the cell is from its usual level. */
} Cell;

typedef struct {
  const Pair *pair;
  Outline glass;
  int columns, rows;
  Cell *cells;
  Block *blocks;
  /* The limit on a pixel's departure is the floor plus this fraction of its cell's contrast. */
  int floor_levels;
  float detail_fraction;
} Cells;

typedef struct {
  int counts[2 * 255 + 1], total;
} Histogram;

static void
histogram_add (Histogram *histogram, int value)
{
  histogram->counts[CLAMP (value, -255, 255) + 255]++;
  histogram->total++;
}

static int
histogram_median (const Histogram *histogram)
{
  int index = 0;

  for (int seen = histogram->counts[0]; 2 * seen < histogram->total;)
    seen += histogram->counts[++index];
  return histogram->total ? index - 255 : 0;
}

static Box
cells_around (const Cells *grid, int column, int row, int reach)
{
  return glass_box_intersect (box_grow ((Box){column, row, column + 1, row + 1}, reach),
                              (Box){0, 0, grid->columns, grid->rows});
}

static Block *
block_of (const Cells *grid, int column, int row)
{
  return &grid->blocks[row / BLOCK_CELLS * (grid->columns / BLOCK_CELLS + 1) +
                       column / BLOCK_CELLS];
}

static int
contrast_within (const Cells *grid, Box cells, const Block *block)
{
  int contrast = 0;

  for (int row = cells.y0; row < cells.y1; row++)
    for (int column = cells.x0; column < cells.x1; column++) {
      const Cell *cell = &grid->cells[row * grid->columns + column];

      for (int c = 0; c < 3 && cell->is_inside; c++)
        contrast = MAX (contrast, MAX (cell->range.high[c], block->level[c]) -
                                      MIN (cell->range.low[c], block->level[c]));
    }
  return contrast;
}

static void
read_block (const Cells *grid, int column, int row)
{
  Block *block = block_of (grid, column, row);
  Box window = cells_around (grid, column + BLOCK_CELLS / 2, row + BLOCK_CELLS / 2, WINDOW_CELLS);

  for (int c = 0; c < 3; c++) {
    Histogram errors = {0}, levels = {0}, lifts = {0};
    int bare_low = 255, bare_high = 0, our_low = 255, our_high = 0;

    /* Every second cell, as on a chessboard, tells a median as well as all do. */
    for (int y = window.y0; y < window.y1; y++)
      for (int x = window.x0 + y % 2; x < window.x1; x += 2) {
        const Cell *cell = &grid->cells[y * grid->columns + x];

        if (!cell->is_inside)
          continue;
        histogram_add (&errors, cell->theirs[c] - cell->ours[c]);
        histogram_add (&levels, cell->bare[c]);
        histogram_add (&lifts, cell->theirs[c] - cell->bare[c]);
        bare_low = MIN (bare_low, cell->range.low[c]);
        bare_high = MAX (bare_high, cell->range.high[c]);
        our_low = MIN (our_low, cell->ours[c]);
        our_high = MAX (our_high, cell->ours[c]);
      }

    /* The tone narrows the backdrop's range: light glass shows no black, and dark no white. */
    int lift = histogram_median (&lifts);

    block->error[c] = histogram_median (&errors);
    block->level[c] = histogram_median (&levels);
    block->low[c] = MIN (bare_low + MAX (lift, 0), our_low + block->error[c]);
    block->high[c] = MAX (bare_high + MIN (lift, 0), our_high + block->error[c]);
  }
  block->contrast = contrast_within (grid, window, block);
}

static void
find_contrast (const Cells *grid, int column, int row)
{
  Cell *cell = &grid->cells[row * grid->columns + column];
  Box box = cell->box, near = cells_around (grid, column, row, BLOCK_CELLS / 2);
  double depth = outline_depth (&grid->glass, (box.x0 + box.x1) / 2.0, (box.y0 + box.y1) / 2.0);

  /* The lens shows the backdrop from further in. */
  cell->contrast = depth < lens_band_px (grid->glass, grid->pair->scale)
                       ? cell->block->contrast
                       : contrast_within (grid, near, cell->block);
}

static int
departure (const Cell *cell, const guint8 *theirs, const guint8 *ours)
{
  int max = 0;

  for (int c = 0; c < 3; c++)
    max = MAX (max, ABS (theirs[c] - ours[c] - cell->block->error[c]));
  return max;
}

static void
find_limits (Cells *grid)
{
  Histogram on_flat = {0}, percents_on_detail = {0};

  for (const Cell *cell = grid->cells; cell < grid->cells + grid->columns * grid->rows; cell++)
    if (cell->is_inside && cell->contrast < DETAILED_LEVELS)
      histogram_add (&on_flat, departure (cell, cell->theirs, cell->ours));
    else if (cell->is_inside)
      histogram_add (&percents_on_detail,
                     100 * departure (cell, cell->theirs, cell->ours) / cell->contrast);
  grid->floor_levels =
      FAINTEST_LEVELS + NOISE_FACTOR * MIN (histogram_median (&on_flat), FAINTEST_LEVELS);
  grid->detail_fraction = MIN (
      MIN_DETAIL_FRACTION + DETAIL_FACTOR * histogram_median (&percents_on_detail) / 100.0f, 1);
}

/* Marks all that is within `radius_px` of a run of pixels in one row. */
static void
mark_near (const Pair *pair, Box run, double radius_px)
{
  Box box = glass_box_intersect (box_grow (run, radius_px), picture_box (pair->capture));

  for (int y = box.y0; y < box.y1; y++) {
    int half = sqrt (MAX (radius_px * radius_px - (y - run.y0) * (y - run.y0), 0));
    int from = MAX (run.x0 - half, 0), to = MIN (run.x1 + half, pair->capture->width);

    memset (pair->ink + (gsize) y * pair->capture->width + from, 1, MAX (to - from, 0));
  }
}

static gboolean
is_ink (const Cells *grid, const Cell *cell, int x, int y)
{
  const guint8 *theirs = picture_at (grid->pair->capture, x, y);
  int excess = departure (cell, theirs, picture_at (grid->pair->render, x, y)) - grid->floor_levels;
  gboolean is_familiar = TRUE;

  if (excess <= grid->detail_fraction * cell->contrast)
    return FALSE;
  for (int c = 0; c < 3; c++)
    is_familiar &= theirs[c] >= cell->block->low[c] - grid->floor_levels &&
                   theirs[c] <= cell->block->high[c] + grid->floor_levels;
  return (!is_familiar || excess > FAMILIAR_DETAIL_FRACTION * cell->contrast) &&
         outline_depth (&grid->glass, x + 0.5, y + 0.5) > RIM_INSIDE_PT * grid->pair->scale;
}

static void
mark_cell (const Cells *grid, const Cell *cell)
{
  double margin_px = MAX (round (INK_MARGIN_PT * grid->pair->scale), 2);
  Range theirs = picture_range (grid->pair->capture, cell->box);
  Range ours = picture_range (grid->pair->render, cell->box);

  /* Most cells are settled by their extremes, which is quicker. */
  if (MAX (departure (cell, theirs.low, ours.high), departure (cell, theirs.high, ours.low)) <=
      grid->floor_levels)
    return;
  for (int y = cell->box.y0; y < cell->box.y1; y++)
    for (int x = cell->box.x0, first = x; x <= cell->box.x1; x++)
      if (x == cell->box.x1 || !is_ink (grid, cell, x, y)) {
        if (first < x)
          mark_near (grid->pair, (Box){first, y, x, y + 1}, margin_px);
        first = x + 1;
      }
}

double
ink_mark_glass (Pair *pair, Outline glass)
{
  Box box = glass_box_intersect (outline_box (glass), picture_box (pair->capture));
  int side = MAX (lround (CELL_PT * pair->scale), 2);
  int columns = MAX (box.x1 - box.x0 + side - 1, 0) / side;
  int rows = MAX (box.y1 - box.y0 + side - 1, 0) / side, n = columns * rows;
  Cell *cells = g_new0 (Cell, n + 1);
  Block *blocks = g_new0 (Block, (gsize) (columns / BLOCK_CELLS + 1) * (rows / BLOCK_CELLS + 1));
  Cells grid = {pair, glass, columns, rows, cells, blocks};
  double n_marked = 0, n_pixels = 0;

  for (int i = 0; i < n; i++) {
    int x = box.x0 + i % columns * side, y = box.y0 + i / columns * side;
    Box own = glass_box_intersect ((Box){x, y, x + side, y + side}, box);

    /* Staggered, so that stripes of the cells' own pitch are not always read in one phase. */
    x += (3 * (i / columns) + i % columns) % (own.x1 - x);
    y = (y + own.y1) / 2;
    cells[i] = (Cell){own,
                      block_of (&grid, i % columns, i / columns),
                      outline_depth (&glass, x + 0.5, y + 0.5) > RIM_INSIDE_PT * pair->scale,
                      picture_at (pair->capture, x, y),
                      picture_at (pair->render, x, y),
                      picture_at (pair->backdrop, x, y),
                      picture_range (pair->backdrop, own)};
  }
  for (int row = 0; row < rows; row += BLOCK_CELLS)
    for (int column = 0; column < columns; column += BLOCK_CELLS)
      read_block (&grid, column, row);
  for (int i = 0; i < n; i++)
    find_contrast (&grid, i % columns, i / columns);
  find_limits (&grid);
  for (int i = 0; i < n; i++)
    mark_cell (&grid, &cells[i]);
  g_free (cells);
  g_free (blocks);
  for (int y = box.y0; y < box.y1; y++) {
    Box span = glass_box_intersect (outline_span (&glass, y, RIM_INSIDE_PT * pair->scale), box);
    int n_in_row = 0;

    for (int x = span.x0; x < span.x1; x++)
      n_in_row += pair->ink[(gsize) y * pair->capture->width + x];
    n_marked += n_in_row;
    n_pixels += glass_box_area (span);
  }
  return n_marked / MAX (n_pixels, 1);
}

static gboolean
is_touch_shaped (double width, double height, double scale, double slack)
{
  return MIN (width, height) >= SMALLEST_TOUCH_PT * scale &&
         MAX (width, height) <= MIN (LARGEST_TOUCH_PT * scale, (1 + slack) * MIN (width, height));
}

/* A round button that our scene lacks has a rim, and so is not taken for a marker. */
void
ink_mark_touches (Pair *pair)
{
  g_autoptr (GArray) changes = changes_find (pair->render, pair->capture, pair->scale, NULL);
  int reach_px = ceil (CELL_PT * pair->scale);

  for (EACH (Box, box, changes)) {
    if (!is_touch_shaped (box->x1 - box->x0, box->y1 - box->y0, pair->scale, 0.25))
      continue;

    g_autoptr (GArray) sightings = sightings_find (&(Frame){pair->capture, .scale = pair->scale},
                                                   box_grow (*box, reach_px), NULL);

    for (EACH (Sighting, sighting, sightings)) {
      Outline disc = sighting->outline;

      if (is_touch_shaped (disc.width, disc.height, pair->scale, 0.08) &&
          2 * disc.radius == outline_short_side (disc) && sighting->evidence < EVIDENCE_RIM)
        mark_near (pair,
                   outline_box ((Outline){disc.x + disc.radius, disc.y + disc.radius, 0.5, 0.5}),
                   disc.radius + reach_px);
    }
  }
}
