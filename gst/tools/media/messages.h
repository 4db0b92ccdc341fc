/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What the programs tell their user on standard error. */
#pragma once

#include <glib.h>

/* Ends the program with status 1, and leaves no output behind. */
void fail (const char *format, ...) G_GNUC_PRINTF (1, 2) G_GNUC_NORETURN;
/* fail () runs no exit handlers, but it calls this. */
void call_on_failure (void (*undo) (void));
/* Ends the program with status 2, for wrong options. */
void refuse (const char *format, ...) G_GNUC_PRINTF (1, 2) G_GNUC_NORETURN;

/* Each text is printed only once. */
void warn (const char *format, ...) G_GNUC_PRINTF (1, 2);
gboolean has_warned (void);
