/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* How a glass comes at its `start` and goes by its `end`. */
#pragma once

#include "state/node.h"

/* Changes the presence and the `entrance` of a placed pose. What is inside a glass has that glass's
 * too. `parent` may be NULL. */
void glass_lifetime_apply (const GlassNode *node, const GlassPose *parent, GlassInstant instant,
                           const GlassFrameParams *frame, GlassPose *pose);

/* Whether a `start` or an `end` that a command gave is still to come. */
gboolean glass_lifetime_is_pending (const GlassNode *node, double live_s);
