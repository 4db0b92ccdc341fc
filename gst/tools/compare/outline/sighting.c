/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "outline/sighting.h"

#include "outline/changes.h"
#include "outline/rim.h"
#include "outline/shapes.h"

/* Measured: a tab bar is 62 pt tall, and its indicator lies 4 pt inside it. */
#define INDICATOR_HEIGHT (54 / 62.0)
/* All authored. */
#define INDICATOR_TOLERANCE 0.08
#define ROUND_INDICATOR 0.6 /* A squarer shape is the backdrop's, seen through the glass. */
#define WHITE_SUPPORT 0.58  /* White glass on a white page shows little but its lower half. */
#define LOWEST_BAR_PT 40
#define SPANNED_HEIGHT 0.75
#define TALLEST_SWITCH_PT 32
#define LIFTED_HEIGHT 1.12 /* Of its control's. */
#define LIFTED_SUPPORT 0.6
#define HINT_REACH_PT 12
#define MIN_HINT_SUPPORT 0.4
#define MIN_CLARITY 0.3
#define EDGES_FRACTION 0.75
#define SAME_GLASS_OVERLAP 0.6
#define BLURRED_RATIO 2
#define WIDESPREAD 0.4 /* Of the frame. */

/* A faint outline may be pieced together from others. It can only carry a track on. */
static Sighting
sight (const Frame *frame, const Luma *luma, Shape shape)
{
  Outline outline = rim_snap (luma, shape.outline);
  Rim rim = rim_read (luma, outline);
  Sighting sighting = {frame->time_s, outline,      EVIDENCE_NONE,
                       rim.face,      rim.contrast, shape.support};

  if (rim.kind != RIM_PLAIN &&
      shape.support >= (rim.kind == RIM_WHITE ? WHITE_SUPPORT : CLEAR_SUPPORT))
    sighting.evidence = rim.kind == RIM_RAISED ? EVIDENCE_RAISED : EVIDENCE_RIM;
  return sighting;
}

/* The shape that is nearest the hint, or else the best that the hint leads to. */
static void
follow_hint (GArray *sightings, const Frame *frame, const Luma *luma, const Edges *edges,
             Outline hint)
{
  double reach_px = HINT_REACH_PT * luma->scale;
  Sighting *nearest = NULL;
  Shape best = {.support = MIN_HINT_SUPPORT};

  for (EACH (Sighting, sighting, sightings))
    if (outline_distance (sighting->outline, hint) <=
        (nearest ? outline_distance (nearest->outline, hint) : reach_px))
      nearest = sighting;
  for (int step = -3; step <= 3 && !nearest; step++)
    for (int halvings = 1; halvings <= 5; halvings++) {
      double out = step * reach_px / 4;
      Outline start = {hint.x - out, hint.y - out, hint.width + 2 * out, hint.height + 2 * out};

      start.radius = ldexp (outline_short_side (start), -halvings);

      Shape shape = start.radius > 0 ? shape_near (edges, start) : best;

      if (shape.support > best.support && outline_distance (shape.outline, hint) <= reach_px)
        best = shape;
    }
  if (best.outline.width > 0) {
    APPEND (sightings, sight (frame, luma, best));
    nearest = &g_array_index (sightings, Sighting, sightings->len - 1);
  }
  if (nearest)
    nearest->evidence = EVIDENCE_HINT;
}

static gboolean
backdrop_shows (const Frame *frame, Outline outline)
{
  g_auto (Luma) luma = luma_new (
      frame->backdrop, box_grow (outline_box (outline), RIM_REACH_PT * frame->scale), frame->scale);
  g_autoptr (Edges) edges = edges_new (&luma, luma.box, FALSE);
  Shape shape = shape_near (edges, outline);

  return shape.support >= CLOSED_SUPPORT &&
         outline_distance (shape.outline, outline) <= luma.scale + 1;
}

/* How much of a change an outline bounds, in px of its length. */
static double
worth (const Frame *frame, const Picture *expected, Outline outline)
{
  return change_clarity (expected, frame->capture, outline, frame->scale) *
         (outline.width + outline.height);
}

/* Of nested outlines, the one with a rim is kept, or else the one that bounds the most change. */
static void
add_change (GArray *sightings, const Frame *frame, const Picture *expected, Box box)
{
  for (EACH (Sighting, other, sightings))
    if (other->evidence >= EVIDENCE_RIM && box_share_in (box, outline_box (other->outline)) > 0.5)
      return;

  Sighting change = {frame->time_s, change_outline (expected, frame->capture, box, frame->scale),
                     EVIDENCE_CHANGED};
  double own = worth (frame, expected, change.outline);

  if (own < MIN_CLARITY * (change.outline.width + change.outline.height))
    return;
  box = outline_box (change.outline);
  for (guint i = sightings->len; i-- > 0;) {
    const Sighting *other = &g_array_index (sightings, Sighting, i);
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
  double fraction;
  g_autoptr (GArray) changes = changes_find (expected, capture, frame->scale, &fraction);
  Sighting whole = {frame->time_s, {0, 0, capture->width, capture->height}, EVIDENCE_CHANGED};

  for (EACH (Sighting, sighting, sightings)) {
    if (sighting->evidence < EVIDENCE_CHANGED &&
        change_clarity (expected, capture, sighting->outline, frame->scale) >= MIN_CLARITY)
      sighting->evidence = EVIDENCE_CHANGED;
    if (sighting->evidence != EVIDENCE_NONE && backdrop_shows (frame, sighting->outline))
      sighting->evidence = EVIDENCE_NONE;
  }
  for (EACH (Box, box, changes))
    add_change (sightings, frame, expected, *box);
  for (EACH (Sighting, sighting, sightings))
    if (sighting->evidence >= EVIDENCE_CHANGED)
      fraction -= box_share_in (picture_box (capture), outline_box (sighting->outline));
  if (fraction > WIDESPREAD)
    g_array_append_val (sightings, whole);
  for (EACH (Sighting, sighting, sightings)) {
    float difference[3];

    picture_face (capture, frame->backdrop, sighting->outline, difference);
    sighting->contrast = difference[GREEN];
  }
}

/* Glasses in a row lend their edges to a faint outline around them all. No bar holds a glass that
 * is nearly as tall as itself. */
static gboolean
spans_glass (const Sighting *outer, const GArray *sightings, double scale)
{
  Outline row = outer->outline;

  if (outer->support >= CLEAR_SUPPORT || outer->evidence == EVIDENCE_HINT ||
      outer->evidence == EVIDENCE_CHANGED || row.height < LOWEST_BAR_PT * scale)
    return FALSE;
  for (EACH (Sighting, inner, sightings))
    if (inner->evidence >= EVIDENCE_RIM && inner->support > outer->support &&
        inner->outline.height > SPANNED_HEIGHT * row.height &&
        box_share_in (outline_box (inner->outline), outline_box (row)) > 0.9)
      return TRUE;
  return FALSE;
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
  if (outer.height >= LOWEST_BAR_PT * luma->scale && inner->support >= CLEAR_SUPPORT &&
      2 * at.radius >= ROUND_INDICATOR * at.height) {
    bar->tabs = tabs_find (luma, outer, at);
    bar->indicator = at;
    inner->is_indicator = TRUE;
  }
}

/* While a switch, a segmented control or a tab bar is touched, its knob is a capsule of clear glass
 * that stands out above and below it. A touch marker does too, but is round. */
static void
note_lens (const Sighting *control, Sighting *lens, double scale)
{
  Outline under = control->outline, at = lens->outline;
  double above = under.y - at.y, below = at.height - under.height - above;
  /* A switch is so short that its lens is about as long. */
  gboolean is_switch = under.height <= TALLEST_SWITCH_PT * scale &&
                       under.width < 3 * under.height && lens->support >= CLEAR_SUPPORT;

  if (lens->support >= LIFTED_SUPPORT && control->support >= LIFTED_SUPPORT &&
      lens->evidence < EVIDENCE_LIFTED && 2 * under.radius >= 0.9 * under.height &&
      2 * at.radius >= (lens->support >= CLEAR_SUPPORT ? 0.65 : 0.9) * at.height &&
      at.height >= LIFTED_HEIGHT * under.height && at.height <= 1.6 * under.height &&
      MIN (above, below) >= MAX (above, below) / 4 && at.width > 1.2 * at.height &&
      at.width < (is_switch ? 1.1 : 0.7) * under.width &&
      box_share_in (outline_box (at), outline_box (under)) > 0.5)
    lens->evidence = EVIDENCE_LIFTED;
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

/* Where two glasses cross, the upper one blurs the edge of the lower. */
static void
note_crossing (const Sighting *large, Sighting *small, const Luma *luma)
{
  Box larger = outline_box (large->outline), smaller = outline_box (small->outline);
  double shared = box_share_in (smaller, larger);

  if (MIN (large->evidence, small->evidence) >= EVIDENCE_RIM && shared > 0 && shared < 1 &&
      glass_box_area (larger) > glass_box_area (smaller))
    small->is_under |= rim_step_within (luma, large->outline, small->outline) >
                       BLURRED_RATIO * rim_step_within (luma, small->outline, large->outline);
}

GArray *
sightings_find (const Frame *frame, Box box, const GArray *known)
{
  GArray *sightings = ARRAY_OF (Sighting);
  g_auto (Luma) luma =
      luma_new (frame->capture, box_grow (box, RIM_REACH_PT * frame->scale), frame->scale);

  luma_denoise (&luma);

  g_autoptr (Edges) edges =
      edges_new (&luma, box_grow (box, 4 * luma.scale), known && known->len > 0);
  g_autoptr (GArray) shapes = shapes_find (edges, known);

  for (EACH (Shape, shape, shapes))
    APPEND (sightings, sight (frame, &luma, *shape));
  for (guint i = 0; frame->hints && i < frame->hints->len; i++)
    follow_hint (sightings, frame, &luma, edges, g_array_index (frame->hints, Outline, i));
  if (frame->backdrop)
    use_backdrop (sightings, frame);
  for (guint i = sightings->len; i-- > 0;)
    if (spans_glass (&g_array_index (sightings, Sighting, i), sightings, luma.scale))
      g_array_remove_index (sightings, i);
  for (EACH (Sighting, outer, sightings))
    for (EACH (Sighting, inner, sightings)) {
      note_indicator (outer, inner, &luma);
      note_lens (outer, inner, luma.scale);
      note_shadow (outer, inner);
      note_crossing (outer, inner, &luma);
    }
  return sightings;
}
