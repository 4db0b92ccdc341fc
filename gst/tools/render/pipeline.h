/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Running GStreamer's elements on FFmpeg's frames, which pass both ways without a copy. */
#pragma once

#include <gst/app/app.h>

#include "media/format.h"

/* Adds one element, described in gst-launch's syntax. Never put a user's text into it. */
GstElement *pipeline_add (GstElement *pipeline, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* Adds an appsink that takes frames with any stride, linked from `previous`. */
GstAppSink *pipeline_add_sink (GstElement *pipeline, GstElement *previous);
void pipeline_free (GstElement *pipeline);

/* Takes `frame`. It is drawn on in place unless something else, such as its decoder, holds it. */
void pipeline_push (GstAppSrc *source, AVFrame *frame, AVRational rate);
/* Waits for the next frame. The elements' warnings are printed unless `is_quiet`, and an error ends
 * the program. */
AVFrame *pipeline_pull (GstAppSink *sink, gboolean is_quiet);
