/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Outputs are written under a hidden name beside their own, and take it only when all are whole.
 * What is still hidden at exit, or at a signal, is removed. Any failure ends the program. */
#pragma once

/* Refuses this file as an output, under any name, even if it has been added. */
void staging_protect (const char *path);

/* Returns the path to write in place of `path`, good until exit. */
const char *staging_add (const char *path);
/* Fails if `path` is protected. */
void staging_check (const char *path);

/* A file that is replaced keeps its mode, and a link to it stays a link. */
void staging_commit (void);
