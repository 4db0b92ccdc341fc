/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "media/ending.h"

#define GIF_IMAGE ','
#define GIF_EXTENSION '!'
#define OGG_LAST_PAGE 4

static void
skip_gif_palette (AVIOContext *io, int flags)
{
  avio_skip (io, flags & 0x80 ? 3 << ((flags & 7) + 1) : 0);
}

/* Its blocks lead to a trailer. Whatever follows that is no part of it. */
static gboolean
gif_is_whole (AVIOContext *io)
{
  avio_skip (io, 10);
  skip_gif_palette (io, avio_r8 (io));
  avio_skip (io, 2);
  for (int kind; (kind = avio_r8 (io)) == GIF_IMAGE || kind == GIF_EXTENSION;) {
    if (kind == GIF_IMAGE) {
      avio_skip (io, 8);
      skip_gif_palette (io, avio_r8 (io));
    }
    avio_skip (io, 1);
    for (int length; (length = avio_r8 (io)) > 0;)
      avio_skip (io, length);
  }
  return !avio_feof (io);
}

/* A page has a header, the lengths of its segments, and those. The last page is marked. */
static gboolean
ogg_is_whole (AVIOContext *io)
{
  gboolean is_whole = FALSE;

  while (avio_rl32 (io) == MKTAG ('O', 'g', 'g', 'S')) {
    int flags = avio_rb16 (io), length = 0;

    avio_skip (io, 20);
    for (int n_segments = avio_r8 (io); n_segments > 0; n_segments--)
      length += avio_r8 (io);
    avio_skip (io, length - 1);
    avio_r8 (io); /* Only reading tells whether the page's last byte is there. */
    is_whole = flags & OGG_LAST_PAGE && !avio_feof (io);
  }
  return is_whole;
}

gboolean
file_is_cut_off (const AVFormatContext *file, gint64 video_end)
{
  const char *format = file->iformat->name;
  AVIOContext *io = file->pb;

  /* These are nothing but frames, so the last one ends with the file. */
  if (av_match_name (format, "yuv4mpegpipe,dv"))
    return avio_tell (io) != video_end;
  if (!av_match_name (format, "gif,ogg") || !io->seekable)
    return FALSE;

  gint64 position = avio_tell (io);

  avio_seek (io, 0, SEEK_SET);

  gboolean is_whole = g_str_equal (format, "gif") ? gif_is_whole (io) : ogg_is_whole (io);

  avio_seek (io, position, SEEK_SET);
  return !is_whole;
}
