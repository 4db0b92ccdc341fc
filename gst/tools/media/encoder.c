/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "media/encoder.h"

#include <libavutil/hwcontext.h>

#include "media/converter.h"
#include "media/graph.h"
#include "media/messages.h"

/* Time bases that are exact for every usual frame rate. MPEG-4's has to fit in 16 bits. */
#define TICKS ((AVRational){1, 120000})
#define MPEG4_TICKS ((AVRational){1, 60000})
#define FIXED_RATE_CODECS "mpeg1video,mpeg2video,dvvideo"
/* Browsers slow a GIF down if its frames are any closer. */
#define GIF_TICK (10 * (gint64) GST_MSECOND)
#define GIF_MIN_INTERVAL (2 * GIF_TICK)
/* A GIF's frames wait for their palette, so a long one gets a new palette after so many bytes. */
#define PALETTE_BYTES (256 << 20)
#define PALETTE_FILTERS "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=bayer:bayer_scale=4"

struct Encoder {
  Muxer *muxer;
  AVCodecContext *context;
  AVStream *stream;
  Converter *converter;
  GHashTable *durations;   /* Of the frames in the encoder, by time. These are in its time base, */
  gint64 last, end, delay; /* and so are these. */
  gboolean has_packets;

  Graph *palette;
  gsize palette_bytes;
  gint64 gif_time, gif_end; /* Of the last frame. */
};

Format
encoder_format (const Container *container, Choice choice, Format format)
{
  const AVPixFmtDescriptor *pixels = av_pix_fmt_desc_get (choice.pixels);
  enum AVCodecID id = choice.codec->id;
  gboolean is_interlaced = format.field_order != AV_FIELD_PROGRESSIVE;

  format = format_with_pixels (format, choice.pixels);
  if (container->is_image)
    format = format_with_square_pixels (format);
  if (id == AV_CODEC_ID_MJPEG) {
    format.range = AVCOL_RANGE_JPEG;
    format.matrix = AVCOL_SPC_BT470BG;
  } else if (format.matrix != AVCOL_SPC_RGB && pixels->nb_components >= 3 &&
             (id == AV_CODEC_ID_PRORES || id == AV_CODEC_ID_RAWVIDEO || id == AV_CODEC_ID_MPEG4)) {
    format.range = AVCOL_RANGE_MPEG; /* These codecs cannot signal full range. */
  }
  /* Each field of an interlaced frame has its own chroma. */
  if (id == AV_CODEC_ID_H264 || id == AV_CODEC_ID_HEVC || id == AV_CODEC_ID_MPEG4 ||
      (id == AV_CODEC_ID_AV1 && !container->is_image)) {
    format.width -= format.width % (1 << pixels->log2_chroma_w);
    format.height -= format.height % (1 << (pixels->log2_chroma_h + is_interlaced));
  }
  return format;
}

/* For an encoder that takes only frames on its device, such as VA-API's. */
static void
use_device (AVCodecContext *context)
{
  const enum AVPixelFormat *taken = encoder_pixel_formats (context->codec);
  const AVCodecHWConfig *config = avcodec_get_hw_config (context->codec, 0);
  AVBufferRef *device = NULL;

  for (; taken && *taken != AV_PIX_FMT_NONE; taken++)
    if (*taken == context->pix_fmt)
      return;
  if (!config)
    return;
  ffmpeg_forget_error ();

  int status = av_hwdevice_ctx_create (&device, config->device_type, NULL, NULL, 0);

  if (status >= 0) {
    context->hw_frames_ctx = av_hwframe_ctx_alloc (device);

    AVHWFramesContext *frames = (AVHWFramesContext *) context->hw_frames_ctx->data;

    frames->sw_format = context->pix_fmt;
    frames->format = context->pix_fmt = config->pix_fmt;
    frames->width = context->width;
    frames->height = context->height;
    status = av_hwframe_ctx_init (context->hw_frames_ctx);
  }
  av_buffer_unref (&device);
  if (status < 0)
    fail ("The encoder %s finds no %s device (%s)", context->codec->name,
          av_hwdevice_get_type_name (config->device_type), ffmpeg_error (status));
}

static AVCodecContext *
describe (const AVCodec *codec, const Format *format, gboolean states_matrix, AVRational rate)
{
  AVCodecContext *context = avcodec_alloc_context3 (codec);

  context->pix_fmt = codec->id == AV_CODEC_ID_GIF ? AV_PIX_FMT_PAL8 : format->pixels;
  context->width = format->width;
  context->height = format->height;
  context->sample_aspect_ratio = format->pixel_aspect;
  context->field_order = format->field_order;
  context->color_range = format->range;
  context->colorspace = states_matrix ? format->matrix : AVCOL_SPC_UNSPECIFIED;
  context->color_primaries = format->primaries;
  context->color_trc = format->transfer;
  context->chroma_sample_location = format->chroma_site;
  context->framerate = rate;
  context->time_base = codec->id == AV_CODEC_ID_MPEG4 ? MPEG4_TICKS
                       : av_match_name (avcodec_get_name (codec->id), FIXED_RATE_CODECS)
                           ? av_inv_q (rate)
                           : TICKS;
  context->thread_count = 0;
  if (format->field_order != AV_FIELD_PROGRESSIVE)
    context->flags |= AV_CODEC_FLAG_INTERLACED_DCT | AV_CODEC_FLAG_INTERLACED_ME;
  return context;
}

Encoder *
encoder_new (Muxer *muxer, const AVCodec *codec, const EncoderSettings *settings,
             const Format *format, gboolean states_matrix, AVRational rate, const AVFrame *first)
{
  static const int hdr_metadata[][2] = {
      {AV_FRAME_DATA_MASTERING_DISPLAY_METADATA, AV_PKT_DATA_MASTERING_DISPLAY_METADATA},
      {AV_FRAME_DATA_CONTENT_LIGHT_LEVEL, AV_PKT_DATA_CONTENT_LIGHT_LEVEL},
  };
  Encoder *encoder = g_new (Encoder, 1);
  AVCodecContext *context = describe (codec, format, states_matrix, rate);
  AVDictionary *options = settings_for_encoder (context, settings, first);

  use_device (context);
  *encoder = (Encoder){muxer,
                       context,
                       muxer_add_encoder (muxer, context, &options),
                       converter_new (format, FALSE),
                       g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL),
                       .last = -1,
                       .gif_time = -GIF_MIN_INTERVAL};
  av_dict_free (&options);
  encoder->stream->avg_frame_rate = rate;
  encoder->stream->sample_aspect_ratio = format->pixel_aspect;
  if (codec->id == AV_CODEC_ID_HEVC && muxer->container->is_quicktime)
    encoder->stream->codecpar->codec_tag =
        MKTAG ('h', 'v', 'c', '1'); /* Apple's players need it. */
  for (guint i = 0; first && i < G_N_ELEMENTS (hdr_metadata); i++) {
    const AVFrameSideData *side = av_frame_get_side_data (first, hdr_metadata[i][0]);

    if (side)
      stream_add_side_data (encoder->stream, hdr_metadata[i][1], side->data, side->size);
  }
  return encoder;
}

void
encoder_free (Encoder *encoder)
{
  avcodec_free_context (&encoder->context);
  converter_free (encoder->converter);
  g_hash_table_unref (encoder->durations);
  g_clear_pointer (&encoder->palette, graph_free);
  g_free (encoder);
}

/* Matroska rounds times to a millisecond. A time that near to the frame rate's grid is put back on
 * it, so that editors see a constant rate. */
static gint64
to_ticks (const AVCodecContext *context, gint64 time)
{
  AVRational interval = av_inv_q (context->framerate);
  gint64 n_frames = av_rescale_q (time, NANOSECONDS, interval);

  if (ABS (av_rescale_q (n_frames, interval, NANOSECONDS) - time) < (gint64) GST_MSECOND * 3 / 4)
    return av_rescale_q (n_frames, interval, context->time_base);
  return av_rescale_q (time, NANOSECONDS, context->time_base);
}

/* An MP4's duration is the sum of its DTS steps. DTS lags PTS by the number of frames that the
 * encoder reorders. If the last frames are far apart, the last packet makes up the lag. */
static void
catch_up (const Encoder *encoder, AVPacket *last)
{
  last->dts = MAX (last->dts, last->pts - encoder->delay);
  if (encoder->end - encoder->delay > last->dts && encoder->muxer->container->is_quicktime)
    last->duration = encoder->end - encoder->delay - last->dts;
}

static void
write_packets (Encoder *encoder, const AVFrame *frame)
{
  g_autoptr (GPtrArray) packets = muxer_encode (encoder->muxer, encoder->context, frame);

  for (guint i = 0; i < packets->len; i++) {
    AVPacket *packet = packets->pdata[i];
    const gint64 *times = g_hash_table_lookup (encoder->durations, &packet->pts);

    if (times)
      packet->duration = times[1];
    g_hash_table_remove (encoder->durations, &packet->pts);
    if (!encoder->has_packets)
      encoder->delay = packet->pts - packet->dts;
    encoder->has_packets = TRUE;
    if (!frame && i == packets->len - 1)
      catch_up (encoder, packet);
    muxer_write (encoder->muxer, encoder->stream, packet, encoder->context->time_base);
  }
}

static AVFrame *
upload (const AVCodecContext *context, AVFrame *frame)
{
  AVFrame *uploaded = av_frame_alloc ();
  int status = av_hwframe_get_buffer (context->hw_frames_ctx, uploaded, 0);

  if (status < 0 || (status = av_hwframe_transfer_data (uploaded, frame, 0)) < 0)
    fail ("Cannot send a frame to %s: %s", context->codec->name, ffmpeg_error (status));
  av_frame_copy_props (uploaded, frame);
  frame_free (frame);
  return uploaded;
}

/* Takes `frame`. */
static void
encode (Encoder *encoder, AVFrame *frame)
{
  const AVCodecContext *context = encoder->context;
  /* No two frames may have one time, even on the container's own clock. */
  gint64 step = av_rescale_q_rnd (1, encoder->stream->time_base, context->time_base, AV_ROUND_UP);
  gint64 time = MAX (to_ticks (context, frame->pts), encoder->last < 0 ? 0 : encoder->last + step);

  encoder->end = MAX (to_ticks (context, frame->pts + FRAME_DURATION (frame)), time + step);
  frame->pts = encoder->last = time;
  FRAME_DURATION (frame) = encoder->end - time;
  frame->pict_type = AV_PICTURE_TYPE_NONE; /* Or it would repeat the input's key frames. */
  frame->quality = context->global_quality;
  frame->colorspace = context->colorspace;
  g_hash_table_add (encoder->durations,
                    g_memdup2 ((gint64[]){time, encoder->end - time}, 2 * sizeof (gint64)));
  if (context->hw_frames_ctx)
    frame = upload (context, frame);
  write_packets (encoder, frame);
  frame_free (frame);
}

static void
finish_palette (Encoder *encoder)
{
  graph_push (encoder->palette, NULL);
  for (AVFrame *frame; (frame = graph_pull (encoder->palette));)
    encode (encoder, frame);
  g_clear_pointer (&encoder->palette, graph_free);
  encoder->palette_bytes = 0;
}

static void
add_to_gif (Encoder *encoder, AVFrame *frame)
{
  gint64 time =
      MAX (av_rescale (frame->pts, 1, GIF_TICK) * GIF_TICK, encoder->gif_time + GIF_MIN_INTERVAL);

  encoder->gif_end = frame->pts + FRAME_DURATION (frame);
  if (encoder->gif_time >= 0 && time + (gint64) GST_MSECOND >= encoder->gif_end) {
    warn ("A GIF shows at most 50 frames a second, so some are left out");
    frame_free (frame);
    return;
  }
  frame->pts = encoder->gif_time = time;
  if (!encoder->palette)
    encoder->palette = graph_new (frame, PALETTE_FILTERS);
  encoder->palette_bytes += (gsize) 4 * frame->width * frame->height;
  graph_push (encoder->palette, frame);
  if (encoder->palette_bytes > PALETTE_BYTES)
    finish_palette (encoder);
}

void
encoder_write (Encoder *encoder, AVFrame *frame)
{
  frame = converter_run (encoder->converter, frame);
  if (encoder->context->codec_id == AV_CODEC_ID_GIF)
    add_to_gif (encoder, frame);
  else
    encode (encoder, frame);
}

void
encoder_finish (Encoder *encoder)
{
  if (encoder->palette)
    finish_palette (encoder);
  write_packets (encoder, NULL);
  if (encoder->context->codec_id == AV_CODEC_ID_GIF) {
    gint64 shown = MAX (encoder->gif_end - encoder->gif_time, GIF_MIN_INTERVAL);

    av_opt_set_int (encoder->muxer->file->priv_data, "final_delay",
                    MIN (av_rescale (shown, 1, GIF_TICK), G_MAXUINT16), 0);
  }
}
