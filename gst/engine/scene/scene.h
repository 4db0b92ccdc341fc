/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A scene file, read and checked. It never changes, may be shared by threads, and knows nothing of
 * any frame. docs/scenes.md describes the format. */
#pragma once

#include <math.h>

#include "model/properties.h"
#include "motion/touch.h"
#include "motion/tween.h"

/* On a keyframe or a touch: the anchor is the glass's, or the stroke's. */
#define GLASS_OWN_ANCHOR ((GlassAnchorPoint){NAN, NAN})

typedef struct {
  char *name;
  guint line;             /* Of its `glass` record. 0 for a numbered child that is only animated. */
  guint first_line;       /* Where it is first named. */
  GlassSettings settings; /* Until a keyframe changes them. */
  GlassPropertySet given; /* Each property that any record gives. */
} GlassSceneGlass;

typedef enum {
  GLASS_KEYFRAME_VALUE,
  GLASS_KEYFRAME_ADD, /* These two are only in commands, and have no property. */
  GLASS_KEYFRAME_REMOVE,
} GlassKeyframeKind;

/* One property of an `animate` record. */
typedef struct {
  double time_s;
  guint line;
  guint glass;
  GlassProperty property;
  GlassEasing easing; /* A negative duration stands for the default. */
  GlassAnchorPoint anchor;
  double number;
  gpointer *refs; /* Instead, for texts and images: as glass_property_refs (). */
  GlassKeyframeKind kind;
} GlassKeyframe;

typedef struct {
  GlassTouch touch; /* In the scene's px. */
  GlassAnchorPoint anchor;
  guint line;
  GlassEasing glide; /* How the finger gets there. */
} GlassSceneTouch;

typedef struct {
  double width, height, scale, loop_s; /* 0 where not given. */
  guint n_records;
  GArray *glasses;     /* GlassSceneGlass, in the order that they are first named. */
  GHashTable *indices; /* From a name to its index in `glasses`. */
  GArray *keyframes;   /* GlassKeyframe, in time order. */
  GArray *touches;     /* GlassSceneTouch, in time order, with each glide in samples. */
  GHashTable *images;  /* The GlassAssets that it has loaded. */
  char *warnings;      /* Lines of "FILE:LINE: what may not be as meant", or NULL. */
} GlassScene;

/* An error's message has a line for each mistake, up to
 * GLASS_MAX_SCENE_MISTAKES: "FILE:LINE: what is wrong; what was expected". */
GlassScene *glass_scene_load (const char *path, gboolean load_images, GError **error);
/* The same for text that has been read from `path`. */
GlassScene *glass_scene_parse (const char *text, gsize length, const char *path,
                               gboolean load_images, GError **error);
/* The same for commands. A `glass` record becomes a keyframe that adds the glass and a step for
 * each value, and keyframes of one time keep their order. Names are left to scene/check.h.
 * `fingers` has the last touch of each of GLASS_MAX_FINGERS, so that a stroke can go on. */
GlassScene *glass_scene_parse_commands (const char *text, gsize length, const char *origin,
                                        guint first_line, const GlassSceneTouch *fingers,
                                        GError **error);
/* Draws its wallpapers for frames of this size, and loads its fonts, so that no later frame waits
 * for one. It does nothing for a size of 0. */
void glass_scene_prepare (const GlassScene *scene, const GlassFrameParams *frame);
#define glass_scene_ref g_atomic_rc_box_acquire
void glass_scene_unref (GlassScene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GlassScene, glass_scene_unref)

/* NULL if the scene does not name that glass. */
GlassSceneGlass *glass_scene_find (const GlassScene *scene, const char *name);

static inline GlassSceneGlass *
glass_scene_glass (const GlassScene *scene, guint index)
{
  return &g_array_index (scene->glasses, GlassSceneGlass, index);
}
