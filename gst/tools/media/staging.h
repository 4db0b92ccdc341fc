/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Outputs are written under a hidden name beside their own, and take it only when all are whole.
 * What is still hidden at exit, or at a signal, is removed. */
#pragma once

#include <glib.h>

/* Makes staging_add () refuse this file, under any name. */
void staging_protect (const char *path);

/* Returns the path to write in place of `path`, good until exit. */
const char *staging_add (const char *path, GError **error);
/* The same, for a file beside `path` that is never kept. */
const char *staging_add_scratch (const char *path, GError **error);

gboolean staging_commit (GError **error);
/* For a program that ends without exit (). Safe in a signal handler. */
void staging_discard (void);
