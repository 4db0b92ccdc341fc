/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The frames to draw on: those of a file, of a picture that is repeated, or of a pattern. */
#pragma once

#include "media/reader.h"
#include "options.h"
#include "pipeline.h"

typedef struct {
  Reader *reader; /* NULL for a pattern. */
  AVFrame *frame; /* The next to be taken, timed from the input's first; NULL at the end. */
  AVRational rate;
  gint64 duration; /* 0 if unknown. */
  gboolean is_picture, is_still;

  /* Private. */
  GstElement *pattern;
  GstAppSink *sink;
} Input;

/* At the frame that is showing at the options' `from`. */
Input input_open (const Options *options);
void input_clear (Input *input);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Input, input_clear)

/* Returns `frame`, and reads the next. */
AVFrame *input_take (Input *input);
