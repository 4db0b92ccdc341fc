/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Whether the glass has come to rest. Every motion has a closed form, so this poses the glass at
 * a few later times and looks for a difference. It needs to know nothing of what moves it. */
#pragma once

#include "state/posing.h"

/* Whether any of `poses` looks other than in `before`. Both are arrays of GlassPose, and no text
 * or image of either is read. */
gboolean glass_poses_differ (GArray *poses, GArray *before);

/* Whether any glass is about to change. Unless `scene_runs`, only the live clock goes on. */
gboolean glass_nodes_will_move (const GlassNodeList *list, GlassInstant now, gboolean scene_runs);
