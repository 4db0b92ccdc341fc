/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "chaptertrack.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "media/box.h"

#define NO_BOX G_MAXUINT
#define TICKS_PER_S 1000
#define TRACK_IN_MOVIE 2    /* A flag. That for an enabled track is 1. */
#define UNDETERMINED 0x55c4 /* A language. */

static void
put (GByteArray *out, guint64 number, guint n_bytes)
{
  guint64 big_endian = GUINT64_TO_BE (number);

  g_byte_array_append (out, (guint8 *) (&big_endian + 1) - n_bytes, n_bytes);
}

static void
put_zeros (GByteArray *out, guint n_bytes)
{
  while (n_bytes-- > 0)
    put (out, 0, 1);
}

/* Returns where the box starts, for end_box (). */
static guint
start_box (GByteArray *out, const char *type)
{
  put (out, 0, 4);
  g_byte_array_append (out, (const guint8 *) type, 4);
  return out->len - BOX_HEADER_SIZE;
}

static guint
end_box (GByteArray *out, guint start)
{
  GST_WRITE_UINT32_BE (out->data + start, out->len - start);
  return NO_BOX;
}

/* What the statement that follows puts is the inside of a box. */
#define BOX_START G_PASTE (start_, __LINE__)
#define BOX(out, type)                                                                             \
  for (guint BOX_START = start_box (out, type); BOX_START != NO_BOX;                               \
       BOX_START = end_box (out, BOX_START))

typedef struct {
  guint32 duration, size; /* In ticks and in bytes. */
} Sample;

typedef struct {
  GArray *samples;
  guint64 offset, duration; /* In the file, and in ticks. */
} Samples;

static void
put_sample (GByteArray *out, Samples *samples, const char *title, GstClockTime end)
{
  guint64 end_ticks = gst_util_uint64_scale_round (end, TICKS_PER_S, GST_SECOND);
  guint size = MIN (strlen (title), G_MAXUINT16);
  Sample sample = {MAX (end_ticks, samples->duration + 1) - samples->duration, 2 + size};

  put (out, size, 2);
  g_byte_array_append (out, (const guint8 *) title, size);
  g_array_append_val (samples->samples, sample);
  samples->duration += sample.duration;
}

/* The track has no gaps, and starts with the file. */
static void
put_samples (GByteArray *out, Samples *samples, const GArray *chapters)
{
  for (guint i = 0; i < chapters->len; i++) {
    const Chapter *chapter = &g_array_index (chapters, Chapter, i);

    if (i == 0 && chapter->start >= GST_SECOND / TICKS_PER_S)
      put_sample (out, samples, "", chapter->start);
    put_sample (out, samples, chapter->title,
                i + 1 < chapters->len ? chapter[1].start : chapter->end);
  }
}

/* Each table starts with a version and flags, here 0, and its length. All is in one chunk. */
static void
put_tables (GByteArray *out, const Samples *samples)
{
  guint n_samples = samples->samples->len;

  BOX (out, "stsd") {
    put (out, 1, 8);
    BOX (out, "tx3g") {
      put (out, 1, 8);     /* The data reference. */
      put_zeros (out, 22); /* Flags, alignment, background, text box, and the style's range. */
      put (out, 1, 2);     /* Its font. */
      put_zeros (out, 6);  /* Its face, size and colour. */
      BOX (out, "ftab") {
        put (out, 1, 2);
        put (out, 1, 2);
        put (out, 0, 1); /* Font 1 has no name. */
      }
    }
  }
  BOX (out, "stts") {
    put (out, n_samples, 8);
    for (guint i = 0; i < n_samples; i++) {
      put (out, 1, 4);
      put (out, g_array_index (samples->samples, Sample, i).duration, 4);
    }
  }
  BOX (out, "stsc") {
    put (out, 1, 8);
    put (out, 1, 4); /* The chunk, its samples, and their description. */
    put (out, n_samples, 4);
    put (out, 1, 4);
  }
  BOX (out, "stsz") {
    put (out, 0, 8); /* No one size. */
    put (out, n_samples, 4);
    for (guint i = 0; i < n_samples; i++)
      put (out, g_array_index (samples->samples, Sample, i).size, 4);
  }
  BOX (out, "co64") {
    put (out, 1, 8);
    put (out, samples->offset, 8);
  }
}

static void
put_medium (GByteArray *out, const Samples *samples)
{
  BOX (out, "mdhd") {
    put_zeros (out, 12); /* The version, flags and dates. */
    put (out, TICKS_PER_S, 4);
    put (out, samples->duration, 4);
    put (out, UNDETERMINED, 2);
    put (out, 0, 2);
  }
  BOX (out, "hdlr") {
    put_zeros (out, 8);
    g_byte_array_append (out, (const guint8 *) "text", 4);
    put_zeros (out, 13); /* Reserved, and an empty name. */
  }
  BOX (out, "minf") {
    BOX (out, "nmhd")
      put (out, 0, 4);
    BOX (out, "dinf")
      BOX (out, "dref") {
        put (out, 1, 8);
        BOX (out, "url ")
          put (out, 1, 4); /* The samples are in this file. */
      }
    BOX (out, "stbl")
      put_tables (out, samples);
  }
}

static void
put_track (GByteArray *out, const Samples *samples, guint32 id, guint32 movie_ticks_per_s)
{
  static const guint32 identity_matrix[] = {1 << 16, 0, 0, 0, 1 << 16, 0, 0, 0, 1 << 30};

  BOX (out, "tkhd") {
    put (out, 1, 1); /* The version with long times. */
    put (out, TRACK_IN_MOVIE, 3);
    put_zeros (out, 16); /* The dates. */
    put (out, id, 4);
    put (out, 0, 4);
    put (out, gst_util_uint64_scale (samples->duration, movie_ticks_per_s, TICKS_PER_S), 8);
    put_zeros (out, 16); /* The layer, group and volume. */
    for (guint i = 0; i < G_N_ELEMENTS (identity_matrix); i++)
      put (out, identity_matrix[i], 4);
    put_zeros (out, 8); /* The size. */
  }
  BOX (out, "mdia")
    put_medium (out, samples);
}

/* The inside of the movie box, with the new track, and a reference to it in the first. */
static void
put_movie (GByteArray *out, Span movie, const Samples *samples)
{
  Span header = box_find (movie, "mvhd"), after = movie;
  const guint8 *first_start = movie.data;
  Span first = box_next (&after, "trak", &first_start);
  /* The header ends with the next free ID. */
  guint32 id = span_number (header, header.size - 4, 4);
  guint id_offset = out->len + (header.data - movie.data) + header.size - 4;

  g_byte_array_append (out, movie.data, first_start - movie.data);
  GST_WRITE_UINT32_BE (out->data + id_offset, id + 1);
  BOX (out, "trak") {
    g_byte_array_append (out, first.data, first.size);
    BOX (out, "tref")
      BOX (out, "chap")
        put (out, id, 4);
  }
  g_byte_array_append (out, after.data, after.size);
  BOX (out, "trak")
    put_track (out, samples, id, box_field_after_dates (header));
}

/* The old movie box stays as free space, so that no sample moves. */
gboolean
chapter_track_append (const char *path, const GArray *chapters)
{
  g_autoptr (GMappedFile) mapped = g_mapped_file_new (path, FALSE, NULL);
  Span file = mapped ? span_of_file (mapped) : (Span){0}, rest = file;
  const guint8 *movie_start = NULL;
  Span movie = box_next (&rest, "moov", &movie_start);
  g_autoptr (GByteArray) out = g_byte_array_new ();
  g_autoptr (GArray) list = g_array_new (FALSE, FALSE, sizeof (Sample));
  Samples samples = {list, file.size + BOX_HEADER_SIZE};

  if (!movie.data) {
    errno = EIO;
    return FALSE;
  }
  BOX (out, "mdat")
    put_samples (out, &samples, chapters);
  BOX (out, "moov")
    put_movie (out, movie, &samples);

  int descriptor = open (path, O_WRONLY);
  gboolean is_written = descriptor >= 0 &&
                        pwrite (descriptor, out->data, out->len, file.size) == out->len &&
                        pwrite (descriptor, "free", 4, movie_start + 4 - file.data) == 4;

  return descriptor >= 0 && close (descriptor) == 0 && is_written;
}
