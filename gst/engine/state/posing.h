/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The pose of each glass at any instant: its settings by precedence.h, its size and place, the
 * scene's touches, live touches, and then gel. */
#pragma once

#include "state/precedence.h"

/* Without gel or its neighbours' light, and with the touches of only the first `n_histories`
 * clocks. Returns the finger's light that falls on its neighbours. */
GlassGlow glass_node_pose (const GlassNodeList *list, const GlassNode *node, GlassInstant instant,
                           int n_histories, GlassPose *pose);

/* The same with all of the instant's touches, and with gel. */
GlassGlow glass_node_pose_with_gel (const GlassNodeList *list, const GlassNode *node,
                                    GlassInstant instant, GlassPose *pose);

/* One pose for each node, as it is drawn. */
void glass_nodes_pose (const GlassNodeList *list, GlassInstant instant, GlassPose *poses);

/* `number` itself, unless it means "not set" or "the role's default". Then the number that this
 * stands for, or NAN. */
double glass_node_resolve (const GlassNodeList *list, const GlassNode *node, GlassInstant instant,
                           GlassProperty property, double number);

/* A corner's radius is at most half of the short side. */
static inline float
glass_drawn_radius (float radius_px, GlassRect rect, const GlassFrameParams *frame)
{
  return MIN (radius_px, MIN (rect.width * frame->pixel_aspect, rect.height) / 2);
}
