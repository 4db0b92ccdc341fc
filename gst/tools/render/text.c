/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "text.h"

#include "engine.h"
#include "media/messages.h"

#define MILLISECONDS ((AVRational){1, 1000})
#define MAX_CUE_BYTES 65536
#define N_ASS_FIELDS 9
/* FFmpeg drops a word in angle brackets as an unknown tag. This character replaces the opening
 * bracket while the cue is decoded. */
#define STAND_IN "\x1a"

typedef struct {
  gint64 end;
  char *line; /* An ASS event, which is what FFmpeg's decoders give. */
} Cue;

typedef struct {
  Track track;
  AVCodecContext *decoder, *encoder; /* NULL for a copy. */
  GArray *showing;                   /* The Cues that are not written to their end yet. */
  gint64 written;
} Text;

static void
cue_clear (gpointer cue)
{
  g_free (((Cue *) cue)->line);
}

static void
write_cue (Text *text, char *line, gint64 start, gint64 end)
{
  AVSubtitleRect rect = {.type = SUBTITLE_ASS, .ass = line};
  AVSubtitle subtitle = {.num_rects = 1, .rects = (AVSubtitleRect *[]){&rect}};
  g_autoptr (AVPacket) packet = av_packet_alloc ();

  av_new_packet (packet, MAX_CUE_BYTES);

  int size = avcodec_encode_subtitle (text->encoder, packet->data, packet->size, &subtitle);

  if (size < 0)
    warn ("Leaving out the subtitle at %.2f s, which cannot be converted", SECONDS (start));
  if (size <= 0)
    return;
  av_shrink_packet (packet, size);
  packet->pts = packet->dts = start;
  packet->duration = end - start;
  packet->flags = AV_PKT_FLAG_KEY;
  muxer_write (text->track.muxer, text->track.stream, g_steal_pointer (&packet), NANOSECONDS);
}

/* QuickTime shows one cue at a time, so overlapping cues are merged while they overlap. */
static void
write_until (Text *text, gint64 limit)
{
  while (text->showing->len > 0 && text->written < limit) {
    g_autoptr (GString) line = g_string_new (NULL);
    gint64 end = limit;

    for (guint i = 0; i < text->showing->len; i++) {
      const Cue *cue = &g_array_index (text->showing, Cue, i);
      g_auto (GStrv) fields = g_strsplit (cue->line, ",", N_ASS_FIELDS);

      g_string_append (line, i == 0 ? "" : "{\\r}\\N");
      g_string_append (line, i == 0 ? cue->line : fields[g_strv_length (fields) - 1]);
      end = MIN (end, cue->end);
    }
    write_cue (text, line->str, text->written, end);
    text->written = end;
    for (guint i = text->showing->len; i-- > 0;)
      if (g_array_index (text->showing, Cue, i).end <= end)
        g_array_remove_index (text->showing, i);
  }
  text->written = MAX (text->written, limit);
}

static void
hide_brackets (AVPacket *packet)
{
  /* A packet's padding of zeros ends the string. */
  if (av_packet_make_writable (packet) == 0)
    for (char *c = (char *) packet->data; (c = strchr (c, '<')); c++)
      *c = glass_cue_has_tag_at (c) ? '<' : *STAND_IN;
}

static void
convert (Text *text, AVPacket *packet, gint64 start, gint64 end)
{
  AVSubtitle subtitle;
  int has_subtitle = FALSE;

  if (text->decoder->codec_id == AV_CODEC_ID_SUBRIP)
    hide_brackets (packet);
  if (avcodec_decode_subtitle2 (text->decoder, &subtitle, &has_subtitle, packet) < 0)
    damage_note (text->decoder->opaque, "a subtitle cannot be decoded");
  for (guint i = 0; has_subtitle && i < subtitle.num_rects; i++) {
    if (!subtitle.rects[i]->ass)
      continue;

    char *line = g_strdelimit (subtitle.rects[i]->ass, STAND_IN, '<');

    if (!text->track.muxer->container->is_quicktime) {
      write_cue (text, line, start, end);
      continue;
    }
    write_until (text, start);
    if (end > text->written)
      g_array_append_vals (text->showing, &(Cue){end, g_strdup (line)}, 1);
  }
  if (has_subtitle)
    avsubtitle_free (&subtitle);
}

static void
write_packet (Track *track, AVPacket *taken)
{
  Text *text = (Text *) track;
  g_autoptr (AVPacket) packet = taken;

  if (!packet) {
    write_until (text, G_MAXINT64);
    return;
  }

  gint64 start = stream_time (track->source, packet->pts);
  gint64 end = start + stream_time (track->source, MAX (packet->duration, 0));

  if (packet->pts == AV_NOPTS_VALUE || (start < 0 && end <= 0) || start >= track->span.length)
    return;
  start = MAX (start, text->encoder ? 0 : text->written);
  end = CLAMP (end, start, track->span.length);
  if (text->encoder) {
    convert (text, packet, start, end);
    return;
  }
  packet->pts = packet->dts = text->written = start;
  packet->duration = end - start;
  muxer_write (track->muxer, track->stream, g_steal_pointer (&packet), NANOSECONDS);
}

static void
text_free (Track *track)
{
  Text *text = (Text *) track;

  if (text->encoder)
    av_freep (&text->encoder->subtitle_header);
  avcodec_free_context (&text->decoder);
  avcodec_free_context (&text->encoder);
  g_array_unref (text->showing);
  g_free (text);
}

static void
open_encoder (Text *text)
{
  const AVCodecContext *decoder = text->decoder;
  const char *name = text->track.muxer->container->subtitle_encoder;

  text->encoder = avcodec_alloc_context3 (avcodec_find_encoder_by_name (name));
  text->encoder->time_base = MILLISECONDS;
  text->encoder->subtitle_header =
      (guint8 *) av_strndup ((char *) decoder->subtitle_header, decoder->subtitle_header_size);
  text->encoder->subtitle_header_size = decoder->subtitle_header_size;
  text->track.stream = muxer_add_encoder (text->track.muxer, text->encoder, NULL);
}

Track *
text_new (const Track *base, const Reader *reader, const char **reason)
{
  const Container *container = base->muxer->container;
  const AVCodecDescriptor *codec = avcodec_descriptor_get (base->source->codecpar->codec_id);
  gboolean is_copied = codec && av_match_name (codec->name, container->copied_subtitles);
  gboolean is_text = codec && codec->props & AV_CODEC_PROP_TEXT_SUB;
  AVCodecContext *decoder =
      is_text && !is_copied ? reader_open_decoder (reader, base->source) : NULL;

  *reason = codec && codec->props & AV_CODEC_PROP_BITMAP_SUB
                ? "it is pictures, which only .mkv holds"
                : "it cannot be decoded";
  if (!is_copied && !decoder)
    return NULL;

  Text *text = g_new (Text, 1);

  *text = (Text){*base, decoder, .showing = g_array_new (FALSE, FALSE, sizeof (Cue))};
  g_array_set_clear_func (text->showing, cue_clear);
  text->track.write = write_packet;
  text->track.free = text_free;
  if (is_copied)
    text->track.stream = muxer_add_copy (base->muxer, base->source);
  else
    open_encoder (text);
  if (!is_copied && codec->id == AV_CODEC_ID_ASS)
    warn ("For %s, %s loses its styles", container_name (container), base->name);
  return &text->track;
}
