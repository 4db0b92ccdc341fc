/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Finds the outlines of glass in a picture from their edges alone: with no backdrop, and whatever
 * the material. */
#pragma once

#include "fit/luma.h"

/* Authored. */
#define SMALLEST_OUTLINE_PT 24

/* An array of Outline: each rounded rectangle that lies wholly in the picture and has the rim of
 * glass, the largest first. Its top and its bottom must both reach into `within`. */
GArray *outlines_find (const Luma *luma, Box within);

/* Whether there is an edge nearly all the way round, with or without a rim. */
gboolean outline_is_closed (const Luma *luma, const Outline *outline);
