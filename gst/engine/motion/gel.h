/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Gel: how glass strains as its speed changes.
 *
 * It has no closed form, but any motion's effect decays to a millionth in GLASS_GEL_MEMORY_S. So
 * each frame simulates that much of the path from rest, and no frame depends on another. */
#pragma once

#include "model/control.h"

#define GLASS_GEL_STEPS_PER_S 60.0
#define GLASS_GEL_STEPS 84
#define GLASS_GEL_MEMORY_S (GLASS_GEL_STEPS / GLASS_GEL_STEPS_PER_S)

typedef struct {
  double x, y;
} GlassPoint;

/* `path_pt[i]` is the centre i steps ago. Returns size / unstrained size - 1 for each axis. */
GlassPoint glass_gel_strain (const GlassGel *gel, const GlassPoint path_pt[GLASS_GEL_STEPS + 1]);
