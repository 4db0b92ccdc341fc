/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Over a flat backdrop, some role at some tint matches any face. So the search begins with what
 * apps mostly have, in-app glass at the default tint, and takes anything else only if it does far
 * better. */
#include "fit/traced.h"

#include <stdlib.h>

#include "fit/indicator.h"
#include "fit/overrides.h"
#include "fit/refine.h"
#include "fit/roles.h"
#include "ink.h"
#include "spread.h"

/* All authored. */
#define MAX_TABS 7
#define SMALLEST_MENU_PT 100
#define INKLESS_FRACTION 0.04
#define OWN_RENDER_EXPLAINED 0.55
#define OWN_RENDER_LEVELS                                                                          \
  2 /* What 4:2:0 H.264 alone does to it over sharp colours, and a margin. */
#define OWN_RENDER_PX 1.5
#define EXACT_LEVELS 0.25
#define POLISH_PX 0.75
#define FAR_BETTER_FRACTION 0.5
#define FAR_BETTER_LEVELS 5
#define EXACTLY_BETTER_LEVELS 2 /* Less is asked of what then matches exactly. */
/* Detail behind the glass shows its tint in the blur, and not only in the tone. */
#define DETAILED_LEVELS 3
#define BETTER_FRACTION 0.75
#define TINTED_LEVELS 12
#define N_COLOUR_ROUNDS 3
#define N_FINALISTS 3
#define FACE_WEIGHT 0.25
#define N_FACE_POINTS 9

/* The engine says where it puts an indicator, so its layout is not repeated here. */
static Outline
drawn_indicator (const Subject *subject, const Glass *bar)
{
  g_autoptr (Picture) corner = picture_crop (subject->backdrop, (Box){0, 0, 1, 1}, 1);
  const GArray *drawn = subject->renderer->glasses;

  picture_unref (subject_draw (subject, bar, corner, 0, 0, 1));
  for (guint i = drawn->len; i-- > 0;)
    if (g_strcmp0 (g_array_index (drawn, GlassOutline, i).part, "lens") == 0)
      return drawn_outline (&g_array_index (drawn, GlassOutline, i));
  return (Outline){0};
}

double
traced_tab_place (const Subject *subject, Glass bar, int tab)
{
  bar.selected = tab;

  Outline indicator = drawn_indicator (subject, &bar), outline = glass_outline (&bar);

  return (indicator.x + indicator.width / 2 - outline.x) / outline.width;
}

static Glass
tab_bar_with (const Subject *subject, Outline outline, Outline indicator)
{
  Glass bar = glass_new ("tab-bar", outline), best = bar;
  double nearest_px = INFINITY;

  for (bar.n_tabs = 1; bar.n_tabs <= MAX_TABS; bar.n_tabs++)
    for (bar.selected = 0; bar.selected < bar.n_tabs; bar.selected++) {
      Outline ours = drawn_indicator (subject, &bar);
      double apart_px =
          hypot (ours.x - indicator.x, ours.x + ours.width - indicator.x - indicator.width);

      if (apart_px < nearest_px) {
        nearest_px = apart_px;
        best = bar;
      }
    }
  g_debug ("An indicator at %.0f, %.0f wide, is %.0f px from tab %d of %d", indicator.x,
           indicator.width, nearest_px, best.selected, best.n_tabs);
  return best;
}

/* The role that an app would have at that outline. */
static Glass
usual_glass (const Subject *subject, Outline outline)
{
  g_auto (Luma) luma = luma_new (subject->capture, outline_box (outline), subject->scale);
  gboolean is_menu = outline.width >= 1.5 * SMALLEST_MENU_PT * subject->scale &&
                     outline.height >= SMALLEST_MENU_PT * subject->scale &&
                     outline.radius >= SMALLEST_MENU_PT / 4.0 * subject->scale;
  Outline indicator;
  Glass glass =
      indicator_find (&luma, outline, &indicator)
          ? tab_bar_with (subject, outline, indicator)
          : glass_new (is_menu ? "popup-menu" : roles_in_app (outline, subject->scale), outline);

  glass.has_tint = glass.is_traced = TRUE;
  return glass;
}

static Guess
in_better_appearance (const Patch *patch, Glass glass)
{
  Guess best = guess_of (patch, glass);

  glass.dark = !glass.dark;
  guess_consider (patch, &best, glass);
  return best;
}

/* The typical colour of the face, from a grid of points on a picture that begins at `origin`. */
static void
read_face (const Picture *picture, Box origin, Outline outline, float levels[3])
{
  float values[3][N_FACE_POINTS * N_FACE_POINTS];
  int n = 0;

  for (int i = 0; i < N_FACE_POINTS * N_FACE_POINTS; i++) {
    int column = i % N_FACE_POINTS, row = i / N_FACE_POINTS;
    double x = outline.x + outline.width * (column + 1) / (N_FACE_POINTS + 1);
    double y = outline.y + outline.height * (row + 1) / (N_FACE_POINTS + 1);

    for (int c = 0; c < 3; c++)
      values[c][n] = picture_at (picture, CLAMP (x - origin.x0, 0, picture->width - 1),
                                 CLAMP (y - origin.y0, 0, picture->height - 1))[c];
    n += outline_depth (&outline, x, y) > 0;
  }
  for (int c = 0; c < 3; c++)
    levels[c] = midmean (values[c], n);
}

static Picture *
draw_on (const Patch *patch, const Glass *glass)
{
  return subject_draw (patch->subject, glass, patch->backdrop, patch->box.x0, patch->box.y0, 1);
}

/* Starts from the face's own colour, and corrects it by what the render makes of it. */
static Guess
guess_tint_color (const Patch *full, Glass glass)
{
  Outline outline = glass_outline (&glass);
  Guess best = {glass, INFINITY};
  float wanted[3], drawn[3];

  read_face (full->capture, full->box, outline, wanted);
  for (glass.dark = FALSE; glass.dark <= TRUE; glass.dark++) {
    float colour[3] = {wanted[0], wanted[1], wanted[2]};

    for (int round = 0; round < N_COLOUR_ROUNDS; round++) {
      glass.tint_color = 0xff000000;
      for (int c = 0; c < 3; c++)
        glass.tint_color |= (guint32) lroundf (CLAMP (colour[c], 0, 255)) << 8 * c;
      guess_consider (full, &best, glass);

      g_autoptr (Picture) render = draw_on (full, &glass);

      read_face (render, full->box, outline, drawn);
      for (int c = 0; c < 3; c++)
        colour[c] += wanted[c] - drawn[c];
    }
  }
  return best;
}

/* Whether the face differs from ours in hue or in level by more than any tint would mend. */
static gboolean
is_coloured (const Patch *full, const Glass *glass)
{
  g_autoptr (Picture) render = draw_on (full, glass);
  float theirs[3], ours[3], low = 0, high = 0;

  read_face (full->capture, full->box, glass_outline (glass), theirs);
  read_face (render, full->box, glass_outline (glass), ours);
  for (int c = 0; c < 3; c++) {
    low = MIN (low, theirs[c] - ours[c]);
    high = MAX (high, theirs[c] - ours[c]);
  }
  return high - low > 4 * TINTED_LEVELS;
}

/* The mean step between neighbours a pt apart, where there is glass. */
static double
backdrop_detail (const Patch *patch)
{
  gsize step = 4 * MAX (lround (patch->subject->scale / patch->reduction), 1);
  double sum = 0;

  for (int i = 0; i < patch->n_samples; i++) {
    gsize at = 4 * (gsize) patch->samples[i] + GREEN;

    sum += at < step ? 0 : abs (patch->backdrop->pixels[at] - patch->backdrop->pixels[at - step]);
  }
  return sum / MAX (patch->n_samples, 1);
}

static void
prefer_if_far_better (Guess *best, Guess other)
{
  if (other.cost < FAR_BETTER_FRACTION * best->cost &&
      other.cost <
          best->cost - (other.cost < EXACT_LEVELS ? EXACTLY_BETTER_LEVELS : FAR_BETTER_LEVELS))
    *best = other;
}

static void
try_tint (const Patch *full, Guess *best)
{
  Guess tinted = {best->glass, INFINITY};
  g_autoptr (Patch) pooled =
      patch_new (full->subject, outline_box (glass_outline (&best->glass)), PATCH_POOLED);

  for (int dark = FALSE; dark <= TRUE; dark++) {
    Guess guess = {best->glass};

    guess.glass.dark = dark;
    guess = guess_of (pooled, guess.glass);
    guess_scan_tint (pooled, &guess);
    guess_prefer (&tinted, guess, 1);
  }
  guess_improve (pooled, &tinted, ONLY (GLASS_TINT), 2);
  if (backdrop_detail (full) > DETAILED_LEVELS &&
      tinted.cost < BETTER_FRACTION * patch_cost (pooled, &best->glass, NULL))
    *best = guess_of (full, tinted.glass);
  prefer_if_far_better (best, guess_of (full, tinted.glass));
}

/* A role that covers the frame has no rim, so it cannot have been traced. */
static GArray *
guess_roles (const Patch *medium, Outline outline)
{
  GArray *guesses = roles_guess (medium, outline, NULL);

  for (guint i = guesses->len; i-- > 0;)
    if (g_strv_contains (glass_backdrop_roles, g_array_index (guesses, Guess, i).glass.role))
      g_array_remove_index (guesses, i);
  return g_array_set_size (guesses, MIN (guesses->len, N_FINALISTS));
}

static void
try_roles (const Patch *full, Guess *best)
{
  Outline outline = glass_outline (&best->glass);
  g_autoptr (Patch) medium = patch_new (full->subject, outline_box (outline), PATCH_MEDIUM);
  g_autoptr (GArray) guesses = guess_roles (medium, outline);
  Guess other = {.cost = INFINITY};

  for (guint i = 0; i < guesses->len; i++)
    guess_consider (full, &other, g_array_index (guesses, Guess, i).glass);
  if (other.cost > FAR_BETTER_LEVELS && backdrop_detail (full) > DETAILED_LEVELS)
    overrides_try (medium, full, guesses, ONLY (GLASS_TINT), &other);
  other.glass.is_traced = TRUE;
  prefer_if_far_better (best, other);
}

/* Where the face is exactly ours, a render places the outline more finely than its edge can. */
static void
polish_outline (const Patch *full, Guess *best)
{
  Guess polished = *best;

  if (patch_median_cost (full, &best->glass) > EXACT_LEVELS)
    return;
  refine_nearby (full, &polished, GLASS_OUTLINE);
  if (outline_distance (glass_outline (&polished.glass), glass_outline (&best->glass)) <= POLISH_PX)
    guess_prefer (best, polished, FAR_BETTER_FRACTION);
}

static double
mark_ink (guint8 *mask, const Subject *subject, const Glass *glass)
{
  g_autoptr (Picture) render = subject_draw (subject, glass, subject->backdrop, 0, 0, 1);

  return ink_mark_glass (mask,
                         &(InkFrame){subject->capture, render, subject->backdrop, subject->scale},
                         glass_outline (glass));
}

/* Our own render has no ink, once the right role is found. Its outline can then be fitted finely.
 */
static gboolean
find_own_render (const Patch *medium, Outline outline, Look *look)
{
  g_autofree guint8 *ink = ink_mask_new (medium->subject->capture);
  g_autoptr (GArray) guesses = guess_roles (medium, outline);

  if (mark_ink (ink, medium->subject, &g_array_index (guesses, Guess, 0).glass) >= INKLESS_FRACTION)
    return FALSE;
  *look = look_find (medium->subject, outline, NULL, LOOK_SHARP);
  /* Over a plain backdrop, even a foreign material is mostly explained by one of ours. */
  if (backdrop_detail (medium) <= DETAILED_LEVELS && look->cost > OWN_RENDER_LEVELS)
    return FALSE;
  return look->explained >= OWN_RENDER_EXPLAINED &&
         outline_distance (glass_outline (&look->glass), outline) <= OWN_RENDER_PX &&
         fabs (look->glass.numbers[GLASS_RADIUS] - outline.radius) <= 4 * OWN_RENDER_PX;
}

Look
traced_find_look (const Subject *subject, Outline outline)
{
  Subject masked = *subject;
  g_autofree guint8 *ink = ink_mask_new (subject->capture);
  g_autoptr (Patch) medium = patch_new (subject, outline_box (outline), PATCH_MEDIUM);
  Guess rough = in_better_appearance (medium, usual_glass (subject, outline));
  Glass usual = rough.glass;
  Look own;

  guess_scan_tint (medium, &rough);

  double ink_fraction = mark_ink (ink, subject, &rough.glass);

  /* Over a plain backdrop, another role could not make the ink any less. */
  if (!subject->is_rebuilt && usual.n_tabs == 0 &&
      (ink_fraction < INKLESS_FRACTION || backdrop_detail (medium) > DETAILED_LEVELS) &&
      find_own_render (medium, outline, &own))
    return own;
  masked.ink = ink;

  g_autoptr (Patch) full = patch_new (&masked, outline_box (outline), PATCH_FULL);
  Guess best = in_better_appearance (full, usual);
  double usual_cost = best.cost;

  if (best.cost > EXACT_LEVELS)
    try_tint (full, &best);

  gboolean may_be_tinted = is_coloured (full, &best.glass);

  if (best.cost > EXACTLY_BETTER_LEVELS && best.glass.n_tabs == 0)
    try_roles (full, &best);
  if (best.cost > TINTED_LEVELS / 2.0 && may_be_tinted)
    prefer_if_far_better (&best, guess_tint_color (full, usual));
  polish_outline (full, &best);
  g_debug ("At <%.0f,%.0f>, %s is off by %.2f levels, and the usual %s by %.2f", outline.x,
           outline.y, best.glass.role, best.cost, usual.role, usual_cost);
  return (Look){best.glass, best.cost, patch_explained (full, &best.glass)};
}

double
traced_mismatch (const Subject *subject, Outline outline, double rim_px)
{
  g_autoptr (Patch) patch = patch_new (subject, outline_box (outline), PATCH_FULL);
  Guess best = in_better_appearance (patch, usual_glass (subject, outline));

  if (is_coloured (patch, &best.glass))
    guess_prefer (&best, guess_tint_color (patch, best.glass), FAR_BETTER_FRACTION);
  else
    guess_scan_tint (patch, &best);

  double face = patch_median_cost (patch, &best.glass);

  patch_keep_rim (patch, outline, rim_px);
  return patch_cost (patch, &best.glass, NULL) + FACE_WEIGHT * face;
}
