/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Reads the levels across an outline: where exactly its edge is, and whether it is glass's.
 *
 * Whatever its material, glass has a bright line about 1 pt wide just inside its outline. The line
 * is lit from one direction, so it is stronger on two opposite parts than between them. A card has
 * no line, and a border is the same all the way round. Where the line cannot show, glass is still
 * told from a flat fill by its shadow, together with a face that is not flat. */
#pragma once

#include "outline/luma.h"

/* How far outside an outline its rim is read. */
#define RIM_REACH_PT 20

typedef enum {
  RIM_PLAIN,
  RIM_RAISED, /* A shadow and an uneven face: a lens has those, but so has a painted button. */
  RIM_WHITE,  /* White on a white page, and with a shadow. */
  RIM_GLASS,
} RimKind;

typedef struct {
  RimKind kind;
  float face;     /* The level just inside the line. */
  float contrast; /* How far the line and the face are from the level just outside. */
} Rim;

/* Moves an outline that is right to about 1 pt onto the edge, to a fraction of a pixel. */
Outline rim_snap (const Luma *luma, Outline outline);
Rim rim_read (const Luma *luma, Outline outline);
/* The mean step in level across the part of an outline that is inside `other`. NAN if none is. */
double rim_step_within (const Luma *luma, Outline outline, Outline other);
