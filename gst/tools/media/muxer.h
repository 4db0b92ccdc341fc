/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* An output file. Any failure to write it ends the program. */
#pragma once

#include "media/container.h"

typedef struct {
  const Container *container;
  const char *name; /* For messages. */
  AVFormatContext *file;
  AVDictionary *options; /* The container's, to add to before muxer_start (). */
} Muxer;

/* Writes to `path`, or to standard output if that is NULL. */
Muxer *muxer_open (const Container *container, const char *name, const char *path);
void muxer_free (Muxer *muxer);

/* Opens the encoder, and adds a stream for it. Fails if it does not know one of `options`. */
AVStream *muxer_add_encoder (Muxer *muxer, AVCodecContext *encoder, AVDictionary **options);
/* Adds a stream for the packets of `source`. */
AVStream *muxer_add_copy (Muxer *muxer, const AVStream *source);
/* Writes the header, once every stream is added. */
void muxer_start (Muxer *muxer);

/* Takes `packet`, whose times are in `time_base`. */
void muxer_write (Muxer *muxer, const AVStream *stream, AVPacket *packet, AVRational time_base);
/* Sends `frame` to the encoder, or flushes it with NULL. Returns the packets that are ready. */
GPtrArray *muxer_encode (const Muxer *muxer, AVCodecContext *encoder, const AVFrame *frame);
void muxer_finish (Muxer *muxer);
