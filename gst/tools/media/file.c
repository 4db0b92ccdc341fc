/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Uncompressed sound above 48 kHz is stored as "lpcm". Since the security fixes of December 2024,
 * qtdemux wants 16 bytes for each 12-byte entry in such a track's table of chunks (stsc). Without
 * them it makes up the timestamps, may lose most of the sound, and refuses a long file. So it is
 * given the file with that table padded. */
#include "media/file.h"

#include <gst/app/gstappsrc.h>

#include "media/box.h"

#define PADDING_PER_ENTRY 4
#define PATH_TO_TABLE "trak/mdia/minf/stbl/stsc"

static gboolean
has_lpcm (Span movie)
{
  for (Span track; (track = box_next (&movie, "trak", NULL)).data;)
    if (span_has_code (box_find (track, "mdia/minf/stbl/stsd"), 12, "lpcm"))
      return TRUE;
  return FALSE;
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
 * for a file that needs no padding. */
static GstBuffer *
map_padded (const char *path)
{
  g_autoptr (GMappedFile) mapped = g_mapped_file_new (path, FALSE, NULL);
  Span file = mapped ? span_of_file (mapped) : (Span){0}, rest = file;
  const guint8 *movie_start = NULL;
  Span movie = box_next (&rest, "moov", &movie_start);

  if (!has_lpcm (movie))
    return NULL;

  g_autoptr (GBytes) bytes = g_mapped_file_get_bytes (mapped);
  GstBuffer *whole = gst_buffer_new ();
  GByteArray *padded = g_byte_array_new ();
  gsize type_offset = movie_start + 4 - file.data;

  put_padded (padded, "moov", movie, PATH_TO_TABLE);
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
  GstBuffer *padded = map_padded (path);

  if (!padded)
    return gst_element_factory_make_full ("filesrc", "location", path, NULL);

  GstElement *source =
      g_object_new (GST_TYPE_APP_SRC, "stream-type", GST_APP_STREAM_TYPE_RANDOM_ACCESS, "size",
                    (gint64) gst_buffer_get_size (padded), NULL);

  padded->offset = 0;
  gst_app_src_set_callbacks (GST_APP_SRC (source), &(GstAppSrcCallbacks){read_next, NULL, seek},
                             padded, (GDestroyNotify) gst_buffer_unref);
  return source;
}
