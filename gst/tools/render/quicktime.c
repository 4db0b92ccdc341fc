/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "quicktime.h"

#include "media/box.h"
#include "messages.h"

#define MAX_CHAPTERS 10000
#define NERO_TICK_NS 100

static char *
title_from (Span text, gsize size)
{
  size = MIN (size, text.size);
  if (size >= 2 && span_number (text, 0, 2) == 0xfeff)
    return g_convert ((const char *) text.data + 2, size - 2, "UTF-8", "UTF-16BE", NULL, NULL,
                      NULL);
  return size > 0 ? g_utf8_make_valid ((const char *) text.data, size) : NULL;
}

/* Each sample of the track is a chapter: a length in two bytes, and the title. */
static void
read_chapter_track (Span file, Span track, GArray *chapters)
{
  Span tables = box_find (track, "mdia/minf/stbl"), durations = box_find (tables, "stts");
  Span sizes = box_find (tables, "stsz"), runs = box_find (tables, "stsc");
  Span offsets = box_find (tables, "stco"), long_offsets = box_find (tables, "co64");
  guint32 ticks_per_s = MAX (box_field_after_dates (box_find (track, "mdia/mdhd")), 1);
  guint64 n_samples = MIN (span_number (sizes, 8, 4), MAX_CHAPTERS), time = 0, offset = 0;
  guint64 chunk = 0, run = 0, left_in_chunk = 0, timing = 0, left_in_timing = 0, duration = 0;

  for (guint64 i = 0; i < n_samples; i++, left_in_chunk--, left_in_timing--) {
    if (left_in_chunk == 0) {
      offset = offsets.data ? span_number (offsets, 8 + 4 * chunk, 4)
                            : span_number (long_offsets, 8 + 8 * chunk, 8);
      run += ++chunk == span_number (runs, 8 + 12 * (run + 1), 4);
      left_in_chunk = span_number (runs, 12 + 12 * run, 4);
    }
    if (left_in_timing == 0) {
      left_in_timing = span_number (durations, 8 + 8 * timing, 4);
      duration = span_number (durations, 12 + 8 * timing++, 4);
    }
    chapters_add (chapters, gst_util_uint64_scale (time, GST_SECOND, ticks_per_s),
                  gst_util_uint64_scale (time + duration, GST_SECOND, ticks_per_s),
                  title_from (span_from (file, offset + 2), span_number (file, offset, 2)));
    time += duration;
    offset += span_number (sizes, span_number (sizes, 4, 4) ? 4 : 12 + 4 * i, 4);
  }
}

/* Nero's list, which some programs write instead. */
static void
read_chapter_list (Span list, GArray *chapters)
{
  gsize offset = span_number (list, 0, 1) ? 8 : 4;

  for (guint n_left = span_number (list, offset++, 1); n_left > 0 && offset < list.size; n_left--) {
    gsize size = span_number (list, offset + 8, 1);

    chapters_add (chapters, span_number (list, offset, 8) * NERO_TICK_NS, GST_CLOCK_TIME_NONE,
                  title_from (span_from (list, offset + 9), size));
    offset += 9 + size;
  }
}

static gboolean
has_dolby_vision (Span track)
{
  Span description = box_find (track, "mdia/minf/stbl/stsd");

  for (gsize i = 0; i < description.size; i++)
    if (span_has_code (description, i, "dvcC") || span_has_code (description, i, "dvvC"))
      return TRUE;
  return FALSE;
}

void
quicktime_read (const char *path, GArray *chapters)
{
  g_autoptr (GMappedFile) mapped = g_mapped_file_new (path, FALSE, NULL);

  if (!mapped)
    return;

  Span file = span_of_file (mapped);
  Span movie = box_find (file, "moov"), track;
  guint32 chapters_id = 0, n_metadata = 0;

  for (Span rest = movie; (track = box_next (&rest, "trak", NULL)).data;) {
    Span handler = box_find (track, "mdia/hdlr");

    chapters_id = chapters_id ? chapters_id : span_number (box_find (track, "tref/chap"), 0, 4);
    n_metadata += span_has_code (handler, 8, "meta");
    if (span_has_code (handler, 8, "tmcd"))
      warn ("Leaving out the timecode track");
    if (span_has_code (handler, 8, "vide") && has_dolby_vision (track))
      warn ("Leaving out the Dolby Vision metadata");
  }
  if (n_metadata > 0)
    warn ("Leaving out the camera's timed metadata");
  for (Span rest = movie; (track = box_next (&rest, "trak", NULL)).data;)
    if (chapters_id && box_track_id (track) == chapters_id)
      read_chapter_track (file, track, chapters);
  if (chapters->len == 0)
    read_chapter_list (box_find (movie, "udta/chpl"), chapters);
}
