/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What a frame's samples mean: its matrix, its range and its white. */
#pragma once

#include <gst/video/video.h>

#include "cpu/kernels.h"

/* The signal level of reference white: 1, or less in PQ and HLG. */
float glass_format_white (const GstVideoInfo *info);

/* Fills in what the caps leave unsaid: YUV with no range is limited, as decoders take it. */
void glass_colour_fill_defaults (GstVideoInfo *info);

GlassDecoding glass_colour_decoding (const GstVideoInfo *info, float white);
GlassEncoding glass_colour_encoding (const GstVideoInfo *info, float white);
