/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Scene records that are run now: those of the `apply` signal and of `command-file`.
 *
 * The caller's thread reads them, loads their images and checks them whole. Those that are due
 * change the children at once, and so take no memory however long the next frame is in coming. The
 * others wait here for their frame. Any thread may call these, unless it says otherwise. */
#pragma once

#include "filter/children.h"
#include "filter/redraw.h"

typedef struct GlassCommands GlassCommands;

GlassCommands *glass_commands_new (GstElement *filter, GlassChildren *children,
                                   GlassRedraw *redraw);
void glass_commands_free (GlassCommands *commands);

/* If any record is wrong it changes nothing, posts a warning, and returns FALSE. */
gboolean glass_commands_apply (GlassCommands *commands, const char *records);

/* Once started, it opens the file at once; if that fails, it warns and keeps the file it has. */
void glass_commands_set_file (GlassCommands *commands, const char *path);
char *glass_commands_dup_file (GlassCommands *commands);

/* Opens the file. Returns FALSE after posting an error. */
gboolean glass_commands_start (GlassCommands *commands);
/* Closes it, and drops what is waiting. */
void glass_commands_stop (GlassCommands *commands);

typedef struct {
  gboolean are_used; /* There is a file, or has been a command. */
  gboolean have_run; /* Since the frame before. */
  double next_s;     /* How long until the next is due, or INFINITY. */
} GlassCommandsState;

/* For the streaming thread, before each frame: runs what is due by this time on the live clock,
 * and appends the GlassSceneTouches among it. */
GlassCommandsState glass_commands_advance (GlassCommands *commands, double live_s, GArray *touches);
