/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cpu/colour.h"

/* 203 cd/m2, after ITU-R BT.2408. */
#define PQ_WHITE 0.58f
#define HLG_WHITE 0.75f
#define OVERLAY_WHITE (255 << 7)

/* In samples. */
typedef struct {
  double black[3], range[3];
  double red, green, blue; /* Weights in luma. */
} Coding;

float
glass_format_white (const GstVideoInfo *info)
{
  GstVideoTransferFunction transfer = info->colorimetry.transfer;

  return transfer == GST_VIDEO_TRANSFER_SMPTE2084      ? PQ_WHITE
         : transfer == GST_VIDEO_TRANSFER_ARIB_STD_B67 ? HLG_WHITE
                                                       : 1;
}

void
glass_colour_fill_defaults (GstVideoInfo *info)
{
  if (GST_VIDEO_INFO_IS_YUV (info) && info->colorimetry.range == GST_VIDEO_COLOR_RANGE_UNKNOWN)
    info->colorimetry.range = GST_VIDEO_COLOR_RANGE_16_235;
}

static Coding
coding_of (const GstVideoInfo *info, float white)
{
  int black[GST_VIDEO_MAX_COMPONENTS], range[GST_VIDEO_MAX_COMPONENTS];
  double per_code = ldexp (1, 15 - (int) info->finfo->depth[0]);
  Coding coding;

  gst_video_color_range_offsets (info->colorimetry.range, info->finfo, black, range);
  for (int c = 0; c < 3; c++) {
    int from = GST_VIDEO_INFO_IS_GRAY (info) ? 0 : c;

    coding.black[c] = black[from] * per_code;
    coding.range[c] = range[from] * per_code * white;
  }
  if (!gst_video_color_matrix_get_Kr_Kb (info->colorimetry.matrix, &coding.red, &coding.blue))
    gst_video_color_matrix_get_Kr_Kb (GST_VIDEO_COLOR_MATRIX_BT709, &coding.red, &coding.blue);
  coding.green = 1 - coding.red - coding.blue;
  return coding;
}

static guint16
gain (double factor)
{
  return MIN (lrint (factor * 65536), G_MAXUINT16);
}

static int
times (double sample, guint16 factor)
{
  return (int) sample * factor >> 16;
}

GlassDecoding
glass_colour_decoding (const GstVideoInfo *info, float white)
{
  Coding coding = coding_of (info, white);
  GlassDecoding with = {GST_VIDEO_INFO_IS_YUV (info), gain (GLASS_WHITE / coding.range[0])};

  if (with.has_chroma) {
    double red_v = 2 * (1 - coding.red) * GLASS_WHITE / coding.range[2];
    double blue_u = 2 * (1 - coding.blue) * GLASS_WHITE / coding.range[1];

    with.red_v = gain (red_v);
    with.green_u = gain (blue_u * coding.blue / coding.green);
    with.green_v = gain (red_v * coding.red / coding.green);
    with.blue_u = gain (blue_u);
  }

  int black = times (coding.black[0], with.luma);

  with.offset[0] = -black - times (coding.black[2], with.red_v);
  with.offset[1] =
      -black + times (coding.black[1], with.green_u) + times (coding.black[2], with.green_v);
  with.offset[2] = -black - times (coding.black[1], with.blue_u);
  return with;
}

GlassEncoding
glass_colour_encoding (const GstVideoInfo *info, float white)
{
  Coding coding = coding_of (info, white);
  double y = coding.range[0] / OVERLAY_WHITE;
  double u = coding.range[1] / OVERLAY_WHITE / (2 * (1 - coding.blue));
  double v = coding.range[2] / OVERLAY_WHITE / (2 * (1 - coding.red));
  GlassEncoding with = {
      !GST_VIDEO_INFO_IS_RGB (info),
      {{gain (y * coding.red), gain (y * coding.green), gain (y * coding.blue)},
       {gain (u * coding.red), gain (u * coding.green), gain (u * (1 - coding.blue))},
       {gain (v * (1 - coding.red)), gain (v * coding.green), gain (v * coding.blue)}},
      {coding.black[0], coding.black[1], coding.black[2]},
  };

  if (!with.has_matrix) {
    with.gains[0][0] = gain (y);
    with.gains[0][1] = gain (MAX (y - 1, 0));
    with.gains[0][2] = 0;
  }
  return with;
}
