/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "media/ffmpeg.h"

#include "media/damage.h"

#define MAX_LINE 256

/* The first error is kept, because later ones only follow from it. */
static _Thread_local char first_error[MAX_LINE];

AVFrame *
frame_new (enum AVPixelFormat pixels, int width, int height)
{
  AVFrame *frame = av_frame_alloc ();

  frame->format = pixels;
  frame->width = width;
  frame->height = height;
  if (av_frame_get_buffer (frame, 0) < 0)
    g_error ("There is not enough memory for a %dx%d frame", width, height);
  return frame;
}

void
frame_free (AVFrame *frame)
{
  av_frame_free (&frame);
}

void
packet_free (AVPacket *packet)
{
  av_packet_free (&packet);
}

static void
on_log (void *context, int level, const char *format, va_list arguments)
{
  const AVClass *class = context ? *(const AVClass **) context : NULL;
  char line[MAX_LINE];

  if (level > AV_LOG_ERROR)
    return;
  g_vsnprintf (line, sizeof line, format, arguments);
  g_strcanon (g_strstrip (line), G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "()[]<>=+-*/.,:'\"_%",
              ' ');
  if (!*first_error)
    g_strlcpy (first_error, line, sizeof first_error);
  if (!class)
    return;
  if (class == avcodec_get_class () && ((AVCodecContext *) context)->opaque)
    damage_note (((AVCodecContext *) context)->opaque, line);
  if (class == avformat_get_class () && ((AVFormatContext *) context)->opaque) {
    AVFormatContext *file = context;

    damage_note_at_byte (file->opaque, file->pb ? avio_tell (file->pb) : 0, line);
  }
}

void
ffmpeg_capture_log (void)
{
  av_log_set_level (AV_LOG_ERROR);
  av_log_set_callback (on_log);
  g_setenv ("SVT_LOG", "1", FALSE); /* SVT-AV1 prints its settings itself. */
}

const char *
ffmpeg_error (int code)
{
  if (!*first_error)
    av_strerror (code, first_error, sizeof first_error);
  return first_error;
}

void
ffmpeg_forget_error (void)
{
  *first_error = '\0';
}

enum AVFieldOrder
frame_field_order (const AVFrame *frame)
{
#if FFMPEG_6_1
  gboolean is_interlaced = frame->flags & AV_FRAME_FLAG_INTERLACED;
  gboolean is_top_first = frame->flags & AV_FRAME_FLAG_TOP_FIELD_FIRST;
#else
  gboolean is_interlaced = frame->interlaced_frame, is_top_first = frame->top_field_first;
#endif

  return !is_interlaced ? AV_FIELD_PROGRESSIVE : is_top_first ? AV_FIELD_TT : AV_FIELD_BB;
}

void
frame_set_field_order (AVFrame *frame, enum AVFieldOrder order)
{
#if FFMPEG_6_1
  frame->flags &= ~(AV_FRAME_FLAG_INTERLACED | AV_FRAME_FLAG_TOP_FIELD_FIRST);
  frame->flags |= (order != AV_FIELD_PROGRESSIVE ? AV_FRAME_FLAG_INTERLACED : 0) |
                  (order == AV_FIELD_TT ? AV_FRAME_FLAG_TOP_FIELD_FIRST : 0);
#endif
#if !FFMPEG_7_0
  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  frame->interlaced_frame = order != AV_FIELD_PROGRESSIVE;
  frame->top_field_first = order == AV_FIELD_TT;
  G_GNUC_END_IGNORE_DEPRECATIONS
#endif
}

void
frame_crop_as_stream (AVFrame *frame, const AVStream *stream)
{
#if FFMPEG_7_1
  const guint8 *sides = stream_side_data (stream, AV_PKT_DATA_FRAME_CROPPING, NULL);

  if (!sides)
    return;
  frame->crop_top = GST_READ_UINT32_LE (sides);
  frame->crop_bottom = GST_READ_UINT32_LE (sides + 4);
  frame->crop_left = GST_READ_UINT32_LE (sides + 8);
  frame->crop_right = GST_READ_UINT32_LE (sides + 12);
  if (av_frame_apply_cropping (frame, AV_FRAME_CROP_UNALIGNED) < 0)
    frame->crop_top = frame->crop_bottom = frame->crop_left = frame->crop_right = 0;
#endif
}

const void *
stream_side_data (const AVStream *stream, enum AVPacketSideDataType type, size_t *size)
{
#if FFMPEG_6_1
  const AVPacketSideData *found = av_packet_side_data_get (
      stream->codecpar->coded_side_data, stream->codecpar->nb_coded_side_data, type);

  if (size)
    *size = found ? found->size : 0;
  return found ? found->data : NULL;
#else
  return av_stream_get_side_data (stream, type, size);
#endif
}

void
stream_add_side_data (AVStream *stream, enum AVPacketSideDataType type, const void *data,
                      size_t size)
{
#if FFMPEG_6_1
  av_packet_side_data_add (&stream->codecpar->coded_side_data,
                           &stream->codecpar->nb_coded_side_data, type, av_memdup (data, size),
                           size, 0);
#else
  av_stream_add_side_data (stream, type, av_memdup (data, size), size);
#endif
}

void
packet_add_codec_delay (AVPacket *packet, const AVFormatContext *file)
{
#if !FFMPEG_6_0
  const AVStream *stream = file->streams[packet->stream_index];
  gint64 delay =
      av_rescale_q (stream->codecpar->initial_padding, (AVRational){1, 48000}, stream->time_base);

  if (stream->codecpar->codec_id == AV_CODEC_ID_OPUS) {
    packet->pts += delay;
    packet->dts += delay;
  }
#endif
}

gboolean
file_has_tiles (const AVFormatContext *file)
{
#if FFMPEG_7_0
  for (guint i = 0; i < file->nb_stream_groups; i++)
    if (file->stream_groups[i]->type == AV_STREAM_GROUP_PARAMS_TILE_GRID)
      return TRUE;
#endif
  return FALSE;
}

const enum AVPixelFormat *
encoder_pixel_formats (const AVCodec *codec)
{
#if FFMPEG_7_1
  const void *formats = NULL;

  avcodec_get_supported_config (NULL, codec, AV_CODEC_CONFIG_PIX_FORMAT, 0, &formats, NULL);
  return formats;
#else
  return codec->pix_fmts;
#endif
}
