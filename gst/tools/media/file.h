/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A video file's bytes, for a demuxer. */
#pragma once

#include <gst/gst.h>

/* A source element, floating. */
GstElement *file_source_new (const char *path);
