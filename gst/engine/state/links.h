/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Resolves each node's `parent`, `source` and `host`: see node.h. */
#pragma once

#include "state/node.h"

/* A new `inside` or `source` that cannot be followed sets `error`, and the glass keeps the link
 * that it had. Links to nodes that are no longer listed are dropped. */
void glass_nodes_link (GlassNodeList *list, GError **error);
