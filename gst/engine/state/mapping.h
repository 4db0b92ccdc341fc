/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* From a scene's px to the frame's. */
#pragma once

#include "scene/scene.h"

typedef struct {
  double zoom;             /* Rows for each of the scene's px, */
  double zoom_x;           /* and columns. */
  double slack_x, slack_y; /* What the frame has beyond the scene. */
} GlassFit;

/* `scene` may be NULL. */
GlassFit glass_fit_scene (const GlassScene *scene, const GlassFrameParams *frame);

/* The px per pt that the scene asks for on this frame, or else the default. */
float glass_fit_scale (const GlassScene *scene, const GlassFrameParams *frame);

double glass_fit_length (const GlassFit *fit, GlassUnit unit, GlassAnchorPoint anchor,
                         double value);
GlassTouch glass_fit_touch (const GlassFit *fit, const GlassSceneTouch *touch);
