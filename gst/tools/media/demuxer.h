/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The packets of an input file, on a clock that has no jumps. */
#pragma once

#include "media/damage.h"
#include "media/ffmpeg.h"

typedef struct {
  AVFormatContext *file;
  AVStream *video;
  Damage *damage;
  gboolean is_picture;      /* An image format, though it may be animated. */
  gboolean has_one_picture; /* Any further ones in the file are its thumbnails or gain maps. */
  gboolean can_seek, has_ended;
  gint64 end; /* Of the latest packet of any stream. */

  /* Private. */
  GArray *clocks;
  gint64 latest_offset, video_end;
  gint64 video_end_byte;
} Demuxer;

/* Whether `path` is a file with something to read. The error does not name it. */
gboolean check_file (const char *path, GError **error);

/* "-" is standard input. The files that it reads are kept from being overwritten. The error does
 * not name the file. */
Demuxer *demuxer_open (const char *path, GError **error);
void demuxer_free (Demuxer *demuxer);

/* NULL at the end. Its times are in its stream's time base. */
AVPacket *demuxer_read (Demuxer *demuxer);
/* Goes to about `time`: to the key frame before it, in a file with an index. */
gboolean demuxer_seek (Demuxer *demuxer, gint64 time);

/* A time of one of the file's streams in nanoseconds. AV_NOPTS_VALUE stays as it is. */
gint64 stream_time (const AVStream *stream, gint64 timestamp);
/* When the packet is decoded, or AV_NOPTS_VALUE. */
gint64 demuxer_packet_time (const Demuxer *demuxer, const AVPacket *packet);
/* How long the file says that it is, if it has ended well before that; otherwise 0. */
gint64 demuxer_missed_length (const Demuxer *demuxer);

/* Whether the format lets times jump. */
static inline gboolean
demuxer_may_jump (const Demuxer *demuxer)
{
  return (demuxer->file->iformat->flags & AVFMT_TS_DISCONT) != 0;
}

static inline gboolean
file_is_quicktime (const AVFormatContext *file)
{
  return av_match_name ("mov", file->iformat->name);
}
