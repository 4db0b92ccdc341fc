/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Finds the ink in a capture: the labels, icons and touch markers that our render does not have. */
#pragma once

#include "pair.h"

/* The pair must have a render and a mask. Marks the ink on one glass, and returns the fraction of
 * it, within its rim, that is marked. */
double ink_mark_glass (Pair *pair, Outline glass);
/* Marks the discs by which a recording shows touches, wherever they are. */
void ink_mark_touches (Pair *pair);
