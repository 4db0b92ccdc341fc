/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "tracks.h"

#include "media/messages.h"
#include "metadata.h"
#include "text.h"

struct Tracks {
  Reader *reader;
  Muxer *muxer;
  Span span;
  GPtrArray *by_stream; /* A Track or NULL for each of the input's. */
  const AVStream *cover, *written_cover;
};

char *
track_describe (const AVFormatContext *file, const AVStream *stream)
{
  enum AVMediaType type = stream->codecpar->codec_type;
  const AVDictionaryEntry *language = av_dict_get (stream->metadata, "language", NULL, 0);
  const AVDictionaryEntry *name = av_dict_get (stream->metadata, "filename", NULL, 0);
  const char *kind = type == AVMEDIA_TYPE_AUDIO ? "sound" : av_get_media_type_string (type);
  int number = 1;

  if (stream->disposition & AV_DISPOSITION_ATTACHED_PIC)
    return g_strconcat ("the cover picture", name ? " " : NULL, name ? name->value : NULL, NULL);
  if (type == AVMEDIA_TYPE_ATTACHMENT)
    return g_strdup_printf ("the attachment %s", name ? name->value : "");
  if (stream->codecpar->codec_tag == MKTAG ('t', 'm', 'c', 'd'))
    return g_strdup ("the timecode track");
  if (type == AVMEDIA_TYPE_DATA || !kind)
    return g_strdup ("timed metadata");
  for (int i = 0; i < stream->index; i++)
    number += file->streams[i]->codecpar->codec_type == type;
  if (language && !g_str_equal (language->value, "und"))
    return g_strdup_printf ("%s track %d (%s)", kind, number, language->value);
  return g_strdup_printf ("%s track %d", kind, number);
}

static void
warn_left_out (const Tracks *tracks, const AVStream *stream, const char *reason)
{
  g_autofree char *name = track_describe (tracks->reader->demuxer->file, stream);

  if (reason)
    warn ("Leaving out %s: %s", name, reason);
  else
    warn ("Leaving out %s, which is not written to %s", name,
          container_name (tracks->muxer->container));
}

/* In Matroska, a cover is one more attached file. */
static void
attach (Muxer *muxer, const AVStream *source)
{
  AVStream *stream = muxer_add_copy (muxer, source);
  const AVPacket *cover = &source->attached_pic;
  const AVCodecDescriptor *codec = avcodec_descriptor_get (source->codecpar->codec_id);

  av_dict_copy (&stream->metadata, source->metadata, 0);
  if (source->disposition & AV_DISPOSITION_ATTACHED_PIC) {
    g_autofree char *name =
        g_strconcat ("cover.", codec->id == AV_CODEC_ID_MJPEG ? "jpg" : codec->name, NULL);

    av_freep (&stream->codecpar->extradata);
    stream->codecpar->codec_type = AVMEDIA_TYPE_ATTACHMENT;
    stream->codecpar->extradata =
        av_memdup (cover->data, cover->size + AV_INPUT_BUFFER_PADDING_SIZE);
    stream->codecpar->extradata_size = cover->size;
    av_dict_set (&stream->metadata, "filename", name, AV_DICT_DONT_OVERWRITE);
  }
}

/* Adds a stream with no packets to read, such as a cover. FALSE if the output cannot hold it. */
static gboolean
add_static (Tracks *tracks, const AVStream *source)
{
  const Container *container = tracks->muxer->container;
  const AVCodecParameters *codec = source->codecpar;
  gboolean is_cover = source->disposition & AV_DISPOSITION_ATTACHED_PIC;

  if (g_str_equal (container->muxer, "matroska") &&
      (is_cover || codec->codec_type == AVMEDIA_TYPE_ATTACHMENT)) {
    attach (tracks->muxer, source);
    return TRUE;
  }
  if (is_cover && g_str_equal (container->muxer, "mp4") && !tracks->cover &&
      av_match_name (avcodec_get_name (codec->codec_id), "mjpeg,png,bmp")) {
    AVStream *stream = muxer_add_copy (tracks->muxer, source);

    stream->disposition = AV_DISPOSITION_ATTACHED_PIC;
    tracks->cover = source;
    tracks->written_cover = stream;
    return TRUE;
  }
  /* The muxer makes these tracks anew, from the chapters and from a tag. */
  return (codec->codec_type == AVMEDIA_TYPE_DATA && codec->codec_id == AV_CODEC_ID_BIN_DATA &&
          source->discard == AVDISCARD_ALL && !container->is_image) ||
         (codec->codec_tag == MKTAG ('t', 'm', 'c', 'd') && container->is_quicktime);
}

Tracks *
tracks_new (Reader *reader, Muxer *muxer, Span span, GArray *sounds)
{
  const AVFormatContext *file = reader->demuxer->file;
  AVStream *video = muxer->file->streams[0];
  Tracks *tracks = g_new (Tracks, 1);

  *tracks = (Tracks){reader, muxer, span, g_ptr_array_new ()};
  g_array_set_size (sounds, MAX (sounds->len, file->nb_streams));
  for (guint i = 0; i < file->nb_streams; i++) {
    const AVStream *source = file->streams[i];
    enum AVMediaType type = source->codecpar->codec_type;
    Track base = {muxer, source, track_describe (file, source), .span = span}, *track = NULL;
    const char *reason = NULL;

    if (type == AVMEDIA_TYPE_AUDIO && !muxer->container->is_image)
      track = sound_new (&base, reader, &g_array_index (sounds, SoundFormat, i), &reason);
    else if (type == AVMEDIA_TYPE_SUBTITLE && muxer->container->subtitle_encoder)
      track = text_new (&base, reader, &reason);
    if (track)
      metadata_copy_track (muxer, track->stream, file, source);
    else if (type == AVMEDIA_TYPE_AUDIO || type == AVMEDIA_TYPE_SUBTITLE)
      warn_left_out (tracks, source, reason);
    if (!track)
      g_free (base.name);
    g_ptr_array_add (tracks->by_stream, track);
  }
  /* Attachments come last, since the Matroska muxer numbers its tracks by their streams. */
  for (guint i = 0; i < file->nb_streams; i++) {
    const AVStream *source = file->streams[i];
    enum AVMediaType type = source->codecpar->codec_type;

    if (source != reader->demuxer->video && type != AVMEDIA_TYPE_AUDIO &&
        type != AVMEDIA_TYPE_SUBTITLE && !add_static (tracks, source))
      warn_left_out (tracks, source, NULL);
  }
  if (!muxer->container->is_image) {
    metadata_copy_track (muxer, video, file, reader->demuxer->video);
    metadata_copy_file (muxer, video, reader, span, tracks->cover != NULL);
  }
  return tracks;
}

static void
write_packet (AVPacket *packet, gpointer data)
{
  Tracks *tracks = data;
  gboolean is_known = packet->stream_index < (int) tracks->by_stream->len;
  Track *track = is_known ? tracks->by_stream->pdata[packet->stream_index] : NULL;

  if (!is_known)
    warn_left_out (tracks, tracks->reader->demuxer->file->streams[packet->stream_index],
                   "it starts too late in the file to be found");
  if (!track) {
    packet_free (packet);
    return;
  }

  gint64 start = av_rescale_q (track->span.start, NANOSECONDS, track->source->time_base);

  packet->pts -= packet->pts != AV_NOPTS_VALUE ? start : 0;
  packet->dts -= packet->dts != AV_NOPTS_VALUE ? start : 0;
  track->write (track, packet);
}

void
tracks_start (Tracks *tracks)
{
  if (tracks->cover)
    muxer_write (tracks->muxer, tracks->written_cover,
                 av_packet_clone (&tracks->cover->attached_pic), tracks->cover->time_base);
  reader_pass_packets (tracks->reader, write_packet, tracks);
}

void
tracks_finish (Tracks *tracks)
{
  if (tracks->span.length != G_MAXINT64)
    reader_skim (tracks->reader, tracks->span.start + tracks->span.length - tracks->reader->zero);
  for (guint i = 0; i < tracks->by_stream->len; i++) {
    Track *track = tracks->by_stream->pdata[i];

    if (!track)
      continue;
    track->write (track, NULL);
    g_free (track->name);
    track->free (track);
  }
  g_ptr_array_unref (tracks->by_stream);
  g_free (tracks);
}
