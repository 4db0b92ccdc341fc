/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cpu/colour.h"

/* In samples. */
typedef struct {
  double black[3], range[3];
  double red, green, blue; /* Weights in luma. */
} Coding;

static Coding
coding_of (const GstVideoInfo *info)
{
  int black[GST_VIDEO_MAX_COMPONENTS], range[GST_VIDEO_MAX_COMPONENTS];
  double per_code = ldexp (1, 15 - (int) info->finfo->depth[0]);
  Coding coding;

  gst_video_color_range_offsets (info->colorimetry.range, info->finfo, black, range);
  for (int c = 0; c < 3; c++) {
    int from = GST_VIDEO_INFO_IS_GRAY (info) ? 0 : c;

    coding.black[c] = black[from] * per_code;
    coding.range[c] = range[from] * per_code;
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
glass_colour_decoding (const GstVideoInfo *info)
{
  Coding coding = coding_of (info);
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
glass_colour_encoding (const GstVideoInfo *info)
{
  Coding coding = coding_of (info);
  double y = coding.range[0] / GLASS_OVERLAY_WHITE;
  double u = coding.range[1] / GLASS_OVERLAY_WHITE / (2 * (1 - coding.blue));
  double v = coding.range[2] / GLASS_OVERLAY_WHITE / (2 * (1 - coding.red));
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
