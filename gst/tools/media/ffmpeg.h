/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* FFmpeg's libraries, with the differences between their versions kept in this one place. */
#pragma once

#include <gst/gst.h>
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/avstring.h>
#include <libavutil/opt.h>
#include <libavutil/pixdesc.h>

/* The unit of every time in the programs, as in GStreamer. */
#define NANOSECONDS ((AVRational){1, GST_SECOND})
#define SECONDS(time) ((double) (time) / GST_SECOND)

#define FFMPEG_6_0 (LIBAVCODEC_VERSION_MAJOR >= 60)
#define FFMPEG_6_1 (LIBAVCODEC_VERSION_INT >= AV_VERSION_INT (60, 31, 100))
#define FFMPEG_7_0 (LIBAVCODEC_VERSION_MAJOR >= 61)
#define FFMPEG_7_1 (LIBAVCODEC_VERSION_INT >= AV_VERSION_INT (61, 19, 100))

#if FFMPEG_6_0
#define FRAME_DURATION(frame) ((frame)->duration)
#else
#define FRAME_DURATION(frame) ((frame)->pkt_duration)
#endif

/* Uninitialised. Like g_malloc (), it does not return without memory. */
AVFrame *frame_new (enum AVPixelFormat pixels, int width, int height);
void frame_free (AVFrame *frame);
void packet_free (AVPacket *packet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AVFrame, frame_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AVPacket, packet_free)

/* Keeps FFmpeg's log off the terminal. An error goes to the Damage that is its context's `opaque`,
 * if there is one, and to ffmpeg_error (). */
void ffmpeg_capture_log (void);
/* Why a call returned `code`: what this thread has logged since ffmpeg_forget_error (), or else the
 * code's own text. It is good until the next call. */
const char *ffmpeg_error (int code);
void ffmpeg_forget_error (void);

/* AV_FIELD_PROGRESSIVE, AV_FIELD_TT or AV_FIELD_BB. */
enum AVFieldOrder frame_field_order (const AVFrame *frame);
void frame_set_field_order (AVFrame *frame, enum AVFieldOrder order);
/* Cuts off what the container says is not part of the picture. */
void frame_crop_as_stream (AVFrame *frame, const AVStream *stream);

/* NULL if there is none. `size` may be NULL. */
const void *stream_side_data (const AVStream *stream, enum AVPacketSideDataType type, size_t *size);
void stream_add_side_data (AVStream *stream, enum AVPacketSideDataType type, const void *data,
                           size_t size);

/* Matroska stores Opus later by its encoder's delay. Before FFmpeg 6 the muxer left that out. */
void packet_add_codec_delay (AVPacket *packet, const AVFormatContext *file);

/* Whether the file is one picture that is stored as several streams. */
gboolean file_has_tiles (const AVFormatContext *file);
/* Ends with AV_PIX_FMT_NONE. NULL if it takes any. */
const enum AVPixelFormat *encoder_pixel_formats (const AVCodec *codec);
