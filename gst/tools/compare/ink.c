/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A large error is not enough to make a pixel ink, or a wrong material would hide itself. Ink is
 * where the error departs from the error that is usual around it, and by more than the backdrop's
 * detail there could explain. A wrong tone moves the usual error, and a wrong blur or lens follows
 * the backdrop's detail; so both stay in the figures. */
#include "ink.h"

#include <stdlib.h>
#include <string.h>

#include "outline/changes.h"
#include "outline/sighting.h"
#include "zones.h"

/* All authored. The window has to be more than twice the area of an icon or an album cover. */
#define CELL_PT 4
#define BLOCK_CELLS 4
#define WINDOW_CELLS 11
#define RIM_PT 1.5
#define FAINTEST_LEVELS 10
#define NOISE_FACTOR 3
/* Of the backdrop's contrast, the error may depart by this much, or by more where it mostly does.
 */
#define MIN_DETAIL_FRACTION 0.15f
#define FAMILIAR_DETAIL_FRACTION                                                                   \
  0.7f /* For a colour that the backdrop or the render has nearby.                                 \
        */
#define MAX_DETAIL_FRACTION 1.0f
#define DETAIL_FACTOR 5
#define DETAILED_LEVELS 24
#define SMALLEST_TOUCH_PT 20
#define LARGEST_TOUCH_PT 90
#define MAX_TOUCH_CANDIDATES 16

typedef struct {
  gboolean is_inside;
  gint16 error[3];              /* At the middle pixel. */
  guint8 level[3];              /* The backdrop's, there. */
  guint8 ours[3];               /* Our render's, there. */
  guint8 min[3], max[3];        /* The backdrop's, over the cell. */
  gint16 lowest[3], highest[3]; /* Bounds on the error, over the cell. */
  gint16 low[3], high[3];       /* The usual error, of this block and those beside it. */
  int contrast;                 /* How far the backdrop near the cell is from its usual level. */
} Cell;

typedef struct {
  int error[3], level[3]; /* Medians over the window. */
  int contrast;           /* The highest in the window. */
  int low[3], high[3];    /* The levels that a wrong blur or lens could show in the window. */
  gboolean is_known;
} Block;

typedef struct {
  const InkFrame *frame;
  Outline glass;
  Box box;
  int cell_px, columns, rows, block_columns;
  Cell *cells;
  Block *blocks;
  /* The limit on a pixel's departure is the floor plus this fraction of its cell's contrast. */
  int floor_levels;
  float detail_fraction;
} Grid;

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
cell_box (const Grid *grid, int column, int row)
{
  int x = grid->box.x0 + column * grid->cell_px, y = grid->box.y0 + row * grid->cell_px;

  return box_intersect ((Box){x, y, x + grid->cell_px, y + grid->cell_px}, grid->box);
}

static Box
cells_around (const Grid *grid, int column, int row, int reach)
{
  return box_intersect (box_grow ((Box){column, row, column + 1, row + 1}, reach),
                        (Box){0, 0, grid->columns, grid->rows});
}

static Block *
block_of (const Grid *grid, int column, int row)
{
  return &grid->blocks[row / BLOCK_CELLS * grid->block_columns + column / BLOCK_CELLS];
}

static void
read_cell (const Grid *grid, int column, int row)
{
  const InkFrame *frame = grid->frame;
  Cell *cell = &grid->cells[row * grid->columns + column];
  Box box = cell_box (grid, column, row);
  /* Staggered, so that stripes of the cells' own pitch are not always read in one phase. */
  int x = box.x0 + (3 * row + column) % (box.x1 - box.x0), y = (box.y0 + box.y1) / 2;

  cell->is_inside = outline_depth (&grid->glass, x + 0.5, y + 0.5) > RIM_PT * frame->scale;
  for (int c = 0; c < 3; c++) {
    cell->error[c] = picture_at (frame->capture, x, y)[c] - picture_at (frame->render, x, y)[c];
    cell->ours[c] = picture_at (frame->render, x, y)[c];
    cell->level[c] = picture_at (frame->backdrop, x, y)[c];
  }
}

/* Finds the extremes down each column first, where the compiler can use vectors. */
static void
read_extremes (const Grid *grid, int row)
{
  const InkFrame *frame = grid->frame;
  int n = 4 * (grid->box.x1 - grid->box.x0);
  guint8 *lines = g_malloc0 (4 * (gsize) n);
  guint8 *restrict dark = lines, *restrict light = lines + n;
  guint8 *restrict above = light + n, *restrict below = above + n;
  Box rows = cell_box (grid, 0, row);

  memset (dark, 255, n);
  for (int y = rows.y0; y < rows.y1; y++) {
    const guint8 *bare = picture_at (frame->backdrop, rows.x0, y);
    const guint8 *theirs = picture_at (frame->capture, rows.x0, y);
    const guint8 *ours = picture_at (frame->render, rows.x0, y);

    for (int i = 0; i < n; i++) {
      guint8 higher = MAX (theirs[i], ours[i]);

      dark[i] = MIN (dark[i], bare[i]);
      light[i] = MAX (light[i], bare[i]);
      above[i] = MAX (above[i], (guint8) (higher - ours[i]));
      below[i] = MAX (below[i], (guint8) (higher - theirs[i]));
    }
  }
  for (int column = 0, step = 4 * grid->cell_px; column < grid->columns; column++)
    for (int c = 0; c < 3; c++) {
      Cell *cell = &grid->cells[row * grid->columns + column];
      int min = 255, max = 0, highest = 0, lowest = 0;

      for (int i = column * step + c; i < MIN ((column + 1) * step, n); i += 4) {
        min = MIN (min, dark[i]);
        max = MAX (max, light[i]);
        highest = MAX (highest, above[i]);
        lowest = MAX (lowest, below[i]);
      }
      cell->min[c] = min;
      cell->max[c] = max;
      cell->highest[c] = highest;
      cell->lowest[c] = -lowest;
    }
  g_free (lines);
}

static int
contrast_within (const Grid *grid, Box cells, const Block *block)
{
  int contrast = 0;

  for (int row = cells.y0; row < cells.y1; row++)
    for (int column = cells.x0; column < cells.x1; column++) {
      const Cell *cell = &grid->cells[row * grid->columns + column];

      for (int c = 0; c < 3 && cell->is_inside; c++)
        contrast = MAX (contrast,
                        MAX (cell->max[c], block->level[c]) - MIN (cell->min[c], block->level[c]));
    }
  return contrast;
}

static void
read_block (const Grid *grid, int column, int row)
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

        if (cell->is_inside) {
          histogram_add (&errors, cell->error[c]);
          histogram_add (&levels, cell->level[c]);
          histogram_add (&lifts, cell->ours[c] + cell->error[c] - cell->level[c]);
          bare_low = MIN (bare_low, cell->min[c]);
          bare_high = MAX (bare_high, cell->max[c]);
          our_low = MIN (our_low, cell->ours[c]);
          our_high = MAX (our_high, cell->ours[c]);
        }
      }
    block->error[c] = histogram_median (&errors);
    block->level[c] = histogram_median (&levels);

    /* The tone narrows the backdrop's range: light glass shows no black, and dark no white. */
    int lift = histogram_median (&lifts);

    block->low[c] = MIN (bare_low + MAX (lift, 0), our_low + block->error[c]);
    block->high[c] = MAX (bare_high + MIN (lift, 0), our_high + block->error[c]);
    block->is_known = errors.total > 0;
  }
  block->contrast = contrast_within (grid, window, block);
}

static void
expect_cell (const Grid *grid, int column, int row)
{
  Cell *cell = &grid->cells[row * grid->columns + column];
  const Block *own = block_of (grid, column, row);
  Box box = cell_box (grid, column, row), near = cells_around (grid, column, row, BLOCK_CELLS / 2);
  double depth = outline_depth (&grid->glass, (box.x0 + box.x1) / 2.0, (box.y0 + box.y1) / 2.0);

  for (int c = 0; c < 3; c++)
    cell->low[c] = cell->high[c] = own->error[c];
  for (int corner = 0; corner < 4; corner++) {
    const Block *block =
        block_of (grid, corner & 1 ? near.x1 - 1 : near.x0, corner & 2 ? near.y1 - 1 : near.y0);

    for (int c = 0; c < 3 && block->is_known; c++) {
      cell->low[c] = MIN (cell->low[c], block->error[c]);
      cell->high[c] = MAX (cell->high[c], block->error[c]);
    }
  }
  /* The lens shows the backdrop from further in. */
  cell->contrast = depth < lens_band_px (grid->glass, grid->frame->scale)
                       ? own->contrast
                       : contrast_within (grid, near, own);
}

static int
departure (const Cell *cell, const gint16 error[3])
{
  int max = 0;

  for (int c = 0; c < 3; c++)
    max = MAX (max, MAX (error[c] - cell->high[c], cell->low[c] - error[c]));
  return max;
}

static void
find_limits (Grid *grid)
{
  Histogram on_flat = {0}, percents_on_detail = {0};

  for (const Cell *cell = grid->cells; cell < grid->cells + grid->columns * grid->rows; cell++)
    if (cell->is_inside && cell->contrast < DETAILED_LEVELS)
      histogram_add (&on_flat, departure (cell, cell->error));
    else if (cell->is_inside)
      histogram_add (&percents_on_detail, 100 * departure (cell, cell->error) / cell->contrast);
  grid->floor_levels =
      FAINTEST_LEVELS + NOISE_FACTOR * MIN (histogram_median (&on_flat), FAINTEST_LEVELS);
  grid->detail_fraction =
      MIN (MIN_DETAIL_FRACTION + DETAIL_FACTOR * histogram_median (&percents_on_detail) / 100.0f,
           MAX_DETAIL_FRACTION);
}

/* Marks all that is within `radius_px` of a run of pixels in one row. */
static void
mark_near (guint8 *mask, const Picture *frame, Box run, double radius_px)
{
  Box box = box_intersect (box_grow (run, radius_px), picture_box (frame));

  for (int y = box.y0; y < box.y1; y++) {
    int half = sqrt (MAX (radius_px * radius_px - (y - run.y0) * (y - run.y0), 0));
    int from = MAX (run.x0 - half, 0), to = MIN (run.x1 + half, frame->width);

    memset (mask + (gsize) y * frame->width + from, 1, MAX (to - from, 0));
  }
}

static gboolean
is_ink (const Grid *grid, const Cell *cell, const Block *block, int x, int y)
{
  const guint8 *theirs = picture_at (grid->frame->capture, x, y),
               *ours = picture_at (grid->frame->render, x, y);
  gint16 error[3] = {theirs[0] - ours[0], theirs[1] - ours[1], theirs[2] - ours[2]};
  int excess = departure (cell, error) - grid->floor_levels;
  gboolean is_familiar = TRUE;

  if (excess <= grid->detail_fraction * cell->contrast)
    return FALSE;
  for (int c = 0; c < 3; c++)
    is_familiar &= theirs[c] >= block->low[c] - grid->floor_levels &&
                   theirs[c] <= block->high[c] + grid->floor_levels;
  return (!is_familiar || excess > FAMILIAR_DETAIL_FRACTION * cell->contrast) &&
         outline_depth (&grid->glass, x + 0.5, y + 0.5) > RIM_INSIDE_PT * grid->frame->scale;
}

static void
mark_cell (guint8 *mask, const Grid *grid, int column, int row)
{
  const Cell *cell = &grid->cells[row * grid->columns + column];
  const Block *block = block_of (grid, column, row);
  double margin_px = MAX (round (INK_MARGIN_PT * grid->frame->scale), 2);
  Box box = cell_box (grid, column, row);

  if (MAX (departure (cell, cell->lowest), departure (cell, cell->highest)) <= grid->floor_levels)
    return;
  for (int y = box.y0; y < box.y1; y++)
    for (int x = box.x0, first = -1; x <= box.x1; x++)
      if (x < box.x1 && is_ink (grid, cell, block, x, y)) {
        first = first < 0 ? x : first;
      } else if (first >= 0) {
        mark_near (mask, grid->frame->capture, (Box){first, y, x, y + 1}, margin_px);
        first = -1;
      }
}

guint8 *
ink_mask_new (const Picture *capture)
{
  return g_malloc0 ((gsize) capture->width * capture->height);
}

double
ink_mark_glass (guint8 *mask, const InkFrame *frame, Outline glass)
{
  Box box = box_intersect (outline_box (glass), picture_box (frame->capture));
  int cell_px = MAX (lround (CELL_PT * frame->scale), 2);
  Grid grid = {frame,
               glass,
               box,
               cell_px,
               (box.x1 - box.x0 - 1) / cell_px + 1,
               (box.y1 - box.y0 - 1) / cell_px + 1};
  gsize n_marked = 0, n_pixels = 0;

  if (box_area (box) == 0)
    return 0;
  grid.block_columns = grid.columns / BLOCK_CELLS + 1;
  grid.cells = g_new0 (Cell, (gsize) grid.columns * grid.rows);
  grid.blocks = g_new0 (Block, (gsize) grid.block_columns * (grid.rows / BLOCK_CELLS + 1));

  for (int i = 0; i < grid.columns * grid.rows; i++)
    read_cell (&grid, i % grid.columns, i / grid.columns);
  for (int row = 0; row < grid.rows; row++)
    read_extremes (&grid, row);
  for (int row = 0; row < grid.rows; row += BLOCK_CELLS)
    for (int column = 0; column < grid.columns; column += BLOCK_CELLS)
      read_block (&grid, column, row);
  for (int i = 0; i < grid.columns * grid.rows; i++)
    expect_cell (&grid, i % grid.columns, i / grid.columns);
  find_limits (&grid);
  for (int i = 0; i < grid.columns * grid.rows; i++)
    mark_cell (mask, &grid, i % grid.columns, i / grid.columns);

  for (int y = box.y0; y < box.y1; y++) {
    Box span = box_intersect (outline_span (&glass, y, RIM_INSIDE_PT * frame->scale), box);

    for (int x = span.x0; x < span.x1; x++)
      n_marked += mask[(gsize) y * frame->capture->width + x];
    n_pixels += box_area (span);
  }
  g_free (grid.cells);
  g_free (grid.blocks);
  return (double) n_marked / MAX (n_pixels, 1);
}

static gboolean
is_touch_shaped (double width, double height, double scale, double slack)
{
  return MIN (width, height) >= SMALLEST_TOUCH_PT * scale &&
         MAX (width, height) <= MIN (LARGEST_TOUCH_PT * scale, (1 + slack) * MIN (width, height));
}

/* A round button that our scene lacks has a rim, and so is not taken for a marker. */
void
ink_mark_touches (guint8 *mask, const InkFrame *frame)
{
  g_auto (Changes) changes = changes_find (frame->render, frame->capture, frame->scale);

  for (guint i = 0; i < MIN (changes.boxes->len, MAX_TOUCH_CANDIDATES); i++) {
    Box box = g_array_index (changes.boxes, Box, i);
    int reach_px = ceil (CELL_PT * frame->scale);

    if (!is_touch_shaped (box.x1 - box.x0, box.y1 - box.y0, frame->scale, 0.25))
      continue;

    g_autoptr (GArray) hints = outlines_new ();
    g_autoptr (GArray) sightings = sightings_find (
        &(Frame){frame->capture, NULL, hints, frame->scale}, box_grow (box, reach_px), NULL);

    for (guint j = 0; j < sightings->len; j++) {
      const Sighting *sighting = &g_array_index (sightings, Sighting, j);
      Outline disc = sighting->outline;

      if (is_touch_shaped (disc.width, disc.height, frame->scale, 0.08) &&
          2 * disc.radius == outline_short_side (disc) && sighting->evidence < EVIDENCE_RIM)
        mark_near (mask, frame->capture,
                   outline_box ((Outline){disc.x + disc.radius, disc.y + disc.radius, 0.5, 0.5}),
                   disc.radius + reach_px);
    }
  }
}
