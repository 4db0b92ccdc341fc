/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* All the glasses, and the pose of each at any instant.
 *
 * A pose is made in steps: the scene's `glass` record, what is set by hand or by commands, the
 * commands' transitions, control bindings, the timeline, the scene's touches, and then live ones.
 * Live touches go by a clock of their own, which never runs back, so that a finger stays down and a
 * tab stays chosen through a seek. */
#pragma once

#include "motion/gesture.h"
#include "state/bindings.h"
#include "state/mapping.h"
#include "state/timeline.h"

typedef enum {
  GLASS_CLOCK_SCENE,
  GLASS_CLOCK_LIVE,
  GLASS_N_CLOCKS,
} GlassClock;

typedef struct {
  double time_s[GLASS_N_CLOCKS];
  int n_clocks; /* Only what goes by the first so many clocks applies. */
} GlassInstant;

typedef struct GlassNode GlassNode;
typedef struct GlassLiveMorph GlassLiveMorph;

struct GlassNode {
  char *name;                    /* A GRefString. */
  const GlassSceneGlass *record; /* At least one of these two is there. */
  GlassSnapshot *snapshot;
  GlassSettings base; /* The two together, in the frame's px. It borrows from them. */
  GlassTimeline timeline;
  GlassPropertySet timeline_inputs; /* The part of `base` that the timeline was built from. */
  GArray *gestures[GLASS_N_CLOCKS]; /* Histories. */
  GArray *trail;
  GlassTimeline transitions; /* On the live clock. */
  /* What a command has taken from the scene's timeline, and when on the live clock. */
  GlassPropertySet overridden;
  double overridden_s[GLASS_PROPERTY_END];
  guint n_scene_touches;         /* On this glass, up to the frame before. */
  gboolean is_added, is_removed; /* As in the snapshot. A removed node is not in the list. */
  guint64 birth;
  GlassLiveMorph *morph; /* NULL unless it fits its content. */

  guint index; /* In the list. */
  GlassNode *parent;
  const GlassNode *source; /* The glass that it opens out of. */
  const GlassNode *host;   /* The glass whose forming it waits for. */

  /* Used only during glass_nodes_update (). */
  GlassSnapshot *next_snapshot;
  gboolean is_stale, has_new_inside, has_new_source;
};

typedef struct {
  GlassFrameParams frame;
  GlassScene *scene; /* May be NULL. */
  GlassFit fit;
  gboolean starts_closed; /* The scene has a touch at the top of the frame. */
  double stream_offset_s; /* From the scene's time to the stream time of control bindings. */
  GPtrArray *nodes;       /* In stacking order. */
  GPtrArray *of_scene;    /* The node of each of the scene's glasses. */
  GHashTable *by_name;    /* Owns the nodes. */
} GlassNodeList;

static inline GlassNode *
glass_nodes_at (const GlassNodeList *list, guint index)
{
  return g_ptr_array_index (list->nodes, index);
}

/* The node's settings before any touch. Returns the properties that are bound or animated then. */
GlassPropertySet glass_node_read (const GlassNodeList *list, const GlassNode *node,
                                  GlassInstant instant, GlassSettings *settings);

/* Without gel or its neighbours' light, and with only the first `n_histories` of its own touches.
 * Returns the light that it spills. */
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

/* Whether its own lengths are in the scene's px, as those of any glass with a `glass` record are.
 */
static inline gboolean
glass_node_is_fitted (const GlassNode *node)
{
  return node->is_added || (node->record && node->record->line);
}

/* From the px of the node's scene to the frame's. An `anchor` of NAN stands for the node's own. */
double glass_node_fit (const GlassNodeList *list, const GlassNode *node, GlassProperty property,
                       GlassAnchorPoint anchor, double value);
