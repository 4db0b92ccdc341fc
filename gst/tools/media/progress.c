/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "media/progress.h"

#include <glib.h>
#include <stdio.h>
#include <unistd.h>

#define FIRST_AFTER_US G_USEC_PER_SEC
#define TERMINAL_INTERVAL_US (G_USEC_PER_SEC / 5)
#define LOG_INTERVAL_US (3 * G_USEC_PER_SEC)

static gboolean uses_stdout;
static gint64 due_us;
static gboolean line_is_open; /* Atomic. */

static FILE *
stream (void)
{
  return uses_stdout ? stdout : stderr;
}

void
progress_use_stdout (void)
{
  uses_stdout = TRUE;
}

void
progress_show (const char *task, double fraction)
{
  gint64 now_us = g_get_monotonic_time ();

  if (due_us == 0)
    due_us = now_us + FIRST_AFTER_US;
  if (now_us < due_us)
    return;

  gboolean is_terminal = isatty (fileno (stream ()));

  fprintf (stream (), is_terminal ? "\r%s: %.0f %%\033[K" : "%s: %.0f %%\n", task, 100 * fraction);
  fflush (stream ());
  g_atomic_int_set (&line_is_open, is_terminal);
  due_us = now_us + (is_terminal ? TERMINAL_INTERVAL_US : LOG_INTERVAL_US);
}

void
progress_finish (const char *task)
{
  due_us = 1;
  progress_show (task, 1);
  progress_end ();
}

void
progress_end (void)
{
  if (g_atomic_int_compare_and_exchange (&line_is_open, TRUE, FALSE)) {
    fputs ("\r\033[K", stream ());
    fflush (stream ());
  }
}
