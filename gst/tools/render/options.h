/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The command line. */
#pragma once

#include "media/settings.h"

#define MAX_SECONDS 1000000
#define NO_END G_MAXINT64

/* One --set. */
typedef struct {
  const char *text;  /* As it was typed. */
  const char *glass; /* NULL for the filter itself. */
  const char *property, *value;
} Setting;

typedef struct {
  char *input, *output; /* NULL with `check`. */
  char *scene_file, *subtitles, *subtitles_encoding;
  Setting *settings; /* In order, up to one with no `text`. */
  gboolean check;    /* Only check `scene_file`. */

  gint64 from, to;        /* From the input's first frame. `to` may be NO_END. */
  gboolean has_one_frame; /* The one that is showing at `from`. */
  gint64 still_duration;
  int width, height; /* 0 without --size. */
  gboolean sdr;
  EncoderSettings encoder;
} Options;

/* Starts the program: see program_start (). The options last until it exits. */
const Options *options_parse (int argc, char **argv);
