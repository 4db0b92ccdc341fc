/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Tags, flags and chapters. */
#pragma once

#include "track.h"

/* `stream` is the last of its kind that has been added. */
void metadata_copy_track (const Muxer *muxer, AVStream *stream, const AVFormatContext *file,
                          const AVStream *source);
void metadata_copy_file (Muxer *muxer, AVStream *video, const Reader *reader, Span span,
                         gboolean has_cover);
