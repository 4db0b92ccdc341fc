/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Adjusts a glass's numbers until its render is nearest the capture. */
#pragma once

#include "fit/patch.h"

/* Moves `unknowns` downhill from where they are, and returns the cost reached. Those that do not
 * change the picture stay as they are. */
double solve (const Patch *patch, Glass *glass, GlassNumbers unknowns, int max_rounds);
