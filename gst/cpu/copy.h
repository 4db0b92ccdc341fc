/* Copies parts of a frame, on all of the crew's threads. */
#pragma once

#include <gst/video/video.h>

#include "cpu/crew.h"
#include "cpu/room.h"
#include "model/geometry.h"

/* Between frames of one format and size. A little more than `box` may be copied. */
void glass_frame_copy (GlassCrew *crew, GstVideoFrame *to, const GstVideoFrame *from, GlassBox box);

/* All of a frame and, where the two are laid out alike, its padding too. */
void glass_frame_copy_whole (GlassCrew *crew, GstVideoFrame *to, const GstVideoFrame *from);
gboolean glass_frame_has_padding (const GstVideoFrame *frame);

/* A frame like `model` in `room`, of which only `box` exists. It holds nothing yet. */
GstVideoFrame glass_frame_in_room (GlassRoom *room, const GstVideoFrame *model, GlassBox box);
