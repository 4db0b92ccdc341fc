/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "messages.h"

#include <stdlib.h>

#include "media/progress.h"
#include "media/staging.h"

static int n_warnings; /* Atomic. */

static void G_GNUC_PRINTF (2, 0) print (const char *prefix, const char *format, va_list arguments)
{
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  g_autofree char *valid = g_utf8_make_valid (text, -1); /* File names may be any bytes. */

  progress_end ();
  /* Lines that start with FILE:LINE: stay so, for an editor to jump to. */
  if (g_regex_match_simple ("^(?!--set |Cannot )[^:\n]+:\\d+: ", valid, 0, 0) && !*prefix)
    g_printerr ("%s\n", valid);
  else
    g_printerr ("glass-render: %s%s\n", prefix, valid);
}

void
fail (const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  print ("", format, arguments);
  va_end (arguments);
  staging_discard ();
  _Exit (EXIT_FAILURE); /* exit () would unload codecs whose threads are still at work. */
}

void
fail_to_read (const char *path, const char *cause)
{
  fail ("Cannot draw on %s: %s", path, cause);
}

void
warn (const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  print ("warning: ", format, arguments);
  va_end (arguments);
  g_atomic_int_inc (&n_warnings);
}

gboolean
has_warned (void)
{
  return g_atomic_int_get (&n_warnings) > 0;
}
