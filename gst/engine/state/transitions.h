/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Animates commands, on the live clock. A command's final value goes into the node's base at once.
 * A tween overrides that value until it ends; there is at most one for each property. */
#pragma once

#include "state/node.h"

/* Call before glass_nodes_update (). Records the shown value and speed that each new move starts
 * from. */
void glass_transitions_depart (const GlassNodeList *list, GlassInstant now);

/* After it: starts the moves' tweens, and brings the others up to date. `last_s` is the scene's
 * time on the frame before. */
void glass_transitions_update (GlassNodeList *list, double last_s, GlassInstant now);
