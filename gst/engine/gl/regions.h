/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The parts of a frame that a plan needs, for a frame that must be converted and converted back. */
#pragma once

#include "model/geometry.h"

typedef struct {
  GlassBox read;  /* It holds `drawn` with a margin for subsampled chroma. */
  GlassBox drawn; /* The pixels that may change. */
} GlassGlRegion;

/* All zeros to begin with. Free `of` with g_free (). No two overlap in what they read. */
typedef struct {
  GlassGlRegion *of;
  guint count, capacity;
  GlassBox bounds; /* Of all that they read. */
} GlassGlRegions;

/* `faces` are from glass_gl_faces_plan (). */
void glass_gl_regions_find (GlassGlRegions *regions, const GArray *faces);
