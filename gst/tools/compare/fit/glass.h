/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* One glass, as the fit sees it: a role, an appearance, and numbers to adjust. */
#pragma once

#include "renderer.h"

typedef enum {
  GLASS_X,
  GLASS_Y,
  GLASS_WIDTH,
  GLASS_HEIGHT,
  GLASS_RADIUS,
  GLASS_TINT,
  GLASS_PRESENCE,
  GLASS_FORMATION,
  GLASS_DIM,
  GLASS_LENS_AMOUNT,
  GLASS_LENS_HEIGHT,
  GLASS_LENS_ROUNDNESS,
  GLASS_N_NUMBERS
} GlassNumber;

/* A set of GlassNumber. */
typedef guint GlassNumbers;

#define ONLY(number) (1u << (number))
#define GLASS_PLACE (ONLY (GLASS_X) | ONLY (GLASS_Y))
#define GLASS_OUTLINE (GLASS_PLACE | ONLY (GLASS_WIDTH) | ONLY (GLASS_HEIGHT) | ONLY (GLASS_RADIUS))
#define GLASS_OUTLINE_AND_TINT (GLASS_OUTLINE | ONLY (GLASS_TINT))
#define GLASS_SIZE (GLASS_OUTLINE & ~GLASS_PLACE)
#define GLASS_SHEET (ONLY (GLASS_HEIGHT) | ONLY (GLASS_RADIUS))
#define GLASS_LENS (ONLY (GLASS_LENS_AMOUNT) | ONLY (GLASS_LENS_HEIGHT))

typedef struct {
  GlassProperty property;
  double default_value, min, max;
  double step; /* A change that shows clearly above rounding. */
} GlassNumberRow;

extern const GlassNumberRow glass_numbers[GLASS_N_NUMBERS];

typedef struct {
  const char *role;
  gboolean dark;
  guint32 tint_color;   /* ARGB; 0 is none. */
  int n_tabs, selected; /* Of a tab bar. */

  gboolean is_traced; /* Its outline comes from its edge alone, and no render may move it. */
  gboolean capsule;   /* The radius stays at half the short side. */
  gboolean has_tint;  /* The role follows the tint. */
  gboolean is_dimmed; /* It lies under a menu, though it was found after it. */
  double numbers[GLASS_N_NUMBERS];
} Glass;

Glass glass_new (const char *role, Outline outline);
Outline glass_outline (const Glass *glass);
void glass_set_outline (Glass *glass, Outline outline);
Glass glass_with (Glass glass, GlassNumber number, double value);
/* Sides are numbered left, top, right, bottom. */
Glass glass_with_side_out (Glass glass, int side, double by_px);
/* Brings each number that is not at its default within its limits. */
void glass_constrain (Glass *glass);

/* The numbers after the tint that are not at their defaults. */
GlassNumbers glass_overrides (const Glass *glass);
/* What can differ from one frame to the next: the tint, and as much of the outline as is free. */
GlassNumbers glass_unknowns (const Glass *glass);

/* Whether the role covers the frame, or dims it, and so changes what other glass is seen against.
 */
gboolean glass_reaches_everywhere (const Glass *glass);

/* The `tabs` of a tab bar, as text. Their labels are blank: ours would not be the app's. */
char *glass_tabs_text (const Glass *glass);

/* Appends the edits that give `model`'s glass these values, for a picture that begins at `x, y` and
 * is `reduction` times smaller. */
void glass_add_edits (const Glass *glass, GlassEdit model, int x, int y, int reduction,
                      GArray *edits);

/* The roles that cover the frame; NULL after the last. */
extern const char *const glass_backdrop_roles[];
