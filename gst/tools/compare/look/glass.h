/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* One glass, as the fit sees it: an outline, a role, an appearance, and numbers to adjust. */
#pragma once

#include "renderer.h"

typedef enum {
  GLASS_TINT,
  GLASS_PRESENCE,
  GLASS_FORMATION,
  GLASS_DIM,
  GLASS_LENS_AMOUNT,
  GLASS_LENS_HEIGHT,
  GLASS_LENS_ROUNDNESS,
  GLASS_N_NUMBERS
} GlassNumber;

/* A set of GlassNumber, and of sides as outline_with_side_out () numbers them. */
typedef guint Unknowns;

#define ONLY(number) (1u << (number))
#define SIDE(side) ONLY (GLASS_N_NUMBERS + (side))
#define ALL_SIDES (SIDE (5) - SIDE (0))
#define GLASS_LENS (ONLY (GLASS_LENS_AMOUNT) | ONLY (GLASS_LENS_HEIGHT))

typedef struct {
  GlassProperty property;
  double default_value, max; /* A default of -1 is the role's own. */
  double step;               /* A change that shows clearly above rounding. */
} GlassNumberRow;

extern const GlassNumberRow glass_numbers[GLASS_N_NUMBERS];

typedef struct {
  Outline outline;
  const char *role;
  gboolean dark;
  guint32 tint_color;   /* ARGB; 0 is none. */
  int n_tabs, selected; /* Of a tab bar. */
  gboolean has_tint;    /* The role follows the tint. */
  double numbers[GLASS_N_NUMBERS];
} Glass;

Glass glass_new (const char *role, Outline outline);
/* What an app would have at that outline. */
Glass glass_usual (Outline outline, double scale);
/* It keeps the number within its limits. */
Glass glass_with (Glass glass, GlassNumber number, double value);

/* An array of Glass: one of each role that could have that outline in `frame`. */
GArray *glass_in_each_role (Outline outline, const Picture *frame);
/* The sides that the role leaves free. The others are the frame's. */
Unknowns glass_free_sides (const Glass *glass);
/* Whether it shows so little of its backdrop that a plain card looks much like it. */
gboolean glass_is_opaque (const Glass *glass);

/* Appends its appearance, and each number that is not the role's own, as a scene's fields. */
void glass_append_look (const Glass *glass, GString *text);
/* Appends fields for the sides on `axes`. The radius goes with the y axis. */
void glass_append_outline (Outline outline, Axes axes, GString *text);
/* The labels are blank: ours would not be the app's. */
void glass_append_tabs (int n_tabs, GString *text);
/* Appends a scene's record of it. */
void glass_append_record (const Glass *glass, const char *name, GString *text);
/* Draws it on a picture that has `scale` px per pt, and returns that. */
Picture *glass_draw (const Glass *glass, Renderer *renderer, Picture *picture, double scale);
