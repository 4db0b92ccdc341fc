/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Reads scenes and commands; docs/scenes.md describes the format. An error's message has a line for
 * each mistake, up to GLASS_MAX_SCENE_MISTAKES: "FILE:LINE: what is wrong; what was expected". */
#pragma once

#include "scene/scene.h"

GlassScene *glass_scene_load (const char *path, gboolean load_images, GError **error);
/* The same for text that has been read from `path`. */
GlassScene *glass_scene_parse (const char *text, gsize length, const char *path,
                               gboolean load_images, GError **error);

/* A `glass` record becomes an edit that adds the glass, and a step for each value. Names are not
 * checked. `fingers` has each finger's last touch, so that a stroke can go on. */
GlassScene *glass_scene_parse_commands (const char *text, gsize length, const char *origin,
                                        guint first_line, const GlassSceneTouch *fingers,
                                        GError **error);
