/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Which glass each one is inside, opens out of, and waits for. */
#pragma once

#include "state/node.h"

/* A new `inside` or `source` that cannot be followed sets `error`, and the glass keeps the link
 * that it had. Links to nodes that are no longer listed are dropped. */
void glass_nodes_link (GlassNodeList *list, GError **error);
