/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Finds an outline whose place is roughly known, side by side. That asks less of it than a search
 * of the whole picture must: it may be faint, partly hidden, or out of shape as it morphs. */
#pragma once

#include "fit/rim.h"

/* Moves `outline` to the steepest closed edge within `reach_px`, with or without a rim. FALSE,
 * leaving it as it is, if there is none. */
gboolean follow_hint (const Luma *luma, Outline *outline, double reach_px);

/* An outline in one frame, and how its sides looked there. */
typedef struct {
  Outline outline;
  RimSide sides[4];
} Sighting;

Sighting sighting_of (const Luma *luma, Outline outline);
/* The brighter of the lines at the top and the bottom. */
double sighting_line_levels (const Sighting *sighting);

/* Replaces a sighting with one in the next or the previous frame, whose sides look much the same
 * and lie within `reach_px` of `expected`. FALSE, leaving it as it is, if there is none. */
gboolean follow_sighting (const Luma *luma, Sighting *sighting, Outline expected, double reach_px);
