/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Calls a function, on a thread of its own, each time that a file has been saved. It needs no main
 * loop, and follows the name, since editors save by replacing the file. */
#pragma once

#include <glib.h>

typedef struct GlassWatcher GlassWatcher;

/* Returns FALSE to be called again soon, as when it cannot take a lock. */
typedef gboolean (*GlassSavedFunc) (const char *path, gpointer data);

GlassWatcher *glass_watcher_new (const char *path, GlassSavedFunc saved, gpointer data);
/* Waits for the function to return, unless that is the caller. */
void glass_watcher_free (GlassWatcher *watcher);
