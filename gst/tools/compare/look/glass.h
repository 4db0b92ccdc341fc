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
#define GLASS_OUTLINE (ONLY (GLASS_RADIUS + 1) - 1)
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

  gboolean has_tint; /* The role follows the tint. */
  double numbers[GLASS_N_NUMBERS];
} Glass;

Glass glass_new (const char *role, Outline outline);
/* What an app would have at that outline. */
Glass glass_usual (Outline outline, double scale);
/* The roles that could have that outline in `frame`, up to a NULL. Free only the list. */
const char **glass_roles_for (Outline outline, const Picture *frame);
/* Those of GLASS_OUTLINE that the role leaves free, each standing for one side as numbered by
 * outline_with_side_out (). The others are the frame's. */
GlassNumbers glass_free_sides (const Glass *glass);
/* Whether it shows so little of its backdrop that a plain card looks much like it. */
gboolean glass_is_opaque (const Glass *glass);

/* These keep each number within its limits. */
Outline glass_outline (const Glass *glass);
void glass_set_outline (Glass *glass, Outline outline);
Glass glass_with (Glass glass, GlassNumber number, double value);

/* Appends the edits that give `model`'s glass these values, for a picture that begins at `x, y` and
 * is `reduction` times smaller. */
void glass_add_edits (const Glass *glass, GlassEdit model, int x, int y, int reduction,
                      GArray *edits);
