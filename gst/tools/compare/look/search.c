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
/* What a challenger may leave of the cost where the backdrop has detail, and where it has none. */
#define BETTER_FRACTION 0.85
#define FAR_BETTER_FRACTION 0.5
/* What it must then gain as well. Less is asked of what matches exactly. */
#define FAR_BETTER_COST 5
#define EXACTLY_BETTER_COST 2
#define COLOURED_LEVELS 48
#define N_COLOUR_ROUNDS 4
#define N_FINALISTS 3
#define LENS_GRID_STEPS 9
#define LENS_GRID_RATIO 0.68
#define RIM_PATCH_PX 800
#define FACE_WEIGHT 0.25
#define LONGEST_POLISH_PX 3

typedef struct {
  Glass glass;
  double cost;
} Guess;

typedef struct {
  Patch *coarse, *medium, *full, *pooled;
  gboolean is_detailed;
  Guess best; /* On `full`. */
} Search;

/* What minimise () varies: how far each side moves out, and then each number after the outline. */
typedef struct {
  const Patch *patch;
  Glass start;
  int n_unknowns;
  GlassNumber unknowns[GLASS_N_NUMBERS];
} Problem;

static Guess
guess_of (const Patch *patch, Glass glass)
{
  return (Guess){glass, patch_cost (patch, &glass)};
}

static void
consider (const Patch *patch, Guess *best, Glass glass)
{
  Guess guess = guess_of (patch, glass);

  if (guess.cost < best->cost)
    *best = guess;
}

static Glass
glass_moved (const Problem *problem, const double *moves)
{
  Glass glass = problem->start;
  Outline outline = glass_outline (&glass);

  for (int i = 0; i < problem->n_unknowns; i++) {
    GlassNumber number = problem->unknowns[i];

    if (ONLY (number) & GLASS_OUTLINE)
      outline = outline_with_side_out (outline, number, moves[i]);
    else
      glass = glass_with (glass, number, glass.numbers[number] + moves[i]);
  }
  glass_set_outline (&glass, outline);
  return glass;
}

static double
cost_of_moves (const double *moves, gpointer problem)
{
  return guess_of (((Problem *) problem)->patch, glass_moved (problem, moves)).cost;
}

/* Goes downhill in `unknowns`, from steps of `size` times each one's own. */
static Guess
improve (const Patch *patch, Glass glass, GlassNumbers unknowns, double size, int n_halvings)
{
  Problem problem = {patch, glass};
  double moves[GLASS_N_NUMBERS] = {0}, steps[GLASS_N_NUMBERS];

  for (int i = 0; i < GLASS_N_NUMBERS; i++)
    if (unknowns & ONLY (i) && (i != GLASS_TINT || glass.has_tint)) {
      steps[problem.n_unknowns] = size * glass_numbers[i].step;
      problem.unknowns[problem.n_unknowns++] = i;
    }

  double cost = minimise (cost_of_moves, &problem, moves, steps, problem.n_unknowns, n_halvings);

  return (Guess){glass_moved (&problem, moves), cost};
}

/* The best of a few values over a number's whole range, and then downhill. */
static Guess
scan (const Patch *patch, Glass glass, GlassNumber number, int n_halvings)
{
  Guess best = {glass, INFINITY};

  for (int i = 0; i < 3; i++)
    consider (patch, &best, glass_with (glass, number, glass_numbers[number].max * (i + 0.5) / 3));
  return improve (patch, best.glass, ONLY (number), 2, n_halvings);
}

static Guess
in_better_appearance (const Patch *patch, Glass glass)
{
  glass.dark = FALSE;

  Guess best = guess_of (patch, glass);

  glass.dark = TRUE;
  consider (patch, &best, glass);
  return best;
}

static Guess
at_best_tint (const Patch *patch, Glass glass, int n_halvings)
{
  Guess best = {glass, INFINITY};

  for (int dark = FALSE; dark <= TRUE; dark++) {
    glass.dark = dark;

    Guess guess =
        glass.has_tint ? scan (patch, glass, GLASS_TINT, n_halvings) : guess_of (patch, glass);

    if (guess.cost < best.cost)
      best = guess;
  }
  return best;
}

/* Starts from the face's own colour, and corrects it by what the render makes of it. Without a hue
 * or a level that no tint could give, the cost is infinite. */
static Guess
guess_tint_color (const Patch *patch, Glass glass)
{
  Guess best = {glass, INFINITY};
  float wanted[3], drawn[3], low = 0, high = 0;

  patch_read_faces (patch, &glass, wanted, drawn);
  for (int c = 0; c < 3; c++) {
    low = MIN (low, wanted[c] - drawn[c]);
    high = MAX (high, wanted[c] - drawn[c]);
  }

  gboolean is_coloured = glass.tint_color || high - low > COLOURED_LEVELS;

  for (int dark = FALSE; dark <= TRUE && is_coloured; dark++) {
    float colour[3] = {wanted[0], wanted[1], wanted[2]};

    for (int round = 0; round < N_COLOUR_ROUNDS; round++) {
      glass.dark = dark;
      glass.tint_color = 0xff000000;
      for (int c = 0; c < 3; c++)
        glass.tint_color |= (guint32) lroundf (CLAMP (colour[c], 0, 255)) << 8 * c;
      consider (patch, &best, glass);
      patch_read_faces (patch, &glass, wanted, drawn);
      for (int c = 0; c < 3; c++)
        colour[c] += wanted[c] - drawn[c];
    }
  }
  return best;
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
  Guess guess = guess_of (search->full, glass);
  double cost = search->best.cost;

  if (is_telling && search->is_detailed
          ? patch_cost (search->pooled, &glass) <
                    BETTER_FRACTION * patch_cost (search->pooled, &search->best.glass) ||
                guess.cost < BETTER_FRACTION * cost
          : guess.cost < FAR_BETTER_FRACTION * cost &&
                guess.cost <
                    cost - (guess.cost < EXACT_COST ? EXACTLY_BETTER_COST : FAR_BETTER_COST))
    search->best = guess;
}

static int
by_cost (gconstpointer a, gconstpointer b)
{
  double first = ((const Guess *) a)->cost, second = ((const Guess *) b)->cost;

  return (first > second) - (first < second);
}

/* Roles that differ only in fine detail are alike when reduced, so the best few are tried again. No
 * table here says which roles follow the tint: a render tells that. */
static Glass
guess_role (const Search *search, Glass usual)
{
  g_autoptr (GArray) guesses = g_array_new (FALSE, FALSE, sizeof (Guess));
  const Picture *frame = search->full->subject->capture;
  g_autofree const char **roles = glass_roles_for (glass_outline (&usual), frame);
  Guess best = {usual, INFINITY};

  for (const char **role = roles; *role; role++) {
    Glass glass = glass_new (*role, glass_outline (&usual));
    GlassNumbers free_sides = glass_free_sides (&glass);

    if (free_sides != GLASS_OUTLINE)
      glass_set_outline (&glass,
                         (Outline){0, 0, frame->width,
                                   free_sides ? usual.numbers[GLASS_Y] + usual.numbers[GLASS_HEIGHT]
                                              : frame->height,
                                   free_sides ? usual.numbers[GLASS_RADIUS] : 0});

    glass.has_tint = patch_cost (search->coarse, &glass) !=
                     guess_of (search->coarse, glass_with (glass, GLASS_TINT, 90)).cost;

    Guess guess = at_best_tint (search->coarse, glass, 0);

    g_array_append_val (guesses, guess);
  }
  g_array_sort (guesses, by_cost);
  for (guint i = 0, n_tried = 0; i < guesses->len && n_tried < N_FINALISTS; i++) {
    const Guess *guess = &g_array_index (guesses, Guess, i);

    /* Some roles are one material. */
    if (i > 0 && guess->cost == guess[-1].cost)
      continue;
    consider (search->full, &best,
              improve (search->medium, guess->glass, ONLY (GLASS_TINT), 1, 2).glass);
    n_tried++;
  }
  return best.glass;
}

/* The cost has many local minima in a lens's amount and height, so a grid comes before the descent.
 * Clear glass shows its lens most sharply, so a wrong lens may have hidden that role. */
static Glass
guess_lens (const Search *search, Glass glass)
{
  Outline outline = glass_outline (&glass);
  double half_pt = outline_short_side (outline) / 2 / search->full->subject->scale;
  Guess best = {glass, INFINITY};

  for (int pass = 0; pass < 2; pass++, glass = glass_new ("clear", outline)) {
    Guess guess = guess_of (search->coarse, glass_with (glass_with (glass, GLASS_LENS_AMOUNT, 0),
                                                        GLASS_LENS_HEIGHT, 0));

    for (int i = 0; i < LENS_GRID_STEPS; i++)
      for (int j = 0; j < LENS_GRID_STEPS; j++)
        consider (search->coarse, &guess,
                  glass_with (
                      glass_with (glass, GLASS_LENS_AMOUNT, 2 * half_pt * pow (LENS_GRID_RATIO, i)),
                      GLASS_LENS_HEIGHT, half_pt * pow (LENS_GRID_RATIO, j)));
    guess = improve (search->coarse, guess.glass, GLASS_LENS, 4, 2);
    consider (search->medium, &best, guess.glass);
  }
  return improve (search->medium, best.glass, GLASS_LENS | ONLY (GLASS_TINT), 1, 3).glass;
}

static void
find_material (Search *search, Glass usual, gboolean is_rough)
{
  Guess coloured = guess_tint_color (search->medium, search->best.glass);

  if (can_be_beaten (search))
    challenge (search,
               at_best_tint (search->is_detailed ? search->pooled : search->medium, usual, 3).glass,
               TRUE);
  if (can_be_beaten (search) && usual.n_tabs == 0) {
    Glass glass = guess_role (search, usual);

    challenge (search,
               search->is_detailed ? improve (search->pooled, glass, ONLY (GLASS_TINT), 1, 2).glass
                                   : glass,
               TRUE);
  }
  if (search->best.glass.tint_color)
    consider (search->full, &search->best, coloured.glass);
  else if (can_be_beaten (search) && isfinite (coloured.cost))
    challenge (search, coloured.glass, is_rough);
}

/* What a role does not have by itself. Dim and presence could pass for any small error in tone. */
static void
find_overrides (Search *search)
{
  if (search->is_detailed && can_be_beaten (search))
    challenge (search, guess_lens (search, search->best.glass), TRUE);
  for (int i = GLASS_PRESENCE; i < GLASS_N_NUMBERS && search->is_detailed && can_be_beaten (search);
       i++)
    if (!(ONLY (i) & GLASS_LENS))
      challenge (search, scan (search->medium, search->best.glass, i, 3).glass,
                 i == GLASS_FORMATION || i == GLASS_LENS_ROUNDNESS);
  /* The lens's numbers make up for each other, so they are settled together. */
  if (search->best.glass.numbers[GLASS_LENS_AMOUNT] > 0)
    search->best = improve (search->medium, search->best.glass,
                            GLASS_LENS | (search->best.glass.numbers[GLASS_LENS_ROUNDNESS] >= 0
                                              ? ONLY (GLASS_LENS_ROUNDNESS)
                                              : 0),
                            1, 2);
  search->best = guess_of (search->full, search->best.glass);
}

/* A side at the frame's edge may lie beyond it, where no step of a few px would find it. */
static void
reach_beyond_frame (Search *search)
{
  const Picture *capture = search->full->subject->capture;
  Outline frame = {0, 0, capture->width, capture->height};

  for (int side = 0; side < 4; side++) {
    Glass glass = search->best.glass;
    Outline outline = glass_outline (&glass);

    for (int i = 1; i <= 4 && fabs (outline_side (outline, side) - outline_side (frame, side)) < 3;
         i++) {
      glass_set_outline (
          &glass, outline_with_side_out (outline, side, i * outline_short_side (outline) / 7));
      consider (search->full, &search->best, glass);
    }
  }
}

/* Where our material is not quite the capture's, a render would bend the outline to make up for
 * that. So the outline gives way only to our own material, or else by very little. */
static void
fit_outline (Search *search, gboolean is_rough)
{
  Guess start = search->best;
  double own_cost = search->is_detailed ? OWN_MATERIAL_COST : EXACT_COST;
  GlassNumbers sides = glass_free_sides (&start.glass);

  if (start.cost == 0 || (!is_rough && patch_median_cost (search->full, &start.glass) > own_cost))
    return;
  if (sides == GLASS_OUTLINE)
    reach_beyond_frame (search);
  search->best =
      improve (search->full, search->best.glass, sides, is_rough ? 4 : 1, is_rough ? 5 : 3);

  gboolean is_near = outline_distance (glass_outline (&search->best.glass),
                                       glass_outline (&start.glass)) <= LONGEST_POLISH_PX;

  if (is_rough ? !is_near && patch_median_cost (search->full, &search->best.glass) > own_cost
               : !is_near || search->best.cost > BETTER_FRACTION * start.cost)
    search->best = start;
}

static void
mark_ink (guint8 *mask, const Subject *subject, Glass usual)
{
  g_autoptr (Patch) patch = patch_new (subject, glass_outline (&usual), PATCH_COARSE);
  Glass rough = at_best_tint (patch, usual, 0).glass;
  g_autoptr (Picture) render = subject_draw (subject, &rough, subject->backdrop, 0, 0, 1);

  ink_mark_glass (mask, &(InkFrame){subject->capture, render, subject->backdrop, subject->scale},
                  glass_outline (&usual));
}

Look
look_find (const Subject *subject, Glass usual, gboolean is_rough)
{
  Outline outline = glass_outline (&usual);
  g_autofree guint8 *ink = ink_mask_new (subject->capture);
  Subject masked = *subject;

  if (!is_rough)
    mark_ink (ink, subject, usual);
  masked.ink = ink;

  g_autoptr (Patch) coarse = patch_new (&masked, outline, PATCH_COARSE);
  g_autoptr (Patch) medium = patch_new (&masked, outline, PATCH_MEDIUM);
  g_autoptr (Patch) full = patch_new (&masked, outline, PATCH_FULL);
  g_autoptr (Patch) pooled = patch_new (&masked, outline, PATCH_POOLED);
  Search search = {coarse,
                   medium,
                   full,
                   pooled,
                   is_rough || patch_detail (full) > DETAILED_LEVELS,
                   in_better_appearance (full, usual)};

  find_material (&search, usual, is_rough);
  if (!is_rough)
    find_overrides (&search);
  fit_outline (&search, is_rough);
  if (is_rough) {
    glass_set_outline (&usual, glass_outline (&search.best.glass));
    find_material (&search, usual, is_rough);
    find_overrides (&search);
    fit_outline (&search, TRUE);
  }
  g_debug ("At <%.0f,%.0f>, %s is off by %.2f levels", outline.x, outline.y, search.best.glass.role,
           search.best.cost);
  return (Look){search.best.glass, patch_median_cost (full, &search.best.glass),
                1 - search.best.cost / MAX (patch_cost (full, NULL), 1e-6),
                patch_median_cost (pooled, &search.best.glass) <= OWN_MATERIAL_COST};
}

Glass
look_place (const Subject *subject, Glass glass, Outline outline)
{
  Outline sized = glass_outline (&glass);
  Box both = box_union (outline_box (outline), outline_box (sized));
  g_autoptr (Patch) patch = patch_new (
      subject, (Outline){both.x0, both.y0, both.x1 - both.x0, both.y1 - both.y0}, PATCH_FULL);
  Guess best = guess_of (patch, glass);

  /* Glass mostly keeps its size, and a side that is found wrongly spoils only that side. */
  for (int corner = 0; corner <= 4; corner++) {
    sized.x = corner & 1 ? outline.x + outline.width - sized.width : outline.x;
    sized.y = corner & 2 ? outline.y + outline.height - sized.height : outline.y;
    glass_set_outline (&glass, corner < 4 ? sized : outline);
    consider (patch, &best, glass);
  }
  return improve (patch, best.glass,
                  glass.numbers[GLASS_PRESENCE] < 1 ? ONLY (GLASS_PRESENCE)
                                                    : glass_free_sides (&glass),
                  1, 1)
      .glass;
}

double
look_mismatch (const Subject *subject, Glass usual, double rim_px)
{
  Outline outline = glass_outline (&usual);
  g_autoptr (Patch) coarse = patch_new (subject, outline, PATCH_COARSE);
  /* One corner of a large glass has all the kinds of rim. */
  Outline corner = {outline.x, outline.y, MIN (outline.width, RIM_PATCH_PX),
                    MIN (outline.height, RIM_PATCH_PX / 2.0)};
  g_autoptr (Patch) full =
      patch_new (subject, outline.height > RIM_PATCH_PX ? corner : outline, PATCH_FULL);
  Guess best = at_best_tint (coarse, usual, 2);
  Guess coloured = guess_tint_color (coarse, in_better_appearance (coarse, usual).glass);

  if (coloured.cost < FAR_BETTER_FRACTION * best.cost)
    best = coloured;

  double face = patch_median_cost (coarse, &best.glass);

  patch_keep_rim (full, outline, rim_px);
  return patch_cost (full, &best.glass) + FACE_WEIGHT * face;
}
