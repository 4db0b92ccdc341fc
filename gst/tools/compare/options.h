/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The command line. */
#pragma once

#include <glib.h>

typedef struct {
  char *backdrop, *capture, *scene_file;
  char *fit; /* Where the fitted scene goes; NULL if it is not kept. */
  char *output, *mode;
  char *profile; /* NULL for the filter's default, and with `finds_profile`. */
  char **reports;
  GArray *hints; /* Outline, for each --glass. */
  gboolean fits, finds_profile, ignores_ink;
  double scale;                                           /* 0 unless given. */
  double offset_ms, max_rms, backdrop_at_s, from_s, to_s; /* NAN unless given. */
} Options;

/* Also initialises GStreamer. Exits after --help and --version. */
gboolean options_parse (Options *options, int argc, char **argv, GError **error);
void options_clear (Options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, options_clear)

/* In any letter case. */
gboolean has_extension (const char *path, const char *extension);
