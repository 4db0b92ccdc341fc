/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* All the glasses, the filter's children and then the scene's, and the pose of each at any instant.
 *
 * A pose is made in layers: the settings, then the scene's touches, then live ones. The first two
 * go by stream time. Live touches go by a clock of their own, which never runs back, so that a
 * finger stays down and a tab stays chosen through a seek. */
#pragma once

#include "motion/gesture.h"
#include "scene/snapshot.h"
#include "scene/timeline.h"

typedef enum {
  GLASS_TOUCHES_SCRIPTED,
  GLASS_TOUCHES_LIVE,
  GLASS_N_TOUCH_LAYERS,
} GlassTouchLayer;

typedef struct {
  double time_s[GLASS_N_TOUCH_LAYERS];
  int n_layers; /* How many layers of touches to apply. */
} GlassInstant;

typedef struct GlassNode GlassNode;

struct GlassNode {
  const char *name;
  const GlassSnapshot *snapshot; /* NULL for the scene's glass of this index: */
  guint index;
  GArray *gestures[GLASS_N_TOUCH_LAYERS]; /* GlassGesture, in time order. */
  GArray *trail;
  double finger_x, finger_y; /* Where a live finger last was on it. */

  /* glass_nodes_link () finds these. */
  const GlassNode *parent;
  const GlassNode *backdrop; /* The Control Center that it comes with. */
};

typedef struct {
  GlassFrameParams frame;
  const GlassScene *scene;
  GlassTimeline *timeline;
  GPtrArray *nodes; /* In stacking order. */
} GlassNodeList;

GlassNode *glass_node_new (void);
void glass_node_free (GlassNode *node);

static inline GlassNode *
glass_nodes_node (const GlassNodeList *list, guint index)
{
  return g_ptr_array_index (list->nodes, index);
}

/* Follows `inside`. Call it when the actors or their settings have changed, before any pose. */
gboolean glass_nodes_link (GlassNodeList *list, GError **error);

/* Without gel or its neighbours' light. Only the first `n_layers` of its own touches apply. Returns
 * the light that it spills. */
GlassGlow glass_nodes_pose (const GlassNodeList *list, const GlassNode *node, GlassInstant instant,
                            int n_layers, GlassPose *pose);

/* One pose for each actor, as it is drawn. */
void glass_nodes_pose_all (const GlassNodeList *list, GlassInstant instant, GlassPose *poses);
