/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What both programs do first. */
#pragma once

#include <glib.h>

typedef struct {
  const char *usage, *summary, *examples; /* For --help. */
  const GOptionEntry *entries;            /* --version and GStreamer's own are added. */
  gpointer data;                          /* For their callbacks. */
} CommandLine;

/* Sets up the locale, FFmpeg's log and GStreamer, and reads the options. Exits after --help and
 * --version, and on wrong options. */
void program_start (const CommandLine *line, int argc, char **argv);
