/* SPDX-License-Identifier: LGPL-2.1-or-later */
#pragma once

#include <gst/gst.h>

/* Shows a glasssink in an X11 window of the application's own, and quits the loop when that is
 * closed. Returns FALSE if there is no display. */
gboolean embed_in_window (GstElement *sink, GMainLoop *loop);
