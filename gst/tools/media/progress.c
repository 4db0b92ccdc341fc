/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "media/progress.h"

#include <glib.h>
#include <unistd.h>

#define FIRST_AFTER_US G_USEC_PER_SEC
#define TERMINAL_INTERVAL_US (G_USEC_PER_SEC / 5)
#define LOG_INTERVAL_US (3 * G_USEC_PER_SEC)

static gint64 due_us;
static gboolean line_is_open;

void
progress_show (const char *task, double share)
{
  gint64 now_us = g_get_monotonic_time ();

  if (due_us == 0)
    due_us = now_us + FIRST_AFTER_US;
  if (now_us < due_us)
    return;
  line_is_open = isatty (STDERR_FILENO);
  g_printerr (line_is_open ? "\r%s: %.0f %%\033[K" : "%s: %.0f %%\n", task, 100 * share);
  due_us = now_us + (line_is_open ? TERMINAL_INTERVAL_US : LOG_INTERVAL_US);
}

void
progress_end (void)
{
  if (line_is_open)
    g_printerr ("\r\033[K");
  line_is_open = FALSE;
}
