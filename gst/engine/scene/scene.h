/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Glasses, edits and touches, as read from a scene file or from commands. Once it is built it never
 * changes, so threads may share it. It knows nothing of any frame. */
#pragma once

#include "model/edit.h"
#include "motion/touch.h"

typedef struct {
  char *name;
  guint line;             /* Of its `glass` record. 0 if only edits name it. */
  guint first_line;       /* Where it is first named. */
  GlassSettings settings; /* Until an edit changes them. */
  GlassPropertySet given; /* Each property that any record gives. */
} GlassSceneGlass;

typedef struct {
  GlassTouch touch; /* In the scene's px. */
  GlassAnchorPoint anchor;
  guint line;
  GlassEasing glide; /* How the finger gets there. */
} GlassSceneTouch;

typedef struct {
  double width, height, scale, loop_s; /* 0 where not given. */
  guint n_records;
  GPtrArray *glasses;  /* GlassSceneGlass, in the order that they are first named. */
  GHashTable *by_name; /* The same. */
  GArray *edits;       /* In time order. Each borrows the name of one of `glasses`. */
  GArray *touches;     /* GlassSceneTouch, in time order, with each glide in samples. */
  GHashTable *images;  /* Each GlassAsset that it has loaded, by property and location. */
  char *warnings;      /* Lines of "FILE:LINE: what may not be as meant", or NULL. */
} GlassScene;

GlassScene *glass_scene_new (void);
#define glass_scene_ref g_atomic_rc_box_acquire
void glass_scene_unref (GlassScene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GlassScene, glass_scene_unref)

/* NULL if the scene does not name that glass. Either argument may be NULL. */
GlassSceneGlass *glass_scene_find (const GlassScene *scene, const char *name);
/* The same, but it adds the glass if it is new. */
GlassSceneGlass *glass_scene_mention (GlassScene *scene, const char *name, guint line);
/* As glass_edits_add (), for one of the scene's glasses. */
void glass_scene_add_edits (GlassScene *scene, GlassEdit model, GlassPropertySet properties,
                            const GlassSettings *values);
/* Puts the edits in time order, once all are added. */
void glass_scene_sort (GlassScene *scene);

/* Draws its wallpapers for frames of this size, and loads its fonts, so that no later frame waits
 * for one. It does nothing for a size of 0. */
void glass_scene_prepare (const GlassScene *scene, const GlassFrameParams *frame);

static inline GlassSceneGlass *
glass_scene_glass (const GlassScene *scene, guint index)
{
  return g_ptr_array_index (scene->glasses, index);
}
