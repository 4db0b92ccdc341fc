/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What the program tells the user, on standard error. Any thread may call these. */
#pragma once

#include <glib.h>

/* Ends the program at once with status 1, and removes the unfinished output. */
void fail (const char *format, ...) G_GNUC_PRINTF (1, 2) G_GNUC_NORETURN;
/* The same, for a cause that lies in the file at `path`. */
void fail_to_read (const char *path, const char *cause) G_GNUC_NORETURN;

void warn (const char *format, ...) G_GNUC_PRINTF (1, 2);
gboolean has_warned (void);
