/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Rebuilds a flat or smooth backdrop from what lies around the glass. */
#pragma once

#include "zones.h"

/* Returns the capture without the glass of each Region, and without its shadow. A region gets
 * FLAW_BACKDROP where what lies around it has too much detail to tell what lies under it. */
Picture *rebuild_backdrop (const Picture *capture, GArray *regions, double scale);
