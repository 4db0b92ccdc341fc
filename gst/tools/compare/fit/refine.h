/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Searches for a glass's outline, given its material. */
#pragma once

#include "fit/guess.h"

/* Goes downhill in `unknowns` and the glass's overrides. Prefers a capsule or a sharp corner where
 * that does as well. */
void refine_nearby (const Patch *full, Guess *best, GlassNumbers unknowns);
/* Also looks beyond the nearest local minimum. */
void refine_thoroughly (const Patch *full, Guess *best);

/* The last fraction of a pixel, for a glass whose material is right. `best` keeps its cost. */
void refine_finely (const Subject *subject, Guess *best);
/* A side that shows only as a thin line is easily pushed off the frame. Looks for it again. */
void refine_overhang (const Patch *full, Guess *best);

/* Where part of a glass is as bright as its backdrop, the first outline may have stopped short;
 * where it runs off the frame, it has. Returns whether `outline` was moved. */
gboolean refine_afar (const Subject *subject, Glass glass, Outline *outline);
