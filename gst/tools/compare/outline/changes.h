/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Where a capture differs from a picture by more than encoding and scaling would make it. */
#pragma once

#include "picture.h"

/* An array of Box, around each of the largest changes, the largest first. They overlap. `fraction`,
 * unless it is NULL, is set to the share of the frame that has changed. */
GArray *changes_find (const Picture *expected, const Picture *capture, double scale,
                      double *fraction);

/* The rounded rectangle, in or just around `box`, that best parts changed pixels from unchanged
 * ones. Good to a pixel or two. */
Outline change_outline (const Picture *expected, const Picture *capture, Box box, double scale);
/* From 1, where all just inside the outline has changed and nothing just outside it, down to -1. */
double change_clarity (const Picture *expected, const Picture *capture, Outline outline,
                       double scale);

/* The backdrop, times the factor that makes most of it the capture, as under a menu. */
Picture *changes_dim_to_match (const Picture *backdrop, const Picture *capture);
