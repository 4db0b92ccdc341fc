/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "media/messages.h"

#include <stdlib.h>

#include "media/progress.h"

#define STATUS_WRONG_OPTIONS 2

static GHashTable *warnings;
static void (*undo_on_failure) (void);

static void
print (const char *prefix, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1); /* File names may be any bytes. */

  progress_end ();
  /* Lines that start with FILE:LINE: stay so, for an editor to jump to. */
  if (g_regex_match_simple ("^(?!--set |Cannot )[^:\n]+:\\d+: ", valid, 0, 0) && !*prefix)
    g_printerr ("%s\n", valid);
  else
    g_printerr ("%s: %s%s\n", g_get_prgname (), prefix, valid);
}

void
fail (const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  print ("", g_strdup_vprintf (format, arguments));
  va_end (arguments);
  if (undo_on_failure)
    undo_on_failure ();
  _Exit (EXIT_FAILURE); /* exit () would unload codecs whose threads are still at work. */
}

void
refuse (const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  print ("", g_strdup_vprintf (format, arguments));
  va_end (arguments);
  g_printerr ("Try %s --help\n", g_get_prgname ());
  _Exit (STATUS_WRONG_OPTIONS);
}

void
call_on_failure (void (*undo) (void))
{
  undo_on_failure = undo;
}

void
warn (const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);

  char *text = g_strdup_vprintf (format, arguments);

  va_end (arguments);
  if (!warnings)
    warnings = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  if (g_hash_table_add (warnings, text))
    print ("warning: ", text);
}

gboolean
has_warned (void)
{
  return warnings != NULL;
}
