/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "fit/refine.h"

/* All authored. */
#define RADIUS_GRID_STEPS 6
#define LEAP_FRACTION 0.95
#define LONGEST_LEAP_PT 96
#define LONGEST_HOP_PX 6
#define LONGEST_NUDGE_PX 0.4
#define OVERHANG_SCAN_PT 60
#define SCAN_PX 10
#define WELL_EXPLAINED 0.92
#define SHARP_RADIUS_PT 2
/* A glass of more pixels has so much edge that the nearest valley is the right one. */
#define LARGE_PIXELS 400000

void
refine_nearby (const Patch *full, Guess *best, GlassNumbers unknowns)
{
  guess_improve (full, best, unknowns | glass_overrides (&best->glass), 6);

  Outline outline = glass_outline (&best->glass);
  Guess plain = *best;

  if (outline.radius > 0.9 * outline_short_side (outline) / 2)
    plain.glass.capsule = TRUE;
  else if (outline.radius < SHARP_RADIUS_PT * full->subject->scale)
    plain.glass.numbers[GLASS_RADIUS] = 0;
  else
    return;
  glass_constrain (&plain.glass);
  guess_improve (full, &plain, unknowns & ~ONLY (GLASS_RADIUS), 2);
  if (plain.cost < 1.01 * best->cost + 0.002)
    *best = plain;
}

/* Tries each side further out and further in, by ever smaller leaps, and then other radii. Returns
 * whether that helped much. */
static gboolean
leap_sides (const Patch *patch, Guess *best, double longest_px, int n_leaps)
{
  double before = best->cost;

  for (int side = 0; side < 4; side++)
    for (int leap = 0; leap < n_leaps; leap++)
      if (!guess_consider (patch, best,
                           glass_with_side_out (best->glass, side, ldexp (longest_px, -leap))))
        guess_consider (patch, best,
                        glass_with_side_out (best->glass, side, -ldexp (longest_px, -leap)));
  for (int i = 0; i <= RADIUS_GRID_STEPS; i++)
    guess_consider (
        patch, best,
        glass_with (best->glass, GLASS_RADIUS,
                    outline_short_side (glass_outline (&best->glass)) / 2 * i / RADIUS_GRID_STEPS));
  return best->cost < LEAP_FRACTION * before;
}

/* Where only a thin line shows the outline, no slope leads to it: every pixel has to be tried. */
static void
scan_sides (const Patch *patch, Guess *best)
{
  for (int side = 0; side < 4; side++) {
    Glass start = best->glass;

    for (int by_px = -SCAN_PX / 2; by_px <= SCAN_PX; by_px++)
      guess_consider (patch, best, glass_with_side_out (start, side, by_px));
  }
}

/* Where an edge is faint, a side and the radius can make up for each other in a valley that is too
 * flat to follow at full size. Starts again from a rough picture, and then with each side scanned,
 * both as it is and as a capsule. */
static void
restart (const Patch *full, Guess *best)
{
  Outline outline = glass_outline (&best->glass);
  Box around = box_grow (outline_box (outline), outline_short_side (outline) / 8);
  g_autoptr (Patch) rough = patch_new (full->subject, around, PATCH_ROUGH);

  int n_starts = patch_explained (full, &best->glass) < WELL_EXPLAINED ? 4 : 2;

  for (int start = 0; start < n_starts; start++) {
    Guess other = *best;

    other.glass.capsule = start % 2;
    glass_constrain (&other.glass);
    if (start >= 2) {
      other.cost = patch_cost (full, &other.glass, NULL);
      scan_sides (full, &other);
    } else {
      guess_improve (rough, &other, GLASS_OUTLINE, 10);
    }
    guess_improve (full, &other, GLASS_OUTLINE_AND_TINT, 2);
    if (other.cost < best->cost / LEAP_FRACTION)
      refine_nearby (full, &other, GLASS_OUTLINE_AND_TINT);
    guess_prefer (best, other, 1);
  }
}

/* A contour lies outside its glass, so an outline tends to be found too large, and its corners
 * then too round. No single number leads back from there. */
static gboolean
shrink (const Patch *full, Guess *best)
{
  Glass start = best->glass;
  Outline at = glass_outline (&start);
  double before = best->cost, step_px = MAX (full->subject->scale / 3, 0.6);

  start.capsule = FALSE;
  for (int across = 0; across <= 3; across++)
    for (int down = 0; down <= MIN (across, 2); down++)
      for (int corner = 1; corner <= 7; corner += 3) {
        glass_set_outline (&start,
                           (Outline){at.x + across * step_px, at.y + down * step_px,
                                     at.width - 2 * across * step_px,
                                     at.height - 2 * down * step_px, at.radius - corner * step_px});
        guess_consider (full, best, start);
      }
  return best->cost < before;
}

void
refine_thoroughly (const Patch *full, Guess *best)
{
  refine_nearby (full, best, GLASS_OUTLINE_AND_TINT);
  if (box_area (outline_box (glass_outline (&best->glass))) > LARGE_PIXELS)
    return;
  if (best->cost > 0 && leap_sides (full, best, LONGEST_HOP_PX, 3))
    refine_nearby (full, best, GLASS_OUTLINE_AND_TINT);
  if (best->cost > NEGLIGIBLE_LEVELS)
    restart (full, best);
  if (best->cost > 0 && shrink (full, best))
    refine_nearby (full, best, GLASS_OUTLINE_AND_TINT);
}

gboolean
refine_afar (const Subject *subject, Glass glass, Outline *outline)
{
  Box around = box_grow (outline_box (*outline), outline_short_side (*outline));
  g_autoptr (Patch) wide = patch_new (subject, around, PATCH_MEDIUM);
  Guess best = {glass, patch_cost (wide, &glass, NULL)};

  if (!leap_sides (wide, &best, LONGEST_LEAP_PT * subject->scale, 6))
    return FALSE;
  guess_improve (wide, &best, GLASS_OUTLINE_AND_TINT, 6);
  *outline = glass_outline (&best.glass);
  return TRUE;
}

void
refine_finely (const Subject *subject, Guess *best)
{
  g_autoptr (Patch) squared =
      patch_new (subject, outline_box (glass_outline (&best->glass)), PATCH_SQUARED);
  Guess fine = *best;

  guess_improve (squared, &fine, GLASS_OUTLINE, 5);
  /* The slopes are taken over too long a step to see the last part of a pixel. */
  leap_sides (squared, &fine, LONGEST_NUDGE_PX, 4);
  best->glass = fine.glass;
}

void
refine_overhang (const Patch *full, Guess *best)
{
  const Subject *subject = full->subject;
  Glass start = best->glass;
  Outline at = glass_outline (&start);
  double overhangs[4] = {-at.x, -at.y, at.x + at.width - subject->capture->width,
                         at.y + at.height - subject->capture->height};

  for (int side = 0; side < 4 && box_area (outline_box (at)) <= LARGE_PIXELS; side++)
    for (int in_px = 0; overhangs[side] > 0 && in_px < OVERHANG_SCAN_PT * subject->scale; in_px++)
      guess_consider (full, best, glass_with_side_out (start, side, -overhangs[side] - in_px));
}
