/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Over a flat backdrop, some role at some tint matches any face, and a free search would flatter
 * us. So it begins with what apps mostly have, in-app glass at the default tint. Each other kind of
 * look then challenges the best so far, and has to do clearly better. */
#include "look/search.h"

#include "ink.h"
#include "minimise.h"

/* All authored. Costs are in levels. */
#define EXACT_COST 0.25
#define OWN_MATERIAL_COST 1.2
#define DETAILED_LEVELS 3
/* A challenger must cut the cost to this fraction: where the backdrop has detail, and elsewhere. */
#define BETTER_FRACTION 0.85
#define FAR_BETTER_FRACTION 0.5
/* Elsewhere it must also gain this many levels, or fewer if it matches exactly. */
#define FAR_BETTER_COST 5
#define EXACTLY_BETTER_COST 2
#define COLOURED_LEVELS 48
#define N_FINALISTS 3
#define LENS_GRID_STEPS 9
#define LENS_GRID_RATIO 0.68
#define SIDE_STEP_PX 0.6
#define LONGEST_POLISH_PX 3
#define LARGEST_POLISHED_PT 150

typedef struct {
  Patch coarse, medium, fine, pooled;
  gboolean is_detailed;
  Guess best; /* On `fine`. */
} Search;

/* What minimise () varies: how far each of the unknowns moves. */
typedef struct {
  const Patch *patch;
  Glass start;
  Unknowns unknowns;
} Problem;

static Guess
better (Guess a, Guess b)
{
  return b.cost < a.cost ? b : a;
}

static Glass
glass_moved (const Problem *problem, const double *moves)
{
  Glass glass = problem->start;

  for (int i = 0; i < GLASS_N_NUMBERS + 5; i++)
    if (problem->unknowns & ONLY (i) && i < GLASS_N_NUMBERS)
      glass = glass_with (glass, i, glass.numbers[i] + *moves++);
    else if (problem->unknowns & ONLY (i))
      glass.outline = outline_with_side_out (glass.outline, i - GLASS_N_NUMBERS, *moves++);
  glass.outline.radius = MAX (glass.outline.radius, 0);
  return glass;
}

static double
cost_of_moves (const double *moves, gpointer problem)
{
  return patch_try (((Problem *) problem)->patch, glass_moved (problem, moves)).cost;
}

/* Goes downhill in `unknowns`, from steps of `size` times each one's own. */
static Guess
improve (const Patch *patch, Glass glass, Unknowns unknowns, double size, int n_halvings)
{
  Problem problem = {patch, glass, glass.has_tint ? unknowns : unknowns & ~ONLY (GLASS_TINT)};
  double moves[MAX_UNKNOWNS] = {0}, steps[MAX_UNKNOWNS];
  int n = 0;

  for (int i = 0; i < GLASS_N_NUMBERS + 5; i++)
    if (problem.unknowns & ONLY (i))
      steps[n++] = size * (i < GLASS_N_NUMBERS ? glass_numbers[i].step : SIDE_STEP_PX);

  double cost = minimise (cost_of_moves, &problem, moves, steps, n, n_halvings);

  return (Guess){glass_moved (&problem, moves), cost, NAN};
}

/* The best of a few values over a number's whole range, and then downhill. The tint is tried in
 * both light and dark. */
static Guess
scan (const Patch *patch, Glass glass, GlassNumber number, int n_halvings)
{
  double step = glass_numbers[number].max / 3;
  Guess best = {glass, INFINITY};

  for (int i = 0; i < (number == GLASS_TINT ? 6 : 3); i++) {
    glass.dark = number == GLASS_TINT ? i >= 3 : glass.dark;
    best = better (best, patch_try (patch, glass_with (glass, number, step * (i % 3 + 0.5))));
  }
  return improve (patch, best.glass, ONLY (number), 2, n_halvings);
}

/* Light or dark, and at the best tint unless `n_halvings` is below 0. */
static Guess
guess_tone (const Patch *patch, Glass glass, int n_halvings)
{
  Glass dark = glass;

  if (n_halvings >= 0 && glass.has_tint)
    return scan (patch, glass, GLASS_TINT, n_halvings);
  glass.dark = FALSE;
  dark.dark = TRUE;
  return better (patch_try (patch, glass), patch_try (patch, dark));
}

/* Starts from the face's own colour, and corrects it a few times by what the render makes of it.
 * Without a hue that no tint could give, the cost is infinite. */
static Guess
guess_tint_color (const Patch *patch, Glass glass)
{
  Guess best = {glass, INFINITY};
  float wanted[3], drawn[3], low = 0, high = 0;

  patch_read_faces (patch, glass, wanted, drawn);
  for (int c = 0; c < 3; c++) {
    low = MIN (low, wanted[c] - drawn[c]);
    high = MAX (high, wanted[c] - drawn[c]);
  }
  if (!glass.tint_color && high - low <= COLOURED_LEVELS)
    return best;
  for (glass.dark = FALSE; glass.dark <= TRUE; glass.dark++) {
    float colour[3] = {wanted[0], wanted[1], wanted[2]};

    for (int round = 0; round < 4; round++) {
      glass.tint_color = 0xff000000;
      for (int c = 0; c < 3; c++)
        glass.tint_color |= (guint32) lroundf (CLAMP (colour[c], 0, 255)) << 8 * c;
      best = better (best, patch_try (patch, glass));
      patch_read_faces (patch, glass, wanted, drawn);
      for (int c = 0; c < 3; c++)
        colour[c] += wanted[c] - drawn[c];
    }
  }
  return best;
}

/* Roles that differ only in fine detail are alike when reduced, so the best few are tried again. No
 * table here says which roles follow the tint: a render tells that. */
static Glass
guess_role (const Search *search, Glass usual)
{
  g_autoptr (GArray) roles = glass_in_each_role (usual.outline, search->fine.pair->capture);
  g_autoptr (GArray) guesses = ARRAY_OF (Guess);
  Guess best = {usual, INFINITY};

  for (EACH (Glass, glass, roles)) {
    glass->has_tint = TRUE;
    glass->has_tint = patch_try (&search->coarse, *glass).cost !=
                      patch_try (&search->coarse, glass_with (*glass, GLASS_TINT, 90)).cost;

    Guess guess = guess_tone (&search->coarse, *glass, 0);
    gboolean is_new = TRUE; /* Some roles are one material. */

    guess.cost = -guess.cost;
    for (EACH (Guess, other, guesses))
      is_new &= other->cost != guess.cost;
    g_array_append_vals (guesses, &guess, is_new);
  }
  sort_by_falling (guesses, offsetof (Guess, cost));
  for (guint i = 0; i < MIN (guesses->len, N_FINALISTS); i++) {
    Glass glass = g_array_index (guesses, Guess, i).glass;

    best =
        better (best, patch_try (&search->fine,
                                 improve (&search->medium, glass, ONLY (GLASS_TINT), 1, 2).glass));
  }
  return search->is_detailed ? improve (&search->pooled, best.glass, ONLY (GLASS_TINT), 1, 2).glass
                             : best.glass;
}

/* The cost has many local minima in a lens's amount and height, so a grid comes before the descent.
 * Clear glass shows its lens most sharply, so a wrong lens may have hidden that role. */
static Glass
guess_lens (const Search *search, Glass glass)
{
  double half_pt = outline_short_side (glass.outline) / 2 / search->fine.pair->scale;
  Guess best = {glass, INFINITY};

  for (int pass = 0; pass < 2; pass++, glass = glass_new ("clear", glass.outline)) {
    glass.numbers[GLASS_LENS_AMOUNT] = glass.numbers[GLASS_LENS_HEIGHT] = 0;

    Guess guess = patch_try (&search->coarse, glass);

    for (int i = 0; i < LENS_GRID_STEPS; i++)
      for (int j = 0; j < LENS_GRID_STEPS; j++) {
        glass = glass_with (glass, GLASS_LENS_AMOUNT, 2 * half_pt * pow (LENS_GRID_RATIO, i));
        glass = glass_with (glass, GLASS_LENS_HEIGHT, half_pt * pow (LENS_GRID_RATIO, j));
        guess = better (guess, patch_try (&search->coarse, glass));
      }
    guess = improve (&search->coarse, guess.glass, GLASS_LENS, 4, 2);
    best = better (best, patch_try (&search->medium, guess.glass));
  }
  return improve (&search->medium, best.glass, GLASS_LENS | ONLY (GLASS_TINT), 1, 3).glass;
}

static gboolean
can_be_beaten (const Search *search)
{
  return search->best.cost > (search->is_detailed ? EXACT_COST : EXACTLY_BETTER_COST);
}

/* `is_telling` is for a change that the backdrop's detail shows, as it does a blur or a lens. */
static void
challenge (Search *search, Glass glass, gboolean is_telling)
{
  Guess guess = patch_try (&search->fine, glass);
  double cost = search->best.cost;
  double gain = guess.cost < EXACT_COST ? EXACTLY_BETTER_COST : FAR_BETTER_COST;

  if (is_telling && search->is_detailed
          ? guess.cost < BETTER_FRACTION * cost ||
                patch_try (&search->pooled, glass).cost <
                    BETTER_FRACTION * patch_try (&search->pooled, search->best.glass).cost
          : guess.cost < MIN (FAR_BETTER_FRACTION * cost, cost - gain))
    search->best = guess;
}

static void
find_material (Search *search, Glass usual, gboolean is_rough)
{
  Guess coloured = guess_tint_color (&search->medium, search->best.glass);

  if (can_be_beaten (search))
    challenge (search,
               guess_tone (search->is_detailed ? &search->pooled : &search->medium, usual, 3).glass,
               TRUE);
  if (can_be_beaten (search) && usual.n_tabs == 0)
    challenge (search, guess_role (search, usual), TRUE);
  if (search->best.glass.tint_color)
    search->best = better (search->best, patch_try (&search->fine, coloured.glass));
  else if (can_be_beaten (search) && isfinite (coloured.cost))
    challenge (search, coloured.glass, is_rough);
}

/* What a role does not have by itself. Dim and presence could pass for any small error in tone. */
static void
find_overrides (Search *search)
{
  if (search->is_detailed && can_be_beaten (search))
    challenge (search, guess_lens (search, search->best.glass), TRUE);
  for (int i = GLASS_PRESENCE; i < GLASS_N_NUMBERS; i++)
    if (search->is_detailed && can_be_beaten (search) && !(ONLY (i) & GLASS_LENS))
      challenge (search, scan (&search->medium, search->best.glass, i, 3).glass,
                 i == GLASS_FORMATION || i == GLASS_LENS_ROUNDNESS);
}

/* Where our material is not quite the capture's, a render would bend the outline to make up for
 * that. So the outline gives way only to our own material, or else by very little. */
static void
fit_outline (Search *search, gboolean is_rough)
{
  Guess start = search->best, best = start;
  Outline frame = box_outline (picture_box (search->fine.pair->capture));
  double own_cost = search->is_detailed ? OWN_MATERIAL_COST : EXACT_COST;
  Unknowns sides = glass_free_sides (&start.glass);
  /* A flat backdrop leaves edges nearly right. What is left shows only in a small glass's figures,
   * and a large one is slow to draw. */
  gboolean is_large =
      outline_short_side (start.glass.outline) > LARGEST_POLISHED_PT * search->fine.pair->scale;

  if (start.cost == 0 || (!search->is_detailed && (start.median > own_cost || is_large)))
    return;
  /* A side at the frame's edge may lie beyond it, where no step of a few px would find it. */
  for (int side = 0; side < 4 && sides == ALL_SIDES; side++) {
    Glass glass = best.glass;
    Outline at = glass.outline;

    for (int i = 1; i <= 4 && fabs (outline_side (at, side) - outline_side (frame, side)) < 3;
         i++) {
      glass.outline = outline_with_side_out (at, side, i * outline_short_side (at) / 7);
      best = better (best, patch_try (&search->fine, glass));
    }
  }
  best = improve (&search->medium, best.glass, sides, is_rough ? 4 : 1, is_rough ? 2 : 0);
  best = improve (&search->fine, best.glass, sides, 0.5, 2);
  best = patch_try (&search->fine, best.glass);

  gboolean is_near =
      outline_distance (best.glass.outline, start.glass.outline) <= LONGEST_POLISH_PX;

  if (is_rough ? is_near || best.median <= own_cost
               : is_near && best.cost <= BETTER_FRACTION * start.cost)
    search->best = best;
}

static void
mark_ink (Pair *pair, Glass usual)
{
  g_auto (Patch) patch = patch_new (pair, usual.outline, PATCH_COARSE, INFINITY);
  Glass rough = guess_tone (&patch, usual, 0).glass;

  pair->render = glass_draw (&rough, pair->sketcher, picture_copy (pair->backdrop), pair->scale);
  pair->ink = g_malloc0 (glass_box_area (picture_box (pair->render)));
  ink_mark_glass (pair, usual.outline);
}

Look
look_find (Pair *pair, Glass usual, gboolean is_rough)
{
  if (!is_rough)
    mark_ink (pair, usual);

  g_auto (Patch) coarse = patch_new (pair, usual.outline, PATCH_COARSE, INFINITY);
  g_auto (Patch) medium = patch_new (pair, usual.outline, PATCH_MEDIUM, INFINITY);
  g_auto (Patch) fine = patch_new (pair, usual.outline, PATCH_FINE, INFINITY);
  g_auto (Patch) pooled = patch_new (pair, usual.outline, PATCH_POOLED, INFINITY);
  Search search = {coarse,
                   medium,
                   fine,
                   pooled,
                   is_rough || fine.detail > DETAILED_LEVELS,
                   guess_tone (&fine, usual, -1)};
  double bare_cost = patch_try (&fine, glass_with (usual, GLASS_PRESENCE, 0)).cost;

  /* Detail leads an outline astray, so the finer choices wait for a second round. That
   * repeats a step only where the other one has changed something. */
  for (int round = 0; round <= search.is_detailed; round++) {
    double before = search.best.cost;

    if (round == 0 ||
        outline_distance (usual.outline, search.best.glass.outline) > SIDE_STEP_PX / 2) {
      usual.outline = search.best.glass.outline;
      find_material (&search, usual, is_rough);
    }
    if (round == search.is_detailed)
      find_overrides (&search);
    if (round == 0 || search.best.cost != before)
      fit_outline (&search, is_rough);
  }
  g_debug ("At <%.0f,%.0f>, %s is off by %.2f levels", usual.outline.x, usual.outline.y,
           search.best.glass.role, search.best.cost);
  return (Look){search.best, 1 - search.best.cost / MAX (bare_cost, 1e-6),
                patch_try (&pooled, search.best.glass).median <= OWN_MATERIAL_COST};
}

Glass
look_place (const Pair *pair, Glass glass, Outline outline)
{
  Outline sized = glass.outline, judged = outline;

  /* Where only a part of it was found, the rest must count too. */
  judged.width = MAX (outline.width, 2 * sized.width - outline.width);
  judged.height = MAX (outline.height, 2 * sized.height - outline.height);
  judged.x -= (judged.width - outline.width) / 2;
  judged.y -= (judged.height - outline.height) / 2;

  g_auto (Patch) patch = patch_new (pair, judged, PATCH_MEDIUM, INFINITY);

  glass.outline = outline;

  Guess best = patch_try (&patch, glass);

  /* Glass mostly keeps its size, and a side that is found wrongly spoils only that side. */
  for (int corner = 0; corner < 4; corner++) {
    sized.x = corner & 1 ? outline.x + outline.width - sized.width : outline.x;
    sized.y = corner & 2 ? outline.y + outline.height - sized.height : outline.y;
    glass.outline = sized;
    best = better (best, patch_try (&patch, glass));
  }
  /* Its contrast may be low only because of what lies behind it here. */
  if (glass.numbers[GLASS_PRESENCE] < 1)
    best = better (best, patch_try (&patch, glass_with (best.glass, GLASS_PRESENCE, 1)));
  return improve (&patch, best.glass,
                  best.glass.numbers[GLASS_PRESENCE] < 1 ? ONLY (GLASS_PRESENCE)
                                                         : glass_free_sides (&glass),
                  1, 1)
      .glass;
}

double
look_mismatch (const Pair *pair, Glass usual, double rim_px)
{
  g_auto (Patch) coarse = patch_new (pair, usual.outline, PATCH_COARSE, INFINITY);
  g_auto (Patch) rim = patch_new (pair, usual.outline, PATCH_FINE, rim_px);
  Guess plain = guess_tone (&coarse, usual, 2);
  Guess coloured = guess_tint_color (&coarse, guess_tone (&coarse, usual, -1).glass);
  Glass glass = (coloured.cost < FAR_BETTER_FRACTION * plain.cost ? coloured : plain).glass;

  return patch_try (&rim, glass).cost + patch_try (&coarse, glass).median / 4;
}
