/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Finds a glass's outline without knowing its material: it is where the difference ends. */
#pragma once

#include "picture.h"

/* The rounded rectangle, in or just around `box`, that best parts changed pixels from unchanged
 * ones. Good to a pixel or two. */
Outline edge_find (const Picture *expected, const Picture *capture, Box box, double scale);

/* From 1, where all just inside the outline has changed and nothing just outside it, down to -1. */
double edge_clarity (const Picture *expected, const Picture *capture, Outline outline,
                     double scale);
