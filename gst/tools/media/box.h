/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Reading the boxes that MP4 and MOV files are made of (ISO/IEC 14496-12). Past the end of a span
 * there are only zeros and missing boxes, so a damaged file needs no other care. */
#pragma once

#include <glib.h>

#define BOX_HEADER_SIZE 8

/* Some bytes of a file, usually what is inside a box. A missing box has no `data`. */
typedef struct {
  const guint8 *data;
  gsize size;
} Span;

Span span_of_file (GMappedFile *file);
Span span_from (Span span, guint64 offset);
/* Big-endian. */
guint64 span_number (Span span, guint64 offset, guint n_bytes);
/* `code` has four characters. */
gboolean span_has_code (Span span, gsize offset, const char *code);

/* The next box of a type in `rest`, which is moved past it. `start`, unless it is NULL, is set to
 * the box's header. */
Span box_next (Span *rest, const char *type, const guint8 **start);
/* `path` is like "mdia/minf". */
Span box_find (Span parent, const char *path);
/* Of a header box: a movie's or a medium's ticks per second, or a track's ID. */
guint32 box_field_after_dates (Span header);
guint32 box_track_id (Span track);
