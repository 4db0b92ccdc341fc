/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "outline/sighting.h"

#include <stdlib.h>

#include "outline/changes.h"
#include "outline/edge.h"
#include "outline/rim.h"
#include "outline/shapes.h"
#include "spread.h"

/* Measured: a tab bar is 62 pt tall, and its indicator lies 4 pt inside it. */
#define INDICATOR_HEIGHT (54 / 62.0)
/* All authored. */
#define INDICATOR_TOLERANCE 0.08
#define CLEAR_SUPPORT 0.68
#define WHITE_SUPPORT 0.58 /* White glass on a white page shows little but its lower half. */
#define LOWEST_BAR_PT 40
#define HINT_REACH_PT 12
#define MIN_HINT_SUPPORT 0.4
#define MIN_CLARITY 0.3
#define EDGES_FRACTION 0.75
#define SAME_GLASS_OVERLAP 0.6
#define MAX_CHANGES 24
#define WIDESPREAD 0.4 /* Of the frame. */
#define N_FACE_POINTS 9

static Sighting *
sighting_at (const GArray *sightings, guint index)
{
  return &g_array_index (sightings, Sighting, index);
}

static void
add_sighting (GArray *sightings, const Frame *frame, const Luma *luma, Shape shape)
{
  static const Evidence of_rim[] = {[RIM_PLAIN] = EVIDENCE_NONE,
                                    [RIM_RAISED] = EVIDENCE_RAISED,
                                    [RIM_WHITE] = EVIDENCE_RIM,
                                    [RIM_GLASS] = EVIDENCE_RIM};
  Outline outline = rim_snap (luma, shape.outline);
  Rim rim = rim_read (luma, outline);
  /* A faint outline may be pieced together from others. It can only carry a track on. */
  Sighting sighting = {frame->time_s,
                       outline,
                       shape.support >= (rim.kind == RIM_WHITE ? WHITE_SUPPORT : CLEAR_SUPPORT)
                           ? of_rim[rim.kind]
                           : EVIDENCE_NONE,
                       rim.face,
                       rim.contrast,
                       shape.support};

  g_array_append_val (sightings, sighting);
}

/* The shape that is nearest the hint, or else the best that the hint leads to. */
static void
follow_hint (GArray *sightings, const Frame *frame, const Luma *luma, const Edges *edges,
             Outline hint)
{
  double reach_px = HINT_REACH_PT * luma->scale, nearest_px = reach_px;
  Sighting *nearest = NULL;
  Shape best = {.support = MIN_HINT_SUPPORT};

  for (guint i = 0; i < sightings->len; i++)
    if (outline_distance (sighting_at (sightings, i)->outline, hint) <= nearest_px) {
      nearest = sighting_at (sightings, i);
      nearest_px = outline_distance (nearest->outline, hint);
    }
  if (nearest) {
    nearest->evidence = EVIDENCE_HINT;
    return;
  }
  for (int step = -3; step <= 3; step++)
    for (int halvings = 1; halvings <= 5; halvings++) {
      double out = step * reach_px / 4;
      Outline start = {hint.x - out, hint.y - out, hint.width + 2 * out, hint.height + 2 * out};

      start.radius = ldexp (outline_short_side (start), -halvings);

      Shape shape = start.radius > 0 ? shape_near (edges, start) : best;

      if (shape.support > best.support && outline_distance (shape.outline, hint) <= reach_px)
        best = shape;
    }
  if (best.outline.width > 0) {
    add_sighting (sightings, frame, luma, best);
    sighting_at (sightings, sightings->len - 1)->evidence = EVIDENCE_HINT;
  }
}

/* The typical difference from the backdrop, on a grid of points that ink cannot lead astray. */
static float
difference_inside (const Frame *frame, Outline outline)
{
  Box box = box_intersect (outline_box (outline), picture_box (frame->capture));
  float levels[N_FACE_POINTS * N_FACE_POINTS];
  int n = box_area (box) > 0 ? G_N_ELEMENTS (levels) : 0;

  for (int i = 0; i < n; i++) {
    int x = box.x0 + (box.x1 - box.x0) * (i % N_FACE_POINTS + 1) / (N_FACE_POINTS + 1);
    int y = box.y0 + (box.y1 - box.y0) * (i / N_FACE_POINTS + 1) / (N_FACE_POINTS + 1);

    levels[i] =
        abs (picture_at (frame->capture, x, y)[GREEN] - picture_at (frame->backdrop, x, y)[GREEN]);
  }
  return midmean (levels, n);
}

static gboolean
backdrop_shows (const Frame *frame, Outline outline)
{
  g_auto (Luma) luma = luma_new (
      frame->backdrop, box_grow (outline_box (outline), RIM_REACH_PT * frame->scale), frame->scale);
  g_autoptr (Edges) edges = edges_new (&luma, luma.box);
  Shape shape = shape_near (edges, outline);

  return shape.support >= CLOSED_SUPPORT &&
         outline_distance (shape.outline, outline) <= luma.scale + 1;
}

/* How much of a change an outline bounds, in px of its length. */
static double
worth (const Frame *frame, const Picture *expected, Outline outline)
{
  return edge_clarity (expected, frame->capture, outline, frame->scale) *
         (outline.width + outline.height);
}

/* Of outlines that lie one in another, one with a rim stands, or else the one that bounds most. */
static void
add_change (GArray *sightings, const Frame *frame, const Picture *expected, Box box)
{
  for (guint i = 0; i < sightings->len; i++)
    if (sighting_at (sightings, i)->evidence >= EVIDENCE_RIM &&
        box_share_in (box, outline_box (sighting_at (sightings, i)->outline)) > 0.5)
      return;

  Sighting change = {frame->time_s, edge_find (expected, frame->capture, box, frame->scale),
                     EVIDENCE_CHANGED};
  double own = worth (frame, expected, change.outline);

  if (own < MIN_CLARITY * (change.outline.width + change.outline.height))
    return;
  box = outline_box (change.outline);
  for (guint i = sightings->len; i-- > 0;) {
    const Sighting *other = sighting_at (sightings, i);
    Box others = outline_box (other->outline);

    if (other->evidence >= EVIDENCE_RIM && box_share_in (box, others) > 0.5)
      return;
    if (other->evidence != EVIDENCE_CHANGED ||
        MAX (box_share_in (box, others), box_share_in (others, box)) < 0.5)
      continue;
    /* A shadow draws the outline of a change out, so one that has edges is preferred. */
    if (worth (frame, expected, other->outline) >=
        own * (other->support > 0 && box_is_like (box, others) ? EDGES_FRACTION : 1))
      return;
    g_array_remove_index (sightings, i);
  }
  g_array_append_val (sightings, change);
}

/* What the backdrop shows too is no glass. What differs from it may be, even with no rim. */
static void
use_backdrop (GArray *sightings, const Frame *frame)
{
  const Picture *capture = frame->capture;
  g_autoptr (Picture) expected = changes_dim_to_match (frame->backdrop, capture);
  g_auto (Changes) changes = changes_find (expected, capture, frame->scale);
  Sighting whole = {frame->time_s, {0, 0, capture->width, capture->height}, EVIDENCE_CHANGED};

  for (guint i = 0; i < sightings->len; i++) {
    Sighting *sighting = sighting_at (sightings, i);

    if (sighting->evidence < EVIDENCE_CHANGED &&
        edge_clarity (expected, capture, sighting->outline, frame->scale) >= MIN_CLARITY)
      sighting->evidence = EVIDENCE_CHANGED;
    if (sighting->evidence != EVIDENCE_NONE && backdrop_shows (frame, sighting->outline))
      sighting->evidence = EVIDENCE_NONE;
  }
  for (guint i = 0; i < MIN (changes.boxes->len, MAX_CHANGES); i++)
    add_change (sightings, frame, expected, g_array_index (changes.boxes, Box, i));
  for (guint i = 0; i < sightings->len; i++)
    if (sighting_at (sightings, i)->evidence >= EVIDENCE_CHANGED)
      changes.fraction -=
          box_share_in (picture_box (capture), outline_box (sighting_at (sightings, i)->outline));
  if (changes.fraction > WIDESPREAD)
    g_array_append_val (sightings, whole);
  for (guint i = 0; i < sightings->len; i++)
    sighting_at (sightings, i)->contrast =
        difference_inside (frame, sighting_at (sightings, i)->outline);
}

/* A capsule that nearly fills the height of another is its indicator or its knob, and no glass. */
static void
note_indicator (Sighting *bar, Sighting *inner, const Luma *luma)
{
  Outline outer = bar->outline, at = inner->outline;

  if (2 * outer.radius < 0.9 * outline_short_side (outer) || at.width < 0.8 * at.height ||
      box_share_in (outline_box (at), outline_box (outer)) < 0.95 ||
      fabs (at.height / outer.height - INDICATOR_HEIGHT) > INDICATOR_TOLERANCE)
    return;
  inner->evidence = EVIDENCE_NONE;
  if (outer.height >= LOWEST_BAR_PT * luma->scale)
    bar->tabs = tabs_find (luma, outer, at);
}

/* The bands of a shadow run round its glass, and are fainter than its edge. */
static void
note_shadow (Sighting *outer, const Sighting *inner)
{
  if (inner->evidence >= EVIDENCE_RIM && outer->evidence != EVIDENCE_HINT &&
      outer->support < inner->support &&
      outline_overlap (outer->outline, inner->outline) > SAME_GLASS_OVERLAP)
    outer->evidence = EVIDENCE_NONE;
}

GArray *
sightings_find (const Frame *frame, Box box, const GArray *known)
{
  GArray *sightings = g_array_new (FALSE, FALSE, sizeof (Sighting));
  g_auto (Luma) luma =
      luma_new (frame->capture, box_grow (box, RIM_REACH_PT * frame->scale), frame->scale);

  luma_denoise (&luma);

  g_autoptr (Edges) edges = edges_new (&luma, box_grow (box, 4 * luma.scale));
  g_autoptr (GArray) shapes = shapes_find (edges, known);

  for (guint i = 0; i < shapes->len; i++)
    add_sighting (sightings, frame, &luma, g_array_index (shapes, Shape, i));
  for (guint i = 0; i < frame->hints->len; i++)
    follow_hint (sightings, frame, &luma, edges, g_array_index (frame->hints, Outline, i));
  if (frame->backdrop)
    use_backdrop (sightings, frame);
  for (guint i = 0; i < sightings->len; i++)
    for (guint j = 0; j < sightings->len; j++) {
      note_indicator (sighting_at (sightings, i), sighting_at (sightings, j), &luma);
      note_shadow (sighting_at (sightings, i), sighting_at (sightings, j));
    }
  return sightings;
}
