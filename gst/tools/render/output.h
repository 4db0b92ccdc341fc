/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The muxer and the file. */
#pragma once

#include "container.h"

typedef struct {
  const Container *container;
  GstElement *pipeline, *muxer;
  GstClockTime start; /* The running time that becomes the file's 0. */
} Output;

/* Adds a muxer that writes to `path`. */
Output output_add (GstElement *pipeline, const Container *container, const char *path);

/* Makes a track of what `last` gives. `kind` is "video", "audio" or "subtitle". */
void output_add_track (const Output *output, GstElement *last, const char *kind);
