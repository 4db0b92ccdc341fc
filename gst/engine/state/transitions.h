/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The motion of commands, on the live clock.
 *
 * A command sets its property at once, as a value set by hand does. What is kept here is only the
 * way there, from where the glass was and at its speed: one tween for each property, which is
 * forgotten as it ends. */
#pragma once

#include "state/posing.h"

GArray *glass_departures_new (void);

/* Before glass_nodes_update (): notes where each property that a command has changed is. */
void glass_transitions_depart (const GlassNodeList *list, GPtrArray *snapshots, GlassInstant now,
                               GArray *departures);

/* After it: starts those tweens, brings the others up to date, and empties `departures`. `last_s`
 * is the scene's time on the frame before. */
void glass_transitions_update (GlassNodeList *list, GArray *departures, double last_s,
                               GlassInstant now);
