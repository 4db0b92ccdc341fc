/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The parts of MP4 and MOV files that GStreamer's demuxer passes over in silence. */
#pragma once

#include "chapters.h"

/* Adds the file's chapters, and warns of the other such parts. Does nothing for another format. */
void quicktime_read (const char *path, GArray *chapters);
