/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The command line. */
#pragma once

#include <glib.h>

typedef struct {
  char *backdrop, *capture, *scene_file, *fit;
  char *output, *mode, *profile;
  char **reports;
  double scale;              /* 0 unless given. */
  double offset_ms, max_rms; /* NAN unless given. */
} Options;

/* Also initialises GStreamer. Exits after --help and --version. */
gboolean options_parse (Options *options, int argc, char **argv, GError **error);
void options_clear (Options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, options_clear)

/* In any letter case. */
gboolean has_extension (const char *path, const char *extension);
