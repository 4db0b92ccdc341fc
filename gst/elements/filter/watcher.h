/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Watches a file on a thread of its own, and calls a function there. It needs no main loop, and
 * follows the name, since editors save by replacing the file. */
#pragma once

#include <glib.h>

typedef struct GlassWatcher GlassWatcher;

/* Returns FALSE to be called again soon, as when it cannot take a lock. */
typedef gboolean (*GlassSavedFunc) (const char *path, gpointer data);
/* `line` has no line end. It is NULL for one that is longer than GLASS_MAX_SCENE_LINE_BYTES, which
 * is then skipped. Lines are numbered from 1. */
typedef void (*GlassLineFunc) (const char *path, const char *line, gsize length, guint number,
                               gpointer data);

/* For each time that the file has been saved. */
GlassWatcher *glass_watch_saves (const char *path, GlassSavedFunc on_save, gpointer data);
/* For each whole line of a named pipe or a growing file. It never waits for a writer. The lines
 * that a file already has are handed over before it returns. */
GlassWatcher *glass_watch_lines (const char *path, GlassLineFunc on_line, gpointer data,
                                 GError **error);
/* Waits for a call of the function that is under way, unless it is made from that call. */
void glass_watcher_free (GlassWatcher *watcher);
