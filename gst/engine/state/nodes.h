/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Updates the node list from the store and the frame. A glass keeps its node, and so its live
 * touches, for as long as its name is in use. */
#pragma once

#include "state/node.h"

void glass_nodes_init (GlassNodeList *list);
void glass_nodes_clear (GlassNodeList *list);

/* Copies what has changed, with the store locked. `placeholder` is an entry that is to be drawn
 * although it is no glass, or NULL. */
void glass_nodes_collect (GlassNodeList *list, GlassStore *store, const GlassEntry *placeholder);

/* What an update did to the places where the scene's touches land. */
typedef enum {
  GLASS_UPDATE_NONE,
  GLASS_UPDATE_MOVED, /* A live edit has moved or changed a glass. */
  GLASS_UPDATE_ALL,   /* The scene or the frame has changed. */
} GlassUpdate;

/* Applies what was collected to the nodes, and rebuilds their links and timelines where needed.
 * `error` is as in links.h. */
GlassUpdate glass_nodes_update (GlassNodeList *list, const GlassFrameParams *frame, GError **error);
