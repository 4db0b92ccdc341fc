/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A glass with `follow` is posed once for each region, with that region's edits, and so is what is
 * inside it. Its own pose has no presence. */
#pragma once

#include "state/node.h"

typedef struct {
  GArray *poses;       /* GlassPose: each node's own, followed by its copies. */
  GStringChunk *names; /* Of the copies: NAME.SLOT. */
} GlassFollowing;

void glass_following_init (GlassFollowing *following);
void glass_following_clear (GlassFollowing *following);

/* Takes one frame's regions, with `elapsed_s` as in motion/tracker.h. `own` has a pose for each
 * node. Returns all that are to be drawn, which is `own` itself if no glass follows anything. */
const GArray *glass_following_pose (GlassFollowing *following, const GlassNodeList *list,
                                    GlassInstant instant, const GArray *own,
                                    const GlassRegions *regions, double elapsed_s);
