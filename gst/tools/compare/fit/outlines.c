/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Every release lights the top and the bottom of its glass, and even a circle is level there for a
 * few pixels. So the search goes from level runs of such a line, to pairs of a top and a bottom, to
 * the rounded ends that close a pair, to whole outlines. Ends are found apart from each other, so
 * that a badge or a finger on the edge does not hide the glass. */
#include "fit/outlines.h"

#include <stdlib.h>
#include <string.h>

#include "fit/rim.h"

/* All authored. */
#define SHORTEST_RUN_PT 4
#define RUN_GAP_PT 2
#define LONG_RUN_PT 16
#define HIDDEN_END_PT 30
#define SMALLEST_RADIUS_PT 4
#define RADIUS_STEP_PX 4
#define MIN_END_SUPPORT 0.75
#define MIN_SUPPORT 0.78
#define MIN_PART_SUPPORT 0.3
#define INDICATOR_INSET_PT 6 /* At most. */
#define ENDS_APART_PT 2.5
#define SAME_SUPPORT 0.03
#define MAX_LINE_RATIO 2.5f
#define SAME_LINE 0.3f
#define MAX_CLOSINGS 5
/* These bound the work on a fine pattern. The longest runs come first. */
#define MAX_RUNS 1000
#define MAX_PAIRS 3000

/* The outline passes along the top of row `y`. */
typedef struct {
  int x0, x1, y;
  float line_levels;
} Run;

/* One end of a glass: two corners and the side between them. */
typedef struct {
  int x, top, bottom;
  double radius, support;
  gboolean is_centred;
} End;

/* Marks the pixels of `row` that could be the outermost of a line. `inward` leads to the next row
 * of the glass, and the face begins `face` rows in. */
static void
mark_line (const guint8 *restrict row, gssize inward, int face, int width, guint8 *restrict marks)
{
  for (int x = 1; x < width - 1; x++) {
    gint16 line = row[x], next = row[x + inward], inner = row[x + face * inward];
    gint16 rise = line - MIN (row[x - inward], row[x - 2 * inward]), fall = line - inner;
    gint16 unevenness = abs (inner - row[x + 2 * face * inward]);
    gint16 drift = abs (row[x + 1] - row[x - 1]), contrast = fall + MAX (rise, 0) / 4;
    guint8 is_line = (gint16) (RIM_HEADROOM_DIVISOR * fall) >= MAX (255 - inner, 1);
    guint8 is_ridge = (rise >= 2) & (line >= next) & (next >= inner);
    /* Beside a brighter backdrop the line is only a slope. */
    guint8 is_slope = (line - next >= 4) & (next - inner >= 8) & (row[x - inward] > line);
    guint8 is_even = (2 * unevenness <= fall + 4) & (2 * drift <= contrast + 3);

    /* On white, a dark contour just outside may be all that shows. */
    guint8 is_contoured = (inner >= RIM_CLIPPED_FACE_LEVEL) & (abs (fall) <= 3) & (rise >= 5) &
                          (row[x - 3 * inward] - row[x - inward] >= 4);

    marks[x] = is_even & ((is_line & (is_ridge | is_slope)) | is_contoured);
  }
}

static int
by_falling_length (gconstpointer a, gconstpointer b)
{
  const Run *first = a, *second = b;

  return (second->x1 - second->x0) - (first->x1 - first->x0);
}

/* `inward` is 1 for tops and -1 for bottoms. */
static GArray *
find_runs (const Luma *luma, Box within, int inward)
{
  GArray *runs = g_array_new (FALSE, FALSE, sizeof (Run));
  int face = lround (luma->scale) + 1, width = luma->stride, height = luma->box.y1 - luma->box.y0;
  int gap = RUN_GAP_PT * luma->scale, shortest = MAX (SHORTEST_RUN_PT * luma->scale, 6);
  guint8 *marks = g_malloc0 (width);

  for (int i = 3; i + 2 * face < height; i++) {
    int y = inward > 0 ? i : height - 1 - i;

    if (luma->box.y0 + y < within.y0 || luma->box.y0 + y >= within.y1)
      continue;
    mark_line (luma->levels + (gsize) y * width, (gssize) inward * width, face, width, marks);
    for (guint8 *first = marks; (first = memchr (first, 1, marks + width - first));) {
      int start = first - marks, end = start, n_marked = 0, sum = 0;
      const guint8 *row = luma->levels + (gsize) y * width,
                   *inner = row + (gssize) inward * face * width;

      for (int x = start; x < width && x <= end + gap; x++)
        if (marks[x]) {
          end = x + 1;
          n_marked++;
          sum += row[x] - inner[x];
        }
      if (n_marked >= shortest && 3 * n_marked >= 2 * (end - start) &&
          luma->box.x0 + end > within.x0 && luma->box.x0 + start < within.x1) {
        Run run = {luma->box.x0 + start, luma->box.x0 + end, luma->box.y0 + y + (inward < 0),
                   (float) sum / n_marked};

        g_array_append_val (runs, run);
      }
      first = marks + end;
    }
  }
  g_free (marks);
  g_array_sort (runs, by_falling_length);
  return g_array_set_size (runs, MIN (runs->len, MAX_RUNS));
}

/* `side` is -1 for a left end and 1 for a right one. */
static double
end_support (const Luma *luma, End end, int side)
{
  double width = 2 * end.radius;
  Outline outline = {side < 0 ? end.x : end.x - width, end.top, width, end.bottom - end.top,
                     end.radius};
  double upper = luma_support (luma, &outline, side < 0 ? PART_TOP_LEFT : PART_TOP_RIGHT, 10);

  if (upper < MIN_PART_SUPPORT)
    return 0;

  double lower = luma_support (luma, &outline, side < 0 ? PART_BOTTOM_LEFT : PART_BOTTOM_RIGHT, 10);

  return (upper + lower + luma_support (luma, &outline, side < 0 ? PART_LEFT : PART_RIGHT, 10)) / 3;
}

/* This and has_corners () are quick tests, which spare most of the work of end_support (). */
static gboolean
has_side (const Luma *luma, End end, int side)
{
  float middle = (end.top + end.bottom) / 2.0f, apart = sqrtf (end.bottom - end.top) / 2;
  int n_missing = 0;

  for (int i = 0; i < 4 && n_missing < 2; i++)
    n_missing += !luma_has_edge (luma, (EdgePoint){end.x, middle + (i - 1.5f) * apart, side, 0});
  return n_missing < 2;
}

static gboolean
has_corners (const Luma *luma, End end, int side)
{
  static const float normals[3][2] = {{0.7071f, 0.7071f}, {0.3827f, 0.9239f}, {0.9239f, 0.3827f}};
  int n_missing = 0;

  for (int i = 0; i < 6 && n_missing < 3; i++) {
    float across = normals[i / 2][0], down = normals[i / 2][1], in = end.radius * (1 - down);
    EdgePoint point = {end.x - side * end.radius * (1 - across),
                       i % 2 ? end.bottom - in : end.top + in, side * across, i % 2 ? down : -down};

    n_missing += !luma_has_edge (luma, point);
  }
  return n_missing < 3;
}

static void
add_ends (const Luma *luma, GArray *ends, const Run *top, const Run *bottom, int side)
{
  int length = MAX (top->x1 - top->x0, bottom->x1 - bottom->x0);
  int from = side < 0 ? MIN (top->x0, bottom->x0) : MAX (top->x1, bottom->x1);
  /* An arc stays within a pixel of its tangent for the root of twice its radius. */
  double largest = MIN ((bottom->y - top->y) / 2.0, length * length / 4.0);
  double hidden = length >= LONG_RUN_PT * luma->scale ? HIDDEN_END_PT * luma->scale : 0;
  End best = {.support = MIN_END_SUPPORT};

  for (int out = 0; out <= 1.4 * largest + hidden; out++) {
    End end = {from + side * out, top->y, bottom->y};
    double smallest = MAX ((out - hidden) / 1.6, SMALLEST_RADIUS_PT * luma->scale);
    double first = MIN (largest, out + 3 * sqrt (out) + RUN_GAP_PT * luma->scale);

    if (first < smallest || !has_side (luma, end, side))
      continue;
    /* There may be several, one inside another. */
    if (best.radius > 0 && abs (end.x - best.x) > ENDS_APART_PT * luma->scale) {
      g_array_append_val (ends, best);
      best = (End){.support = MIN_END_SUPPORT};
    }
    for (int i = 0; (end.radius = first - i * RADIUS_STEP_PX) >= smallest; i++) {
      end.support = has_corners (luma, end, side) ? end_support (luma, end, side) : 0;
      if (end.support > best.support)
        best = end;
      /* An edge is a few pixels wide, and its middle is wanted. */
      else if (end.support == best.support && abs (end.x - best.x) == 2 && best.radius > 0 &&
               !best.is_centred)
        best = (End){end.x, end.top, end.bottom, end.radius, end.support, TRUE};
    }
  }
  if (best.radius > 0)
    g_array_append_val (ends, best);
}

/* Short runs are the crowns of two arcs, one above the other; long ones may be broken anywhere. */
static gboolean
may_be_pair (const Luma *luma, const Run *top, const Run *bottom)
{
  int overlap = MIN (top->x1, bottom->x1) - MAX (top->x0, bottom->x0);
  int shorter = MIN (top->x1 - top->x0, bottom->x1 - bottom->x0);
  int longer = MAX (top->x1 - top->x0, bottom->x1 - bottom->x0);

  return bottom->y - top->y >= SMALLEST_OUTLINE_PT * luma->scale && 2 * overlap >= shorter &&
         MAX (top->line_levels, bottom->line_levels) <=
             MAX_LINE_RATIO * MIN (top->line_levels, bottom->line_levels) + 3 &&
         (shorter >= LONG_RUN_PT * luma->scale || longer <= 4 * shorter);
}

/* The fraction of the outline that has an edge; 0 if a whole side has next to none. */
static double
outline_support (const Luma *luma, const Outline *outline)
{
  double sum = 0;

  for (int part = 0; part < N_PARTS; part++) {
    double support = luma_support (luma, outline, part, 24);

    if (support < MIN_PART_SUPPORT && part % 2 == 0)
      return 0;
    sum += support;
  }
  return sum / N_PARTS;
}

gboolean
outline_is_closed (const Luma *luma, const Outline *outline)
{
  return outline_support (luma, outline) >= MIN_SUPPORT;
}

static gboolean
has_like (const GArray *outlines, Outline outline, double within_px)
{
  for (guint i = 0; i < outlines->len; i++)
    if (outline_distance (g_array_index (outlines, Outline, i), outline) <= within_px)
      return TRUE;
  return FALSE;
}

/* The nearest right end of the same height and corners that makes `outline` wider than it is. */
static gboolean
close_end (const Luma *luma, const End *left, const GArray *rights, Outline *outline)
{
  double narrowest =
      MAX (outline->width + ENDS_APART_PT * luma->scale, SMALLEST_OUTLINE_PT * luma->scale);

  outline->width = INFINITY;
  for (guint i = 0; i < rights->len; i++) {
    const End *right = &g_array_index (rights, End, i);
    double radius = (left->radius + right->radius) / 2, width = right->x - left->x;

    if (abs (right->top - left->top) <= luma->scale &&
        abs (right->bottom - left->bottom) <= luma->scale && width < outline->width &&
        fabs (left->radius - right->radius) <= radius / 4 + 2 * RADIUS_STEP_PX &&
        width >= MAX (1.7 * radius, narrowest))
      *outline = (Outline){left->x, left->top, width, left->bottom - left->top, radius};
  }
  return isfinite (outline->width);
}

static int
by_falling_area (gconstpointer a, gconstpointer b)
{
  const Outline *first = a, *second = b;
  double more = second->width * second->height - first->width * first->height;

  return (more > 0) - (more < 0);
}

/* The end of a tab bar's indicator can pass for the bar's own, but fits no better. */
static void
keep_better (const Luma *luma, GArray *found, Outline outline)
{
  for (guint i = 0; i < found->len; i++) {
    Outline *other = &g_array_index (found, Outline, i);

    if (box_is_like (outline_box (*other), outline_box (outline))) {
      double lead = outline.width > other->width + luma->scale ? -SAME_SUPPORT : SAME_SUPPORT;

      if (outline_support (luma, &outline) > outline_support (luma, other) + lead)
        *other = outline;
      return;
    }
  }
  g_array_append_val (found, outline);
}

/* The far end of a tab bar's indicator closes an outline too, but the bar's lines go on past it. */
static gboolean
is_cut_short (const Luma *luma, Outline outline)
{
  Outline end = {outline.x + outline.width - outline.radius / 2, outline.y, outline.radius,
                 outline.height};

  for (int side = PART_BOTTOM; side <= PART_TOP; side += N_PARTS / 2) {
    RimSide own = rim_read_side (luma, &outline, side), past = rim_read_side (luma, &end, side);

    if (own.line <= 0 || fabsf (past.line - own.line) > SAME_LINE * own.line)
      return FALSE;
  }
  return TRUE;
}

/* Goes little beyond the nearest end that will do, so that a row of buttons stays apart. */
static void
add_outline (const Luma *luma, const End *left, const GArray *rights, GArray *tried, GArray *found)
{
  Outline rough = {0};
  double widest = INFINITY;

  for (int i = 0;
       i < MAX_CLOSINGS && close_end (luma, left, rights, &rough) && rough.width <= widest; i++) {
    if (!has_like (tried, rough, 1)) {
      Outline outline = rim_snap (luma, rough);

      g_array_append_val (tried, rough);
      if (outline.radius >= SMALLEST_RADIUS_PT * luma->scale / 2 && !has_like (found, outline, 1) &&
          outline_is_closed (luma, &outline) && !is_cut_short (luma, outline) &&
          rim_is_glass (luma, outline))
        keep_better (luma, found, outline);
    }
    if (has_like (found, rough, 2 * luma->scale))
      widest = MIN (widest, rough.width + 3 * ENDS_APART_PT * luma->scale);
  }
}

/* Whether the side of `whole` runs straight on where `part` has a corner. */
static gboolean
runs_past (const Luma *luma, Outline whole, Outline part, OutlinePart side)
{
  EdgePoint middle = outline_point (&whole, side, 0);

  for (int end = -1; end <= 1; end += 2) {
    OutlinePart across = (side + 2 * end + N_PARTS) % N_PARTS;
    double at = outline_side (part, across);
    int n_edges = 0;

    if (fabs (at - outline_side (whole, across)) <= whole.radius)
      continue;
    for (int i = -2; i <= 2; i++) {
      *(side % 4 ? &middle.x : &middle.y) = at + i * 2 * luma->scale;
      n_edges += luma_has_edge (luma, middle);
    }
    if (n_edges < 4)
      return FALSE;
  }
  return TRUE;
}

/* Of two outlines that share sides, one is false. The top of one glass and the bottom of the
 * next in a column make too large a one; a glass's sides and an edge seen through it make too small
 * a one, and so may the soft edge of an indicator. */
static void
drop_composites (const Luma *luma, GArray *found)
{
  for (guint i = found->len; i-- > 0;)
    for (guint j = found->len - 1; j > i; j--) {
      Outline whole = g_array_index (found, Outline, i), part = g_array_index (found, Outline, j);
      int n_shared = 0, n_unbroken = 0;

      for (int side = 0; side < N_PARTS; side += 2)
        if (fabs (outline_side (whole, side) - outline_side (part, side)) <= luma->scale) {
          n_shared++;
          n_unbroken += runs_past (luma, whole, part, side);
        }
      if (box_share_in (outline_box (part), outline_box (whole)) < 0.9)
        continue;
      if (n_shared >= 2 && n_unbroken < n_shared) {
        g_array_remove_index (found, i);
        break;
      }
      if (n_shared >= 2 || whole.height - part.height < 2 * INDICATOR_INSET_PT * luma->scale)
        g_array_remove_index (found, j);
    }
}

GArray *
outlines_find (const Luma *luma, Box within)
{
  g_autoptr (GArray) tops = find_runs (luma, within, 1), bottoms = find_runs (luma, within, -1);
  g_autoptr (GArray) lefts = g_array_new (FALSE, FALSE, sizeof (End));
  g_autoptr (GArray) rights = g_array_new (FALSE, FALSE, sizeof (End));
  g_autoptr (GArray) tried = outlines_new ();
  GArray *found = outlines_new ();
  guint n_pairs = 0;

  for (guint i = 0; i < tops->len && n_pairs < MAX_PAIRS; i++)
    for (guint j = 0; j < bottoms->len; j++) {
      const Run *top = &g_array_index (tops, Run, i), *bottom = &g_array_index (bottoms, Run, j);

      if (may_be_pair (luma, top, bottom)) {
        add_ends (luma, lefts, top, bottom, -1);
        add_ends (luma, rights, top, bottom, 1);
        n_pairs++;
      }
    }
  g_debug ("%u tops and %u bottoms make %u pairs, with %u left and %u right ends", tops->len,
           bottoms->len, n_pairs, lefts->len, rights->len);
  for (guint i = 0; i < lefts->len; i++)
    add_outline (luma, &g_array_index (lefts, End, i), rights, tried, found);
  g_array_sort (found, by_falling_area);
  drop_composites (luma, found);
  return found;
}
