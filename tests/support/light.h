/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Between a video's R'G'B' and light, written out from ITU-R BT.2100, BT.2087 and BT.1886. Nothing
 * here shares code with the renderers.
 *
 * A picture of light is linear, in BT.709 primaries, and has the reference white as 1. */
#pragma once

#include <gst/video/video.h>

#include "picture.h"

#define LIGHT_WHITE_NITS 203

/* These take PQ, HLG and sRGB's curve, in the primaries of BT.2020, Display P3 or BT.709. Any other
 * curve is that of BT.1886. */
Picture *light_from_video (const Picture *video, const GstVideoColorimetry *colorimetry);
Picture *light_to_video (const Picture *light, const GstVideoColorimetry *colorimetry);

/* The same light in another colorimetry, clipped to what that can hold. */
Picture *light_convert (const Picture *video, const char *from, const char *to);
