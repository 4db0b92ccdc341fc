/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What can be told of an input buffer before it is mapped. */
#pragma once

#include "engine.h"

/* Whether it is large enough for the frame that `info` describes, and of its format. */
gboolean glass_buffer_holds_frame (GstBuffer *buffer, const GstVideoInfo *info);

/* Fills an array of GlassRegion from its GstVideoRegionOfInterestMeta. */
void glass_buffer_list_regions (GstBuffer *buffer, GArray *regions);

/* A V4L2 decoder may go on using a frame as a reference after it has handed it out as writable.
 * See "Memory-to-Memory Stateful Video Decoder Interface" in the Linux kernel's documentation. */
gboolean glass_buffer_is_v4l2 (GstBuffer *buffer);
