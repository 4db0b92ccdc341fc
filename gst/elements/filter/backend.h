/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Chooses between the CPU and GL, and maps each buffer for the engine to draw. Only the streaming
 * thread may call these. One that fails has posted its error. */
#pragma once

#include "filter/private.h"

/* Fails if GL is wanted and there is none. */
gboolean glass_backend_start (GstGlassFilter *filter);
/* For the filter's new caps. */
void glass_backend_choose (GstGlassFilter *filter);

/* Gives `input` itself if that may be drawn on, or else a new buffer without its metadata. */
GstFlowReturn glass_backend_prepare (GstGlassFilter *filter, GstBuffer *input, GstBuffer **output);
/* Draws the frame that the engine has planned. */
gboolean glass_backend_draw (GstGlassFilter *filter, GstBuffer *input, GstBuffer *output);
