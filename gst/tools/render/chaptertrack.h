/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Chapters in MP4 and MOV, which GStreamer's muxer does not write. They are a disabled text track
 * that the video track refers to. */
#pragma once

#include "chapters.h"

/* Adds one to a finished file. FALSE, with errno set, if that cannot be written. */
gboolean chapter_track_append (const char *path, const GArray *chapters);
