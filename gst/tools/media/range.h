/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* QuickTime's colour tag has no room for the range, so the demuxer calls every iPhone recording
 * limited, and decoders believe it. The H.264 or H.265 stream inside knows better. */
#pragma once

#include <gst/gst.h>

/* Makes each video parser that `decodebin` plugs in report the stream's range. */
void range_take_from_streams (GstElement *decodebin);
