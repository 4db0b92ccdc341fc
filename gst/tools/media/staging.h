/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Outputs are written under a hidden name beside their own, and take it only when all are whole.
 * What is still hidden at exit, or at a signal, is removed. */
#pragma once

#include <glib.h>

/* Refuses this file as an output, under any name, even if it has been added. */
void staging_protect (const char *path);

/* Returns the path to write in place of `path`, good until exit. */
const char *staging_add (const char *path, GError **error);
/* The same, for a file in the temporary folder that is never kept. */
const char *staging_add_scratch (GError **error);
/* Fails if `path` is protected. */
gboolean staging_check (const char *path, GError **error);

/* A file that is replaced keeps its mode, and a link to it stays a link. */
gboolean staging_commit (GError **error);
/* For a program that ends without exit (). Safe in a signal handler. */
void staging_discard (void);
