/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "metadata.h"

#include <libavutil/timecode.h>

#include "media/messages.h"

/* These describe how the input was encoded, so they are not copied. Matroska's may have a language
 * suffix. */
#define OUTDATED_TAGS                                                                              \
  "(?i)^(major_brand|minor_version|compatible_brands|encoder.*|vendor_id|rotate|alpha_mode|"       \
  "timecode|duration|bps|number_of_.*|_statistics_.*|itunsmpb)(-...)?$"
/* What both MP4 and MOV have a box of their own for. */
#define QUICKTIME_TAGS                                                                             \
  "creation_time,title,artist,album,date,comment,genre,copyright,location,keywords"
#define MP4_TAGS                                                                                   \
  "album_artist,composer,description,synopsis,show,episode_id,network,episode_sort,season_number," \
  "media_type,hd_video,gapless_playback,compilation,track,disc,grouping,lyrics"
#define APPLE_LOCATION "com.apple.quicktime.location.ISO6709"

static void
copy_tags (AVDictionary **to, const AVDictionary *from)
{
  for (const AVDictionaryEntry *tag = NULL;
       (tag = av_dict_get (from, "", tag, AV_DICT_IGNORE_SUFFIX));)
    if (!g_regex_match_simple (OUTDATED_TAGS, tag->key, G_REGEX_RAW, 0))
      av_dict_set (to, tag->key, tag->value, 0);
}

static gboolean
follows_a_default (const AVFormatContext *file, const AVStream *stream)
{
  for (int i = 0; i < stream->index; i++)
    if (file->streams[i]->codecpar->codec_type == stream->codecpar->codec_type &&
        file->streams[i]->disposition & AV_DISPOSITION_DEFAULT)
      return TRUE;
  return FALSE;
}

void
metadata_copy_track (const Muxer *muxer, AVStream *stream, const AVFormatContext *file,
                     const AVStream *source)
{
  static const enum AVPacketSideDataType kept[] = {
    AV_PKT_DATA_SPHERICAL,
    AV_PKT_DATA_STEREO3D,
    AV_PKT_DATA_AUDIO_SERVICE_TYPE,
#if FFMPEG_7_0
    AV_PKT_DATA_AMBIENT_VIEWING_ENVIRONMENT,
#endif
    AV_PKT_DATA_ICC_PROFILE
  };
  const Container *container = muxer->container;
  g_autofree char *name = track_describe (file, source);

  copy_tags (&stream->metadata, source->metadata);
  stream->disposition = source->disposition;
  /* In Matroska a player chooses one of the default tracks, but in QuickTime it plays them all. */
  if (container->is_quicktime && !file_is_quicktime (file) &&
      follows_a_default (muxer->file, stream))
    stream->disposition &= ~AV_DISPOSITION_DEFAULT;
  if (source->disposition & AV_DISPOSITION_FORCED && g_str_equal (container->muxer, "mov"))
    warn ("For .mov, %s loses its forced flag", name);
  for (guint i = 0; i < G_N_ELEMENTS (kept); i++) {
    size_t size;
    const void *data = stream_side_data (source, kept[i], &size);
    gboolean is_colour = kept[i] != AV_PKT_DATA_SPHERICAL && kept[i] != AV_PKT_DATA_STEREO3D;

    if (!data || (is_colour && stream->codecpar->color_trc != source->codecpar->color_trc))
      continue;
    stream_add_side_data (stream, kept[i], data, size);
    if (!is_colour && av_match_name (container->muxer, "mov,nut"))
      warn ("For %s, the video loses its %s", container_name (container),
            av_packet_side_data_name (kept[i]));
  }
}

static void
copy_chapters (AVFormatContext *to, const AVFormatContext *from, Span span)
{
  for (guint i = 0; i < from->nb_chapters; i++) {
    const AVChapter *source = from->chapters[i];
    gint64 start = av_rescale_q (source->start, source->time_base, NANOSECONDS) - span.start;
    gint64 end = av_rescale_q (source->end, source->time_base, NANOSECONDS) - span.start;

    if (end < 0 || (end == 0 && start < 0) || start >= span.length)
      continue;

    AVChapter *chapter = av_mallocz (sizeof *chapter);

    *chapter =
        (AVChapter){to->nb_chapters + 1, NANOSECONDS, MAX (start, 0), MIN (end, span.length)};
    av_dict_copy (&chapter->metadata, source->metadata, 0);
    av_dynarray_add (&to->chapters, (int *) &to->nb_chapters, chapter);
  }
}

/* The timecode advances by the time that --from skips. */
static void
copy_timecode (AVStream *video, const Reader *reader, Span span)
{
  const AVDictionaryEntry *tag =
      av_dict_get (reader->demuxer->video->metadata, "timecode", NULL, 0);
  gint64 skipped = MAX (span.start - reader->zero - reader->first_time, 0);
  char text[AV_TIMECODE_STR_SIZE];
  AVTimecode timecode;

  if (!tag && !(tag = av_dict_get (reader->demuxer->file->metadata, "timecode", NULL, 0)))
    return;
  if (av_timecode_init_from_string (&timecode, reader->rate, tag->value, NULL) < 0)
    warn ("Leaving out the timecode %s, which does not suit the frame rate", tag->value);
  else
    av_dict_set (&video->metadata, "timecode",
                 av_timecode_make_string (
                     &timecode, text, av_rescale_q (skipped, NANOSECONDS, av_inv_q (reader->rate))),
                 0);
}

/* Tags with no box of their own need use_metadata_tags. With that flag, the muxer writes a list of
 * keys in place of the usual boxes, and no cover. */
static void
choose_quicktime_tags (Muxer *muxer, gboolean has_cover)
{
  const AVDictionary *tags = muxer->file->metadata;
  gboolean is_mp4 = g_str_equal (muxer->container->muxer, "mp4");
  gboolean needs_keys = FALSE;

  for (const AVDictionaryEntry *tag = NULL;
       (tag = av_dict_get (tags, "", tag, AV_DICT_IGNORE_SUFFIX));) {
    if (av_match_name (tag->key, QUICKTIME_TAGS) || g_str_has_prefix (tag->key, "location-") ||
        (is_mp4 && av_match_name (tag->key, MP4_TAGS)))
      continue;
    needs_keys = !has_cover;
    if (has_cover)
      warn ("Leaving out the tag %s, which an MP4 with a cover picture cannot hold", tag->key);
  }
  if (needs_keys)
    av_dict_set (&muxer->options, "movflags", "+use_metadata_tags", AV_DICT_APPEND);
}

/* The muxer turns the first subtitles on if none are. */
static void
warn_of_default_subtitles (const Muxer *muxer)
{
  gboolean has_any = FALSE, has_default = FALSE;

  for (guint i = 0; i < muxer->file->nb_streams; i++)
    if (muxer->file->streams[i]->codecpar->codec_type == AVMEDIA_TYPE_SUBTITLE) {
      has_any = TRUE;
      has_default |= muxer->file->streams[i]->disposition & AV_DISPOSITION_DEFAULT;
    }
  if (has_any && !has_default)
    warn ("For %s, the first subtitle track is marked as the default",
          container_name (muxer->container));
}

void
metadata_copy_file (Muxer *muxer, AVStream *video, const Reader *reader, Span span,
                    gboolean has_cover)
{
  const AVFormatContext *file = reader->demuxer->file;
  const AVDictionaryEntry *place = av_dict_get (file->metadata, APPLE_LOCATION, NULL, 0);

  copy_tags (&muxer->file->metadata, file->metadata);
  if (place)
    av_dict_set (&muxer->file->metadata, "location", place->value, AV_DICT_DONT_OVERWRITE);
  copy_chapters (muxer->file, file, span);
  copy_timecode (video, reader, span);
  if (muxer->container->is_quicktime) {
    choose_quicktime_tags (muxer, has_cover);
    warn_of_default_subtitles (muxer);
  }
}
