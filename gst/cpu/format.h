/* The pixel formats that the CPU renderer draws in, and what their samples mean. */
#pragma once

#include <gst/video/video.h>

#define GLASS_CPU_FORMATS                                                                          \
  "{ P010_10LE, I420_10LE, AYUV, RGBA, BGRA, ARGB, ABGR, RGBx, BGRx, xRGB, xBGR, RGB, BGR, "       \
  "Y444, Y42B, YUY2, UYVY, I420, YV12, NV12, NV21, GRAY8 }"

/* The signal level of reference white: 1, or less in PQ and HLG. */
float glass_format_white (const GstVideoInfo *info);
