/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Tries the filter's roles on a patch. */
#pragma once

#include "fit/guess.h"

/* Pill, button and toolbar may be one material, so the shape chooses among them. */
const char *roles_in_app (Outline outline, double scale);

/* A sorted array of Guess: each role, or `only` that one, in each appearance at its best tint. */
GArray *roles_guess (const Patch *patch, Outline outline, const char *only);

/* The best of the roles that cover the frame, and the cover sheet, on patches of all the frame. */
Guess roles_guess_backdrop (const Patch *coarse, const Patch *medium);
