/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cpu/formats.h"

#include <gst/video/video.h>

#define USUAL_FORMATS                                                                              \
  "P010_10LE, I420_10LE, AYUV, RGBA, BGRA, ARGB, ABGR, RGBx, BGRx, xRGB, xBGR, RGB, BGR, Y444, "   \
  "Y42B, YUY2, UYVY, I420, YV12, NV12, NV21, GRAY8"

#define OTHER_FORMATS                                                                              \
  "AYUV64, ARGB64, RGBA64_LE, BGRA64_LE, ARGB64_LE, ABGR64_LE, GBRA_12LE, GBRA_10LE, A444_10LE, "  \
  "A422_10LE, A420_10LE, GBRA, A420, Y444_16LE, P016_LE, GBR_12LE, Y444_12LE, I422_12LE, "         \
  "I420_12LE, P012_LE, GBR_10LE, Y444_10LE, I422_10LE, GBR, NV24, NV16, NV61, GRAY16_LE"

#if GST_CHECK_VERSION(1, 24, 0)
#define NEWER_FORMATS                                                                              \
  "A444_16LE, A422_16LE, A420_16LE, A444_12LE, A422_12LE, A420_12LE, A444, A422, GBR_16LE, "
#else
#define NEWER_FORMATS ""
#endif

/* A source that can make any format takes the deepest of the first structure. So the formats that
 * are slower, or that fewer elements take, are in a second. */
GstCaps *
glass_formats_caps (void)
{
  GstCaps *caps = gst_caps_from_string (GST_VIDEO_CAPS_MAKE ("{ " USUAL_FORMATS " }"));

  gst_caps_append (
      caps, gst_caps_from_string (GST_VIDEO_CAPS_MAKE ("{ " NEWER_FORMATS OTHER_FORMATS " }")));
  return caps;
}
