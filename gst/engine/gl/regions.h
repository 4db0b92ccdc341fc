/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The parts of a frame that a plan needs, for a frame that must be converted to RGBA and back. */
#pragma once

#include "model/plan.h"

typedef struct {
  GlassBox read;  /* It holds `drawn` with a margin for subsampled chroma. */
  GlassBox drawn; /* The pixels that may change. */
} GlassGlRegion;

/* Fills an array of GlassGlRegion. No two overlap in what they read. */
void glass_gl_regions_find (GArray *regions, const GlassPlan *plan, int n_fields);
