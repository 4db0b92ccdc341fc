/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "outline/changes.h"

#include <stdlib.h>
#include <string.h>

/* Authored, and tried on H.264 down to CRF 28. A cell has changed when it is further off than a
 * floor, which lies above a glass's shadow, plus a fraction of the contrast around it. */
#define CELL_PT (4 / 3.0)
#define FLOOR_LEVELS 3.6f
#define MEAN_PER_CONTRAST 0.07f
#define SPREAD_PER_CONTRAST 0.22f
#define COLOUR_PER_CONTRAST 0.3f

/* A faint change is this fraction of that. It counts only where it is solid, which noise is not: at
 * least SOLID_CELLS of those within SOLID_REACH have changed too. */
#define FAINT_FRACTION 0.5f
#define SOLID_REACH 2
#define SOLID_CELLS 22
#define MAX_BOXES 4096
#define MAX_JOINED 12
#define JOINED_GAP_CELLS 4
#define JOINED_FRACTION 0.75

#define DEEPEST_SHADOW 0.25
#define DIM_STEPS 50
#define DIM_SAMPLE_PX 7
#define DIM_DARKEST_LEVEL 60

typedef struct {
  float mean, spread, colour; /* Of the difference: luma, its magnitude, and the rest. */
  guint8 min[4], max[4];      /* Of the expected picture. */
} Cell;

typedef struct {
  int side_px, columns, rows;
  Cell *cells;
  guint8 *marks;
} Cells;

/* The ways in which a cell has changed. */
enum {
  CHANGED = 1,
  FAINT = 2,
  SOLID = 4,
  FAINT_AND_SOLID = 8,
};

/* Sums down the columns first, where the compiler can use vectors. */
static void
measure_row (Cells *grid, int row, const Picture *expected, const Picture *capture, gint16 *sums,
             guint8 *bounds)
{
  int n = 4 * expected->width, side = grid->side_px;
  gint16 *restrict signed_sums = sums, *restrict magnitudes = sums + n;
  guint8 *restrict min = bounds, *restrict max = bounds + n;

  memset (sums, 0, 2 * sizeof *sums * n);
  memset (min, 255, n);
  memset (max, 0, n);
  for (int y = row * side; y < (row + 1) * side; y++) {
    const guint8 *restrict a = picture_at (expected, 0, y), *restrict b =
                                                                picture_at (capture, 0, y);

    for (int i = 0; i < n; i++) {
      signed_sums[i] += b[i] - a[i];
      magnitudes[i] += abs (b[i] - a[i]);
      min[i] = MIN (min[i], a[i]);
      max[i] = MAX (max[i], a[i]);
    }
  }

  for (int column = 0; column < grid->columns; column++) {
    Cell cell = {.min = {255, 255, 255, 255}};
    int sum[4] = {0}, spread = 0;
    float fraction = 1.0f / (side * side);

    for (int i = 4 * column * side; i < 4 * (column + 1) * side; i += 4) {
      spread += magnitudes[i + GREEN];
      for (int c = 0; c < 4; c++) {
        sum[c] += signed_sums[i + c];
        cell.min[c] = MIN (cell.min[c], min[i + c]);
        cell.max[c] = MAX (cell.max[c], max[i + c]);
      }
    }

    float luma = LUMA (sum[RED], sum[GREEN], sum[BLUE]);

    cell.mean = fabsf (luma) * fraction;
    cell.spread = spread * fraction;
    cell.colour = MAX (fabsf (sum[RED] - luma), fabsf (sum[BLUE] - luma)) * fraction;
    grid->cells[row * grid->columns + column] = cell;
  }
}

static int
contrast_around (const Cells *grid, int column, int row)
{
  int contrast = 0;

  for (int c = 0; c < 3; c++) {
    int min = 255, max = 0;

    for (int y = MAX (row - 1, 0); y <= MIN (row + 1, grid->rows - 1); y++)
      for (int x = MAX (column - 1, 0); x <= MIN (column + 1, grid->columns - 1); x++) {
        min = MIN (min, grid->cells[y * grid->columns + x].min[c]);
        max = MAX (max, grid->cells[y * grid->columns + x].max[c]);
      }
    contrast = MAX (contrast, max - min);
  }
  return contrast;
}

static gboolean
exceeds (const Cell *cell, float fraction, float floor, int contrast)
{
  return cell->mean > fraction * (floor + MEAN_PER_CONTRAST * contrast) ||
         cell->spread > fraction * (2 * floor + SPREAD_PER_CONTRAST * contrast) ||
         cell->colour > fraction * (3 * floor + COLOUR_PER_CONTRAST * contrast);
}

/* The mean difference of the cells that have plainly not changed. */
static float
noise_level (const Cells *grid)
{
  double sum = 0;
  int count = 0;

  for (int i = 0; i < grid->columns * grid->rows; i++)
    if (!exceeds (&grid->cells[i], 1, FLOOR_LEVELS, 0)) {
      sum += grid->cells[i].mean;
      count++;
    }
  return sum / MAX (count, 1);
}

static void
mark_solid (Cells *grid, guint8 mark, guint8 solid_mark)
{
  for (int row = SOLID_REACH; row < grid->rows - SOLID_REACH; row++)
    for (int column = SOLID_REACH; column < grid->columns - SOLID_REACH; column++) {
      guint8 *marks = grid->marks + row * grid->columns + column;
      int count = 0;

      for (int y = -SOLID_REACH; y <= SOLID_REACH && *marks & mark; y++)
        for (int x = -SOLID_REACH; x <= SOLID_REACH; x++)
          count += (marks[y * grid->columns + x] & mark) != 0;
      if (count >= SOLID_CELLS)
        *marks |= solid_mark;
    }
}

/* Clears `mark` from the change that holds `start`, and returns its box in cells. */
static Box
take_change (Cells *grid, guint8 mark, int start, int *stack)
{
  Box box = {grid->columns, grid->rows, 0, 0};
  int n_stacked = 0;

  grid->marks[start] &= ~mark;
  stack[n_stacked++] = start;
  while (n_stacked > 0) {
    int at = stack[--n_stacked], column = at % grid->columns, row = at / grid->columns;

    box = box_union (box, (Box){column, row, column + 1, row + 1});
    for (int y = MAX (row - 1, 0); y <= MIN (row + 1, grid->rows - 1); y++)
      for (int x = MAX (column - 1, 0); x <= MIN (column + 1, grid->columns - 1); x++)
        if (grid->marks[y * grid->columns + x] & mark) {
          grid->marks[y * grid->columns + x] &= ~mark;
          stack[n_stacked++] = y * grid->columns + x;
        }
  }
  return box;
}

static int
by_falling_area (gconstpointer a, gconstpointer b)
{
  double first = box_area (*(const Box *) a), second = box_area (*(const Box *) b);

  return (first < second) - (first > second);
}

static void
add_if_new (GArray *boxes, Box box)
{
  for (guint i = 0; i < boxes->len; i++)
    if (box_is_like (box, g_array_index (boxes, Box, i)))
      return;
  g_array_append_val (boxes, box);
}

/* A strong edge in the backdrop can hide a strip of a change, and so cut it in two. */
static void
add_joined_pairs (GArray *boxes, int gap_px)
{
  guint n = MIN (boxes->len, MAX_JOINED);

  for (guint i = 0; i < n; i++)
    for (guint j = 0; j < i; j++) {
      Box a = g_array_index (boxes, Box, i), b = g_array_index (boxes, Box, j);
      Box both = box_union (a, b);

      if (box_share_in (box_grow (a, gap_px), b) > 0 &&
          box_area (a) + box_area (b) > JOINED_FRACTION * box_area (both))
        add_if_new (boxes, both);
    }
}

/* A glass may be a ring, where its face is as bright as its backdrop; it may be faint; and noise
 * along an edge may string it to something else. Each kind of mark suits one of those. */
static GArray *
gather_boxes (Cells *grid, double scale)
{
  static const guint8 marks[] = {SOLID, CHANGED, FAINT_AND_SOLID};
  int side = grid->side_px, n_cells = grid->columns * grid->rows;
  int *stack = g_new (int, n_cells + 1);
  GArray *boxes = g_array_new (FALSE, FALSE, sizeof (Box));

  mark_solid (grid, CHANGED, SOLID);
  mark_solid (grid, FAINT, FAINT_AND_SOLID);
  for (guint kind = 0; kind < G_N_ELEMENTS (marks); kind++)
    for (int i = 0; i < n_cells && boxes->len < MAX_BOXES; i++) {
      if (!(grid->marks[i] & marks[kind]))
        continue;

      Box cells = box_grow (take_change (grid, marks[kind], i, stack),
                            marks[kind] == CHANGED ? 0 : SOLID_REACH);
      Box box = {cells.x0 * side, cells.y0 * side, cells.x1 * side, cells.y1 * side};

      if (box_short_side (box) >= MAX (SMALLEST_GLASS_PT * scale, 6 * side))
        add_if_new (boxes, box);
    }
  g_free (stack);
  g_array_sort (boxes, by_falling_area);
  add_joined_pairs (boxes, JOINED_GAP_CELLS * side);
  return boxes;
}

Changes
changes_find (const Picture *expected, const Picture *capture, double scale)
{
  int side_px =
      MIN (CLAMP (lround (CELL_PT * scale), 2, 16), box_short_side (picture_box (capture)));
  Cells grid = {side_px, capture->width / side_px, capture->height / side_px};
  int n_cells = grid.columns * grid.rows, n_changed = 0;
  Cell *cells = grid.cells = g_new0 (Cell, n_cells + 1);
  guint8 *marks = grid.marks = g_new0 (guint8, n_cells + 1);
  gint16 *sums = g_new (gint16, 8 * (gsize) capture->width);
  guint8 *bounds = g_new (guint8, 8 * (gsize) capture->width);

  for (int row = 0; row < grid.rows; row++)
    measure_row (&grid, row, expected, capture, sums, bounds);
  g_free (sums);
  g_free (bounds);

  float floor = FLOOR_LEVELS + noise_level (&grid);

  for (int i = 0; i < n_cells; i++) {
    if (!exceeds (&cells[i], FAINT_FRACTION, floor, 0))
      continue;

    int contrast = contrast_around (&grid, i % grid.columns, i / grid.columns);

    marks[i] = exceeds (&cells[i], 1, floor, contrast)                ? CHANGED | FAINT
               : exceeds (&cells[i], FAINT_FRACTION, floor, contrast) ? FAINT
                                                                      : 0;
    n_changed += marks[i] & CHANGED;
  }

  Changes changes = {(double) n_changed / MAX (n_cells, 1), gather_boxes (&grid, scale)};

  g_free (cells);
  g_free (marks);
  return changes;
}

void
changes_clear (Changes *changes)
{
  g_clear_pointer (&changes->boxes, g_array_unref);
}

Picture *
changes_dim_to_match (const Picture *backdrop, const Picture *capture)
{
  double votes[DIM_STEPS + 1] = {0}, factors[DIM_STEPS + 1] = {0};
  int best = DIM_STEPS;

  for (int y = 0; y < backdrop->height; y += DIM_SAMPLE_PX)
    for (int x = 0; x < backdrop->width; x += DIM_SAMPLE_PX) {
      const guint8 *a = picture_at (backdrop, x, y), *b = picture_at (capture, x, y);
      float before = LUMA (a[RED], a[GREEN], a[BLUE]), after = LUMA (b[RED], b[GREEN], b[BLUE]);
      int step = before >= DIM_DARKEST_LEVEL ? lroundf (DIM_STEPS * after / before) : G_MAXINT - 1;

      for (int near = MAX (step - 1, 0); near <= MIN (step + 1, DIM_STEPS); near++) {
        votes[near]++;
        factors[near] += after / before;
      }
    }
  for (int step = DIM_STEPS / 10; step < DIM_STEPS - 2; step++)
    if (votes[step] > votes[best])
      best = step;
  if (best == DIM_STEPS)
    return picture_ref (backdrop);

  Picture *dimmed = picture_copy (backdrop);
  int factor = lround (256 * factors[best] / votes[best]);

  for (gsize i = 0; i < 4 * (gsize) dimmed->width * dimmed->height; i++)
    dimmed->pixels[i] = (dimmed->pixels[i] * factor + 128) >> 8;
  return dimmed;
}

void
changes_excuse (Picture *expected, const Picture *capture, Outline glass, int reach_px)
{
  Box box = box_intersect (box_grow (outline_box (glass), reach_px), picture_box (expected));

  for (int y = box.y0; y < box.y1; y++) {
    Box span = outline_span (&glass, y, -reach_px / 16.0);

    for (int x = box.x0; x < box.x1; x++) {
      guint8 *ours = picture_at (expected, x, y);
      const guint8 *theirs = picture_at (capture, x, y);
      gboolean is_shadow = TRUE;

      for (int c = 0; c < 3; c++)
        is_shadow &= abs (ours[c] - theirs[c]) <= FLOOR_LEVELS + DEEPEST_SHADOW * ours[c];
      if (is_shadow || (x >= span.x0 && x < span.x1))
        memcpy (ours, theirs, 4);
    }
  }
}
