/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The frames of a video, an animation or a picture, each with its time and its duration. Damage
 * never stops it: it gives what can be decoded. */
#pragma once

#include "media/demuxer.h"

/* Containers round their times, Matroska to a millisecond. */
#define TIME_TOLERANCE ((gint64) GST_MSECOND)

/* Takes a packet of one of the other streams. */
typedef void (*PacketFunc) (AVPacket *packet, gpointer data);

typedef struct {
  const char *path;
  Demuxer *demuxer;
  AVFrame *frame, *next; /* The current frame and the one after it; NULL past the end. */
  gint64 zero;           /* Where the file's first track starts. Frames' times count from here. */
  gint64 first_time;     /* Of the first frame. */
  gint64 duration;       /* As far as the file says; 0 if it does not. */
  AVRational rate;       /* The usual one, even if frames come at uneven times. */
  gboolean is_still;

  /* Private. */
  AVCodecContext *decoder;
  gint64 last_time, last_duration, unwanted_before, decoder_delay;
  gboolean has_started, keeps_packets;
  GQueue packets; /* Of the other streams. */
  GQueue unread;  /* Of the video: read, but not yet decoded. */
  PacketFunc on_packet;
  gpointer data;
} Reader;

/* At the first frame. With `keeps_packets`, those of the other streams wait for
 * reader_pass_packets (). The error does not name the file. */
Reader *reader_open (const char *path, gboolean keeps_packets, GError **error);
/* Also warns of any damage that it has met. */
void reader_free (Reader *reader);

/* Returns the current frame, or NULL at the end, and goes on to the next. */
AVFrame *reader_take (Reader *reader);
/* Goes to the frame that is showing at `time`, or else to the first or the last. A pipe goes only
 * forwards. */
void reader_seek (Reader *reader, gint64 time);

/* Hands over the packets that are waiting, and each later one as it is read. */
void reader_pass_packets (Reader *reader, PacketFunc on_packet, gpointer data);
/* Reads on without decoding, until every stream is past `time`. */
void reader_skim (Reader *reader, gint64 time);

/* A decoder whose errors count as the file's damage, or NULL. */
AVCodecContext *reader_open_decoder (const Reader *reader, const AVStream *stream);
