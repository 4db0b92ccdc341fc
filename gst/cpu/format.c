#include "cpu/format.h"

/* 203 cd/m2, after ITU-R BT.2408. */
#define PQ_WHITE 0.58f
#define HLG_WHITE 0.75f

float
glass_format_white (const GstVideoInfo *info)
{
  GstVideoTransferFunction transfer = info->colorimetry.transfer;

  return transfer == GST_VIDEO_TRANSFER_SMPTE2084      ? PQ_WHITE
         : transfer == GST_VIDEO_TRANSFER_ARIB_STD_B67 ? HLG_WHITE
                                                       : 1;
}
