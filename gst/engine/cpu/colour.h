/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What a frame's samples mean: its matrix and its range. */
#pragma once

#include <gst/video/video.h>

#include "cpu/kernels.h"
#include "model/colourspace.h"

/* An overlay's white, before it is encoded. */
#define GLASS_OVERLAY_WHITE (4 * GLASS_WHITE)

GlassDecoding glass_colour_decoding (const GstVideoInfo *info);
GlassEncoding glass_colour_encoding (const GstVideoInfo *info);
