/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A strip that a wallpaper covers from side to side does not depend on the video. So its bytes are
 * kept, and copied for as long as its runs and the pane's face stay the same. */
#pragma once

#include "cpu/edgemap.h"

typedef struct GlassStripCache GlassStripCache;

/* Sets `*cache` up for a traced pane, or to NULL where that has nothing to keep. */
void glass_strip_cache_update (GlassStripCache **cache, const GlassEdgeMap *edge_map,
                               const GlassPane *pane, const GlassSurface *target);
void glass_strip_cache_free (GlassStripCache *cache);

/* Returns whether it has drawn the strip. If not, draw it and then call glass_strip_cache_store ().
 * Different strips may be on different threads. */
gboolean glass_strip_cache_restore (GlassStripCache *cache, const GlassEdgeMap *edge_map, int index,
                                    const GlassSurface *target);
void glass_strip_cache_store (GlassStripCache *cache, const GlassEdgeMap *edge_map, int index,
                              const GlassSurface *target);
