/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* An input file as sRGB pictures. A still is a video of one frame. */
#pragma once

#include "media/converter.h"
#include "media/reader.h"
#include "picture.h"

typedef struct {
  char *name; /* The path, in UTF-8. */
  gboolean is_still, is_gif;
  int width, height; /* Upright, in square pixels. */
  double duration_s; /* 0 if unknown. */
  double start_s;    /* Of the first frame by the file's own clock. Other times count from it. */
  double time_s;     /* Of the current frame. */
  double next_s;     /* That of the one after it; INFINITY at the end. */
  gboolean states_matrix;
  Box changed; /* Holds all that differs between the last two pictures. */

  /* Private. */
  enum AVColorSpace assumed_matrix;
  Reader *reader;
  Converter *converter, *tile_converter;
  Picture *picture;
  gboolean is_converted; /* The picture is the current frame's. */
  AVFrame *converted;    /* The samples that the picture was made from, where tiles are used. */
} Source;

/* At the first frame. A file that cannot be read ends the program. */
Source *source_open (const char *path);
/* The current frame as a still, which needs no closing. */
Source *source_freeze (Source *source);
/* Also warns of any damage in the file. */
void source_close (Source *source);

/* Goes to the frame that is showing at `time_s`, or else to the first. */
void source_seek (Source *source, double time_s);
/* There must be a next frame. */
void source_advance (Source *source);
/* The current frame, converted when it is first asked for. Borrowed. A picture that somebody holds
 * a reference to is given again for as long as it does not change. */
const Picture *source_picture (Source *source);

/* Whether they have one shape, as a recording and a scaled copy of it do. */
gboolean sources_are_alike (const Source *a, const Source *b);

/* For a video that does not state its matrix. */
void source_assume_matrix (Source *source, enum AVColorSpace matrix);
