/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The video stream of an output file. */
#pragma once

#include "media/muxer.h"
#include "media/settings.h"

typedef struct Encoder Encoder;

/* `format` in the chosen pixels, with the range and the size that the encoder takes. */
Format encoder_format (const Container *container, Choice choice, Format format);

/* `first` is a frame with the video's HDR metadata, or NULL. Without `states_matrix`, the matrix of
 * `format` was only assumed, and is not written. */
Encoder *encoder_new (Muxer *muxer, const AVCodec *codec, const EncoderSettings *settings,
                      const Format *format, gboolean states_matrix, AVRational rate,
                      const AVFrame *first);
void encoder_free (Encoder *encoder);

/* Takes `frame`, which may be of any format, and is timed from the output's start. */
void encoder_write (Encoder *encoder, AVFrame *frame);
void encoder_finish (Encoder *encoder);
