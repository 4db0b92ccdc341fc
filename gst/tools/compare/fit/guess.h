/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A glass with its cost on some patch, and the small steps that every search is made of. */
#pragma once

#include "fit/patch.h"

/* Authored: a cost that no further number could lower to any purpose. */
#define NEGLIGIBLE_LEVELS 0.15

typedef struct {
  Glass glass;
  double cost;
} Guess;

Guess guess_of (const Patch *patch, Glass glass);
/* For an array of Guess: the cheapest first. */
void guesses_sort (GArray *guesses);

/* Takes `glass` if it costs less, and says whether it did. */
gboolean guess_consider (const Patch *patch, Guess *best, Glass glass);
/* Takes `other` if it costs less than `fraction` of the best. */
void guess_prefer (Guess *best, Guess other, double fraction);
/* See solve (). */
void guess_improve (const Patch *patch, Guess *guess, GlassNumbers unknowns, int max_rounds);

/* The best over the whole range of a number that runs from 0 to 1. */
Guess guess_fraction (const Patch *patch, Glass glass, GlassNumber number);
void guess_scan_tint (const Patch *patch, Guess *best);
