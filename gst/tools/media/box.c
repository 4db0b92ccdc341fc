/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "media/box.h"

#include <string.h>

Span
span_of_file (GMappedFile *file)
{
  return (Span){(guint8 *) g_mapped_file_get_contents (file), g_mapped_file_get_length (file)};
}

Span
span_from (Span span, guint64 offset)
{
  return offset <= span.size && span.data ? (Span){span.data + offset, span.size - offset}
                                          : (Span){0};
}

guint64
span_number (Span span, guint64 offset, guint n_bytes)
{
  guint64 number = 0;

  span = span_from (span, offset);
  for (guint i = 0; i < n_bytes && n_bytes <= span.size; i++)
    number = number << 8 | span.data[i];
  return number;
}

gboolean
span_has_code (Span span, gsize offset, const char *code)
{
  return span.size >= offset + 4 && memcmp (span.data + offset, code, 4) == 0;
}

Span
box_next (Span *rest, const char *type, const guint8 **start)
{
  while (rest->size >= BOX_HEADER_SIZE) {
    Span box = *rest;
    guint64 size = span_number (box, 0, 4);
    gsize header_size = size == 1 ? 2 * BOX_HEADER_SIZE : BOX_HEADER_SIZE;

    size = size == 1 ? span_number (box, BOX_HEADER_SIZE, 8) : size == 0 ? box.size : size;
    if (size < header_size || size > box.size)
      break;
    *rest = span_from (box, size);
    if (span_has_code (box, 4, type)) {
      if (start)
        *start = box.data;
      return (Span){box.data + header_size, size - header_size};
    }
  }
  return (Span){0};
}

Span
box_find (Span parent, const char *path)
{
  Span box = box_next (&parent, path, NULL);

  return path[4] ? box_find (box, path + 5) : box;
}

guint32
box_field_after_dates (Span header)
{
  return span_number (header, span_number (header, 0, 1) == 1 ? 20 : 12, 4);
}

guint32
box_track_id (Span track)
{
  return box_field_after_dates (box_find (track, "tkhd"));
}
