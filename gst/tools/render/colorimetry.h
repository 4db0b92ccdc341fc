/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What is assumed of video that does not state its colorimetry. */
#pragma once

#include "media/caps.h"

static inline gboolean
colorimetry_is_hdr (const GstVideoColorimetry *colorimetry)
{
  return colorimetry->transfer == GST_VIDEO_TRANSFER_SMPTE2084 ||
         colorimetry->transfer == GST_VIDEO_TRANSFER_ARIB_STD_B67;
}

/* Gives raw Y'CbCr the range and the matrix that players assume. Left to itself, GStreamer forgets
 * a full range when the matrix is missing, and takes any 4K frame for BT.2020. */
static inline void
colorimetry_complete (GstCaps *caps)
{
  GstVideoColorimetry colorimetry = caps_colorimetry (caps);
  GstVideoInfo info;

  if (!gst_video_info_from_caps (&info, caps) || !GST_VIDEO_INFO_IS_YUV (&info))
    return;
  if (colorimetry.range == GST_VIDEO_COLOR_RANGE_UNKNOWN)
    colorimetry.range = GST_VIDEO_COLOR_RANGE_16_235;
  if (colorimetry.matrix == GST_VIDEO_COLOR_MATRIX_UNKNOWN)
    colorimetry.matrix = colorimetry.primaries == GST_VIDEO_COLOR_PRIMARIES_BT2020
                             ? GST_VIDEO_COLOR_MATRIX_BT2020
                         : info.width >= 1280 || info.height > 576 ? GST_VIDEO_COLOR_MATRIX_BT709
                                                                   : GST_VIDEO_COLOR_MATRIX_BT601;
  caps_set_colorimetry (caps, &colorimetry);
}
