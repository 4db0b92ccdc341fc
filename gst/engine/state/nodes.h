/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Keeps the node list true to the scene, the children and the frame. */
#pragma once

#include "state/posing.h"

void glass_nodes_init (GlassNodeList *list);
void glass_nodes_clear (GlassNodeList *list);

/* What an update did to the places where the scene's touches land. */
typedef enum {
  GLASS_UPDATE_NONE,
  GLASS_UPDATE_MOVED, /* The application has moved or changed a glass. */
  GLASS_UPDATE_ALL,   /* The scene or the frame is another. */
} GlassUpdate;

/* `snapshots` has the numbered children first, in order. A glass keeps its node, and so its live
 * touches, for as long as its name is in use. A new `inside` that cannot be followed sets `error`,
 * and the glass stays where it was. */
GlassUpdate glass_nodes_update (GlassNodeList *list, GlassScene *scene, GPtrArray *snapshots,
                                const GlassFrameParams *frame, GError **error);
