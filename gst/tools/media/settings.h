/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The options that a video encoder is opened with. */
#pragma once

#include "media/ffmpeg.h"

/* What the user has asked for. All may be 0. */
typedef struct {
  char *name, *crf;
  gint64 bitrate;
  char **options; /* KEY=VALUE. */
} EncoderSettings;

/* Our defaults for the encoder, the HDR metadata of `first` (which may be NULL), and then the
 * user's. */
AVDictionary *settings_for_encoder (AVCodecContext *context, const EncoderSettings *settings,
                                    const AVFrame *first);
