/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "filter/redraw.h"

#include <math.h>

#define NEVER G_MAXINT64

void
glass_redraw_init (GlassRedraw *redraw)
{
  *redraw = (GlassRedraw){.due_us = NEVER};
  g_mutex_init (&redraw->lock);
  g_cond_init (&redraw->changed);
}

void
glass_redraw_clear (GlassRedraw *redraw)
{
  g_mutex_clear (&redraw->lock);
  g_cond_clear (&redraw->changed);
}

void
glass_redraw_request (GlassRedraw *redraw, double delay_s)
{
  if (isinf (delay_s) || !glass_redraw_is_served (redraw))
    return;

  gint64 due_us = g_get_monotonic_time () + (gint64) ceil (delay_s * G_USEC_PER_SEC);

  g_mutex_lock (&redraw->lock);
  if (due_us < redraw->due_us) {
    redraw->due_us = due_us;
    g_cond_signal (&redraw->changed);
  }
  g_mutex_unlock (&redraw->lock);
}

gboolean
glass_redraw_is_served (GlassRedraw *redraw)
{
  return g_atomic_int_get (&redraw->is_served);
}

void
glass_redraw_set_served (GlassRedraw *redraw, gboolean is_served)
{
  g_mutex_lock (&redraw->lock);
  g_atomic_int_set (&redraw->is_served, is_served);
  g_cond_signal (&redraw->changed);
  g_mutex_unlock (&redraw->lock);
}

static gint64
next_us (const GlassRedraw *redraw)
{
  return MAX (redraw->due_us, redraw->held_until_us);
}

gboolean
glass_redraw_wait (GlassRedraw *redraw)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&redraw->lock);

  while (glass_redraw_is_served (redraw) && next_us (redraw) > g_get_monotonic_time ())
    if (redraw->due_us == NEVER)
      g_cond_wait (&redraw->changed, &redraw->lock);
    else
      g_cond_wait_until (&redraw->changed, &redraw->lock, next_us (redraw));
  return glass_redraw_is_served (redraw);
}

gboolean
glass_redraw_is_due (GlassRedraw *redraw)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&redraw->lock);

  return next_us (redraw) <= g_get_monotonic_time ();
}

void
glass_redraw_begin (GlassRedraw *redraw)
{
  g_mutex_lock (&redraw->lock);
  redraw->due_us = NEVER;
  g_mutex_unlock (&redraw->lock);
}

void
glass_redraw_hold (GlassRedraw *redraw, gint64 until_us)
{
  g_mutex_lock (&redraw->lock);
  redraw->held_until_us = until_us;
  g_mutex_unlock (&redraw->lock);
}
