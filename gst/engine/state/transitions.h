/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The motion of commands, on the live clock. A command's value is in the node's base from the
 * start. What is kept here is the way there: one tween for each property, until it ends. */
#pragma once

#include "state/node.h"

/* Before glass_nodes_update (): notes in each new move where its property is, and how fast. */
void glass_transitions_depart (const GlassNodeList *list, GlassInstant now);

/* After it: starts the moves' tweens, and brings the others up to date. `last_s` is the scene's
 * time on the frame before. */
void glass_transitions_update (GlassNodeList *list, double last_s, GlassInstant now);
