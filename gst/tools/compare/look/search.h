/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Finds what a glass is made of, by rendering guesses until one looks like the capture. */
#pragma once

#include "look/patch.h"

typedef struct {
  Guess guess;
  double explained; /* How much of the difference from the backdrop it takes away, up to 1. */
  gboolean is_ours; /* It matches as only our own render would. */
} Look;

/* `usual` is what an app would have at its outline. That outline moves only if it `is_rough`, or if
 * the material proves to be our own. */
Look look_find (Pair *pair, Glass usual, gboolean is_rough);

/* Where a glass whose look is right fits best, near `outline`. For one that is still forming,
 * the presence is fitted instead. */
Glass look_place (const Pair *pair, Glass glass, Outline outline);

/* In levels: how far `usual` is from the capture, above all within `rim_px` of its outline. That
 * tells one release or scale from another, whatever the tint. */
double look_mismatch (const Pair *pair, Glass usual, double rim_px);
