/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Warnings that wait to be posted. Each cause gives one, however many frames it affects. */
#pragma once

#include <glib.h>

typedef struct {
  GHashTable *causes;
  GQueue waiting;
} GlassWarnings;

void glass_warnings_init (GlassWarnings *warnings);
void glass_warnings_clear (GlassWarnings *warnings);

void glass_warnings_add (GlassWarnings *warnings, const char *cause, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
/* The oldest, for the caller to free, or NULL. */
char *glass_warnings_pop (GlassWarnings *warnings);
