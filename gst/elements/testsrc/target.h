/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The calibration target: the picture that was put behind the phone's glass to measure it. */
#pragma once

#include <gst/video/video.h>

#define GLASS_TARGET_WIDTH_PX 1170
#define GLASS_TARGET_HEIGHT_PX 2532

/* Fills an RGBA frame: exactly at the target's own size, and stretched to any other. */
void glass_target_draw (GstVideoFrame *frame);
