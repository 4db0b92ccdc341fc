/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "fit/look.h"

#include "fit/overrides.h"
#include "fit/refine.h"
#include "fit/roles.h"

/* All authored. */
#define N_FINALISTS 4
#define MAX_TRIES 3
/* A doubtful change is given up if the first guesses explain less of it. */
#define HOPELESS 0.08
/* With a lens that is far off, a smaller glass would always look better. */
#define LEAP_FROM_EXPLAINED 0.4
#define FAINT_EXPLAINED 0.75
#define FAINT_LEVELS 3
/* A sharp outline gives way to a render whose material is right; to another, only if that then does
 * this much better, this near. */
#define SAME_MATERIAL_LEVELS 1.2
#define SAME_MATERIAL_EXPLAINED 0.89
#define YIELD_FRACTION 0.8
#define YIELD_PX 3

static Look
look_of (const Patch *patch, Guess guess)
{
  return (Look){guess.glass, guess.cost, patch_explained (patch, &guess.glass)};
}

static Patch *
patch_around (const Subject *subject, const Glass *glass, PatchDetail detail)
{
  return patch_new (subject, outline_box (glass_outline (glass)), detail);
}

static Guess
leader_of (const GArray *guesses)
{
  return g_array_index (guesses, Guess, 0);
}

/* The best few, and `clear`: it shows the lens most sharply, so a wrong lens costs it most. */
static void
keep_finalists (const Patch *medium, GArray *guesses, GlassNumbers unknowns)
{
  for (guint i = guesses->len; i-- > N_FINALISTS;)
    if (!g_str_equal (g_array_index (guesses, Guess, i).glass.role, "clear"))
      g_array_remove_index (guesses, i);
  for (guint i = 0; i < guesses->len; i++)
    guess_improve (medium, &g_array_index (guesses, Guess, i), unknowns, 3);
  guesses_sort (guesses);
}

/* Roles that differ only in fine detail are alike when reduced. */
static Guess
best_at_full_size (const Patch *full, const GArray *finalists)
{
  Guess best = {.cost = INFINITY};

  for (guint i = 0; i < finalists->len; i++)
    guess_consider (full, &best, g_array_index (finalists, Guess, i).glass);
  return best;
}

static Look
with_final_tint (const Patch *full, Guess best)
{
  if (best.glass.has_tint) {
    g_autoptr (Patch) pooled = patch_around (full->subject, &best.glass, PATCH_POOLED);

    best = guess_of (pooled, best.glass);
    guess_scan_tint (pooled, &best);
    guess_improve (pooled, &best, ONLY (GLASS_TINT), 2);
  }
  return look_of (full, guess_of (full, best.glass));
}

static gboolean
is_faint (const Patch *patch, const Guess *guess)
{
  return guess->cost < FAINT_LEVELS && guess->cost > NEGLIGIBLE_LEVELS &&
         patch_explained (patch, &guess->glass) < FAINT_EXPLAINED;
}

static Look
conclude (const Patch *medium, const GArray *finalists)
{
  Glass leader = leader_of (finalists).glass;
  g_autoptr (Patch) full = patch_around (medium->subject, &leader, PATCH_FULL);
  Guess best = best_at_full_size (full, finalists);

  refine_overhang (full, &best);
  refine_thoroughly (full, &best);
  /* Only its lines tell a faint glass, so the first outline may have favoured a wrong role. */
  for (guint i = 1; i < finalists->len && is_faint (full, &best); i++) {
    Guess other = g_array_index (finalists, Guess, i);

    refine_thoroughly (full, &other);
    guess_prefer (&best, other, 1);
  }
  if (best.cost > NEGLIGIBLE_LEVELS)
    overrides_try (medium, full, finalists, GLASS_OUTLINE_AND_TINT, &best);
  if (best.cost > 0)
    refine_finely (full->subject, &best);
  return with_final_tint (full, best);
}

static gboolean
outline_yields (const Patch *full, Guess *best)
{
  Guess freed = *best;

  refine_thoroughly (full, &freed);

  gboolean is_same_material = patch_median_cost (full, &freed.glass) < SAME_MATERIAL_LEVELS ||
                              patch_explained (full, &freed.glass) >= SAME_MATERIAL_EXPLAINED;

  for (int i = GLASS_X; i <= GLASS_HEIGHT && !is_same_material; i++)
    if (fabs (freed.glass.numbers[i] - best->glass.numbers[i]) > YIELD_PX)
      return FALSE;
  guess_prefer (best, freed, is_same_material ? 1 : YIELD_FRACTION);
  return best->cost == freed.cost;
}

/* Where our material is not quite the capture's, a render would bend the outline to make up for
 * that. An outline that is sharp by itself is therefore held. */
static Look
conclude_sharp (const Patch *medium, GArray *finalists)
{
  keep_finalists (medium, finalists, ONLY (GLASS_TINT));

  Glass leader = leader_of (finalists).glass;
  g_autoptr (Patch) full = patch_around (medium->subject, &leader, PATCH_FULL);
  Guess best = best_at_full_size (full, finalists);
  gboolean has_yielded = outline_yields (full, &best);

  if (best.cost > NEGLIGIBLE_LEVELS)
    overrides_try (medium, full, finalists,
                   has_yielded ? GLASS_OUTLINE_AND_TINT : ONLY (GLASS_TINT), &best);
  if (!has_yielded && !(glass_overrides (&best.glass) && outline_yields (full, &best)))
    refine_nearby (full, &best, ONLY (GLASS_RADIUS));
  else if (best.cost > 0)
    refine_finely (full->subject, &best);
  return with_final_tint (full, best);
}

Look
look_find (const Subject *subject, Outline outline, const char *role, LookPrior prior)
{
  double min_explained = prior == LOOK_DOUBTFUL ? HOPELESS : -INFINITY;

  for (int tries = 1;; tries++) {
    g_autoptr (Patch) medium = patch_new (subject, outline_box (outline), PATCH_MEDIUM);
    g_autoptr (GArray) guesses = roles_guess (medium, outline, role);
    Look leader = look_of (medium, leader_of (guesses));

    if (prior == LOOK_SHARP)
      return conclude_sharp (medium, guesses);
    if (leader.explained < min_explained)
      return leader;
    keep_finalists (medium, guesses, GLASS_OUTLINE_AND_TINT);
    leader = look_of (medium, leader_of (guesses));
    if (leader.explained < 2 * min_explained)
      return leader;
    if (tries == MAX_TRIES || leader.explained < LEAP_FROM_EXPLAINED ||
        !refine_afar (subject, leader.glass, &outline))
      return conclude (medium, guesses);
  }
}

Look
look_refine (const Subject *subject, Glass glass)
{
  g_autoptr (Patch) full = patch_new (subject, outline_box (glass_outline (&glass)), PATCH_FULL);
  Guess best = {glass};

  /* A glass that is forming keeps its tint, which its presence could stand in for. */
  best.glass.has_tint &= glass.numbers[GLASS_PRESENCE] == 1;
  refine_thoroughly (full, &best);
  best.glass.has_tint = glass.has_tint;
  return look_of (full, best);
}

Look
look_find_backdrop (const Subject *subject)
{
  Box frame = picture_box (subject->capture);
  g_autoptr (Patch) coarse = patch_new (subject, frame, PATCH_COARSE);
  g_autoptr (Patch) medium = patch_new (subject, frame, PATCH_MEDIUM);
  Look look = look_of (medium, roles_guess_backdrop (coarse, medium));

  if (look.explained < LEAP_FROM_EXPLAINED)
    return look;

  g_autoptr (Patch) full = patch_new (subject, frame, PATCH_FULL);
  Guess best = {look.glass};

  guess_improve (full, &best, glass_unknowns (&best.glass) | glass_overrides (&best.glass), 3);
  return look_of (full, best);
}
