/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The frames in system memory that the renderers can draw on. */
#pragma once

#include <gst/gst.h>

#define GLASS_CPU_FORMATS                                                                          \
  "{ P010_10LE, I420_10LE, AYUV, RGBA, BGRA, ARGB, ABGR, RGBx, BGRx, xRGB, xBGR, RGB, BGR, Y444, " \
  "Y42B, YUY2, UYVY, I420, YV12, NV12, NV21, GRAY8 }"

/* Every format, in more than one structure. The caller owns the caps. */
GstCaps *glass_formats_caps (void);
