/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "outline/changes.h"

#include <stdlib.h>
#include <string.h>

/* All authored, and tried on H.264 down to CRF 28. A cell has changed when it is further off than a
 * floor, which lies above a glass's shadow, plus a fraction of the contrast around it. */
#define CELL_PT (4 / 3.0)
#define FLOOR_LEVELS 4.0f
#define LEVELS_PER_CONTRAST 0.08f
/* A faint change is half of that. It counts only where it is solid, which noise is not: nearly all
 * the cells within SOLID_REACH have changed too. */
#define SOLID_REACH 2
#define SOLID_CELLS 22
#define SMALLEST_GLASS_PT 10
#define MAX_BOXES 24
#define HALF_SURE_LEVELS 7.0f
#define POINTS_PER_PART 12
#define DEEPEST_SHADOW 0.15f
#define DIM_STEPS 50
#define DIM_DARKEST_LEVEL 60

/* The ways in which a cell has changed. A solid one is two bits up. */
enum {
  CHANGED = 1,
  FAINT = 2,
};

/* Detail that is lost counts for less than a change of tone, and so does colour. */
static float
difference_in (const Picture *expected, const Picture *capture, Box cell)
{
  int sums[4] = {0}, spreads[4] = {0};

  for (int y = cell.y0; y < cell.y1; y++) {
    const guint8 *a = picture_at (expected, cell.x0, y), *b = picture_at (capture, cell.x0, y);

    for (int i = 0; i < 4 * (cell.x1 - cell.x0); i += 4)
      for (int c = 0; c < 4; c++) {
        sums[c] += b[i + c] - a[i + c];
        spreads[c] += abs (b[i + c] - a[i + c]);
      }
  }

  float luma = LUMA (sums[RED], sums[GREEN], sums[BLUE]);
  float colour = MAX (fabsf (sums[RED] - luma), fabsf (sums[BLUE] - luma));

  return MAX (fabsf (luma), MAX (spreads[GREEN] / 2.5f, colour / 3.5f)) / glass_box_area (cell);
}

static guint8
mark_of (const Picture *expected, const Picture *capture, Box cell)
{
  float levels = difference_in (expected, capture, cell), limit = FLOOR_LEVELS;

  if (2 * levels <= limit)
    return 0;

  Range range =
      picture_range (expected, glass_box_intersect (box_grow (cell, box_short_side (cell)),
                                                    picture_box (expected)));

  for (int c = 0; c < 3; c++)
    limit = MAX (limit, FLOOR_LEVELS + LEVELS_PER_CONTRAST * (range.high[c] - range.low[c]));
  return (levels > limit ? CHANGED : 0) | (2 * levels > limit ? FAINT : 0);
}

static void
mark_solid (guint8 *marks, int columns, guint8 mark)
{
  int count = 0;

  for (int y = -SOLID_REACH; y <= SOLID_REACH && *marks & mark; y++)
    for (int x = -SOLID_REACH; x <= SOLID_REACH; x++)
      count += (marks[y * columns + x] & mark) != 0;
  *marks |= count >= SOLID_CELLS ? mark << 2 : 0;
}

/* Clears `mark` from the change that holds the cell on the stack, and returns its box in cells. */
static Box
take_change (guint8 *marks, int columns, guint8 mark, int *stack)
{
  Box box = NO_BOX;

  marks[stack[0]] &= ~mark;
  for (int n_stacked = 1; n_stacked > 0;) {
    int at = stack[--n_stacked], column = at % columns, row = at / columns;

    box = glass_box_union (box, (Box){column, row, column + 1, row + 1});
    for (int i = 0; i < 9; i++) {
      int next = at + (i / 3 - 1) * columns + i % 3 - 1;

      if (marks[next] & mark)
        marks[stack[n_stacked++] = next] &= ~mark;
    }
  }
  return box;
}

/* Keeps the boxes in order, and leaves out one that is nearly there already. */
static void
add_box (GArray *boxes, Box box)
{
  guint place = 0;

  for (EACH (Box, other, boxes)) {
    if (box_is_like (box, *other))
      return;
    place += glass_box_area (*other) >= glass_box_area (box);
  }
  g_array_insert_val (boxes, place, box);
  g_array_set_size (boxes, MIN (boxes->len, MAX_BOXES));
}

GArray *
changes_find (const Picture *expected, const Picture *capture, double scale, double *fraction)
{
  /* A glass may be a ring, where its face is as bright as its backdrop; it may be faint; and noise
   * along an edge may string it to something else. Each kind of mark suits one of those. */
  static const guint8 kinds[] = {CHANGED << 2, CHANGED, FAINT << 2};
  int side = CLAMP (lround (CELL_PT * scale), 2, 16), n_changed = 0;
  /* The grid has a margin of cells that never change. */
  Box inner = {0, 0, capture->width / side, capture->height / side};
  int columns = inner.x1 + 2 * SOLID_REACH, n = columns * (inner.y1 + 2 * SOLID_REACH);
  guint8 *marks = g_new0 (guint8, n);
  int *stack = g_new (int, n);
  GArray *boxes = ARRAY_OF (Box);

  for (int y = 0; y < inner.y1; y++)
    if (memcmp (picture_at (expected, 0, y * side), picture_at (capture, 0, y * side),
                (gsize) 4 * side * capture->width) != 0)
      for (int x = 0; x < inner.x1; x++)
        n_changed += CHANGED &
                     (marks[(y + SOLID_REACH) * columns + x + SOLID_REACH] =
                          mark_of (expected, capture, box_scale ((Box){x, y, x + 1, y + 1}, side)));
  for (int i = 0; i < 2 * n; i++)
    mark_solid (&marks[i / 2], columns, i % 2 ? CHANGED : FAINT);
  for (guint kind = 0; kind < G_N_ELEMENTS (kinds); kind++)
    for (int i = 0; i < n; i++) {
      if (!(marks[stack[0] = i] & kinds[kind]))
        continue;

      Box cells = box_grow (take_change (marks, columns, kinds[kind], stack),
                            kinds[kind] == CHANGED ? 0 : SOLID_REACH);
      Box box = box_scale (box_move (cells, -SOLID_REACH, -SOLID_REACH), side);

      if (box_short_side (box) >= MAX (SMALLEST_GLASS_PT * scale, 6 * side))
        add_box (boxes, glass_box_intersect (box, picture_box (capture)));
    }
  g_free (marks);
  g_free (stack);
  if (fraction)
    *fraction = n_changed / MAX (glass_box_area (inner), 1);
  return boxes;
}

/* From 0, unchanged, towards 1. A darkening by up to the fraction `shadow` does not count. Beyond
 * the frame nothing has changed, so a glass that runs off it ends at its edge. */
static float
evidence (const Picture *expected, const Picture *capture, double x, double y, float shadow)
{
  if (x < 0 || y < 0 || x >= capture->width || y >= capture->height)
    return 0;

  const guint8 *a = picture_at (expected, x, y), *b = picture_at (capture, x, y);
  float gain = CLAMP ((b[GREEN] + 1.0f) / (a[GREEN] + 1), 1 - shadow, 1);
  float red = b[RED] - gain * a[RED], blue = b[BLUE] - gain * a[BLUE];
  float luma = LUMA (red, b[GREEN] - gain * a[GREEN], blue);
  float square = luma * luma + ((red - luma) * (red - luma) + (blue - luma) * (blue - luma)) / 16;

  return square / (square + HALF_SURE_LEVELS * HALF_SURE_LEVELS);
}

/* The change within `reach_px` inside less that outside, summed over the outline's length. */
static double
walk_round (const Picture *expected, const Picture *capture, Outline outline, double reach_px,
            float shadow)
{
  double sum = 0;

  for (int i = 0; i < N_PARTS * POINTS_PER_PART; i++) {
    EdgePoint at = outline_point (&outline, i, POINTS_PER_PART, 1);

    for (int quarters = -3; quarters <= 3; quarters += 2)
      sum += (quarters < 0 ? 0.5 : -0.5) * at.length *
             evidence (expected, capture, at.x + quarters * reach_px / 4 * at.normal_x,
                       at.y + quarters * reach_px / 4 * at.normal_y, quarters > 0 ? shadow : 0);
  }
  return sum;
}

/* The corners and each side are tried in turn. The first rounds go far in, since noise beside a
 * glass may have drawn its box out. */
Outline
change_outline (const Picture *expected, const Picture *capture, Box box, double scale)
{
  Outline best = box_outline (box);
  double reach_px = MAX (3 * scale, 4), least_px = MAX (box_short_side (box) / 2, 2);

  for (int round = 0; round < 5; round++) {
    double out_px = reach_px, max = -INFINITY;

    reach_px = round < 2 ? reach_px : MAX (reach_px / 2, 2);
    for (int i = 4; i < 9; i++) {
      Outline start = best;
      int side = i % 5;
      double in_px = round >= 2  ? out_px
                     : side == 4 ? outline_short_side (start) / 4
                                 : (side % 2 ? start.height : start.width) - least_px;
      double step_px = MAX (reach_px / 3, in_px / 100) / (side == 4 ? 2 : 1);

      for (int step = -in_px / step_px; step * step_px <= out_px; step++) {
        Outline tried = outline_with_side_out (start, side, step * step_px);
        double sum = outline_short_side (tried) >= 2 && tried.radius >= 0
                         ? walk_round (expected, capture, tried, reach_px, 0)
                         : -INFINITY;

        best = sum > max ? tried : best;
        max = MAX (max, sum);
      }
    }
  }
  return best;
}

double
change_clarity (const Picture *expected, const Picture *capture, Outline outline, double scale)
{
  return walk_round (expected, capture, outline, MAX (2 * scale, 4), DEEPEST_SHADOW) /
         (2 * (outline.width + outline.height) - (8 - 2 * G_PI) * outline.radius);
}

Picture *
changes_dim_to_match (const Picture *backdrop, const Picture *capture)
{
  double votes[DIM_STEPS + 1] = {0}, factors[DIM_STEPS + 1] = {0};
  gsize n_bytes = 4 * glass_box_area (picture_box (backdrop));
  int best = DIM_STEPS;

  /* A prime stride meets every column. */
  for (gsize i = 0; i < n_bytes; i += (gsize) 4 * 53) {
    const guint8 *a = backdrop->pixels + i, *b = capture->pixels + i;
    float before = LUMA (a[RED], a[GREEN], a[BLUE]), after = LUMA (b[RED], b[GREEN], b[BLUE]);

    if (before < DIM_DARKEST_LEVEL)
      continue;

    int step = lroundf (DIM_STEPS * after / before);

    for (int near = MAX (step - 1, 0); near <= MIN (step + 1, DIM_STEPS); near++) {
      votes[near]++;
      factors[near] += after / before;
    }
  }
  for (int step = DIM_STEPS / 10; step < DIM_STEPS - 2; step++)
    best = votes[step] > votes[best] ? step : best;
  if (best == DIM_STEPS)
    return picture_ref (backdrop);

  Picture *dimmed = picture_copy (backdrop);
  float factor = factors[best] / votes[best];

  for (gsize i = 0; i < n_bytes; i++)
    dimmed->pixels[i] = i % 4 == 3 ? 255 : MIN (dimmed->pixels[i] * factor + 0.5f, 255);
  return dimmed;
}
