/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The pose of each glass at any instant: its settings by precedence.h, its size and place, the
 * scene's touches, live touches, and then gel. */
#pragma once

#include "state/precedence.h"

/* Without gel or its neighbours' light, and with the touches of only the first `n_histories`
 * clocks. Returns the light that it spills. */
GlassGlow glass_node_pose (const GlassNodeList *list, const GlassNode *node, GlassInstant instant,
                           int n_histories, GlassPose *pose);

/* Adds gel to a pose that has all its touches. */
void glass_node_add_gel (const GlassNodeList *list, const GlassNode *node, GlassInstant instant,
                         GlassPose *pose);

/* One pose for each node, as it is drawn. */
void glass_nodes_pose (const GlassNodeList *list, GlassInstant instant, GlassPose *poses);

/* The number that "not set" or "the role's default" stands for, or NAN. */
double glass_node_default (const GlassNodeList *list, const GlassNode *node, GlassInstant instant,
                           GlassProperty property);
