/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The texts that the filter reads for the engine: its scene, and its commands. Any thread may use
 * this. Mistakes go to the bus. */
#pragma once

#include "filter/private.h"

/* Starts the engine, reads the scene, and opens the command file. FALSE after posting an error. */
gboolean glass_sources_start (GstGlassFilter *filter);
/* Closes the command file, and stops the engine. */
void glass_sources_stop (GstGlassFilter *filter);

/* Sets `scene` or `scene-file`. Either replaces the other, unless it is empty. Once started, a
 * scene that is wrong warns, and the last stays. */
void glass_sources_set_scene (GstGlassFilter *filter, GlassFilterProperty id, const GValue *value);
/* Watches the scene file or stops that, as `auto-reload` says. */
void glass_sources_watch (GstGlassFilter *filter);
/* Once started, a file that cannot be opened warns, and the last stays. */
void glass_sources_set_command_file (GstGlassFilter *filter, const GValue *value);

/* The `apply` signal. */
gboolean glass_sources_apply (GstGlassFilter *filter, const char *records);

/* The paths of the scene, the command file and the images. */
char **glass_sources_list_files (GstGlassFilter *filter);
