/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Only the direction of an edge counts, and not its sign or its strength: glass may differ from its
 * page by two levels, beside text that differs by two hundred. Corners are found first, since few
 * edges of a screen run diagonally. Two corners then propose a shape, so one that is hidden
 * by a badge or a finger does no harm. */
#include "outline/shapes.h"

#include <stdlib.h>

/* All authored. */
#define CELL_PT 0.8
#define FAINT_EDGE_LEVELS 1.5f /* A step of this size gives half of the full support. */
#define SMALLEST_RADIUS_PT 8
#define N_RADII 17
#define RADIUS_RATIO 1.16 /* From one that is tried to the next. */
#define LIKE_RADIUS_RATIO 1.8
#define MIN_CORNER_SUPPORT 0.42f
#define MIN_PROPOSED_SUPPORT 0.36
#define SURE_SUPPORT 0.9
#define MIN_LIKELY_SUPPORT 0.45
#define WEAK_CORNER_WEIGHT 3
#define KNOWN_BONUS 0.03
#define SAME_SIDE_CELLS 1.5
#define EARLY_DOUBT 0.3f
#define SIDE_REACH_CELLS 2
#define LARGE_PT 80
#define SHEET_PT 300
#define SHEET_RADIUS_RATIO 1.2
#define NEARLY_CAPSULE 0.65
#define CONTINUOUS_SLACK 0.017f /* In radii: how far Apple's corners are from an arc. */
#define WIDEST_GAP_PT 20
#define N_TOPS 8
#define ARC_POINTS 7
#define MAX_SIDE_POINTS 24
/* These bound the work on a fine pattern. The best corners come first. */
#define MAX_CORNERS 400
#define MAX_PROPOSALS 400

#define FULL 127
/* How far the middle of a corner's arc is from its two sides, in radii. */
#define APEX (1 - G_SQRT2 / 2)

/* The cosine and the sine of twice the angle of the slope, which are the same for either sign.
 * They are shorter where the edge is faint, or is stronger in the next cell. */
typedef struct {
  gint8 upright, diagonal;
} Direction;

struct Edges {
  int x0, y0, cell_px, columns, rows;
  double scale; /* Cells per pt. */
  Direction *cells;
};

/* Lengths are in cells. Corners are numbered so that bit 0 is right, and bit 1 is bottom. */
typedef struct {
  float x, y; /* The middle of the arc. */
  float radius;
  double support;
} Corner;

typedef struct {
  float x, y, upright, diagonal, cosine, sine;
} ArcPoint;

/* Weighs each cell and its neighbours by 1, 2, 1, or takes their maximum, across and then down. */
static void
spread (float *restrict values, float *restrict spare, int columns, int n, gboolean takes_maximum)
{
  for (int pass = 0; pass < 2; pass++) {
    const float *restrict from = pass ? spare : values;
    float *restrict to = pass ? values : spare;
    int step = pass ? columns : 1;

    if (takes_maximum)
      for (int i = step; i < n - step; i++)
        to[i] = MAX (from[i], MAX (from[i - step], from[i + step]));
    else
      for (int i = step; i < n - step; i++)
        to[i] = (from[i - step] + 2 * from[i] + from[i + step]) / 4;
  }
}

static void
reduce (const Edges *edges, const Luma *luma, float *levels)
{
  int by = edges->cell_px, width = edges->columns * by;
  guint16 *sums = g_new0 (guint16, width + 1);

  for (int row = 0; row < edges->rows; row++) {
    float *to = levels + (gsize) row * edges->columns;

    for (int y = 0; y < by; y++) {
      const guint8 *from = luma_at (luma, edges->x0, edges->y0 + row * by + y);

      for (int x = 0; x < width; x++)
        sums[x] = (y ? sums[x] : 0) + from[x];
    }
    for (int x = 0; x < by; x++)
      for (int column = 0; column < edges->columns; column++)
        to[column] += sums[column * by + x];
  }
  g_free (sums);
}

Edges *
edges_new (const Luma *luma, Box box, gboolean is_coarse)
{
  int by = MAX (lround (CELL_PT * luma->scale), is_coarse ? (int) luma->scale : 1);

  box = glass_box_intersect (box, luma->box);
  box.x0 += (by - box.x0 % by) % by;
  box.y0 += (by - box.y0 % by) % by;

  int columns = MAX (box.x1 - box.x0, 0) / by, rows = MAX (box.y1 - box.y0, 0) / by;
  int n = columns * rows;
  Edges *edges = g_new (Edges, 1);
  float *planes = g_new0 (float, 4 * (gsize) n + 1);
  float *restrict levels = planes, *restrict upright = planes + n;
  float *restrict diagonal = upright + n, *restrict energy = diagonal + n;
  Direction *restrict cells = g_new0 (Direction, n + 1);
  /* The energy that a step of FAINT_EDGE_LEVELS has. */
  float faint = 12 * powf (FAINT_EDGE_LEVELS * by * by, 2);

  *edges = (Edges){box.x0, box.y0, by, columns, rows, luma->scale / by, cells};
  reduce (edges, luma, levels);
  for (int i = columns + 1; i < n - columns - 1; i++) {
    const float *above = levels + i - columns, *at = levels + i, *below = levels + i + columns;
    float x = above[1] - above[-1] + 2 * (at[1] - at[-1]) + below[1] - below[-1];
    float y = below[-1] - above[-1] + 2 * (below[0] - above[0]) + below[1] - above[1];

    upright[i] = x * x - y * y;
    diagonal[i] = 2 * x * y;
    energy[i] = x * x + y * y;
  }
  for (int i = 0; i < n; i += columns)
    for (float *plane = upright; plane <= energy; plane += n)
      plane[i] = plane[i + columns - 1] = 0;
  for (float *plane = upright; plane <= energy && n > 0; plane += n)
    spread (plane, levels, columns, n, FALSE);
  spread (energy, levels, columns, n, TRUE);
  for (int i = columns + 1; i < n - columns - 1; i++) {
    float gain = FULL / (energy[i] + faint);

    cells[i] = (Direction){gain * upright[i], gain * diagonal[i]};
  }
  g_free (planes);
  return edges;
}

void
edges_free (Edges *edges)
{
  g_free (edges->cells);
  g_free (edges);
}

/* From 0 to 1: how well the edge at a point runs across the normal that has this Direction. */
static inline float
support_at (const Edges *edges, float x, float y, float upright, float diagonal)
{
  guint column = (int) x, row = (int) y;

  if (column >= (guint) edges->columns || row >= (guint) edges->rows)
    return 0;

  Direction cell = edges->cells[row * edges->columns + column];

  return MAX (cell.upright * upright + cell.diagonal * diagonal, 0) * (1.0f / FULL);
}

/* The best support within a few cells of a point, for a side that runs across or else down. */
static float
side_support_near (const Edges *edges, float x, float y, gboolean runs_across)
{
  float best = 0;

  for (int out = -SIDE_REACH_CELLS; out <= SIDE_REACH_CELLS; out++)
    best = MAX (best, runs_across ? support_at (edges, x, y + out, -1, 0)
                                  : support_at (edges, x + out, y, 1, 0));
  return best;
}

/* Points of a top left arc of radius 1, from its middle, the nearest first. */
static const ArcPoint *
arc_points (void)
{
  static ArcPoint points[ARC_POINTS];

  for (int i = points[0].diagonal ? ARC_POINTS : 0; i < ARC_POINTS; i++) {
    int steps = i % 2 ? (i + 1) / 2 : -i / 2;
    double angle = G_PI_4 + steps * G_PI_2 / ARC_POINTS;

    points[i] = (ArcPoint){G_SQRT2 / 2 - cos (angle),
                           G_SQRT2 / 2 - sin (angle),
                           cos (2 * angle),
                           sin (2 * angle),
                           cos (angle),
                           sin (angle)};
  }
  return points;
}

/* Gives up, with 0, once the points so far are well short of `least`. */
static inline float
corner_support (const Edges *edges, Corner corner, int kind, float least)
{
  const ArcPoint *points = arc_points ();
  float across = kind & 1 ? -1 : 1, down = kind & 2 ? -1 : 1, sum = 0;
  float slack = corner.radius * CONTINUOUS_SLACK; /* Over a cell, both sides are read too. */

  for (int i = 0; i < ARC_POINTS; i++) {
    ArcPoint at = points[i];
    float x = corner.x + across * corner.radius * at.x, y = corner.y + down * corner.radius * at.y;
    float diagonal = across * down * at.diagonal;
    float best = support_at (edges, x, y, at.upright, diagonal);

    for (int side = -1; side <= 1 && slack > 1; side += 2)
      best = MAX (best, support_at (edges, x + side * across * slack * at.cosine,
                                    y + side * down * slack * at.sine, at.upright, diagonal));
    sum += best;
    if (sum + EARLY_DOUBT < least * (i + 1))
      return 0;
  }
  return sum / ARC_POINTS;
}

static Corner
corner_of (Outline outline, int kind)
{
  double radius = outline.radius + (kind & 2 ? outline.lower_extra : 0), in = APEX * radius;

  return (Corner){outline.x + (kind & 1 ? outline.width - in : in),
                  outline.y + (kind & 2 ? outline.height - in : in), radius};
}

/* Sides are numbered left, top, right, bottom. Each counts by its length, but a corner counts as
 * much as a long side: it says more, since straight edges are everywhere. One corner may be
 * hidden, but a second weak one counts again. It gives up, with 0, once it cannot reach `least`. */
static double
outline_support (const Edges *edges, Outline outline, int most_points, double least)
{
  float lengths[2] = {outline.height - 2 * outline.radius, outline.width - 2 * outline.radius};
  float weights[2] = {MIN (lengths[0] / outline.radius, 1.5f),
                      MIN (lengths[1] / outline.radius, 1.5f)};
  float all = 4 + WEAK_CORNER_WEIGHT + 2 * (weights[0] + weights[1]), worst = 1, second_worst = 1;
  /* What is lacking of full support, so far and at most. */
  float lack = 0, most = (1 - least) * all;

  for (int kind = 0; kind < 4 && lack <= most; kind++) {
    float support = corner_support (edges, corner_of (outline, kind), kind, 0);
    float second = MIN (second_worst, MAX (worst, support));

    lack += 1 - support + WEAK_CORNER_WEIGHT * (second_worst - second);
    second_worst = second;
    worst = MIN (worst, support);
  }
  for (int side = 0; side < 4 && lack <= most; side++) {
    int n = CLAMP (lengths[side % 2] / 2, 1, most_points);
    float at = outline_side (outline, side), step = lengths[side % 2] / n, total = 0;
    float first = outline_side (outline, 1 - side % 2) + outline.radius + step / 2;

    for (int i = 0; i < n; i++)
      total += side % 2 ? support_at (edges, first + i * step, at, -1, 0)
                        : support_at (edges, at, first + i * step, 1, 0);
    lack += weights[side % 2] * (1 - total / n);
  }
  return lack > most ? 0 : 1 - lack / all;
}

/* Moves one side at a time, or the radius, for as long as that helps. */
static Shape
climb (const Edges *edges, Outline outline)
{
  static const double steps[] = {1, -1, 2, -2, 0.5, -0.5};

  outline.radius = CLAMP (outline.radius, 1, MAX (outline_short_side (outline) / 2, 1));

  Shape best = {outline, outline_support (edges, outline, MAX_SIDE_POINTS, 0)};
  int n_moves = outline.lower_extra > 0 ? 6 : 5;
  int n_tries = n_moves * G_N_ELEMENTS (steps);

  for (int i = 0, n_in_vain = 0; n_in_vain++ < n_tries && best.support > 0; i = (i + 1) % n_tries) {
    Outline other = best.outline;

    if (i % n_moves < 5)
      other = outline_with_side_out (other, i % n_moves, steps[i / n_moves]);
    else
      other.lower_extra = CLAMP (other.lower_extra + 4 * steps[i / n_moves], 0, other.radius);

    double support =
        outline_short_side (other) >= SMALLEST_SHAPE_PT * edges->scale && other.radius >= 1
            ? outline_support (edges, other, MAX_SIDE_POINTS, best.support)
            : 0;

    if (support > best.support) {
      best = (Shape){other, support};
      n_in_vain = 0;
    }
  }

  /* Ends that are too far in make up for a radius that is too small, and no one step mends both. */
  double half = outline_short_side (best.outline) / 2;

  if (outline.radius < outline_short_side (outline) / 2 && best.outline.radius < half &&
      best.outline.radius > NEARLY_CAPSULE * half) {
    outline = outline_with_side_out (outline_with_side_out (best.outline, 0, 1), 2, 1);
    outline.radius = outline_short_side (outline) / 2;

    Shape capsule = climb (edges, outline);

    best = capsule.support > best.support ? capsule : best;
  }
  return best;
}

static Outline
in_cells (const Edges *edges, Outline outline)
{
  outline.x -= edges->x0;
  outline.y -= edges->y0;
  return outline_scale (outline, 1.0 / edges->cell_px, 1.0 / edges->cell_px);
}

static Shape
in_px (const Edges *edges, Shape shape)
{
  shape.outline = outline_scale (shape.outline, edges->cell_px, edges->cell_px);
  shape.outline.x += edges->x0;
  shape.outline.y += edges->y0;
  return shape;
}

Shape
shape_near (const Edges *edges, Outline outline)
{
  return in_px (edges, climb (edges, in_cells (edges, outline)));
}

/* Along its arc, a corner's place is less certain than across it. */
static gboolean
is_same_corner (Corner a, Corner b, int kind)
{
  float x = a.x - b.x, y = kind == 0 || kind == 3 ? a.y - b.y : b.y - a.y;

  return fabsf (x + y) <= 3 && fabsf (x - y) <= 3 + a.radius / 2;
}

/* Adds the corner whose middle is this cell, at the radius that fits best, if one fits at all. */
static void
try_corner (const Edges *edges, GArray *corners[4], int kind, int column, int row)
{
  Corner corner = {column + 0.5f, row + 0.5f, SMALLEST_RADIUS_PT * edges->scale};
  Corner best = {.support = MIN_CORNER_SUPPORT};

  for (int step = 0; step < N_RADII; step++, corner.radius *= RADIUS_RATIO)
    if ((corner.support = corner_support (edges, corner, kind, best.support)) > best.support)
      best = corner;
  if (best.radius > 0)
    g_array_append_val (corners[kind], best);
}

/* Leaves the best of those that are one corner, the best first. */
static void
thin_corners (GArray *corners, int kind)
{
  Corner *all = (Corner *) corners->data;
  guint n_kept = 0;

  sort_by_falling (corners, offsetof (Corner, support));
  for (guint i = 0; i < corners->len && n_kept < MAX_CORNERS; i++) {
    guint same = 0;

    while (same < n_kept && !is_same_corner (all[same], all[i], kind))
      same++;
    if (same == n_kept)
      all[n_kept++] = all[i];
  }
  g_array_set_size (corners, n_kept);
}

/* Opposite corners have one slope, so a cell may be either. */
static void
find_corners (const Edges *edges, GArray *corners[4])
{
  int columns = edges->columns;

  for (int i = 2 * (columns + 1); i < columns * (edges->rows - 2) - 2; i++) {
    const Direction *at = edges->cells + i;
    int level = abs (at->diagonal), sign = at->diagonal > 0 ? 1 : -1;
    int across = columns + sign, along = 2 * (columns - sign);

    /* An arc is strongest here, and goes on both ways. Few strokes of text do. */
    if (level < (int) (MIN_CORNER_SUPPORT * FULL) || sign * at[across].diagonal > level ||
        sign * at[-across].diagonal > level ||
        MIN (sign * at[along].diagonal, sign * at[-along].diagonal) < level / 3)
      continue;
    try_corner (edges, corners, sign > 0 ? 0 : 1, i % columns, i / columns);
    try_corner (edges, corners, sign > 0 ? 3 : 2, i % columns, i / columns);
  }
  for (int kind = 0; kind < 4; kind++)
    thin_corners (corners[kind], kind);
}

/* Whether three sides have an edge near their middle. This spares most of the work on text. */
static gboolean
has_sides (const Edges *edges, Outline outline)
{
  int n_missing = 0;

  for (int side = 0; side < 4 && n_missing < 2; side++) {
    float x = side % 2 ? outline.x + outline.width / 2 : outline_side (outline, side);
    float y = side % 2 ? outline_side (outline, side) : outline.y + outline.height / 2;

    n_missing += side_support_near (edges, x, y, side % 2) < MIN_CORNER_SUPPORT / 2;
  }
  return n_missing < 2;
}

static void
propose (const Edges *edges, GArray *proposals, Outline outline)
{
  Shape shape = {outline};

  shape.outline.radius = MIN (outline.radius, outline_short_side (outline) / 2);
  if (outline_short_side (outline) >=
          MAX (SMALLEST_SHAPE_PT * edges->scale, 2 * outline.radius / LIKE_RADIUS_RATIO) &&
      has_sides (edges, shape.outline) &&
      (shape.support = outline_support (edges, shape.outline, ARC_POINTS, MIN_PROPOSED_SUPPORT)) >=
          MIN_PROPOSED_SUPPORT)
    g_array_append_val (proposals, shape);
}

static gboolean
are_alike (Corner a, Corner b)
{
  return MAX (a.radius, b.radius) <= LIKE_RADIUS_RATIO * MIN (a.radius, b.radius);
}

/* `kind` is the top corner's. */
static void
propose_diagonal (const Edges *edges, GArray *proposals, Corner top, Corner bottom, int kind)
{
  float radius = (top.radius + bottom.radius) / 2, in = APEX * radius;
  float left = kind ? bottom.x : top.x, right = kind ? top.x : bottom.x;
  Outline outline = {left - in, top.y - in, right - left + 2 * in, bottom.y - top.y + 2 * in,
                     radius};

  if (right <= left || bottom.y <= top.y || !are_alike (top, bottom))
    return;
  propose (edges, proposals, outline);
  if (outline.width >= SHEET_PT * edges->scale && outline.height >= LARGE_PT * edges->scale &&
      bottom.radius > SHEET_RADIUS_RATIO * top.radius)
    propose (edges, proposals,
             (Outline){left - APEX * (kind ? bottom : top).radius, top.y - APEX * top.radius,
                       outline.width, outline.height, top.radius, bottom.radius - top.radius});
}

/* From the two lower corners alone, as far up as both sides go. Glass throws its shadow downward,
 * so its top is the first part to be lost on a page of its own shade. */
static void
propose_upward (const Edges *edges, GArray *proposals, Corner left, Corner right)
{
  float radius = (left.radius + right.radius) / 2, in = APEX * radius, sum = 0, max = 0;
  Outline outline = {left.x - in, 0, right.x - left.x + 2 * in, 0, radius};
  float bottom = (left.y + right.y) / 2 + in;

  if (outline.width < 2 * SMALLEST_SHAPE_PT * edges->scale ||
      fabsf (left.y - right.y) > 2 + radius / 4 || !are_alike (left, right))
    return;
  for (int y = bottom - 0.8f * radius; y > 0 && sum > max - radius; y--) {
    for (int side = 0; side <= 2; side += 2)
      sum += side_support_near (edges, outline_side (outline, side), y, FALSE) - MIN_CORNER_SUPPORT;
    if (sum > max) {
      max = sum;
      outline.y = y;
    }
  }
  outline.height = bottom - outline.y;
  for (int i = 0; i < N_TOPS && max > 0; i++)
    propose (edges, proposals,
             (Outline){outline.x, outline.y - radius * (i + 1) * 1.5f / N_TOPS, outline.width,
                       outline.height + radius * (i + 1) * 1.5f / N_TOPS, radius});
}

static GArray *
find_proposals (const Edges *edges)
{
  GArray *proposals = ARRAY_OF (Shape);
  GArray *corners[4] = {ARRAY_OF (Corner), ARRAY_OF (Corner), ARRAY_OF (Corner), ARRAY_OF (Corner)};

  find_corners (edges, corners);
  for (int kind = 0; kind < 2; kind++)
    for (EACH (Corner, top, corners[kind]))
      for (EACH (Corner, bottom, corners[3 - kind]))
        propose_diagonal (edges, proposals, *top, *bottom, kind);
  for (EACH (Corner, left, corners[2]))
    for (EACH (Corner, right, corners[3]))
      propose_upward (edges, proposals, *left, *right);
  for (int kind = 0; kind < 4; kind++)
    g_array_unref (corners[kind]);
  sort_by_falling (proposals, offsetof (Shape, support));
  return g_array_set_size (proposals, MIN (proposals->len, MAX_PROPOSALS));
}

/* An edge belongs to one shape. Without this, the top of one card and the bottom of the next would
 * be a third, and so would a bar's top and bottom with the ends of an icon. */
static gboolean
share_edges (Outline a, Outline b)
{
  int n_sides = 0;

  /* A knob lies in its control, near its edges but clear of them. */
  if ((a.y - b.y) * (outline_side (b, 3) - outline_side (a, 3)) >
          SAME_SIDE_CELLS * SAME_SIDE_CELLS &&
      (a.height < b.height ? a.width / b.width : b.width / a.width) < 0.6)
    return FALSE;
  for (int i = 0; i < 4; i++) {
    if (is_same_corner (corner_of (a, i), corner_of (b, i), i))
      return TRUE;
    n_sides += fabs (outline_side (a, i) - outline_side (b, i)) <= SAME_SIDE_CELLS;
  }
  return n_sides >= 2 && box_share_in (outline_box (b), outline_box (a)) > 0.5;
}

/* Whether `part` has that side of `whole`, and the two beside it. */
static gboolean
is_end_of (Outline part, Outline whole, int side)
{
  for (int i = side + 3; i <= side + 5; i++)
    if (fabs (outline_side (part, i % 4) - outline_side (whole, i % 4)) > 2 * SAME_SIDE_CELLS)
      return FALSE;
  return TRUE;
}

/* Two shapes side by side have nearly all the edges of one that takes in both. */
static gboolean
is_two (const Edges *edges, const GArray *shapes, Outline whole)
{
  for (EACH (Shape, left, shapes))
    if (is_end_of (left->outline, whole, 0))
      for (EACH (Shape, right, shapes)) {
        double gap = right->outline.x - outline_side (left->outline, 2);

        if (gap > -SAME_SIDE_CELLS && gap < WIDEST_GAP_PT * edges->scale &&
            is_end_of (right->outline, whole, 2))
          return TRUE;
      }
  return FALSE;
}

/* Those that share no edges with a better one, in px. */
static GArray *
keep_best (const Edges *edges, GArray *shapes)
{
  GArray *kept = ARRAY_OF (Shape);

  sort_by_falling (shapes, offsetof (Shape, support));
  for (EACH (Shape, shape, shapes)) {
    gboolean is_free = TRUE;

    for (EACH (Shape, other, kept))
      is_free = is_free && !share_edges (other->outline, shape->outline);
    g_array_append_vals (kept, shape, is_free && !is_two (edges, shapes, shape->outline));
  }
  for (EACH (Shape, shape, kept))
    *shape = in_px (edges, *shape);
  return kept;
}

/* Whether a proposal would only lead to a shape that is found already, or lose to one. */
static gboolean
is_settled_by (Shape found, Outline proposal)
{
  return MAX (outline_distance (found.outline, proposal),
              fabs (found.outline.radius - proposal.radius) / 2) <= SIDE_REACH_CELLS ||
         (found.support >= SURE_SUPPORT && share_edges (found.outline, proposal));
}

/* Chance seldom makes a large shape with large corners, so less is asked of one. */
static double
least_support (const Edges *edges, Outline outline)
{
  return outline.radius >= LARGE_PT / 3.0 * edges->scale &&
                 outline_short_side (outline) >= LARGE_PT * edges->scale
             ? MIN_LIKELY_SUPPORT
             : CLOSED_SUPPORT;
}

GArray *
shapes_find (const Edges *edges, const GArray *known)
{
  g_autoptr (GArray) shapes = ARRAY_OF (Shape), proposals = find_proposals (edges);

  for (EACH (Shape, proposal, proposals)) {
    gboolean is_settled = FALSE;

    for (EACH (Shape, found, shapes))
      is_settled = is_settled || is_settled_by (*found, proposal->outline);

    Shape shape = is_settled ? (Shape){0} : climb (edges, proposal->outline);

    if (shape.support >= least_support (edges, shape.outline))
      g_array_append_val (shapes, shape);
  }
  for (guint i = 0; known && i < known->len; i++) {
    Shape shape = climb (edges, in_cells (edges, g_array_index (known, Outline, i)));

    shape.support += KNOWN_BONUS;
    g_array_append_vals (shapes, &shape, shape.support >= MIN_LIKELY_SUPPORT);
  }
  return keep_best (edges, shapes);
}
