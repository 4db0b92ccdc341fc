/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The plugin's engine, driven one picture at a time. A mistake in a scene ends the program. */
#pragma once

#include "picture.h"

/* What holds for every render of one run. */
typedef struct {
  const GEnumValue *profile;
  double scale;           /* px of the backdrop per pt; 0 leaves it to the engine. */
  const char *scene_path; /* May be NULL: then nothing is drawn. */
  /* NULL, or the text of a fitted scene, which `scene_path` then only names. Such a scene has a
   * size, and only its outlines and their presence change. */
  const char *fitted_scene;
} RenderSettings;

/* `scale`, or else what the engine takes when neither it nor its scene is told. */
static inline double
render_scale (double scale, int width, int height)
{
  return scale > 0 ? scale : MIN (width, height) / (double) GLASS_PHONE_WIDTH_PT;
}

typedef struct {
  GlassEngine *engine;
  GlassFrameParams frame; /* The caller may change its profile and its scale. */
  /* Of the last frame. */
  GArray *glasses; /* GlassOutline, from the bottom up. */
  double render_ms;
  gboolean has_changed; /* It may not look like the frame before. */

  /* Private. */
  gboolean is_fitted;
  guint64 hash; /* Of `glasses`. */
} Renderer;

static inline Outline
drawn_outline (const GlassOutline *glass)
{
  return (Outline){glass->rect.x, glass->rect.y, glass->rect.width, glass->rect.height,
                   glass->radius_px};
}

Renderer *renderer_new (RenderSettings settings);
void renderer_free (Renderer *renderer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Renderer, renderer_free)

/* Replaces the scene by `text`, or else by the file. */
void renderer_load (Renderer *renderer, const char *path, const char *text);
/* Fills in `glasses` without drawing them. Returns the frame's px per pt. */
double renderer_plan (Renderer *renderer, int width, int height, double time_s);
/* Draws the glass of `time_s` on the picture, and returns that. */
Picture *renderer_draw (Renderer *renderer, Picture *picture, double time_s);
