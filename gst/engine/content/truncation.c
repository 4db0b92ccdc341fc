/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "content/truncation.h"

#include <gst/gst.h>

#define JPEG_SIGNATURE "\xff\xd8"
#define JPEG_END 0xd9

typedef struct {
  const guint8 *data;
  gsize size;
} File;

/* Byte by byte: GST_READ_UINT32_LE and its kin make unaligned loads, which C leaves undefined. */
static guint32
read_be (int n_bytes, const guint8 *bytes)
{
  return n_bytes > 0 ? read_be (n_bytes - 1, bytes) << 8 | bytes[n_bytes - 1] : 0;
}

static guint32
read_le (int n_bytes, const guint8 *bytes)
{
  return n_bytes > 0 ? read_le (n_bytes - 1, bytes + 1) << 8 | bytes[0] : 0;
}

static File
file_of (GBytes *bytes)
{
  return (File){g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes)};
}

static gboolean
has_at (File file, gsize at, const char *text)
{
  return at + strlen (text) <= file.size && memcmp (file.data + at, text, strlen (text)) == 0;
}

/* Where the first marker from `first` to `last` is, or 0. Segments are skipped whole, since a
 * thumbnail in one has markers of its own. */
static gsize
find_jpeg_marker (File file, guint8 first, guint8 last)
{
  for (gsize at = 2; at + 2 <= file.size;) {
    guint8 marker = file.data[at] == 0xff ? file.data[at + 1] : 0;
    gboolean has_length = marker >= 0xc0 && marker < 0xff && (marker < 0xd0 || marker > JPEG_END);

    if (marker >= first && marker <= last)
      return at;
    at += has_length && at + 4 <= file.size ? 2 + read_be (2, file.data + at + 2) : 1;
  }
  return 0;
}

static gboolean
png_is_whole (File file)
{
  /* A chunk is a length, a type, the data and a checksum. */
  for (guint64 at = 8; at + 8 <= file.size; at += 12 + (guint64) read_be (4, file.data + at))
    if (has_at (file, at + 4, "IEND"))
      return TRUE;
  return FALSE;
}

static gboolean
bmp_is_whole (File file)
{
  if (file.size < 38)
    return TRUE;

  const guint8 *data = file.data;
  gboolean is_os2 = read_le (4, data + 14) == 12;
  guint64 width = is_os2 ? read_le (2, data + 18) : read_le (4, data + 18);
  gint64 height = is_os2 ? (gint32) read_le (2, data + 20) : (gint32) read_le (4, data + 22);
  guint64 row_bits = width * read_le (2, data + (is_os2 ? 24 : 28));
  guint32 compression = is_os2 ? 0 : read_le (4, data + 30);
  gboolean is_run_length = compression == 1 || compression == 2;
  guint64 pixel_bytes =
      is_run_length ? read_le (4, data + 34) : (row_bits + 31) / 32 * 4 * ABS (height);

  return read_le (4, data + 10) + pixel_bytes <= file.size;
}

/* Its directory gives the length and the place of each image. */
static gboolean
ico_is_whole (File file)
{
  for (gsize i = 0, at = 6; i < read_le (2, file.data + 4); i++, at += 16)
    if (at + 16 > file.size ||
        (guint64) read_le (4, file.data + at + 8) + read_le (4, file.data + at + 12) > file.size)
      return FALSE;
  return TRUE;
}

gboolean
glass_image_is_truncated (GBytes *bytes)
{
  File file = file_of (bytes);

  if (has_at (file, 0, JPEG_SIGNATURE))
    return !find_jpeg_marker (file, JPEG_END, JPEG_END);
  if (has_at (file, 0, "\x89PNG"))
    return !png_is_whole (file);
  if (has_at (file, 0, "BM"))
    return !bmp_is_whole (file);
  if (file.size >= 6 && read_be (4, file.data) == 0x100)
    return !ico_is_whole (file);
  return has_at (file, 8, "WEBP") && read_le (4, file.data + 4) > file.size - 8;
}

gboolean
glass_image_is_cmyk_jpeg (GBytes *bytes)
{
  File file = file_of (bytes);
  gsize frame = has_at (file, 0, JPEG_SIGNATURE) ? find_jpeg_marker (file, 0xc0, 0xc2) : 0;

  /* The frame header's number of components. */
  return frame && has_at (file, frame + 9, "\x04");
}
