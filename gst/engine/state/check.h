/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Checks commands against the glasses that there are, before any of them is run. */
#pragma once

#include "scene/scene.h"

/* Whether there is a glass of that name. If so it sets `inside` to a new GRefString, or NULL. */
typedef gboolean (*GlassLookUpFunc) (gpointer data, const char *name, char **inside);

/* `room` is how many more glasses may be added. An error is as glass_scene_parse ()'s. */
gboolean glass_commands_check (const GlassScene *batch, const char *origin, int room,
                               GlassLookUpFunc look_up, gpointer data, GError **error);
