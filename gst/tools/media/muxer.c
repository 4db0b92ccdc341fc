/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "media/muxer.h"

#include <unistd.h>

#include "media/messages.h"

static void
check (const Muxer *muxer, int status)
{
  if (status < 0)
    fail ("Cannot write %s: %s", muxer->name,
          muxer->file && muxer->file->pb && muxer->file->pb->error
              ? av_err2str (muxer->file->pb->error)
              : ffmpeg_error (status));
  ffmpeg_forget_error ();
}

Muxer *
muxer_open (const Container *container, const char *name, const char *path)
{
  Muxer *muxer = g_memdup2 (&(Muxer){container, path ? name : "standard output"}, sizeof (Muxer));
  g_autofree char *url = g_strconcat (path ? "file:" : "pipe:1", path, NULL);

  if (!path && isatty (STDOUT_FILENO))
    fail ("Cannot write video to a terminal; pipe it to a program, or name a file");
  ffmpeg_forget_error ();
  av_dict_parse_string (&muxer->options, container->muxer_options, "=", ":", 0);
  check (muxer, avformat_alloc_output_context2 (&muxer->file, NULL, container->muxer, url));
  check (muxer, avio_open (&muxer->file->pb, url, AVIO_FLAG_WRITE));
  return muxer;
}

void
muxer_free (Muxer *muxer)
{
  avio_closep (&muxer->file->pb);
  avformat_free_context (muxer->file);
  av_dict_free (&muxer->options);
  g_free (muxer);
}

AVStream *
muxer_add_encoder (Muxer *muxer, AVCodecContext *encoder, AVDictionary **options)
{
  const char *name = encoder->codec->name;

  if (muxer->file->oformat->flags & AVFMT_GLOBALHEADER)
    encoder->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
  ffmpeg_forget_error ();

  int status = avcodec_open2 (encoder, NULL, options);

  if (status < 0)
    fail ("Cannot write %s: The encoder %s does not start (%s)", muxer->name, name,
          ffmpeg_error (status));
  if (options && av_dict_count (*options) > 0)
    fail ("The encoder %s has no option \"%s\"; ffmpeg -h encoder=%s lists them", name,
          av_dict_get (*options, "", NULL, AV_DICT_IGNORE_SUFFIX)->key, name);

  AVStream *stream = avformat_new_stream (muxer->file, NULL);

  avcodec_parameters_from_context (stream->codecpar, encoder);
  stream->time_base = encoder->time_base;
  return stream;
}

AVStream *
muxer_add_copy (Muxer *muxer, const AVStream *source)
{
  AVStream *stream = avformat_new_stream (muxer->file, NULL);

  avcodec_parameters_copy (stream->codecpar, source->codecpar);
  stream->codecpar->codec_tag = 0; /* Each container has its own. */
  stream->time_base = source->time_base;
  return stream;
}

void
muxer_start (Muxer *muxer)
{
  ffmpeg_forget_error ();
  check (muxer, avformat_write_header (muxer->file, &muxer->options));
}

void
muxer_write (Muxer *muxer, const AVStream *stream, AVPacket *packet, AVRational time_base)
{
  packet->stream_index = stream->index;
  packet->pos = -1;
  av_packet_rescale_ts (packet, time_base, stream->time_base);
  packet_add_codec_delay (packet, muxer->file);
  ffmpeg_forget_error ();
  check (muxer, av_interleaved_write_frame (muxer->file, packet));
  packet_free (packet);
}

GPtrArray *
muxer_encode (const Muxer *muxer, AVCodecContext *encoder, const AVFrame *frame)
{
  GPtrArray *packets = g_ptr_array_new ();

  ffmpeg_forget_error ();
  for (int status = avcodec_send_frame (encoder, frame);
       status != AVERROR (EAGAIN) && status != AVERROR_EOF;) {
    g_autoptr (AVPacket) packet = av_packet_alloc ();

    check (muxer, status);
    status = avcodec_receive_packet (encoder, packet);
    if (status == 0)
      g_ptr_array_add (packets, g_steal_pointer (&packet));
  }
  return packets;
}

void
muxer_finish (Muxer *muxer)
{
  ffmpeg_forget_error ();
  check (muxer, av_write_trailer (muxer->file));
  check (muxer, avio_closep (&muxer->file->pb));
}
