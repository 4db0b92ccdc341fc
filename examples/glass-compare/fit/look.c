#include "fit/look.h"

#include <stdlib.h>

#include "fit/solver.h"

/* All authored. */
#define N_FINALISTS 4
#define MOST_TRIES 3
/* A doubtful change is given up if the first guesses explain less of it. */
#define HOPELESS 0.08
/* A cost that no further number could lower to any purpose. */
#define NEGLIGIBLE_LEVELS 0.15
/* An override is kept only if it leaves at most this share of the cost. Dim and presence have to
 * do more, because they could pass for any small error in tone. */
#define SHAPE_OVERRIDE_SHARE 0.88
#define TONE_OVERRIDE_SHARE 0.45
#define LENS_GRID_STEPS 11
#define SHEET_GRID_STEPS 40
#define RADIUS_GRID_STEPS 6
#define LEAP_SHARE 0.95
#define LEAP_FROM_EXPLAINED 0.4
#define LONGEST_LEAP_PT 96
#define LONGEST_HOP_PX 6
#define COMB_PX 10
#define WELL_EXPLAINED 0.92
#define FAINT_EXPLAINED 0.75
#define FAINT_LEVELS 3
#define SHARP_RADIUS_PT 2
/* A bar, not a pill, from this height. */
#define TOOLBAR_PT 46
#define UNLABELLED_TABS 3

#define MATERIAL (GLASS_OUTLINE | ONLY (GLASS_TINT))

typedef struct {
  Glass glass;
  double cost;
} Guess;

static int
by_cost (gconstpointer a, gconstpointer b)
{
  double first = ((const Guess *) a)->cost, second = ((const Guess *) b)->cost;

  return (first > second) - (first < second);
}

static gboolean
consider (const Patch *patch, Guess *best, Glass glass)
{
  glass_constrain (&glass);

  double cost = patch_cost (patch, &glass, NULL);

  if (cost >= best->cost)
    return FALSE;
  *best = (Guess){glass, cost};
  return TRUE;
}

static Glass
with (Glass glass, GlassNumber number, double value)
{
  glass.numbers[number] = value;
  return glass;
}

static void
scan_tint (const Patch *patch, Guess *best)
{
  for (int tint = 10; tint < 100; tint += 20)
    consider (patch, best, with (best->glass, GLASS_TINT, tint));
  for (int step = 10; step >= 2; step /= 2)
    if (!consider (patch, best,
                   with (best->glass, GLASS_TINT, best->glass.numbers[GLASS_TINT] + step)))
      consider (patch, best,
                with (best->glass, GLASS_TINT, best->glass.numbers[GLASS_TINT] - step));
}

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
    Glass dense = with (glass, GLASS_TINT, 90);

    guess.glass.has_tint = patch_cost (patch, &dense, NULL) != guess.cost;
    if (guess.glass.has_tint)
      scan_tint (patch, &guess);
    for (int tab = 1; tab < UNLABELLED_TABS && g_str_equal (glass.role, "tab-bar"); tab++) {
      Glass other = guess.glass;

      other.selected = tab;
      consider (patch, &guess, other);
    }
    if (!is_known (guesses, guess.cost))
      g_array_append_val (guesses, guess);
  }
}

/* Pill, button and toolbar may be one material: the shape then names it. */
static const char *
in_app_role (Outline outline, double scale)
{
  if (MAX (outline.width, outline.height) < 1.25 * outline_short_side (outline))
    return "button";
  return outline_short_side (outline) >= TOOLBAR_PT * scale ? "toolbar" : "pill";
}

static GArray *
guess_roles (const Patch *patch, Outline outline, const char *only)
{
  GObjectClass *filter = G_OBJECT_GET_CLASS (patch->subject->renderer->filter);
  GEnumClass *roles = G_PARAM_SPEC_ENUM (g_object_class_find_property (filter, "role"))->enum_class;
  GArray *guesses = g_array_new (FALSE, FALSE, sizeof (Guess));

  for (int dimmed = FALSE; dimmed <= subject_has_role (patch->subject, "menu"); dimmed++) {
    Glass glass = glass_new (only ? only : in_app_role (outline, patch->subject->scale), outline);

    glass.is_dimmed = dimmed;
    guess_role (patch, guesses, glass);
    for (const GEnumValue *role = roles->values; role->value_nick && !only; role++) {
      glass.role = role->value_nick;
      if (!g_str_equal (glass.role, "cover-sheet"))
        guess_role (patch, guesses, glass);
    }
  }
  g_array_sort (guesses, by_cost);
  return guesses;
}

/* Tries each side further out and further in, by ever smaller leaps, and then other radii. Returns
 * whether that helped much. */
static gboolean
leap_sides (const Patch *patch, Guess *best, double longest_px, int n_leaps)
{
  double before = best->cost;

  for (int side = 0; side < 4; side++)
    for (int leap = 0; leap < n_leaps; leap++)
      if (!consider (patch, best,
                     glass_with_side_out (best->glass, side, ldexp (longest_px, -leap))))
        consider (patch, best, glass_with_side_out (best->glass, side, -ldexp (longest_px, -leap)));
  for (int i = 0; i <= RADIUS_GRID_STEPS; i++)
    consider (patch, best,
              with (best->glass, GLASS_RADIUS,
                    outline_short_side (glass_outline (&best->glass)) / 2 * i / RADIUS_GRID_STEPS));
  return best->cost < LEAP_SHARE * before;
}

/* Where only a thin line shows the outline, no slope leads to it: every pixel has to be tried. */
static void
comb_sides (const Patch *patch, Guess *best)
{
  for (int side = 0; side < 4; side++) {
    Glass start = best->glass;

    for (int by_px = -COMB_PX / 2; by_px <= COMB_PX; by_px++)
      consider (patch, best, glass_with_side_out (start, side, by_px));
  }
}

static void
improve (const Patch *patch, Guess *guess, GlassNumbers unknowns, int most_rounds)
{
  guess->cost = solve (patch, &guess->glass, unknowns, most_rounds);
}

/* The cost has many valleys in a lens's amount and height, so a grid comes before the descent. */
static Guess
guess_lens (const Patch *coarse, const Patch *medium, Glass glass)
{
  double half_pt = outline_short_side (glass_outline (&glass)) / 2 / coarse->subject->scale;
  Guess best = {with (with (glass, GLASS_LENS_AMOUNT, 0), GLASS_LENS_HEIGHT, 0)};

  best.cost = patch_cost (coarse, &best.glass, NULL);
  for (int i = 0; i < LENS_GRID_STEPS; i++)
    for (int j = 0; j < LENS_GRID_STEPS; j++)
      consider (coarse, &best,
                with (with (glass, GLASS_LENS_AMOUNT, 2 * half_pt * pow (0.72, i)),
                      GLASS_LENS_HEIGHT, half_pt * pow (0.72, j)));
  improve (coarse, &best, GLASS_LENS, 8);
  improve (medium, &best, GLASS_LENS | ONLY (GLASS_TINT), 4);
  return best;
}

static Guess
guess_share (const Patch *patch, Glass glass, GlassNumber number)
{
  Guess best = {glass, INFINITY};

  for (int i = 0; i <= 5; i++)
    consider (patch, &best, with (glass, number, i / 5.0));
  improve (patch, &best, ONLY (number) | ONLY (GLASS_TINT), 3);
  return best;
}

static void
keep_if_better (Guess *best, Guess other, double share)
{
  if (other.cost < share * best->cost)
    *best = other;
}

static GlassNumbers
overrides_of (const Glass *glass)
{
  GlassNumbers overrides = 0;

  for (int i = GLASS_PRESENCE; i < GLASS_N_NUMBERS; i++)
    if (glass->numbers[i] != glass_numbers[i].usual)
      overrides |= ONLY (i);
  return overrides;
}

/* Prefers a capsule or a sharp corner where it does as well. */
static void
polish (const Patch *full, Guess *best, GlassNumbers unknowns)
{
  improve (full, best, unknowns | overrides_of (&best->glass), 6);

  Outline outline = glass_outline (&best->glass);
  Guess plain = *best;

  if (outline.radius > 0.9 * outline_short_side (outline) / 2)
    plain.glass.capsule = TRUE;
  else if (outline.radius < SHARP_RADIUS_PT * full->subject->scale)
    plain.glass.numbers[GLASS_RADIUS] = 0;
  else
    return;
  glass_constrain (&plain.glass);
  improve (full, &plain, unknowns & ~ONLY (GLASS_RADIUS), 2);
  if (plain.cost < 1.01 * best->cost + 0.002)
    *best = plain;
}

/* An override is found on reduced pictures, whose own errors it may be fitting; so it has to prove
 * itself at full size. */
static void
try_override (const Patch *full, Guess *best, Guess other, double share)
{
  other.cost = patch_cost (full, &other.glass, NULL);
  if (other.cost > best->cost)
    return;
  polish (full, &other, MATERIAL);

  /* It may only have helped the outline out of a rut. */
  Glass plain = best->glass;

  plain.capsule = other.glass.capsule;
  glass_set_outline (&plain, glass_outline (&other.glass));
  consider (full, best, plain);
  if (other.cost < best->cost - NEGLIGIBLE_LEVELS)
    keep_if_better (best, other, share);
}

static void
try_overrides (const Patch *medium, const Patch *full, const GArray *finalists, Guess *best)
{
  Outline outline = glass_outline (&best->glass);
  g_autoptr (Patch) coarse = patch_new (full->subject, outline_box (outline), PATCH_COARSE);
  Guess shaped = {best->glass, INFINITY}, toned = shaped;

  for (guint i = 0; i < finalists->len; i++) {
    Glass glass = g_array_index (finalists, Guess, i).glass;

    glass_set_outline (&glass, outline);
    if (i == 0 || g_str_equal (glass.role, "clear")) {
      keep_if_better (&shaped, guess_share (medium, glass, GLASS_FORMATION), 1);
      keep_if_better (&shaped, guess_lens (coarse, medium, glass), 1);
    }
    keep_if_better (&toned, guess_share (medium, glass, GLASS_DIM), 1);
    keep_if_better (&toned, guess_share (medium, glass, GLASS_PRESENCE), 1);
  }
  try_override (full, best, shaped, SHAPE_OVERRIDE_SHARE);
  try_override (full, best, toned, TONE_OVERRIDE_SHARE);
  if (best->glass.numbers[GLASS_LENS_AMOUNT] > 0)
    try_override (full, best, guess_share (medium, best->glass, GLASS_LENS_ROUNDNESS),
                  SHAPE_OVERRIDE_SHARE);
}

static Look
look_of (const Patch *patch, Guess guess)
{
  return (Look){guess.glass, guess.cost, patch_explained (patch, &guess.glass)};
}

/* The best few, and `clear`: it shows the lens most sharply, so a wrong lens costs it most. */
static void
keep_finalists (const Patch *medium, GArray *guesses)
{
  for (guint i = guesses->len; i-- > N_FINALISTS;)
    if (!g_str_equal (g_array_index (guesses, Guess, i).glass.role, "clear"))
      g_array_remove_index (guesses, i);
  for (guint i = 0; i < guesses->len; i++)
    improve (medium, &g_array_index (guesses, Guess, i), MATERIAL, 3);
  g_array_sort (guesses, by_cost);
}

/* Where part of a glass is as bright as its backdrop, the first outline may have stopped short;
 * where it runs off the frame, it has. */
static gboolean
lies_elsewhere (const Subject *subject, Glass glass, Outline *outline)
{
  Box around = box_grow (outline_box (*outline), outline_short_side (*outline));
  g_autoptr (Patch) wide = patch_new (subject, around, PATCH_MEDIUM);
  Guess best = {glass, patch_cost (wide, &glass, NULL)};

  if (!leap_sides (wide, &best, LONGEST_LEAP_PT * subject->scale, 6))
    return FALSE;
  improve (wide, &best, MATERIAL, 6);
  *outline = glass_outline (&best.glass);
  return TRUE;
}

/* Where an edge is faint, a side and the radius can make up for each other in a valley that is too
 * flat to follow at full size. Starts again from a rough picture, and then with a comb, both as it
 * is and as a capsule. */
static void
shake (const Patch *full, Guess *best)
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
      comb_sides (full, &other);
    } else {
      improve (rough, &other, GLASS_OUTLINE, 10);
    }
    improve (full, &other, MATERIAL, 2);
    if (other.cost < best->cost / LEAP_SHARE)
      polish (full, &other, MATERIAL);
    keep_if_better (best, other, 1);
  }
}

static void
refine (const Patch *full, Guess *best)
{
  polish (full, best, MATERIAL);
  if (best->cost > 0 && leap_sides (full, best, LONGEST_HOP_PX, 3))
    polish (full, best, MATERIAL);
  if (best->cost > NEGLIGIBLE_LEVELS)
    shake (full, best);
}

Look
look_refine (const Subject *subject, Glass glass)
{
  g_autoptr (Patch) full = patch_new (subject, outline_box (glass_outline (&glass)), PATCH_FULL);
  Guess best = {glass};

  /* A glass that is forming keeps its tint, which its presence could stand in for. */
  best.glass.has_tint &= glass.numbers[GLASS_PRESENCE] == 1;
  refine (full, &best);
  best.glass.has_tint = glass.has_tint;
  return look_of (full, best);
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
  Guess best = g_array_index (finalists, Guess, 0);
  g_autoptr (Patch) full =
      patch_new (medium->subject, outline_box (glass_outline (&best.glass)), PATCH_FULL);

  /* Roles that differ only in fine detail are alike when reduced. */
  best.cost = patch_cost (full, &best.glass, NULL);
  for (guint i = 1; i < finalists->len && medium->reduction > 1; i++)
    consider (full, &best, g_array_index (finalists, Guess, i).glass);
  refine (full, &best);
  /* A faint glass is only told by its lines, so the first outline may have favoured a wrong role.
   */
  for (guint i = 1; i < finalists->len && is_faint (full, &best); i++) {
    Guess other = g_array_index (finalists, Guess, i);

    refine (full, &other);
    keep_if_better (&best, other, 1);
  }

  if (best.cost > NEGLIGIBLE_LEVELS)
    try_overrides (medium, full, finalists, &best);
  if (best.glass.has_tint) {
    g_autoptr (Patch) pooled =
        patch_new (full->subject, outline_box (glass_outline (&best.glass)), PATCH_POOLED);

    best.cost = patch_cost (pooled, &best.glass, NULL);
    scan_tint (pooled, &best);
    improve (pooled, &best, ONLY (GLASS_TINT), 2);
    best.cost = patch_cost (full, &best.glass, NULL);
  }

  return look_of (full, best);
}

Look
look_find (const Subject *subject, Outline outline, const char *role, gboolean is_doubtful)
{
  for (int tries = 1;; tries++) {
    g_autoptr (Patch) medium = patch_new (subject, outline_box (outline), PATCH_MEDIUM);
    g_autoptr (GArray) finalists = guess_roles (medium, outline, role);
    Look leader = look_of (medium, g_array_index (finalists, Guess, 0));

    if (is_doubtful && leader.explained < HOPELESS)
      return leader;
    keep_finalists (medium, finalists);
    leader = look_of (medium, g_array_index (finalists, Guess, 0));
    if (is_doubtful && leader.explained < 2 * HOPELESS)
      return leader;
    /* With a lens that is far off, a smaller glass would always look better. */
    if (tries == MOST_TRIES || leader.explained < LEAP_FROM_EXPLAINED ||
        !lies_elsewhere (subject, leader.glass, &outline))
      return conclude (medium, finalists);
  }
}

Look
look_find_backdrop (const Subject *subject)
{
  Outline frame = {0, 0, subject->capture->width, subject->capture->height};
  g_autoptr (Patch) coarse = patch_new (subject, outline_box (frame), PATCH_COARSE);
  g_autoptr (Patch) medium = patch_new (subject, outline_box (frame), PATCH_MEDIUM);
  g_autoptr (GArray) guesses = g_array_new (FALSE, FALSE, sizeof (Guess));
  Guess sheet = {glass_new ("cover-sheet", frame), INFINITY};

  for (const char *const *role = glass_backdrop_roles; *role; role++)
    guess_role (medium, guesses, glass_new (*role, frame));
  for (guint i = 0; i < guesses->len; i++)
    improve (medium, &g_array_index (guesses, Guess, i), ONLY (GLASS_TINT), 2);
  g_array_sort (guesses, by_cost);

  Guess best = g_array_index (guesses, Guess, 0);

  frame.radius = frame.width / 8;
  for (int i = 1; i <= SHEET_GRID_STEPS; i++)
    consider (
        coarse, &sheet,
        with (glass_new ("cover-sheet", frame), GLASS_HEIGHT, frame.height * i / SHEET_GRID_STEPS));
  improve (coarse, &sheet, GLASS_SHEET, 6);
  improve (medium, &sheet, GLASS_SHEET, 4);
  keep_if_better (&sheet, guess_share (medium, sheet.glass, GLASS_FORMATION), SHAPE_OVERRIDE_SHARE);
  if (sheet.cost < best.cost)
    best = sheet;
  if (patch_explained (medium, &best.glass) < 0.5)
    return (Look){best.glass, best.cost, 0};

  g_autoptr (Patch) full = patch_new (subject, picture_box (subject->capture), PATCH_FULL);

  improve (full, &best, glass_unknowns (&best.glass) | overrides_of (&best.glass), 3);
  return look_of (full, best);
}
