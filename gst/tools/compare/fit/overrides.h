/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Tries what a role does not have by itself: another lens, formation, dim and presence. */
#pragma once

#include "fit/guess.h"

/* `best` is judged on `full`. `finalists` is an array of Guess; `unknowns` may move as well. */
void overrides_try (const Patch *medium, const Patch *full, const GArray *finalists,
                    GlassNumbers unknowns, Guess *best);
