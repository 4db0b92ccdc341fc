/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "media/demuxer.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "engine.h"
#include "media/ending.h"
#include "media/failure.h"
#include "media/staging.h"

/* In a broadcast or DVD stream, a larger step than these is where two recordings were joined. */
#define MAX_STEP_BACK (GST_SECOND / 10)
#define MAX_STEP_FORWARD (10 * GST_SECOND)
/* In any other format, only a step back from the last packet's start is. */
#define MAX_STEP_BACK_ELSEWHERE (GST_SECOND / 2)
/* How far apart two tracks may be at a join. */
#define MAX_SKEW (2 * GST_SECOND)
/* How much shorter than its stated length a whole file may be. */
#define LENGTH_TOLERANCE (GST_SECOND / 4)
#define MAX_FAILED_READS 100

typedef struct {
  gint64 offset, last, expected;
  gboolean is_running;
} Clock;

static int (*default_open) (AVFormatContext *, AVIOContext **, const char *, int, AVDictionary **);

gboolean
check_file (const char *path, GError **error)
{
  GStatBuf status;

  if (g_stat (path, &status) != 0 || g_access (path, R_OK) != 0)
    return FAIL (error, "%s", g_strerror (errno));
  if (!S_ISREG (status.st_mode))
    return FAIL (error, "It is not a file");
  return status.st_size > 0 || FAIL (error, "It is empty");
}

/* A playlist opens further files, and the output must not overwrite those either. */
static int
open_and_protect (AVFormatContext *file, AVIOContext **io, const char *url, int flags,
                  AVDictionary **options)
{
  staging_protect (g_str_has_prefix (url, "file:") ? url + strlen ("file:") : url);
  return default_open (file, io, url, flags, options);
}

static gboolean
open_file (Demuxer *demuxer, const char *path, GError **error)
{
  gboolean is_stdin = g_str_equal (path, "-");
  gboolean is_pipe = is_stdin && !check_file ("/dev/stdin", NULL);
  /* The explicit protocol keeps FFmpeg from reading a file name as a URL. */
  g_autofree char *url = g_strconcat (is_pipe ? "pipe:0" : "file:",
                                      is_pipe    ? ""
                                      : is_stdin ? "/dev/stdin"
                                                 : path,
                                      NULL);
  AVDictionary *options = NULL;

  if (is_stdin ? isatty (STDIN_FILENO) && !FAIL (error, "It is a terminal")
               : !check_file (path, error))
    return FALSE;
  staging_protect (is_stdin ? "/dev/stdin" : path);
  demuxer->file = avformat_alloc_context ();
  default_open = demuxer->file->io_open;
  demuxer->file->io_open = open_and_protect;
  av_dict_set (&options, "protocol_whitelist", is_pipe ? "pipe" : "file", 0);
  av_dict_set (&options, "pattern_type", "none", 0); /* "%d" in a picture's name is only text. */
  av_dict_set (&options, "scan_all_pmts", "1", 0);
  /* Reading an AVI by its index keeps the times right after a damaged part. */
  av_dict_set (&options, "fflags", "+sortdts", 0);
  ffmpeg_forget_error ();

  int status = avformat_open_input (&demuxer->file, url, NULL, &options);

  av_dict_free (&options);
  if (status < 0 && g_regex_match_simple ("(?i)\\.(hei[cf]|avif)$", path, G_REGEX_RAW, 0))
    return FAIL (error, "FFmpeg %s cannot read this HEIF picture; convert it to JPEG or PNG",
                 av_version_info ());
  if (status < 0 && strstr (ffmpeg_error (status), "moov atom"))
    return FAIL (error, "It has no index, as when a recording or a download was not finished");
  if (status < 0)
    return FAIL (error, "It is not a video or a picture that FFmpeg can read (%s)",
                 ffmpeg_error (status));
  demuxer->can_seek = !is_pipe;
  /* The concat demuxer bypasses io_open, so the output could overwrite one of its files. */
  return !g_str_equal (demuxer->file->iformat->name, "concat") ||
         FAIL (error, "It is a list of files; have ffmpeg join them, and pipe them in");
}

/* An animated AVIF starts with a still for programs that cannot play it, and an icon has many
 * sizes. */
static gboolean
is_better_picture (const AVStream *stream, const AVStream *other)
{
  if ((stream->nb_frames > 1) != (other->nb_frames > 1))
    return stream->nb_frames > 1;
  return (gint64) stream->codecpar->width * stream->codecpar->height >
         (gint64) other->codecpar->width * other->codecpar->height;
}

static AVStream *
find_video (const Demuxer *demuxer)
{
  const int not_video = AV_DISPOSITION_ATTACHED_PIC | AV_DISPOSITION_TIMED_THUMBNAILS;
  AVStream *found = NULL;

  for (guint i = 0; i < demuxer->file->nb_streams; i++) {
    AVStream *stream = demuxer->file->streams[i];

    if (stream->codecpar->codec_type == AVMEDIA_TYPE_VIDEO && !(stream->disposition & not_video) &&
        (!found || (demuxer->is_picture && is_better_picture (stream, found))))
      found = stream;
  }
  return found;
}

static gboolean
find_streams (Demuxer *demuxer, const char *path, GError **error)
{
  AVFormatContext *file = demuxer->file;
  const char *format = file->iformat->name;
  const AVDictionaryEntry *brands = av_dict_get (file->metadata, "compatible_brands", NULL, 0);
  const AVOutputFormat *by_suffix = av_guess_format (NULL, path, NULL);
  gboolean is_bare = g_str_equal (format, "image2") || g_str_has_suffix (format, "_pipe");

  demuxer->is_picture =
      is_bare || av_match_name (format, "gif,apng,ico,webp,webp_anim") ||
      (brands && g_regex_match_simple ("mif1|msf1", brands->value, G_REGEX_RAW, 0));
  demuxer->has_one_picture = is_bare && by_suffix && av_match_name ("image2", by_suffix->name);
  if (file_has_tiles (file))
    return FAIL (error, "It is a HEIF picture in tiles; convert it to JPEG or PNG");

  /* Probing puts the decoder's colours in place of the container's, even if it knows none. */
  AVStream *early = find_video (demuxer);
  AVCodecParameters stated = early ? *early->codecpar : (AVCodecParameters){0};

  file->opaque = demuxer->damage;
  avformat_find_stream_info (file, NULL);
  demuxer->video = find_video (demuxer);
  if (!demuxer->video)
    return FAIL (error, "It has no video");

  AVCodecParameters *video = demuxer->video->codecpar;

  if (early && video->color_space == AVCOL_SPC_UNSPECIFIED)
    video->color_space = stated.color_space;
  if (early && video->color_primaries == AVCOL_PRI_UNSPECIFIED)
    video->color_primaries = stated.color_primaries;
  if (early && video->color_trc == AVCOL_TRC_UNSPECIFIED)
    video->color_trc = stated.color_trc;
  return MAX (video->width, video->height) <= GLASS_MAX_FRAME_PX ||
         FAIL (error, "It is %dx%d, and the limit is %d px a side", video->width, video->height,
               GLASS_MAX_FRAME_PX);
}

Demuxer *
demuxer_open (const char *path, GError **error)
{
  Demuxer *demuxer = g_new (Demuxer, 1);

  *demuxer =
      (Demuxer){.damage = damage_new (), .clocks = g_array_new (FALSE, TRUE, sizeof (Clock))};
  if (!open_file (demuxer, path, error) || !find_streams (demuxer, path, error))
    g_clear_pointer (&demuxer, demuxer_free);
  return demuxer;
}

void
demuxer_free (Demuxer *demuxer)
{
  avformat_close_input (&demuxer->file);
  damage_free (demuxer->damage);
  g_array_unref (demuxer->clocks);
  g_free (demuxer);
}

gint64
stream_time (const AVStream *stream, gint64 timestamp)
{
  return av_rescale_q_rnd (timestamp, stream->time_base, NANOSECONDS,
                           AV_ROUND_NEAR_INF | AV_ROUND_PASS_MINMAX);
}

gint64
demuxer_packet_time (const Demuxer *demuxer, const AVPacket *packet)
{
  return stream_time (demuxer->file->streams[packet->stream_index],
                      packet->dts != AV_NOPTS_VALUE ? packet->dts : packet->pts);
}

/* Shifts timestamps so that they run on where two recordings were joined. The first track to reach
 * a join sets the new offset, and the others use the same one, to stay in sync. Subtitles are too
 * sparse to detect a join, so they always take the latest offset. */
static void
close_jumps (Demuxer *demuxer, AVPacket *packet, gint64 time)
{
  const AVStream *stream = demuxer->file->streams[packet->stream_index];

  g_array_set_size (demuxer->clocks, demuxer->file->nb_streams);

  Clock *clock = &g_array_index (demuxer->clocks, Clock, packet->stream_index);
  gint64 step = time + clock->offset - clock->expected;

  if (!clock->is_running) {
    clock->offset = demuxer->latest_offset;
  } else if (demuxer_may_jump (demuxer)
                 ? step < -MAX_STEP_BACK || step > MAX_STEP_FORWARD
                 : time + clock->offset < clock->last - MAX_STEP_BACK_ELSEWHERE) {
    if (clock->offset == demuxer->latest_offset ||
        ABS (time + demuxer->latest_offset - clock->expected) > MAX_SKEW)
      demuxer->latest_offset = clock->expected - time;
    clock->offset = demuxer->latest_offset;
  }
  clock->is_running =
      stream == demuxer->video || stream->codecpar->codec_type == AVMEDIA_TYPE_AUDIO;
  clock->last = time + clock->offset;
  clock->expected = clock->last + stream_time (stream, packet->duration);

  gint64 offset = av_rescale_q (clock->offset, NANOSECONDS, stream->time_base);

  packet->pts += packet->pts != AV_NOPTS_VALUE ? offset : 0;
  packet->dts += packet->dts != AV_NOPTS_VALUE ? offset : 0;
}

static void
follow_times (Demuxer *demuxer, AVPacket *packet)
{
  const AVStream *stream = demuxer->file->streams[packet->stream_index];
  gint64 duration = stream_time (stream, packet->duration);
  gint64 time = demuxer_packet_time (demuxer, packet);

  /* An edit list steps back for the packets that it needs but does not show. */
  if (time != AV_NOPTS_VALUE && !(packet->flags & AV_PKT_FLAG_DISCARD))
    close_jumps (demuxer, packet, time);
  if (time != AV_NOPTS_VALUE)
    demuxer->end =
        MAX (demuxer->end, stream_time (stream, MAX (packet->pts, packet->dts)) + duration);
  if (stream == demuxer->video) {
    time = time != AV_NOPTS_VALUE ? demuxer_packet_time (demuxer, packet) : demuxer->video_end;
    damage_reach (demuxer->damage, time, packet->pos);
    demuxer->video_end = time + duration;
    demuxer->video_end_byte = packet->pos + packet->size;
  }
}

AVPacket *
demuxer_read (Demuxer *demuxer)
{
  g_autoptr (AVPacket) packet = av_packet_alloc ();

  for (int i = 0; i < MAX_FAILED_READS && !demuxer->has_ended; i++) {
    int status = av_read_frame (demuxer->file, packet);

    if (status == AVERROR_EOF)
      break;
    if (status < 0) {
      damage_note (demuxer->damage, av_err2str (status));
      continue;
    }
    follow_times (demuxer, packet);
    if (packet->flags & AV_PKT_FLAG_CORRUPT)
      damage_note (demuxer->damage, "a packet is incomplete");
    return g_steal_pointer (&packet);
  }
  damage_reach (demuxer->damage, demuxer->video_end, G_MAXINT64);
  if (!demuxer->has_ended && file_is_cut_off (demuxer->file, demuxer->video_end_byte))
    damage_note (demuxer->damage, "the file is cut short");
  demuxer->has_ended = TRUE;
  return NULL;
}

gboolean
demuxer_seek (Demuxer *demuxer, gint64 time)
{
  gint64 target = av_rescale_q_rnd (time, NANOSECONDS, demuxer->video->time_base, AV_ROUND_DOWN);

  if (!demuxer->can_seek || demuxer->is_picture ||
      demuxer->file->iformat->flags & AVFMT_NOTIMESTAMPS)
    return FALSE;

  /* Seeking reads from the middle of packets, and the errors that it logs are not damage. */
  demuxer->file->opaque = NULL;

  int status = av_seek_frame (demuxer->file, demuxer->video->index, target, AVSEEK_FLAG_BACKWARD);

  demuxer->file->opaque = demuxer->damage;
  demuxer->has_ended = FALSE;
  demuxer->end = demuxer->latest_offset = 0;
  g_array_set_size (demuxer->clocks, 0);
  return status >= 0;
}

gint64
demuxer_missed_length (const Demuxer *demuxer)
{
  const AVFormatContext *file = demuxer->file;
  const AVStream *video = demuxer->video;
  gint64 length = 0;

  /* libavformat shortens the duration of a truncated AVI, so its frame count is used. An MP4 is
   * whole if the last packet in its index was read, whatever duration it states. */
  if (av_match_name ("avi", file->iformat->name) && demuxer->can_seek)
    length = stream_time (video, video->nb_frames);
  else if (file->duration_estimation_method == AVFMT_DURATION_FROM_STREAM && file->duration > 0)
    length = av_rescale_q (file->duration, AV_TIME_BASE_Q, NANOSECONDS);
  if (file_is_quicktime (file)) {
    int n_entries = avformat_index_get_entries_count (video);
    const AVIndexEntry *last = avformat_index_get_entry (demuxer->video, n_entries - 1);

    if (!last || stream_time (video, last->timestamp) <= demuxer->video_end)
      return 0;
  }
  return demuxer->has_ended && length > demuxer->end + LENGTH_TOLERANCE ? length : 0;
}
