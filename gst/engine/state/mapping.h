/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* From a scene's px to the frame's. */
#pragma once

#include "scene/scene.h"

typedef struct {
  double zoom;             /* Rows for each of the scene's px, */
  double zoom_x;           /* and columns. */
  double slack_x, slack_y; /* The frame's px that the scene leaves empty. */
} GlassMapping;

/* `scene` may be NULL. */
GlassMapping glass_mapping_for (const GlassScene *scene, const GlassFrameParams *frame);

/* The px per pt that the scene asks for on this frame, or else the default. */
float glass_scene_scale (const GlassScene *scene, const GlassFrameParams *frame);

double glass_map_length (const GlassMapping *mapping, GlassLength kind, GlassAnchorPoint anchor,
                         double value);
GlassTouch glass_map_touch (const GlassMapping *mapping, const GlassSceneTouch *touch);
