/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Finds files that were cut off, in the formats that state no length and whose demuxers take a cut
 * for the end. */
#pragma once

#include "media/ffmpeg.h"

/* For a file that has been read to its end. `video_end` is the byte after its last video packet.
 * Knows GIF, Ogg, Y4M and DV, and the first two only where it can seek. */
gboolean file_is_cut_off (const AVFormatContext *file, gint64 video_end);
