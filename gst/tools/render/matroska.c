/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "matroska.h"

#include <fcntl.h>
#include <gst/gst.h>
#include <unistd.h>

#include "media/box.h"

#define TAG_STRING_ID 0x4487
/* The tags are before the first frame or after the last. */
#define SEARCHED_BYTES (256 << 10)

/* What is inside the element that starts `span`, if it is a tag's text in quotes. */
static Span
quoted_text_at (Span span)
{
  if (span_number (span, 0, 2) != TAG_STRING_ID)
    return (Span){0};

  /* The size's own length, in bytes, is the place of its first set bit. */
  guint length = span_number (span, 2, 1) & 0x80 ? 1 : 2;
  guint64 size = span_number (span, 2, length) ^ (1 << 7 * length);
  Span text = span_from (span, 2 + length);

  if (size > text.size || span_number (text, 0, 1) != '"')
    return (Span){0};
  return (Span){text.data, size};
}

/* As long as `quoted`, since Matroska lets a text end in zeros. NULL unless it is exactly as
 * GStreamer quotes. */
static char *
unquote (Span quoted)
{
  g_autofree char *text = g_strndup ((const char *) quoted.data, quoted.size);
  g_auto (GValue) value = G_VALUE_INIT;

  if (!gst_value_deserialize (g_value_init (&value, G_TYPE_STRING), text))
    return NULL;

  g_autofree char *again = gst_value_serialize (&value);

  return g_strcmp0 (again, text) == 0 ? g_strndup (g_value_get_string (&value), quoted.size) : NULL;
}

gboolean
matroska_unquote_tags (const char *path)
{
  g_autoptr (GMappedFile) mapped = g_mapped_file_new (path, FALSE, NULL);
  int descriptor = mapped ? open (path, O_WRONLY) : -1;
  gboolean is_written = TRUE;

  if (descriptor < 0)
    return FALSE;

  Span file = span_of_file (mapped);

  for (gsize i = 0; i < file.size; i++) {
    if (i == SEARCHED_BYTES)
      i = MAX (i, file.size - SEARCHED_BYTES);

    Span quoted = quoted_text_at (span_from (file, i));
    g_autofree char *text = quoted.data ? unquote (quoted) : NULL;

    if (text)
      is_written &= pwrite (descriptor, text, quoted.size, quoted.data - file.data) > 0;
  }
  return close (descriptor) == 0 && is_written;
}
