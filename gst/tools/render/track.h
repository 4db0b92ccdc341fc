/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* One track of sound or subtitles, on its way from the input to the output. */
#pragma once

#include "media/muxer.h"
#include "media/reader.h"

/* The part of the input that is written. */
typedef struct {
  gint64 start;    /* On the clock of the input's packets. */
  gint64 length;   /* May be G_MAXINT64. */
  gboolean is_cut; /* By --from or --to. */
} Span;

typedef struct Track Track;

struct Track {
  Muxer *muxer;
  const AVStream *source;
  char *name; /* For messages. */
  AVStream *stream;
  Span span;
  /* Takes a packet, whose times count from the span's start. NULL is the end. */
  void (*write) (Track *track, AVPacket *packet);
  void (*free) (Track *track);
};

/* Such as "sound track 2 (ita)". */
char *track_describe (const AVFormatContext *file, const AVStream *stream);
