/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The command line. */
#pragma once

#include "media/settings.h"

#define MAX_SECONDS 1000000
#define NO_END G_MAXINT64

typedef struct {
  char *input, *output; /* NULL with `check`. */
  char *scene_file, *subtitles, *subtitles_encoding;
  char **settings; /* Each --set, in order; never NULL. */
  gboolean check;  /* Only check `scene_file`. */

  gint64 from, to;        /* From the input's first frame. `to` may be NO_END. */
  gboolean has_one_frame; /* The one that is showing at `from`. */
  gint64 still_duration;
  int width, height; /* 0 without --size. */
  gboolean sdr;
  EncoderSettings encoder;
} Options;

/* Starts the program: see program_start (). */
void options_parse (Options *options, int argc, char **argv);
void options_clear (Options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, options_clear)
