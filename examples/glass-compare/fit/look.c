#include "fit/look.h"

#include <stdlib.h>

#include "fit/solver.h"

/* All authored. */
#define N_FINALISTS 4
#define MOST_TRIES 3
/* Below this share of the difference, even a wrong lens would not account for the rest. */
#define HOPELESS (-0.3)
/* A cost that no further number could lower to any purpose. */
#define NEGLIGIBLE_LEVELS 0.15
/* An override is kept only if it leaves at most this share of the cost. Dim and presence have to
 * do more, because they could pass for any small error in tone. */
#define SHAPE_OVERRIDE_SHARE 0.88
#define TONE_OVERRIDE_SHARE 0.45
#define LENS_GRID_STEPS 11
#define SHEET_GRID_STEPS 40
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

    guess.glass.has_tint = dense.has_tint = patch_cost (patch, &dense, NULL) != guess.cost;
    for (int tint = 10; tint < 100 && dense.has_tint; tint += 20)
      consider (patch, &guess, with (dense, GLASS_TINT, tint));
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

  guess_role (patch, guesses,
              glass_new (only ? only : in_app_role (outline, patch->subject->scale), outline));
  for (const GEnumValue *role = roles->values; role->value_nick && !only; role++) {
    Glass glass = glass_new (role->value_nick, outline);

    if (!g_str_equal (glass.role, "cover-sheet"))
      guess_role (patch, guesses, glass);
  }
  g_array_sort (guesses, by_cost);
  return guesses;
}

/* Where part of a glass is as bright as its backdrop, the first outline may have stopped short;
 * where it runs off the frame, it has. Tries each side further out and further in. */
static void
leap_sides (const Patch *patch, Guess *best)
{
  for (int side = 0; side < 4; side++)
    for (int leap_pt = 96; leap_pt >= 3; leap_pt /= 2)
      for (int sign = 1; sign >= -1; sign -= 2) {
        Glass glass = best->glass;
        double leap_px = sign * leap_pt * patch->subject->scale;

        glass.numbers[GLASS_WIDTH + side % 2] += leap_px;
        glass.numbers[GLASS_X + side % 2] -= side < 2 ? leap_px : 0;
        consider (patch, best, glass);
      }
  for (int i = 0; i <= 6; i++)
    consider (patch, best,
              with (best->glass, GLASS_RADIUS,
                    outline_short_side (glass_outline (&best->glass)) * i / 12));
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
  if (best->cost > NEGLIGIBLE_LEVELS && other.cost < share * best->cost)
    *best = other;
}

/* Returns the best of the finalists, after each has been given every chance. */
static Guess
try_overrides (const Patch *coarse, const Patch *medium, const GArray *finalists)
{
  Guess plain = g_array_index (finalists, Guess, 0), shaped = plain, toned = plain, best = plain;

  for (guint i = 0; i < finalists->len && plain.cost > NEGLIGIBLE_LEVELS; i++) {
    Glass glass = g_array_index (finalists, Guess, i).glass;

    if (i == 0 || g_str_equal (glass.role, "clear")) {
      keep_if_better (&shaped, guess_share (medium, glass, GLASS_FORMATION), 1);
      keep_if_better (&shaped, guess_lens (coarse, medium, glass), 1);
    }
    keep_if_better (&toned, guess_share (medium, glass, GLASS_DIM), 1);
    keep_if_better (&toned, guess_share (medium, glass, GLASS_PRESENCE), 1);
  }
  keep_if_better (&best, shaped, SHAPE_OVERRIDE_SHARE);
  keep_if_better (&best, toned, TONE_OVERRIDE_SHARE);
  if (best.glass.numbers[GLASS_LENS_AMOUNT] > 0)
    keep_if_better (&best, guess_share (medium, best.glass, GLASS_LENS_ROUNDNESS),
                    SHAPE_OVERRIDE_SHARE);
  return best;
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

static Look
finish (const Patch *full, Glass glass, GlassNumbers unknowns)
{
  Guess best = {glass};

  improve (full, &best, unknowns | overrides_of (&glass), 6);

  Outline outline = glass_outline (&best.glass);

  if (outline.radius > 0.9 * outline_short_side (outline) / 2) {
    Guess capsule = best;

    capsule.glass.capsule = TRUE;
    glass_constrain (&capsule.glass);
    improve (full, &capsule, unknowns, 2);
    if (capsule.cost < 1.01 * best.cost + 0.002)
      best = capsule;
  }
  return (Look){best.glass, best.cost, patch_explained (full, &best.glass)};
}

/* The best few, and `clear`: it shows the lens most sharply, so a wrong lens costs it most. */
static void
keep_finalists (GArray *guesses)
{
  for (guint i = guesses->len; i-- > N_FINALISTS;)
    if (!g_str_equal (g_array_index (guesses, Guess, i).glass.role, "clear"))
      g_array_remove_index (guesses, i);
}

/* Sets `elsewhere` if the outline proves to be far off, and the look should be found again. */
static Look
look_near (const Subject *subject, Outline outline, const char *role, gboolean *elsewhere)
{
  g_autoptr (Patch) first = patch_new (subject, outline_box (outline), PATCH_MEDIUM_PIXELS);
  g_autoptr (GArray) guesses = guess_roles (first, outline, role);
  Guess leader = g_array_index (guesses, Guess, 0);
  Look look = {leader.glass, leader.cost, patch_explained (first, &leader.glass)};

  if (look.explained < HOPELESS)
    return look;

  keep_finalists (guesses);
  for (guint i = 0; i < guesses->len; i++)
    improve (first, &g_array_index (guesses, Guess, i), MATERIAL, 3);
  g_array_sort (guesses, by_cost);

  g_autoptr (Patch) coarse = patch_new (subject, outline_box (outline), PATCH_COARSE_PIXELS);
  Guess best = try_overrides (coarse, first, guesses);
  g_autoptr (Patch) wide = patch_new (
      subject, box_grow (outline_box (outline), outline_short_side (outline)), PATCH_MEDIUM_PIXELS);
  Guess leapt = {best.glass, patch_cost (wide, &best.glass, NULL)};
  double before = leapt.cost;

  leap_sides (wide, &leapt);
  if (leapt.cost < SHAPE_OVERRIDE_SHARE * before) {
    improve (wide, &leapt, MATERIAL, 6);
    best = leapt;
    *elsewhere = TRUE;
  }

  g_autoptr (Patch) full =
      patch_new (subject, outline_box (glass_outline (&best.glass)), PATCH_ALL_PIXELS);

  return finish (full, best.glass, MATERIAL);
}

Look
look_find (const Subject *subject, Outline outline, const char *role)
{
  for (int tries = 1;; tries++) {
    gboolean elsewhere = FALSE;
    Look look = look_near (subject, outline, role, &elsewhere);

    if (!elsewhere || tries == MOST_TRIES)
      return look;
    outline = glass_outline (&look.glass);
  }
}

Look
look_find_backdrop (const Subject *subject)
{
  Outline frame = {0, 0, subject->capture->width, subject->capture->height};
  g_autoptr (Patch) coarse = patch_new (subject, outline_box (frame), PATCH_COARSE_PIXELS);
  g_autoptr (Patch) medium = patch_new (subject, outline_box (frame), PATCH_MEDIUM_PIXELS);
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

  g_autoptr (Patch) full = patch_new (subject, picture_box (subject->capture), PATCH_ALL_PIXELS);

  return finish (full, best.glass, glass_unknowns (&best.glass));
}
