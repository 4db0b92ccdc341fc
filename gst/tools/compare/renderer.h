/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A glassfilter from the registry, driven one frame at a time. */
#pragma once

#include "picture.h"

#define RENDER_MAX_SCALE 64 /* The filter's. */

/* What holds for every render of one run. */
typedef struct {
  const char *profile;    /* NULL is the filter's default. */
  double scale;           /* px of the backdrop per pt; 0 leaves it to the filter. */
  const char *scene_path; /* May be NULL: then only the children are drawn. */
} RenderSettings;

/* `scale`, or else what the filter takes when neither it nor its scene is told. */
static inline double
render_scale (const RenderSettings *settings, int width, int height)
{
  return settings->scale > 0 ? settings->scale : MIN (width, height) / 390.0;
}

/* The px per pt that a scene file states, on a frame of this size; 0 if it states none. */
double render_scene_scale (const char *path, int width, int height);

typedef struct {
  double time_s; /* Of the scene. */
  Outline outline;
} TimedOutline;

typedef struct {
  const char *name; /* Interned. */
  Outline outline;  /* The filter does not say the radius. */
  double presence;
} DrawnGlass;

typedef struct {
  GstElement *filter;
  /* The first failure. From then on pictures stay as they are, so callers may ask late. */
  GError *failure;
  /* Of the last frame. */
  GArray *glasses; /* DrawnGlass, from the bottom up. */
  double render_ms;

  /* Private. */
  GstPad *feed, *drain;
  GstBus *bus;
  int width, height;
} Renderer;

/* The values of one of the filter's enum properties. */
const GEnumValue *renderer_choices (const Renderer *renderer, const char *property);
const char *renderer_profile (const Renderer *renderer);

Renderer *renderer_new (const RenderSettings *settings, GError **error);
void renderer_free (Renderer *renderer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Renderer, renderer_free)

/* Returns a copy of `backdrop`, with the glass of `time_s` on it. */
Picture *renderer_draw (Renderer *renderer, const Picture *backdrop, double time_s);
gboolean renderer_check (const Renderer *renderer, GError **error);
