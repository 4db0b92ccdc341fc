/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Brings the children, the scene, commands and live touches to the animator, each from its own
 * thread, and posts what comes of them. The lock that a touch waits for is held only briefly, and
 * never across a call into the application. */
#pragma once

#include "compose/composer.h"
#include "filter/commands.h"
#include "state/animator.h"

typedef struct GlassInputs GlassInputs;

GlassInputs *glass_inputs_new (GstElement *filter, GlassChildren *children, GlassCommands *commands,
                               GlassRedraw *redraw);
void glass_inputs_free (GlassInputs *inputs);

/* Reads the scene, and opens the command file. Returns FALSE after posting an error. */
gboolean glass_inputs_start (GlassInputs *inputs);
void glass_inputs_stop (GlassInputs *inputs);

typedef enum {
  GLASS_SCENE_FROM_FILE,
  GLASS_SCENE_FROM_TEXT,
} GlassSceneSource;

/* `text` is the path or the scene. It replaces a scene from either source; NULL clears only one
 * from its own. Once started, it is read at once; if that fails, it warns and keeps the scene it
 * has. */
void glass_inputs_set_scene (GlassInputs *inputs, GlassSceneSource source, const char *text);
char *glass_inputs_dup_scene (GlassInputs *inputs, GlassSceneSource source);
/* The paths of the scene, the command file and the images. */
char **glass_inputs_list_files (GlassInputs *inputs);

/* For the streaming thread. Fills in the state's poses, which last until the next call, and its
 * scale where that is 0. Returns FALSE after posting an error. */
gboolean glass_inputs_pose (GlassInputs *inputs, GlassFrameTime time, GlassFrameState *state);

/* As glass_live_touch (). */
gboolean glass_inputs_touch (GlassInputs *inputs, GlassTouch touch);
void glass_inputs_press_key (GlassInputs *inputs, GlassKey key);
void glass_inputs_cancel_touches (GlassInputs *inputs);
