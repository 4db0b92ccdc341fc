/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "fit/follow.h"

#include <stdlib.h>

#include "fit/outlines.h"
#include "spread.h"

/* All authored. */
#define N_POINTS 16
#define RADIUS_STEP_PX 4
/* Added to both of two readings before they are compared, so that noise does not count. */
#define RISE_NOISE_LEVELS 2
#define LINE_NOISE_LEVELS 1.5f
#define LONGEST_LEAP_PT 120
#define MIN_LIKENESS 0.4
#define MIN_RISE_LEVELS 1.5f
#define MIN_LINE_LEVELS 1
#define MIN_SUPPORT 0.45

/* The top and the bottom first: they are the longer sides of most glass, and always lit. */
static const OutlinePart sides[4] = {PART_BOTTOM, PART_TOP, PART_LEFT, PART_RIGHT};

/* How steep the edge along a part is. The root keeps ink, which is strong but broken, from
 * outweighing a faint edge that is whole. */
static double
steepness (const Luma *luma, const Outline *outline, OutlinePart part)
{
  float steps[N_POINTS];

  for (int i = 0; i < N_POINTS; i++) {
    EdgePoint point = outline_point (outline, part, (2 * i + 1.0f) / N_POINTS - 1);

    steps[i] = luma_inside (luma, point, 1) - luma_inside (luma, point, -1);
  }
  return sqrtf (fabsf (midmean (steps, N_POINTS))) * luma_support (luma, outline, part, N_POINTS);
}

static Outline
with_best_radius (const Luma *luma, Outline outline, double smallest)
{
  Outline best = outline;
  double max = 0, half = outline_short_side (outline) / 2;

  for (int i = 0; (outline.radius = half - i * RADIUS_STEP_PX) > smallest - RADIUS_STEP_PX; i++) {
    double sum = 0;

    outline.radius = MAX (outline.radius, 0);
    for (int part = 1; part < N_PARTS; part += 2)
      sum += steepness (luma, &outline, part);
    if (sum > max) {
      max = sum;
      best = outline;
    }
  }
  return best;
}

static double
ratio (float a, float b, float noise)
{
  return (MAX (MIN (a, b), 0) + noise) / (MAX (MAX (a, b), 0) + noise);
}

/* From 0 to 1. The rise counts for less, since it changes with what lies behind the glass. */
static double
likeness (RimSide side, RimSide known)
{
  if (fabsf (side.rise) < MIN_RISE_LEVELS && side.line < MIN_LINE_LEVELS)
    return 0;
  if (side.rise < 0 && known.rise < 0)
    return ratio (side.line, known.line, LINE_NOISE_LEVELS);
  return sqrt (ratio (side.rise, known.rise, RISE_NOISE_LEVELS)) *
         ratio (side.line, known.line, LINE_NOISE_LEVELS);
}

/* Moves one side to where it is most like `known`, or without that, steepest. Of two places that do
 * about as well, the nearer is taken. FALSE if there is none. */
static gboolean
place_side (const Luma *luma, Outline *outline, OutlinePart side, int reach_px,
            const RimSide *known)
{
  Outline start = *outline;
  double best = known ? MIN_LIKENESS : 0;
  gboolean is_found = FALSE;

  /* With no known look to go by, an icon further in would be the steeper edge. */
  double inward_px = (side % 4 ? start.height : start.width) / (known ? 3 : 9);

  for (int out = -MIN (reach_px, inward_px); out <= reach_px; out++) {
    Outline moved = start;

    *(side % 4 ? &moved.height : &moved.width) += out;
    moved.x -= side == PART_LEFT ? out : 0;
    moved.y -= side == PART_TOP ? out : 0;

    double score = known ? likeness (rim_read_side (luma, &moved, side), *known)
                         : steepness (luma, &moved, side);

    score *= 1 - abs (out) / (3.0 * reach_px + 1);
    if (score > best) {
      best = score;
      *outline = moved;
      is_found = TRUE;
    }
  }
  return is_found;
}

gboolean
follow_hint (const Luma *luma, Outline *outline, double reach_px)
{
  Outline best = *outline;

  for (int round = 0; round < 2; round++) {
    for (int i = 0; i < 4; i++)
      place_side (luma, &best, sides[i], reach_px / (1 + round), NULL);
    best = with_best_radius (luma, best, 0);
  }
  best = rim_snap (luma, best);
  if (!outline_is_closed (luma, &best))
    return FALSE;
  *outline = best;
  return TRUE;
}

Sighting
sighting_of (const Luma *luma, Outline outline)
{
  Sighting sighting = {outline};

  for (int i = 0; i < 4; i++)
    sighting.sides[i] = rim_read_side (luma, &outline, sides[i]);
  return sighting;
}

double
sighting_line_levels (const Sighting *sighting)
{
  return MAX (sighting->sides[0].line, sighting->sides[1].line);
}

gboolean
follow_sighting (const Luma *luma, Sighting *sighting, Outline expected, double reach_px)
{
  gboolean is_found[4];
  int n_found = 0;

  for (int i = 0; i < 4; i++)
    is_found[i] = place_side (luma, &expected, sides[i], reach_px, &sighting->sides[i]);
  /* A side is read along its middle, which is only now known. One that is missing may have leapt.
   */
  for (int i = 0; i < 4; i++) {
    is_found[i] =
        place_side (luma, &expected, sides[i], (is_found[i] ? 2 : LONGEST_LEAP_PT) * luma->scale,
                    &sighting->sides[i]);
    n_found += is_found[i];
  }
  if (n_found < 3 || outline_short_side (expected) < SMALLEST_OUTLINE_PT * luma->scale)
    return FALSE;

  Sighting next = sighting_of (
      luma, rim_snap (luma, with_best_radius (
                                luma, expected,
                                0.7 * MIN (expected.radius, outline_short_side (expected) / 2))));
  double support = 0;

  for (int i = 0; i < 4; i++) {
    support += luma_support (luma, &next.outline, sides[i], N_POINTS) / 4;
    if (!is_found[i])
      next.sides[i] = sighting->sides[i];
  }
  if (support < MIN_SUPPORT || sighting_line_levels (&next) < MIN_LINE_LEVELS)
    return FALSE;
  *sighting = next;
  return TRUE;
}
