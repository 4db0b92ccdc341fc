/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "fit/overrides.h"

#include "fit/refine.h"

/* All authored. An override is kept only if it leaves at most this fraction of the cost. Dim and
 * presence have to do more, because they could pass for any small error in tone. */
#define SHAPE_OVERRIDE_FRACTION 0.88
#define TONE_OVERRIDE_FRACTION 0.45
#define LENS_GRID_STEPS 11

/* The cost has many local minima in a lens's amount and height, so a grid comes before the descent.
 */
static Guess
guess_lens (const Patch *coarse, const Patch *medium, Glass glass)
{
  double half_pt = outline_short_side (glass_outline (&glass)) / 2 / coarse->subject->scale;
  Guess best = {glass_with (glass_with (glass, GLASS_LENS_AMOUNT, 0), GLASS_LENS_HEIGHT, 0)};

  best.cost = patch_cost (coarse, &best.glass, NULL);
  for (int i = 0; i < LENS_GRID_STEPS; i++)
    for (int j = 0; j < LENS_GRID_STEPS; j++)
      guess_consider (
          coarse, &best,
          glass_with (glass_with (glass, GLASS_LENS_AMOUNT, 2 * half_pt * pow (0.72, i)),
                      GLASS_LENS_HEIGHT, half_pt * pow (0.72, j)));
  guess_improve (coarse, &best, GLASS_LENS, 8);
  guess_improve (medium, &best, GLASS_LENS | ONLY (GLASS_TINT), 4);
  return best;
}

/* An override is found on reduced pictures, whose own errors it may be fitting; so it has to prove
 * itself at full size. */
static void
try_override (const Patch *full, Guess *best, Guess other, GlassNumbers unknowns, double fraction)
{
  other.cost = patch_cost (full, &other.glass, NULL);
  if (other.cost > best->cost * (1 + fraction) / 2)
    return;
  refine_nearby (full, &other, unknowns);

  /* It may only have led the outline out of a local minimum. */
  Glass plain = best->glass;

  plain.capsule = other.glass.capsule;
  glass_set_outline (&plain, glass_outline (&other.glass));
  guess_consider (full, best, plain);
  if (other.cost < best->cost - NEGLIGIBLE_LEVELS)
    guess_prefer (best, other, fraction);
}

void
overrides_try (const Patch *medium, const Patch *full, const GArray *finalists,
               GlassNumbers unknowns, Guess *best)
{
  Outline outline = glass_outline (&best->glass);
  g_autoptr (Patch) coarse = patch_new (full->subject, outline_box (outline), PATCH_COARSE);
  Guess shaped = {best->glass, INFINITY}, toned = shaped;

  for (guint i = 0; i < finalists->len; i++) {
    Glass glass = g_array_index (finalists, Guess, i).glass;

    glass_set_outline (&glass, outline);
    if (i == 0 || g_str_equal (glass.role, "clear")) {
      guess_prefer (&shaped, guess_fraction (medium, glass, GLASS_FORMATION), 1);
      guess_prefer (&shaped, guess_lens (coarse, medium, glass), 1);
    }
    guess_prefer (&toned, guess_fraction (medium, glass, GLASS_DIM), 1);
    guess_prefer (&toned, guess_fraction (medium, glass, GLASS_PRESENCE), 1);
  }
  try_override (full, best, shaped, unknowns, SHAPE_OVERRIDE_FRACTION);
  try_override (full, best, toned, unknowns, TONE_OVERRIDE_FRACTION);
  if (best->glass.numbers[GLASS_LENS_AMOUNT] > 0)
    try_override (full, best, guess_fraction (medium, best->glass, GLASS_LENS_ROUNDNESS), unknowns,
                  SHAPE_OVERRIDE_FRACTION);
}
