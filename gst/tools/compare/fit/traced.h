/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Finds the look of a glass whose outline has been traced, with ink on it and a material that may
 * not be ours. */
#pragma once

#include "fit/look.h"

/* Unless the glass proves to be our own render, the result `is_traced`, and keeps its outline.
 */
Look traced_find_look (const Subject *subject, Outline outline);

/* In levels: how far in-app glass is from the capture at `outline`, above all within `rim_px` of
 * it. That tells one release or scale from another, whatever the tint. */
double traced_mismatch (const Subject *subject, Outline outline, double rim_px);

/* Where the middle of the indicator is with that tab selected, in bar widths from the left. */
double traced_tab_place (const Subject *subject, Glass bar, int tab);
