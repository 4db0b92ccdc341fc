/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The frames of a video file or an animated GIF, upright, one at a time. */
#pragma once

#include <gst/gst.h>

typedef struct Decoder Decoder;

Decoder *decoder_open (const char *path, GError **error);
void decoder_free (Decoder *decoder);

/* NULL at the end, or with `error` set, which must not be NULL. */
GstSample *decoder_pull (Decoder *decoder, GError **error);
/* Goes to a key frame at or before `time_s`, once a frame has been pulled. FALSE if it cannot. */
gboolean decoder_seek (Decoder *decoder, double time_s);
/* 0 if the file does not say. */
double decoder_duration_s (Decoder *decoder);
