/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The command line. */
#pragma once

#include <gst/gst.h>

typedef struct {
  char *input, *output; /* NULL with `check`. */
  char *scene_file, *subtitles;
  char **settings; /* Each --set, in order; never NULL. */
  gboolean check;  /* Only check `scene_file`. */
  GstClockTime at; /* GST_CLOCK_TIME_NONE unless it is given. */
  GstClockTime still_duration;
} Options;

/* Also initialises GStreamer. */
gboolean options_parse (Options *options, int argc, char **argv, GError **error);
void options_clear (Options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, options_clear)
