/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "media/reader.h"

#include "media/failure.h"
#include "media/format.h"
#include "media/messages.h"

#define DEFAULT_RATE ((AVRational){30, 1})
/* A higher rate is really the time base, which libavformat gives where it finds no frame rate. */
#define MAX_RATE 480
/* How far from the video a file may store the sound, and a subtitle, that goes with it. */
#define SOUND_LEAD (2 * (gint64) GST_SECOND)
#define SUBTITLE_LEAD (10 * (gint64) GST_SECOND)
/* With key frames further apart than this many frames, every frame is decoded. */
#define MAX_UNREAD 2000

AVCodecContext *
reader_open_decoder (const Reader *reader, const AVStream *stream)
{
  enum AVCodecID id = stream->codecpar->codec_id;
  const AVDictionaryEntry *alpha = av_dict_get (stream->metadata, "alpha_mode", NULL, 0);
  const AVCodec *codec = NULL;

  /* FFmpeg's own decoders leave out WebM's alpha. */
  if (alpha && g_str_equal (alpha->value, "1") && (id == AV_CODEC_ID_VP8 || id == AV_CODEC_ID_VP9))
    codec = avcodec_find_decoder_by_name (id == AV_CODEC_ID_VP8 ? "libvpx" : "libvpx-vp9");
  if (!codec && !(codec = avcodec_find_decoder (id)))
    return NULL;

  AVCodecContext *decoder = avcodec_alloc_context3 (codec);

  avcodec_parameters_to_context (decoder, stream->codecpar);
  decoder->pkt_timebase = stream->time_base;
  decoder->opaque = reader->demuxer->damage;
  decoder->thread_count = stream == reader->demuxer->video && !reader->demuxer->is_picture ? 0 : 1;
  /* Makes a truncated JPEG an error. Other picture decoders fail on truncation anyway, and with
   * this flag they would also fail on harmless things, such as a TIFF's unknown tags. */
  decoder->err_recognition =
      reader->demuxer->has_one_picture && id == AV_CODEC_ID_MJPEG ? AV_EF_EXPLODE : 0;
  if (avcodec_open2 (decoder, codec, NULL) < 0)
    avcodec_free_context (&decoder);
  return decoder;
}

/* Takes `packet`. */
static void
pass_packet (Reader *reader, AVPacket *packet)
{
  const AVStream *stream = reader->demuxer->file->streams[packet->stream_index];
  gint64 time = demuxer_packet_time (reader->demuxer, packet);

  if (reader->on_packet)
    reader->on_packet (packet, reader->data);
  else if (reader->keeps_packets &&
           (time == AV_NOPTS_VALUE ||
            time + stream_time (stream, packet->duration) >= reader->unwanted_before))
    g_queue_push_tail (&reader->packets, packet);
  else
    packet_free (packet);
}

static AVPacket *
read_video_packet (Reader *reader)
{
  AVPacket *packet = g_queue_pop_head (&reader->unread);

  if (packet)
    return packet;
  while ((packet = demuxer_read (reader->demuxer)) &&
         packet->stream_index != reader->demuxer->video->index)
    pass_packet (reader, packet);
  return packet;
}

/* A frame with a missing or non-increasing timestamp starts where the one before ends. */
static void
set_time (Reader *reader, AVFrame *frame)
{
  const AVStream *stream = reader->demuxer->video;
  gint64 time = stream_time (stream, frame->best_effort_timestamp);
  gint64 duration = stream_time (stream, FRAME_DURATION (frame));

  if (time != AV_NOPTS_VALUE)
    time -= reader->zero + reader->decoder_delay;
  if (time == AV_NOPTS_VALUE || (reader->has_started && time <= reader->last_time))
    time = reader->has_started ? reader->last_time + reader->last_duration : 0;
  if (duration < (gint64) GST_SECOND / MAX_RATE)
    duration = av_rescale_q (1, av_inv_q (reader->rate), NANOSECONDS);
  frame->pts = reader->last_time = time;
  FRAME_DURATION (frame) = reader->last_duration = duration;
  reader->has_started = TRUE;
}

static AVFrame *
decode (Reader *reader)
{
  Demuxer *demuxer = reader->demuxer;
  g_autoptr (AVFrame) frame = av_frame_alloc ();
  int status;

  if (demuxer->has_one_picture && reader->has_started)
    return NULL;
  while ((status = avcodec_receive_frame (reader->decoder, frame)) < 0) {
    if (status == AVERROR_EOF)
      return NULL;
    if (status == AVERROR (EAGAIN)) {
      g_autoptr (AVPacket) packet = read_video_packet (reader);

      /* An empty packet would end the stream. In an AVI it repeats a frame. */
      status = packet && packet->size == 0 ? 0 : avcodec_send_packet (reader->decoder, packet);
      if (status == AVERROR_EOF)
        return NULL;
    }
    if (status < 0)
      damage_note (demuxer->damage, "a frame cannot be decoded");
  }
  if (frame->decode_error_flags || frame->flags & AV_FRAME_FLAG_CORRUPT)
    damage_note (demuxer->damage, "a frame is incomplete");
  set_time (reader, frame);
  format_take_from_stream (frame, demuxer->file, demuxer->video, demuxer->is_picture);
  return g_steal_pointer (&frame);
}

static void
read_ahead (Reader *reader)
{
  reader->next = reader->frame ? decode (reader) : NULL;
  if (reader->next)
    FRAME_DURATION (reader->frame) = reader->next->pts - reader->frame->pts;
}

AVFrame *
reader_take (Reader *reader)
{
  AVFrame *taken = reader->frame;

  reader->frame = reader->next;
  read_ahead (reader);
  return taken;
}

static AVRational
usual_rate (const Demuxer *demuxer)
{
  AVRational rates[] = {av_guess_frame_rate (demuxer->file, demuxer->video, NULL),
                        demuxer->video->avg_frame_rate};

  for (guint i = 0; i < G_N_ELEMENTS (rates); i++)
    if (rates[i].num > 0 && rates[i].den > 0 && av_q2d (rates[i]) <= MAX_RATE)
      return rates[i];
  return DEFAULT_RATE;
}

/* The padding that an encoder puts before the sound does not count. */
static gint64
earliest_start (const AVFormatContext *file, gint64 first_frame)
{
  gint64 start = first_frame;

  for (guint i = 0; i < file->nb_streams; i++) {
    const AVStream *stream = file->streams[i];
    const AVCodecParameters *sound = stream->codecpar;

    if (sound->codec_type == AVMEDIA_TYPE_AUDIO && sound->sample_rate > 0 &&
        stream->start_time != AV_NOPTS_VALUE)
      start = MIN (start, stream_time (stream, stream->start_time) +
                              av_rescale (sound->initial_padding, GST_SECOND, sound->sample_rate));
  }
  return start < first_frame - TIME_TOLERANCE ? start : first_frame;
}

static gboolean
start (Reader *reader, GError **error)
{
  Demuxer *demuxer = reader->demuxer = demuxer_open (reader->path, error);

  if (!demuxer)
    return FALSE;

  const char *codec = avcodec_get_name (demuxer->video->codecpar->codec_id);

  reader->rate = usual_rate (demuxer);
  reader->zero = 0;
  reader->decoder = reader_open_decoder (reader, demuxer->video);
  if (!reader->decoder)
    return FAIL (error, "Its video is %s, which this FFmpeg cannot decode", codec);
  ffmpeg_forget_error ();
  reader->frame = decode (reader);
  if (!reader->frame && !demuxer->can_seek && file_is_quicktime (demuxer->file))
    return FAIL (error, "An MP4 or MOV with its index at the end cannot be read from a pipe");
  if (!reader->frame)
    return FAIL (error,
                 "It is damaged or cut short, or a kind of %s that FFmpeg %s cannot decode (%s)",
                 codec, av_version_info (), ffmpeg_error (AVERROR_EOF));

  gint64 first = reader->frame->pts;

  /* An AVI has no PTS, so the decoder's reordering delay makes each frame's time late. */
  if (demuxer->video->start_time != AV_NOPTS_VALUE &&
      av_match_name ("avi", demuxer->file->iformat->name))
    reader->decoder_delay = first - stream_time (demuxer->video, demuxer->video->start_time);
  first -= reader->decoder_delay;
  reader->zero = earliest_start (demuxer->file, first);
  reader->first_time = reader->frame->pts = reader->last_time = first - reader->zero;
  if (demuxer->file->duration > 0)
    reader->duration = av_rescale_q (demuxer->file->duration, AV_TIME_BASE_Q, NANOSECONDS);
  damage_ignore_before (demuxer->damage, first);
  read_ahead (reader);
  reader->is_still = demuxer->is_picture && !reader->next;
  return TRUE;
}

static void
drop_frames (Reader *reader)
{
  av_frame_free (&reader->frame);
  av_frame_free (&reader->next);
  g_queue_clear_full (&reader->unread, (GDestroyNotify) packet_free);
  reader->has_started = FALSE;
}

static void
stop (Reader *reader)
{
  drop_frames (reader);
  g_queue_clear_full (&reader->packets, (GDestroyNotify) packet_free);
  avcodec_free_context (&reader->decoder);
  g_clear_pointer (&reader->demuxer, demuxer_free);
  reader->decoder_delay = 0;
}

Reader *
reader_open (const char *path, gboolean keeps_packets, GError **error)
{
  Reader *reader = g_new (Reader, 1);

  *reader = (Reader){path, .keeps_packets = keeps_packets, .unwanted_before = G_MININT64};
  if (start (reader, error))
    return reader;
  stop (reader);
  g_free (reader);
  return NULL;
}

static void
warn_of_damage (Reader *reader)
{
  g_autofree char *places = damage_describe (reader->demuxer->damage, reader->zero);
  gint64 length = demuxer_missed_length (reader->demuxer);

  if (length > 0)
    warn ("%s is cut short: it ends at %.2f s of %.2f s", reader->path,
          SECONDS (reader->last_time + reader->last_duration), SECONDS (length));
  if (places)
    warn ("%s is damaged %s; what could be read is kept", reader->path, places);
}

void
reader_free (Reader *reader)
{
  warn_of_damage (reader);
  stop (reader);
  g_free (reader);
}

/* Reads on without decoding, to the last key frame that shows by `time`, and decodes from there.
 * Where there is none it returns FALSE, and what it has read waits in `unread`. */
static gboolean
skip_to_key (Reader *reader, gint64 time)
{
  GQueue since_key = G_QUEUE_INIT;
  gboolean has_key = FALSE, is_past = FALSE;

  for (AVPacket *packet; !is_past && (packet = read_video_packet (reader));) {
    gint64 decoded = demuxer_packet_time (reader->demuxer, packet);
    gint64 shown = MAX (stream_time (reader->demuxer->video, packet->pts), decoded);

    if (packet->flags & AV_PKT_FLAG_KEY && shown != AV_NOPTS_VALUE &&
        shown <= reader->zero + time) {
      g_queue_clear_full (&since_key, (GDestroyNotify) packet_free);
      has_key = TRUE;
    }
    g_queue_push_tail (&since_key, packet);
    is_past = decoded > reader->zero + time || since_key.length > MAX_UNREAD;
  }
  if (has_key) {
    drop_frames (reader);
    avcodec_flush_buffers (reader->decoder);
  }
  reader->unread = since_key;
  if (has_key) {
    reader->frame = decode (reader);
    read_ahead (reader);
  }
  return has_key;
}

/* FALSE unless decoding now starts at or before `limit`. A seek may land anywhere: past the key
 * frame in a file without an index, and many seconds before it in the iOS simulator's HEVC. */
static gboolean
jump (Reader *reader, gint64 target, gint64 limit)
{
  drop_frames (reader);
  g_queue_clear_full (&reader->packets, (GDestroyNotify) packet_free);
  return demuxer_seek (reader->demuxer, reader->zero + target) && skip_to_key (reader, target) &&
         reader->frame && reader->frame->best_effort_timestamp != AV_NOPTS_VALUE &&
         reader->frame->pts <= limit;
}

static gint64
lead_of_other_streams (const Reader *reader)
{
  AVFormatContext *file = reader->demuxer->file;

  if (!reader->keeps_packets || file->nb_streams == 1)
    return 0;
  return av_find_best_stream (file, AVMEDIA_TYPE_SUBTITLE, -1, -1, NULL, 0) >= 0 ? SUBTITLE_LEAD
                                                                                 : SOUND_LEAD;
}

/* Goes to a frame at or before `time`. Each failed seek aims earlier, and if all fail the file is
 * opened again. */
static void
go_before (Reader *reader, gint64 time)
{
  gboolean is_before = reader->frame && reader->frame->pts <= MAX (time, reader->first_time);
  gint64 lead = lead_of_other_streams (reader);
  g_autoptr (GError) error = NULL;

  if (!reader->demuxer->can_seek ||
      (is_before && (!reader->next || time - lead < reader->next->pts + (gint64) GST_SECOND)))
    return;
  /* A broadcast or DVD stream has no index, and its times may start again where it was joined. */
  if (is_before && demuxer_may_jump (reader->demuxer))
    return;
  for (gint64 back = lead; !demuxer_may_jump (reader->demuxer) && time - back > reader->first_time;
       back = 3 * back + GST_SECOND)
    if (jump (reader, time - back, time - lead))
      return;
  stop (reader);
  if (!start (reader, &error))
    fail ("Cannot read %s again: %s", reader->path, error->message);
}

void
reader_seek (Reader *reader, gint64 time)
{
  warn_of_damage (reader);
  reader->unwanted_before = reader->zero + time - SOUND_LEAD;
  damage_ignore_before (reader->demuxer->damage, reader->zero + MAX (time, reader->first_time));
  go_before (reader, time);
  /* Where there is no index, it reads on. A decoder that starts in mid-stream complains at first,
   * so it starts a second early. */
  if (demuxer_may_jump (reader->demuxer) && reader->unread.length == 0 && reader->next &&
      reader->next->pts + (gint64) GST_SECOND < time && skip_to_key (reader, time - GST_SECOND) &&
      !reader->frame)
    fail ("%s cannot be decoded at %.2f s", reader->path, SECONDS (time));
  while (reader->next && reader->next->pts <= time)
    frame_free (reader_take (reader));
}

void
reader_pass_packets (Reader *reader, PacketFunc on_packet, gpointer data)
{
  reader->on_packet = on_packet;
  reader->data = data;
  while (reader->packets.length > 0)
    on_packet (g_queue_pop_head (&reader->packets), data);
}

void
reader_skim (Reader *reader, gint64 time)
{
  for (gint64 reached = AV_NOPTS_VALUE;
       reader->demuxer->file->nb_streams > 1 && reached < reader->zero + time + SOUND_LEAD;) {
    g_autoptr (AVPacket) packet = read_video_packet (reader);

    if (!packet)
      return;
    reached = demuxer_packet_time (reader->demuxer, packet);
  }
}
