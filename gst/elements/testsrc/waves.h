/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A backdrop that shows glass well: ribbons of colour that drift slowly, with smooth faces for the
 * blur, and crisp edges and threads for the lens to bend. */
#pragma once

#include <gst/video/video.h>

/* Fills an RGBA frame of any size. */
void glass_waves_draw (GstVideoFrame *frame, double time_s);
