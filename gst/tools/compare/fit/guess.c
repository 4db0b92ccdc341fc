/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "fit/guess.h"

#include "fit/solver.h"

Guess
guess_of (const Patch *patch, Glass glass)
{
  return (Guess){glass, patch_cost (patch, &glass, NULL)};
}

static int
by_cost (gconstpointer a, gconstpointer b)
{
  double first = ((const Guess *) a)->cost, second = ((const Guess *) b)->cost;

  return (first > second) - (first < second);
}

void
guesses_sort (GArray *guesses)
{
  g_array_sort (guesses, by_cost);
}

gboolean
guess_consider (const Patch *patch, Guess *best, Glass glass)
{
  glass_constrain (&glass);

  double cost = patch_cost (patch, &glass, NULL);

  if (cost >= best->cost)
    return FALSE;
  *best = (Guess){glass, cost};
  return TRUE;
}

void
guess_prefer (Guess *best, Guess other, double fraction)
{
  if (other.cost < fraction * best->cost)
    *best = other;
}

void
guess_improve (const Patch *patch, Guess *guess, GlassNumbers unknowns, int max_rounds)
{
  guess->cost = solve (patch, &guess->glass, unknowns, max_rounds);
}

Guess
guess_fraction (const Patch *patch, Glass glass, GlassNumber number)
{
  Guess best = {glass, INFINITY};

  for (int i = 0; i <= 5; i++)
    guess_consider (patch, &best, glass_with (glass, number, i / 5.0));
  guess_improve (patch, &best, ONLY (number) | ONLY (GLASS_TINT), 3);
  return best;
}

void
guess_scan_tint (const Patch *patch, Guess *best)
{
  for (int tint = 10; tint < 100; tint += 20)
    guess_consider (patch, best, glass_with (best->glass, GLASS_TINT, tint));
  for (int step = 10; step >= 2; step /= 2)
    if (!guess_consider (
            patch, best,
            glass_with (best->glass, GLASS_TINT, best->glass.numbers[GLASS_TINT] + step)))
      guess_consider (patch, best,
                      glass_with (best->glass, GLASS_TINT, best->glass.numbers[GLASS_TINT] - step));
}
