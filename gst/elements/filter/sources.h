/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The texts that the filter reads for the engine: its scene, and its commands. Any thread may use
 * this. Mistakes go to the bus. */
#pragma once

#include "engine.h"

typedef struct GlassSources GlassSources;

GlassSources *glass_sources_new (GstElement *filter, GlassEngine *engine);
void glass_sources_free (GlassSources *sources);

/* Reads the scene, and opens the command file. Returns FALSE after posting an error. */
gboolean glass_sources_start (GlassSources *sources);
void glass_sources_stop (GlassSources *sources);

/* `scene` is a path if `is_file`, and otherwise the text. It replaces a scene of either kind, but
 * NULL clears only one of its own. Once started, a scene that is wrong warns, and the last stays.
 */
void glass_sources_set_scene (GlassSources *sources, gboolean is_file, const char *scene);
char *glass_sources_dup_scene (GlassSources *sources, gboolean is_file);

/* Once started, a file that cannot be opened warns, and the last stays. */
void glass_sources_set_command_file (GlassSources *sources, const char *path);
char *glass_sources_dup_command_file (GlassSources *sources);
gboolean glass_sources_has_command_file (GlassSources *sources);

/* If any record is wrong it changes nothing, warns, and returns FALSE. */
gboolean glass_sources_apply (GlassSources *sources, const char *records);

/* The paths of the scene, the command file and the images. */
char **glass_sources_list_files (GlassSources *sources);
