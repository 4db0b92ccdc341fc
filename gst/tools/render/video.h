/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The picture's way from the decoder, through the glass and the encoder, to the muxer. */
#pragma once

#include "options.h"
#include "output.h"

typedef struct {
  const GstCaps
      *caps; /* Of the first frame. Later ones are fitted to it. Read only by video_add (). */
  GstVideoOrientationMethod orientation;
  gboolean has_uneven_frames; /* In time, whatever rate the caps state. */
  gboolean is_image;          /* A picture's RGB is not worth a format that few players take. */
  GstElement *repeater;       /* Or NULL. It comes after the conversion, which is then done once. */
  int n_frames, done_ms;      /* Atomic: what has been drawn, and its running time. */
} Video;

/* Returns the first element. `video` must outlive the pipeline's run. */
GstElement *video_add (Video *video, const Output *output, const Options *options);
