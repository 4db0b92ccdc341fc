/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Checks names against the glasses that there are, before anything is changed. Errors are as those
 * of scene/reader.h. A property cannot be checked as it is set, since the glass that it names may
 * come later, so links.h checks those when a frame needs them. */
#pragma once

#include "state/store.h"

gboolean glass_check_commands (const GlassStore *store, const GlassScene *commands,
                               const char *origin, GError **error);
/* A numbered child that a scene's glass is inside, or opens out of, has to be there. */
gboolean glass_check_scene (const GlassStore *store, const GlassScene *scene, const char *path,
                            GError **error);
