/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* When the picture has to be drawn again although no new frame has come. The filter asks, and
 * glasssink waits; with no sink, asking does nothing. Any thread may use this, under any lock. */
#pragma once

#include <glib.h>

typedef struct {
  GMutex lock;
  GCond changed;
  gboolean is_served;
  gint64 due_us, held_until_us; /* On the monotonic clock. */
} GlassRedraw;

void glass_redraw_init (GlassRedraw *redraw);
void glass_redraw_clear (GlassRedraw *redraw);

/* The earliest request counts. A delay of INFINITY asks for nothing. */
void glass_redraw_request (GlassRedraw *redraw, double delay_s);

/* Whether a sink draws each frame as it is shown. The live clock is then real time. */
gboolean glass_redraw_is_served (GlassRedraw *redraw);
void glass_redraw_set_served (GlassRedraw *redraw, gboolean is_served);

/* Waits until a request is due. Returns FALSE once it is no longer served. */
gboolean glass_redraw_wait (GlassRedraw *redraw);
gboolean glass_redraw_is_due (GlassRedraw *redraw);
/* Before a frame is drawn: it meets every request so far. */
void glass_redraw_begin (GlassRedraw *redraw);
/* After it: no request falls due before this time. */
void glass_redraw_hold (GlassRedraw *redraw, gint64 until_us);
