/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A video file's bytes, for a demuxer. */
#pragma once

#include <gst/gst.h>

/* A source element, floating. */
GstElement *file_source_new (const char *path);

/* libav's demuxers, as for NUT, take the end of a file for a read to try again, for ever. This
 * makes it a failed read for those that `decodebin` plugs in, at which they do end. */
void file_end_for_libav (GstElement *decodebin);
