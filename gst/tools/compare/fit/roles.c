/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "fit/roles.h"

/* All authored. */
#define TOOLBAR_PT 46

#define SHEET_GRID_STEPS 40
/* The full-frame roles differ only in their blur, which the tint widens too. Of two that do about
 * as well, the one that is listed first is taken. */
#define LATER_ROLE_FRACTION 0.85
#define FORMATION_FRACTION 0.9

static gboolean
is_known (const GArray *guesses, double cost)
{
  for (guint i = 0; i < guesses->len; i++)
    if (g_array_index (guesses, Guess, i).cost == cost)
      return TRUE;
  return FALSE;
}

/* Adds the role in each appearance, at the best of a few tints. What draws the same as an earlier
 * guess is left out, so no table here says which roles follow the appearance or the tint. */
static void
guess_role (const Patch *patch, GArray *guesses, Glass glass)
{
  for (glass.dark = FALSE; glass.dark <= TRUE; glass.dark++) {
    Guess guess = {glass, patch_cost (patch, &glass, NULL)};
    Glass dense = glass_with (glass, GLASS_TINT, 90);

    guess.glass.has_tint = patch_cost (patch, &dense, NULL) != guess.cost;
    if (guess.glass.has_tint)
      guess_scan_tint (patch, &guess);
    if (!is_known (guesses, guess.cost))
      g_array_append_val (guesses, guess);
  }
}

const char *
roles_in_app (Outline outline, double scale)
{
  if (MAX (outline.width, outline.height) < 1.25 * outline_short_side (outline))
    return "button";
  return outline_short_side (outline) >= TOOLBAR_PT * scale ? "toolbar" : "pill";
}

GArray *
roles_guess (const Patch *patch, Outline outline, const char *only)
{
  /* A sheet is fitted apart. The others are not one glass that fills its rectangle. */
  static const char *const skipped[] = {"cover-sheet", "text", "switch", "slider", NULL};
  const GEnumValue *roles = enum_values (glass_role_get_type ());
  GArray *guesses = g_array_new (FALSE, FALSE, sizeof (Guess));

  for (int dimmed = FALSE; dimmed <= subject_has_role (patch->subject, "menu"); dimmed++) {
    Glass glass = glass_new (only ? only : roles_in_app (outline, patch->subject->scale), outline);

    glass.is_dimmed = dimmed;
    guess_role (patch, guesses, glass);
    for (const GEnumValue *role = roles; role->value_nick && !only; role++) {
      glass.role = role->value_nick;
      if (!g_strv_contains (skipped, glass.role))
        guess_role (patch, guesses, glass);
    }
  }
  guesses_sort (guesses);
  return guesses;
}

static Guess
guess_sheet (const Patch *coarse, const Patch *medium, Outline frame)
{
  Guess sheet = {.cost = INFINITY};

  frame.radius = frame.width / 8;
  for (int i = 1; i <= SHEET_GRID_STEPS; i++)
    guess_consider (coarse, &sheet,
                    glass_with (glass_new ("cover-sheet", frame), GLASS_HEIGHT,
                                frame.height * i / SHEET_GRID_STEPS));
  guess_improve (coarse, &sheet, GLASS_SHEET, 6);
  guess_improve (medium, &sheet, GLASS_SHEET, 4);
  guess_prefer (&sheet, guess_fraction (medium, sheet.glass, GLASS_FORMATION), FORMATION_FRACTION);
  return sheet;
}

Guess
roles_guess_backdrop (const Patch *coarse, const Patch *medium)
{
  Outline frame = {0, 0, medium->subject->capture->width, medium->subject->capture->height};
  g_autoptr (GArray) guesses = g_array_new (FALSE, FALSE, sizeof (Guess));
  Guess best = {.cost = INFINITY};

  for (const char *const *role = glass_backdrop_roles; *role; role++)
    guess_role (medium, guesses, glass_new (*role, frame));
  for (guint i = 0; i < guesses->len; i++) {
    Guess guess = g_array_index (guesses, Guess, i);

    if (guess.cost < best.cost - NEGLIGIBLE_LEVELS)
      guess_prefer (&best, guess, LATER_ROLE_FRACTION);
  }
  guess_prefer (&best, guess_sheet (coarse, medium, frame), 1);
  return best;
}
