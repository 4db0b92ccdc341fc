/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "content/warnings.h"

/* Authored: past this many causes they are forgotten, so that memory stays flat. */
#define MAX_CAUSES 1024

void
glass_warnings_init (GlassWarnings *warnings)
{
  *warnings = (GlassWarnings){g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL)};
}

void
glass_warnings_clear (GlassWarnings *warnings)
{
  g_hash_table_unref (warnings->causes);
  g_queue_clear_full (&warnings->waiting, g_free);
}

void
glass_warnings_add (GlassWarnings *warnings, const char *cause, const char *format, ...)
{
  va_list arguments;

  if (g_hash_table_contains (warnings->causes, cause))
    return;
  if (g_hash_table_size (warnings->causes) == MAX_CAUSES)
    g_hash_table_remove_all (warnings->causes);
  g_hash_table_add (warnings->causes, g_strdup (cause));
  va_start (arguments, format);
  g_queue_push_tail (&warnings->waiting, g_strdup_vprintf (format, arguments));
  va_end (arguments);
}

char *
glass_warnings_pop (GlassWarnings *warnings)
{
  return g_queue_pop_head (&warnings->waiting);
}
