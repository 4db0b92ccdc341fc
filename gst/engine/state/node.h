/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A node holds one glass's state from frame to frame. All of this belongs to the thread that plans
 * the frames. */
#pragma once

#include "motion/gesture.h"
#include "motion/tracker.h"
#include "state/mapping.h"
#include "state/store.h"
#include "state/timeline.h"

typedef enum {
  GLASS_CLOCK_SCENE, /* It follows the stream, through seeks and loops. */
  GLASS_CLOCK_LIVE,  /* The viewer's. It never runs back, so a seek does not undo a touch. */
  GLASS_N_CLOCKS,
} GlassClock;

typedef struct {
  double time_s[GLASS_N_CLOCKS];
  /* What counts at this instant. 0: only the scene's edits. 1: the scene's touches too. 2: live
   * touches and commands' tweens too. */
  int n_clocks;
  const GArray *region; /* The edits of the one region that is being posed, or NULL. */
} GlassInstant;

typedef struct GlassNode GlassNode;

struct GlassNode {
  GlassEntry *entry;  /* Its own copy of the store's, */
  GlassEntry *next;   /* and a newer one, between collecting and updating. */
  GlassSettings base; /* What the entry reads as, in the frame's px. It borrows from the entry. */
  gboolean is_listed; /* A scene's glass keeps its node while a command has removed it. */

  GlassTimeline timelines[GLASS_N_CLOCKS];
  GArray *gestures[GLASS_N_CLOCKS]; /* Histories: see motion/gesture.h. */
  GlassTracker *tracker;            /* Of a glass with `follow`. */
  GlassSettings *shown; /* Of a glass that fits its content: that content on the last frame. */

  /* The properties that a command has taken over from the scene, and when on the live clock. */
  GlassPropertySet taken;
  double taken_s[GLASS_PROPERTY_END];
  guint n_scene_touches; /* On this glass, up to the frame before. */

  /* For `start` and `end`: the live time from which it counts if a command gave it, or NAN. */
  double live_origin_s[2];

  /* The store keeps only the latest value of a live edit, but some motion depends on earlier ones.
   * So this has what the last frames showed, on the live clock: the rectangle for gel, and the
   * changes of `minimized` that were not the scene's. It is empty after a seek. */
  GlassTimeline past;
  double past_s;          /* The time of the last of those frames, */
  gboolean was_minimized; /* and `minimized` on it. */

  guint index; /* In the list. */
  GlassNode *parent;
  const GlassNode *source; /* The glass that it opens out of. */
  const GlassNode *host;   /* A backdrop that must appear before this glass does. */

  GlassPropertySet timeline_inputs; /* The scene's timeline is built again if these change. */
  GlassPropertySet unchecked;       /* `inside` and `source`, from a change until it is checked. */
  gboolean is_stale;                /* That timeline is being built again. */
};

typedef struct {
  GlassFrameParams frame;
  GlassScene *scene, *next_scene; /* Either may be NULL. */
  guint64 version;                /* The store's, when it was last collected. */
  GlassMapping mapping;
  gboolean starts_closed; /* A scene's finger pulls from the top, so its sheets start closed. */
  double stream_offset_s; /* From the scene's time to the stream time of control bindings. */
  GPtrArray *nodes;       /* Those that are listed, in stacking order. */
  GPtrArray *stacked;     /* The next `nodes`, from collecting to updating. Otherwise NULL. */
  GHashTable *by_name;    /* Owns the nodes. */
} GlassNodeList;

static inline GlassNode *
glass_nodes_at (const GlassNodeList *list, guint index)
{
  return g_ptr_array_index (list->nodes, index);
}

/* One of the scene's touches, in the frame's px. */
static inline GlassTouch
glass_nodes_touch (const GlassNodeList *list, guint index)
{
  return glass_map_touch (&list->mapping,
                          &g_array_index (list->scene->touches, GlassSceneTouch, index));
}
