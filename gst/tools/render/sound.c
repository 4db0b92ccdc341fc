/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "sound.h"

#include "media/graph.h"
#include "media/messages.h"

#define MAX_LOSSY_RATE 48000 /* What every player takes. */
#define MAX_CHANNELS 64
#define MAX_SURROUND_CHANNELS 8
#define MAX_FLAC_BITS 24 /* What FFmpeg's encoder writes. */
#define BITS_PER_S_PER_CHANNEL 96000
#define MAX_BITS_PER_SAMPLE 5 /* AAC's limit is 6. */
/* A decoder needs this much of what comes before the start. An edit list hides it. */
#define PRE_ROLL (100 * (gint64) GST_MSECOND)
#define SIDES (AV_CH_SIDE_LEFT | AV_CH_SIDE_RIGHT)
#define BACKS (AV_CH_BACK_LEFT | AV_CH_BACK_RIGHT)

/* The layouts that every decoder knows. Each list ends with 0. */
static const guint64 aac_layouts[] = {AV_CH_LAYOUT_MONO,         AV_CH_LAYOUT_STEREO,
                                      AV_CH_LAYOUT_SURROUND,     AV_CH_LAYOUT_4POINT0,
                                      AV_CH_LAYOUT_5POINT0_BACK, AV_CH_LAYOUT_5POINT1_BACK,
                                      AV_CH_LAYOUT_7POINT1,      0};
static const guint64 opus_layouts[] = {
    AV_CH_LAYOUT_MONO,    AV_CH_LAYOUT_STEREO,       AV_CH_LAYOUT_SURROUND,
    AV_CH_LAYOUT_QUAD,    AV_CH_LAYOUT_5POINT0_BACK, AV_CH_LAYOUT_5POINT1_BACK,
    AV_CH_LAYOUT_6POINT1, AV_CH_LAYOUT_7POINT1,      0};

typedef struct {
  Track track;
  AVCodecContext *decoder, *encoder; /* No encoder for a copy. */
  SoundFormat *learnt;
  gboolean can_start_again;
  gint64 next; /* When the next sample is due, or the next packet of a copy. */

  char *conversion; /* The filter that gives any frame the encoder's format, */
  Graph *converter; /* and its graph for the input's current format. */
  Graph *framer;    /* Fills gaps, cuts at the ends, and makes frames of the encoder's size. */
} Sound;

/* Channels with no stated positions get the standard layout for their number, or 0 if none has
 * that many. */
static guint64
mask_of (const AVChannelLayout *layout)
{
  if (layout->order != AV_CHANNEL_ORDER_UNSPEC && layout->order != AV_CHANNEL_ORDER_AMBISONIC)
    return av_channel_layout_subset (layout, G_MAXUINT64);
  return layout->nb_channels <= MAX_SURROUND_CHANNELS ? opus_layouts[layout->nb_channels - 1] : 0;
}

/* libavfilter needs a position for each channel. */
static void
give_positions (AVChannelLayout *layout)
{
  guint64 mask = mask_of (layout);

  if (layout->order == AV_CHANNEL_ORDER_UNSPEC)
    av_channel_layout_from_mask (layout, mask ? mask : G_MAXUINT64 >> (64 - layout->nb_channels));
}

/* A single pair of surround channels may be called "side" or "back". */
static guint64
with_surrounds_at_back (guint64 mask)
{
  return mask & BACKS || (mask & SIDES) != SIDES ? mask : (mask & ~SIDES) | BACKS;
}

static gboolean
holds (guint64 layout, guint64 mask)
{
  return !(mask & ~layout) || !(with_surrounds_at_back (mask) & ~with_surrounds_at_back (layout));
}

/* The smallest of `layouts` that has every channel of `mask`, or else the largest. */
static guint64
standard_layout (const guint64 *layouts, guint64 mask)
{
  int n_channels = av_popcount64 (mask);

  if (n_channels == 1 || (n_channels == 2 && !(mask & AV_CH_FRONT_CENTER)))
    return layouts[n_channels - 1];
  while (!holds (layouts[0], mask) && layouts[1])
    layouts++;
  return layouts[0];
}

static gboolean
is_lossless (const Sound *sound)
{
  return !(sound->decoder->codec_descriptor->props & AV_CODEC_PROP_LOSSY);
}

/* 24-bit sound is decoded into 32-bit samples. */
static int
bits_of (const AVCodecContext *decoder)
{
  gboolean is_padded = av_get_packed_sample_fmt (decoder->sample_fmt) == AV_SAMPLE_FMT_S32 &&
                       decoder->bits_per_raw_sample > 0 && decoder->bits_per_raw_sample <= 24;

  return is_padded ? 24 : 8 * av_get_bytes_per_sample (decoder->sample_fmt);
}

static const char *
choose_lossless (const Sound *sound, guint64 mask)
{
  const AVCodecContext *decoder = sound->decoder;
  enum AVSampleFormat samples = av_get_packed_sample_fmt (decoder->sample_fmt);
  gboolean has_positions = decoder->ch_layout.order != AV_CHANNEL_ORDER_UNSPEC;
  int n_channels = av_popcount64 (mask);

  /* Only QuickTime stores a channel layout for PCM. */
  if (!sound->track.muxer->container->is_quicktime && has_positions && n_channels > 2 &&
      n_channels <= MAX_SURROUND_CHANNELS)
    return "flac";
  if (samples == AV_SAMPLE_FMT_FLT || samples == AV_SAMPLE_FMT_DBL)
    return samples == AV_SAMPLE_FMT_FLT ? "pcm_f32le" : "pcm_f64le";
  return bits_of (decoder) <= 16   ? "pcm_s16le"
         : bits_of (decoder) <= 24 ? "pcm_s24le"
                                   : "pcm_s32le";
}

static void
describe_lossless (const Sound *sound, AVCodecContext *encoder, guint64 mask)
{
  int bits = bits_of (sound->decoder);

  encoder->sample_fmt = encoder->codec_id == AV_CODEC_ID_PCM_F32LE   ? AV_SAMPLE_FMT_FLT
                        : encoder->codec_id == AV_CODEC_ID_PCM_F64LE ? AV_SAMPLE_FMT_DBL
                        : bits <= 16                                 ? AV_SAMPLE_FMT_S16
                                                                     : AV_SAMPLE_FMT_S32;
  if (sound->learnt->rate || sound->decoder->ch_layout.order == AV_CHANNEL_ORDER_CUSTOM)
    av_channel_layout_from_mask (&encoder->ch_layout, mask);
  else
    av_channel_layout_copy (&encoder->ch_layout, &sound->decoder->ch_layout);
  if (encoder->codec_id == AV_CODEC_ID_FLAC && is_lossless (sound) && bits > MAX_FLAC_BITS)
    warn ("For %s, %s goes from %d to %d bits", container_name (sound->track.muxer->container),
          sound->track.name, bits, MAX_FLAC_BITS);
}

static void
describe_lossy (const Sound *sound, AVCodecContext *encoder, guint64 mask)
{
  const char *container = container_name (sound->track.muxer->container);
  gboolean is_aac = encoder->codec_id == AV_CODEC_ID_AAC;
  guint64 layout = standard_layout (is_aac ? aac_layouts : opus_layouts, mask);
  int rate = encoder->sample_rate;
  g_autofree char *hertz = g_strdup_printf ("%d", rate);

  if (!is_aac || !av_match_name (hertz, "8000,11025,12000,16000,22050,24000,32000,44100"))
    encoder->sample_rate = MAX_LOSSY_RATE;
  encoder->sample_fmt = is_aac ? AV_SAMPLE_FMT_FLTP : AV_SAMPLE_FMT_FLT;
  av_channel_layout_from_mask (&encoder->ch_layout, layout);
  encoder->bit_rate = (gint64) MIN (encoder->ch_layout.nb_channels, 6) *
                      MIN (BITS_PER_S_PER_CHANNEL, MAX_BITS_PER_SAMPLE * encoder->sample_rate);
  warn ("For %s, %s is encoded again, as %s", container, sound->track.name,
        is_aac ? "AAC" : "Opus");
  if (rate > encoder->sample_rate)
    warn ("For %s, %s goes from %d to %d Hz", container, sound->track.name, rate,
          encoder->sample_rate);
  if (av_popcount64 (mask) > 2 && !holds (layout, mask))
    warn ("For %s, the %d channels of %s are mixed to 7.1", container, av_popcount64 (mask),
          sound->track.name);
}

static char *
describe_conversion (const AVCodecContext *encoder)
{
  AVChannelLayout layout = encoder->ch_layout;
  char name[1024];

  give_positions (&layout);
  av_channel_layout_describe (&layout, name, sizeof name);
  return g_strdup_printf ("aformat=sample_fmts=%s:sample_rates=%d:channel_layouts='%s'",
                          av_get_sample_fmt_name (encoder->sample_fmt), encoder->sample_rate, name);
}

/* Returns NULL, or the reason why the sound cannot be encoded. */
static const char *
open_encoder (Sound *sound)
{
  const Container *container = sound->track.muxer->container;
  guint64 mask =
      sound->learnt->rate ? sound->learnt->channels : mask_of (&sound->decoder->ch_layout);
  gboolean stays_lossless =
      container->has_pcm && (is_lossless (sound) || !container->sound_encoder);
  const AVCodec *codec = avcodec_find_encoder_by_name (
      stays_lossless ? choose_lossless (sound, mask) : container->sound_encoder);

  if (!codec)
    return "this FFmpeg has no encoder for it";
  if (!mask && !stays_lossless)
    return "it has too many channels for any but .mov and .mkv";
  sound->encoder = avcodec_alloc_context3 (codec);
  sound->encoder->sample_rate = MAX (sound->learnt->rate, sound->decoder->sample_rate);
  (stays_lossless ? describe_lossless : describe_lossy) (sound, sound->encoder, mask);
  sound->encoder->time_base = (AVRational){1, sound->encoder->sample_rate};
  sound->conversion = describe_conversion (sound->encoder);
  /* FFmpeg's default mapping for Opus mixes up the channels of 6.1. */
  if (codec->id == AV_CODEC_ID_OPUS && sound->encoder->ch_layout.nb_channels > 2)
    av_opt_set_int (sound->encoder->priv_data, "mapping_family", 1, 0);
  sound->track.stream = muxer_add_encoder (sound->track.muxer, sound->encoder, NULL);
  return NULL;
}

/* Takes `frame`, or ends the track with NULL. */
static void
encode (Sound *sound, AVFrame *frame)
{
  if (frame)
    av_channel_layout_copy (&frame->ch_layout, &sound->encoder->ch_layout);

  g_autoptr (GPtrArray) packets = muxer_encode (sound->track.muxer, sound->encoder, frame);

  for (guint i = 0; i < packets->len; i++)
    muxer_write (sound->track.muxer, sound->track.stream, packets->pdata[i],
                 sound->encoder->time_base);
  frame_free (frame);
}

/* Takes `frame`, or flushes the framer with NULL. */
static void
reframe (Sound *sound, AVFrame *frame)
{
  const AVCodecContext *encoder = sound->encoder;
  gint64 length = sound->track.span.length;

  if (!sound->framer && frame)
    sound->framer = graph_new (
        frame,
        "aresample=async=1:min_hard_comp=0.01,atrim=start_pts=0:end_pts=%" G_GINT64_FORMAT
        ",asetnsamples=n=%d:p=0",
        av_rescale_q (length, NANOSECONDS, encoder->time_base),
        encoder->frame_size ? encoder->frame_size : 1024);
  if (!sound->framer)
    return;
  graph_push (sound->framer, frame);
  while ((frame = graph_pull (sound->framer)))
    encode (sound, frame);
}

/* Takes `frame`, or flushes the converter with NULL. */
static void
convert (Sound *sound, AVFrame *frame)
{
  if (!sound->converter)
    return;
  graph_push (sound->converter, frame);
  while ((frame = graph_pull (sound->converter)))
    reframe (sound, frame);
}

/* Takes a decoded frame. */
static void
write_frame (Sound *sound, AVFrame *frame)
{
  give_positions (&frame->ch_layout);
  if (!graph_suits (sound->converter, frame, sound->conversion)) {
    convert (sound, NULL);
    g_clear_pointer (&sound->converter, graph_free);
    sound->converter = graph_new (frame, "%s", sound->conversion);
  }
  if (frame->pts == AV_NOPTS_VALUE)
    frame->pts = av_rescale (sound->next, frame->sample_rate, GST_SECOND);
  else
    frame->pts = av_rescale_q (frame->pts, sound->track.source->time_base,
                               (AVRational){1, frame->sample_rate});
  sound->next = av_rescale (frame->pts + frame->nb_samples, GST_SECOND, frame->sample_rate);
  convert (sound, frame);
}

/* Notices a change of rate or channels that the output cannot follow. */
static void
learn_format (Sound *sound, const AVFrame *frame)
{
  const AVCodecParameters *stated = sound->track.source->codecpar;
  SoundFormat *learnt = sound->learnt;
  int rate = learnt->rate ? learnt->rate : stated->sample_rate;
  guint64 known = learnt->rate ? learnt->channels : mask_of (&stated->ch_layout),
          mask = mask_of (&frame->ch_layout);
  gboolean has_more = frame->ch_layout.nb_channels > av_popcount64 (known) && mask;

  if (sound->encoder ? frame->sample_rate <= rate && !has_more
                     : frame->sample_rate == rate &&
                           frame->ch_layout.nb_channels == stated->ch_layout.nb_channels)
    return;
  if (sound->can_start_again)
    *learnt = (SoundFormat){MAX (rate, frame->sample_rate), has_more ? mask : known, TRUE};
  else
    warn ("The format of %s changes; in a pipe it %s", sound->track.name,
          sound->encoder ? "keeps its first one"
                         : "is copied all the same, which some players refuse");
}

/* Takes `packet`. */
static void
copy (Sound *sound, AVPacket *packet)
{
  const Track *track = &sound->track;
  gint64 time =
      packet->dts == AV_NOPTS_VALUE ? sound->next : stream_time (track->source, packet->dts);
  gint64 duration = stream_time (track->source, packet->duration);
  gint64 earliest = track->span.is_cut && !track->muxer->container->is_quicktime ? 0 : -PRE_ROLL;

  /* At an edit or a join, packets may overlap those before. */
  if (time < earliest || time >= track->span.length || time < sound->next - duration / 2 ||
      (packet->flags & AV_PKT_FLAG_DISCARD && time > 0)) {
    packet_free (packet);
    return;
  }
  sound->next = time + MAX (duration, TIME_TOLERANCE);
  packet->flags &= ~AV_PKT_FLAG_DISCARD;
  if (packet->dts == AV_NOPTS_VALUE)
    packet->dts = av_rescale_q (time, NANOSECONDS, track->source->time_base);
  packet->pts = packet->dts;
  muxer_write (track->muxer, track->stream, packet, track->source->time_base);
}

/* A copy is decoded too, to find damage and changes of format. */
static void
write_packet (Track *track, AVPacket *packet)
{
  Sound *sound = (Sound *) track;
  int status = packet && packet->size == 0 ? 0 : avcodec_send_packet (sound->decoder, packet);

  while (status >= 0) {
    g_autoptr (AVFrame) frame = av_frame_alloc ();

    if ((status = avcodec_receive_frame (sound->decoder, frame)) < 0)
      break;
    learn_format (sound, frame);
    if (sound->encoder)
      write_frame (sound, g_steal_pointer (&frame));
  }

  gboolean is_whole = status == AVERROR (EAGAIN) || status == AVERROR_EOF;

  if (!is_whole)
    damage_note (sound->decoder->opaque, "some sound cannot be decoded");
  if (packet && !sound->encoder && is_whole && packet->size > 0) {
    copy (sound, packet);
  } else if (packet) {
    packet_free (packet);
  } else if (sound->encoder) {
    convert (sound, NULL);
    reframe (sound, NULL);
    encode (sound, NULL);
  }
}

static void
sound_free (Track *track)
{
  Sound *sound = (Sound *) track;

  avcodec_free_context (&sound->decoder);
  avcodec_free_context (&sound->encoder);
  g_clear_pointer (&sound->converter, graph_free);
  g_clear_pointer (&sound->framer, graph_free);
  g_free (sound->conversion);
  g_free (sound);
}

Track *
sound_new (const Track *base, const Reader *reader, SoundFormat *format, const char **reason)
{
  const AVCodecParameters *stated = base->source->codecpar;
  const Container *container = base->muxer->container;
  AVCodecContext *decoder = stated->sample_rate > 0 && stated->ch_layout.nb_channels > 0 &&
                                    stated->ch_layout.nb_channels <= MAX_CHANNELS
                                ? reader_open_decoder (reader, base->source)
                                : NULL;

  *reason = "it is empty, or cannot be decoded";
  if (!decoder)
    return NULL;

  Sound *sound = g_new (Sound, 1);

  *sound = (Sound){*base, decoder, .learnt = format,
                   .can_start_again = reader->demuxer->can_seek && base->muxer->file->pb->seekable,
                   .next = -PRE_ROLL};
  sound->track.write = write_packet;
  sound->track.free = sound_free;
  format->is_new = FALSE;
  /* A copy can be cut only between packets, so lossless sound is encoded again for an exact cut. */
  if (av_match_name (avcodec_get_name (stated->codec_id), container->copied_sound) &&
      !format->rate && !(is_lossless (sound) && base->span.is_cut)) {
    sound->track.stream = muxer_add_copy (base->muxer, base->source);
  } else if ((*reason = open_encoder (sound))) {
    sound_free (&sound->track);
    return NULL;
  }
  return &sound->track;
}
