/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* qtdemux loses tracks of some MP4 and MOV files, so it is given those with a repaired index:
 *
 * - It skips a track that is under a fifth as long as the movie, taking it for a preview image.
 * - In a file that was trimmed without encoding, it ends each track at the movie's length, though
 * the track's own times still count from before the cut.
 * - Uncompressed sound above 48 kHz is stored as "lpcm". Since the security fixes of December 2024,
 *   it wants 16 bytes for each 12-byte entry in such a track's table of chunks (stsc). Without them
 *   it makes up the timestamps, may lose most of the sound, and refuses a long file. */
#include "media/file.h"

#include <gst/app/gstappsrc.h>

#include "media/box.h"

#define PADDING_PER_ENTRY 4
#define MIN_TRACK_FRACTION 0.25 /* A fifth, and a margin for rounding. */
#define MAX_UNPLAYED_S 0.1      /* More than an encoder's delay. */
#define PATH_TO_TABLE "trak/mdia/minf/stbl/stsc"

static gboolean
has_lpcm (Span movie)
{
  for (Span track; (track = box_next (&movie, "trak", NULL)).data;)
    if (span_has_code (box_find (track, "mdia/minf/stbl/stsd"), 12, "lpcm"))
      return TRUE;
  return FALSE;
}

/* The field of a movie's or a medium's header that is its length in ticks. */
static Span
duration_field (Span header)
{
  gboolean is_long = span_number (header, 0, 1) == 1;
  Span field = span_from (header, is_long ? 24 : 16);

  return (Span){field.data, MIN (field.size, is_long ? 8 : 4)};
}

static double
duration_s (Span header)
{
  Span field = duration_field (header);

  return (double) span_number (field, 0, field.size) / MAX (box_field_after_dates (header), 1);
}

static double
shortest_kept_s (Span movie)
{
  return MIN_TRACK_FRACTION * duration_s (box_find (movie, "mvhd"));
}

static gboolean
is_video (Span track)
{
  return span_has_code (box_find (track, "mdia/hdlr"), 8, "vide");
}

/* The next track in `rest` that would be skipped, and is not one of several videos. */
static Span
next_short_track (Span *rest, Span movie)
{
  double shortest_s = shortest_kept_s (movie);
  int n_videos = 0;
  Span track;

  while ((track = box_next (&movie, "trak", NULL)).data)
    n_videos += is_video (track);
  while ((track = box_next (rest, "trak", NULL)).data) {
    double length_s = duration_s (box_find (track, "mdia/mdhd"));

    if (length_s > 0 && length_s < shortest_s && (n_videos == 1 || !is_video (track)))
      break;
  }
  return track;
}

static gboolean
is_trimmed (Span movie)
{
  double played_s = duration_s (box_find (movie, "mvhd"));

  for (Span track; (track = box_next (&movie, "trak", NULL)).data;)
    if (duration_s (box_find (track, "mdia/mdhd")) > played_s + MAX_UNPLAYED_S)
      return TRUE;
  return FALSE;
}

static void
set_duration (GByteArray *movie_box, Span header, double length_s)
{
  Span field = duration_field (header);
  guint64 ticks = GUINT64_TO_BE (length_s * box_field_after_dates (header));

  if (field.size > 0)
    memcpy (movie_box->data + (field.data - movie_box->data), (guint8 *) (&ticks + 1) - field.size,
            field.size);
}

/* The samples and the edit lists still say where each track ends. A length of 0 is unknown. */
static void
repair_durations (GByteArray *movie_box)
{
  Span movie = span_from ((Span){movie_box->data, movie_box->len}, BOX_HEADER_SIZE), rest = movie;

  for (Span track; (track = next_short_track (&rest, movie)).data;)
    set_duration (movie_box, box_find (track, "mdia/mdhd"), shortest_kept_s (movie));
  if (is_trimmed (movie))
    set_duration (movie_box, box_find (movie, "mvhd"), 0);
}

/* Copies a box, and pads each box at `path` inside it; or the box itself, if that is empty. */
static void
put_padded (GByteArray *out, const char *type, Span inside, const char *path)
{
  guint start = out->len;
  const guint8 *child_start;

  g_byte_array_set_size (out, start + 4);
  g_byte_array_append (out, (const guint8 *) type, 4);
  for (Span rest = inside, child; *path && (child = box_next (&rest, path, &child_start)).data;
       inside = rest) {
    g_byte_array_append (out, inside.data, child_start - inside.data);
    put_padded (out, path, child, path[4] ? path + 5 : "");
  }
  g_byte_array_append (out, inside.data, inside.size);
  for (guint64 i = *path ? 0 : MIN (span_number (inside, 4, 4), inside.size); i > 0; i--)
    g_byte_array_append (out, (const guint8[PADDING_PER_ENTRY]){0}, PADDING_PER_ENTRY);
  GST_WRITE_UINT32_BE (out->data + start, out->len - start);
}

static GstBuffer *
append_bytes (GstBuffer *buffer, GBytes *bytes)
{
  g_autoptr (GBytes) taken = bytes;

  return gst_buffer_append (buffer, gst_buffer_new_wrapped_bytes (taken));
}

/* The old movie box reads as free space, and the new one comes last, so that no sample moves. NULL
 * for a file that needs no repair. */
static GstBuffer *
map_repaired (const char *path)
{
  g_autoptr (GMappedFile) mapped = g_mapped_file_new (path, FALSE, NULL);
  Span file = mapped ? span_of_file (mapped) : (Span){0}, rest = file;
  const guint8 *movie_start = NULL;
  Span movie = box_next (&rest, "moov", &movie_start);
  Span tracks = movie;

  /* No box can follow the last of a file that is cut short, and fragments need their movie first.
   */
  box_next (&rest, "none", NULL);
  if (rest.size > 0 || box_find (movie, "mvex").data)
    return NULL;
  if (!has_lpcm (movie) && !is_trimmed (movie) && !next_short_track (&tracks, movie).data)
    return NULL;

  g_autoptr (GBytes) bytes = g_mapped_file_get_bytes (mapped);
  GstBuffer *whole = gst_buffer_new ();
  GByteArray *padded = g_byte_array_new ();
  gsize type_offset = movie_start + 4 - file.data;

  put_padded (padded, "moov", movie, PATH_TO_TABLE);
  repair_durations (padded);
  whole = append_bytes (whole, g_bytes_new_from_bytes (bytes, 0, type_offset));
  whole = append_bytes (whole, g_bytes_new_static ("free", 4));
  whole = append_bytes (
      whole, g_bytes_new_from_bytes (bytes, type_offset + 4, file.size - type_offset - 4));
  return append_bytes (whole, g_byte_array_free_to_bytes (padded));
}

/* The buffer's offset is where the next read starts. */
static void
read_next (GstAppSrc *source, guint n_bytes, gpointer data)
{
  GstBuffer *whole = data;
  gsize size = gst_buffer_get_size (whole), offset = MIN (whole->offset, size);
  gsize n_read = MIN (n_bytes, size - offset);

  whole->offset += n_read;
  if (n_read > 0)
    gst_app_src_push_buffer (
        source, gst_buffer_copy_region (whole, GST_BUFFER_COPY_MEMORY, offset, n_read));
  else
    gst_app_src_end_of_stream (source);
}

static gboolean
seek (GstAppSrc *source, guint64 offset, gpointer whole)
{
  GST_BUFFER_OFFSET (whole) = offset;
  return TRUE;
}

GstElement *
file_source_new (const char *path)
{
  GstBuffer *repaired = map_repaired (path);

  if (!repaired)
    return gst_element_factory_make_full ("filesrc", "location", path, NULL);

  GstElement *source =
      g_object_new (GST_TYPE_APP_SRC, "stream-type", GST_APP_STREAM_TYPE_RANDOM_ACCESS, "size",
                    (gint64) gst_buffer_get_size (repaired), NULL);

  repaired->offset = 0;
  gst_app_src_set_callbacks (GST_APP_SRC (source), &(GstAppSrcCallbacks){read_next, NULL, seek},
                             repaired, (GDestroyNotify) gst_buffer_unref);
  return source;
}

static GstPadGetRangeFunction
read_function_of (GstPad *pad)
{
  return g_object_get_data (G_OBJECT (pad), "read-function");
}

static GstFlowReturn
read_or_fail (GstPad *pad, GstObject *parent, guint64 offset, guint size, GstBuffer **buffer)
{
  GstFlowReturn flow = read_function_of (pad) (pad, parent, offset, size, buffer);

  return flow == GST_FLOW_EOS ? GST_FLOW_ERROR : flow;
}

static void
on_demuxer_linked (GstPad *pad, GstPad *peer, gpointer unused)
{
  if (read_function_of (peer) || !GST_PAD_GETRANGEFUNC (peer))
    return;
  g_object_set_data (G_OBJECT (peer), "read-function", GST_PAD_GETRANGEFUNC (peer));
  gst_pad_set_getrange_function (peer, read_or_fail);
}

static void
on_element_added (GstBin *decodebin, GstElement *element, gpointer unused)
{
  if (g_str_has_prefix (G_OBJECT_TYPE_NAME (element), "avdemux_") && element->sinkpads)
    g_signal_connect (element->sinkpads->data, "linked", G_CALLBACK (on_demuxer_linked), NULL);
}

void
file_end_for_libav (GstElement *decodebin)
{
  g_signal_connect (decodebin, "element-added", G_CALLBACK (on_element_added), NULL);
}
