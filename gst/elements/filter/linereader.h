/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Follows a named pipe or a growing file on a thread of its own, and hands over each whole line. */
#pragma once

#include <glib.h>

typedef struct GlassLineReader GlassLineReader;

/* `line` has no line end. It is NULL for one that is longer than GLASS_MAX_SCENE_LINE_BYTES, which
 * is then skipped. Lines are numbered from 1. */
typedef void (*GlassLineFunc) (const char *path, const char *line, gsize length, guint number,
                               gpointer data);

/* Never waits for a writer. The lines that a file already has are handed over before it returns. */
GlassLineReader *glass_line_reader_new (const char *path, GlassLineFunc func, gpointer data,
                                        GError **error);
/* Waits for a call of the function that is under way, unless it is made from that call. */
void glass_line_reader_free (GlassLineReader *reader);
