/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A scene file, read and checked. It never changes, and knows nothing of any frame.
 * docs/scenes.md describes the format. */
#pragma once

#include "model/properties.h"
#include "motion/touch.h"
#include "motion/tween.h"

/* Where a place keeps to in a frame of another shape: from the left or top (0) to the right or
 * bottom (1). */
typedef struct {
  float x, y;
} GlassAnchor;

typedef struct {
  char *name;
  guint line;
  GlassSettings settings; /* Until a cue changes them. */
  guint64 given;          /* GLASS_PROPERTY_BIT of each that any record gives. */
  GlassAnchor anchor;
  int parent; /* The scene's glass that it is inside, or -1. */
} GlassSceneGlass;

/* One property of an `animate` record. */
typedef struct {
  double time_s;
  guint line;
  guint glass;
  GlassProperty property;
  GlassEasing easing; /* A negative duration stands for the usual one. */
  GlassAnchor anchor;
  double number;
  char **texts; /* Instead, for text: as glass_property_texts (). */
} GlassKeyframe;

typedef struct {
  GlassTouch touch; /* In the scene's px. */
  GlassAnchor anchor;
  guint line;
  GlassEasing glide; /* How the finger gets there. */
} GlassSceneTouch;

typedef struct {
  double width, height, scale; /* 0 where not given. */
  guint n_records;
  GArray *glasses;   /* GlassSceneGlass, in stacking order. */
  GArray *keyframes; /* GlassKeyframe, in time order. */
  GArray *touches;   /* GlassSceneTouch, in time order, with each glide in samples. */
} GlassScene;

/* Says whether an image can be used, so that a scene fails as it loads and not in mid-film. */
typedef gboolean (*GlassImageCheck) (const char *path, GError **error);

/* An error's message reads "FILE:LINE: what is wrong; what was expected". `check` may be NULL. */
GlassScene *glass_scene_load (const char *path, GlassImageCheck check, GError **error);
/* The same for text that has been read from `path`. */
GlassScene *glass_scene_parse (const char *text, gsize length, const char *path,
                               GlassImageCheck check, GError **error);
void glass_scene_free (GlassScene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GlassScene, glass_scene_free)

static inline GlassSceneGlass *
glass_scene_glass (const GlassScene *scene, guint index)
{
  return &g_array_index (scene->glasses, GlassSceneGlass, index);
}
