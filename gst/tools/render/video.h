/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Each frame is converted to the output's size and format, gets its glass, and is encoded. */
#pragma once

#include "drawing.h"
#include "input.h"
#include "media/converter.h"
#include "media/encoder.h"

typedef struct {
  Converter *converter;
  Drawing *drawing;
  Encoder *encoder;
  int width, height; /* Of the first frame, as stored. */
  AVFrame *still;    /* A picture, once it is converted. */
} Video;

/* Adds the video stream, with a warning for each thing that it cannot keep. */
Video video_open (const Input *input, Muxer *muxer, const Options *options);
void video_clear (Video *video);

/* Takes `frame`, and writes it `shift` later than the time that its glass is drawn for. */
void video_write (Video *video, const Input *input, AVFrame *frame, gint64 shift);
