/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The size of a video sink's window, which each kind of sink tells in its own way. */
#pragma once

#include "sink/geometry.h"

typedef void (*GlassResizeFunc) (gpointer data, GlassExtent size);

/* Has `resized` called, on the window's thread, if the sink has a signal for that. It is not called
 * once `owner` has gone. */
void glass_window_watch (GstElement *sink, GObject *owner, GlassResizeFunc resized, gpointer data);

/* Asks the sink behind a pad that has these caps to offer. 0 by 0 where it does not say. */
GlassExtent glass_window_ask (GstPad *pad, GstCaps *caps);
