/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Rebuilds a flat or smooth backdrop from what lies around the glass. */
#pragma once

#include "picture.h"

#define WHAT_TO_RECORD                                                                             \
  "Take a screenshot of the same screen without the glass and pass it as --backdrop, or record "   \
  "the glass as it appears and pass a moment before that as --backdrop-at"

/* Returns the capture without the glass at each of `outlines`, an array of Outline, and without its
 * shadow. `is_smooth`, if given, is filled for each outline: where it is FALSE, what lies around
 * the glass has too much detail to tell what lies under it. */
Picture *rebuild_backdrop (const Picture *capture, const GArray *outlines, double scale,
                           gboolean *is_smooth);
