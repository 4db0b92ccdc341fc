/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "media/progress.h"

#include <glib.h>
#include <math.h>
#include <stdio.h>
#include <unistd.h>

#define FIRST_AFTER_US G_USEC_PER_SEC
#define TERMINAL_INTERVAL_US (G_USEC_PER_SEC / 5)
#define LOG_INTERVAL_US (3 * G_USEC_PER_SEC)

static gboolean uses_stdout;
static gint64 due_us;
static gboolean line_is_open;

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

static gboolean
is_due (gint64 now_us)
{
  if (due_us == 0)
    due_us = now_us + FIRST_AFTER_US;
  return now_us >= due_us;
}

/* `after` follows a time in minutes and seconds, unless it is NULL. */
static void
print_line (const char *task, double fraction, int seconds, const char *after)
{
  gboolean is_terminal = isatty (fileno (stream ()));

  fprintf (stream (), "%s%s: ", is_terminal ? "\r" : "", task);
  if (!isnan (fraction))
    fprintf (stream (), "%.0f %%%s", 100 * fraction, after ? ", " : "");
  if (after)
    fprintf (stream (), "%d:%02d %s", seconds / 60, seconds % 60, after);
  fputs (is_terminal ? "\033[K" : "\n", stream ());
  fflush (stream ());
  line_is_open = is_terminal;
  due_us = g_get_monotonic_time () + (is_terminal ? TERMINAL_INTERVAL_US : LOG_INTERVAL_US);
}

void
progress_show (const char *task, double fraction)
{
  static const char *last_task;
  static double first_fraction, last_fraction;
  static gint64 start_us;
  gint64 now_us = g_get_monotonic_time ();

  if (g_strcmp0 (task, last_task) != 0 || fraction < last_fraction) {
    start_us = now_us;
    first_fraction = fraction;
  }
  last_task = task;
  last_fraction = fraction;

  double left_s = (now_us - start_us) / 1e6 * (1 - fraction) / (fraction - first_fraction);

  if (is_due (now_us))
    print_line (task, fraction, left_s < G_MAXINT ? ceil (left_s) : 0,
                left_s < G_MAXINT ? "left" : NULL);
}

void
progress_show_time (const char *task, double done_s)
{
  if (is_due (g_get_monotonic_time ()))
    print_line (task, NAN, MIN (done_s, G_MAXINT), "done");
}

void
progress_finish (const char *task)
{
  print_line (task, 1, 0, NULL);
  progress_end ();
}

void
progress_end (void)
{
  if (line_is_open)
    fputs ("\r\033[K", stream ());
  fflush (stream ());
  line_is_open = FALSE;
}
