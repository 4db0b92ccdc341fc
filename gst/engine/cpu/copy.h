/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Copies parts of a frame, on all of the task runner's threads. */
#pragma once

#include <gst/video/video.h>

#include "cpu/scratch.h"
#include "cpu/tasks.h"
#include "model/geometry.h"

/* Between frames of one format and size. A little more than `box` may be copied. */
void glass_frame_copy (GlassTaskRunner *runner, GstVideoFrame *to, const GstVideoFrame *from,
                       GlassBox box);

/* All of a frame and, where the two are laid out alike, its padding too. */
void glass_frame_copy_whole (GlassTaskRunner *runner, GstVideoFrame *to, const GstVideoFrame *from);
gboolean glass_frame_has_padding (const GstVideoFrame *frame);

/* A frame like `model` in `scratch`, of which only `box` exists. It holds nothing yet. */
GstVideoFrame glass_frame_in_scratch (GlassScratch *scratch, const GstVideoFrame *model,
                                      GlassBox box);
