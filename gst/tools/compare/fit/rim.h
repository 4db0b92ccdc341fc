/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Reads the levels across an outline: where exactly its edge is, and whether it is glass's.
 *
 * Whatever its material, glass has a bright line about 1 pt wide just inside its outline. The line
 * is lit from one direction, so it is stronger on two opposite parts than between them. A card has
 * no line, and a border is the same all the way round. */
#pragma once

#include "fit/luma.h"

/* Authored: the line goes at least one part in this many of the way from the face to white. */
#define RIM_HEADROOM_DIVISOR 16
/* Authored: on a face as bright as this, the line is cut off at white. */
#define RIM_CLIPPED_FACE_LEVEL 236

/* Moves an outline that is right to about 1 pt onto the edge, to a fraction of a pixel. */
Outline rim_snap (const Luma *luma, Outline outline);

gboolean rim_is_glass (const Luma *luma, Outline outline);

/* The middle of one side, in levels. */
typedef struct {
  float rise; /* From just outside the outline to just inside it. */
  float line; /* From the face to just inside the outline. */
} RimSide;

RimSide rim_read_side (const Luma *luma, const Outline *outline, OutlinePart side);
