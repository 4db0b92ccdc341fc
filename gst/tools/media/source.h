/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* An input file, read forwards. A still is a video of one frame. */
#pragma once

#include "media/colour.h"
#include "media/decoder.h"

typedef struct {
  const char *path;
  gboolean is_still;
  int width, height; /* Upright, in square pixels. */
  double duration_s; /* 0 if unknown. */
  double time_s;     /* Stream time of the current frame. */
  double next_s;     /* That of the one after it; INFINITY at the end. */
  gboolean states_matrix;

  /* Private. */
  GstVideoColorMatrix assumed_matrix;
  Decoder *decoder;
  GstSample *sample, *next;
  GstVideoInfo info;
  ColourConverter *converter;
  Picture *picture;
} Source;

/* Whether `path` is a file with something to read. The error does not name it. */
gboolean source_check_file (const char *path, GError **error);

/* At the first frame. Errors name the file. */
Source *source_open (const char *path, GError **error);
void source_free (Source *source);

gboolean source_rewind (Source *source, GError **error);
/* Goes to the frame that is showing at `time_s`, or else to the first. */
gboolean source_seek (Source *source, double time_s, GError **error);
/* There must be a next frame. */
gboolean source_advance (Source *source, GError **error);
/* The current frame, converted when it is first asked for. Borrowed. */
const Picture *source_picture (Source *source);

/* For a video that does not state its matrix. */
void source_assume_matrix (Source *source, GstVideoColorMatrix matrix);
