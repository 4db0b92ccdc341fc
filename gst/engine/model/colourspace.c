/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "model/colourspace.h"

typedef struct {
  double at[3][3];
} Matrix;

void
glass_colour_fill_defaults (GstVideoInfo *info)
{
  if (GST_VIDEO_INFO_IS_YUV (info) && info->colorimetry.range == GST_VIDEO_COLOR_RANGE_UNKNOWN)
    info->colorimetry.range = GST_VIDEO_COLOR_RANGE_16_235;
}

static GlassTransfer
transfer_of (const GstVideoColorimetry *colorimetry)
{
  return colorimetry->transfer == GST_VIDEO_TRANSFER_SMPTE2084      ? GLASS_TRANSFER_PQ
         : colorimetry->transfer == GST_VIDEO_TRANSFER_ARIB_STD_B67 ? GLASS_TRANSFER_HLG
                                                                    : GLASS_TRANSFER_SDR;
}

gboolean
glass_colorimetry_is_hdr (const GstVideoColorimetry *colorimetry)
{
  return transfer_of (colorimetry) != GLASS_TRANSFER_SDR;
}

gboolean
glass_colorimetry_is_wide (const GstVideoColorimetry *colorimetry)
{
  GstVideoColorPrimaries primaries = colorimetry->primaries;

  return primaries == GST_VIDEO_COLOR_PRIMARIES_BT2020 ||
         primaries == GST_VIDEO_COLOR_PRIMARIES_SMPTEEG432 ||
         primaries == GST_VIDEO_COLOR_PRIMARIES_SMPTERP431 ||
         primaries == GST_VIDEO_COLOR_PRIMARIES_ADOBERGB;
}

/* HDR that names no primaries has those of BT.2100. */
static GstVideoColorPrimaries
primaries_of (const GstVideoColorimetry *colorimetry)
{
  if (glass_colorimetry_is_wide (colorimetry))
    return colorimetry->primaries;
  return glass_colorimetry_is_hdr (colorimetry) &&
                 colorimetry->primaries == GST_VIDEO_COLOR_PRIMARIES_UNKNOWN
             ? GST_VIDEO_COLOR_PRIMARIES_BT2020
             : GST_VIDEO_COLOR_PRIMARIES_BT709;
}

static Matrix
invert (Matrix m)
{
  Matrix inverse;
  double determinant = 0;

  for (int i = 0; i < 3; i++)
    for (int j = 0; j < 3; j++)
      inverse.at[j][i] = m.at[(i + 1) % 3][(j + 1) % 3] * m.at[(i + 2) % 3][(j + 2) % 3] -
                         m.at[(i + 1) % 3][(j + 2) % 3] * m.at[(i + 2) % 3][(j + 1) % 3];
  for (int j = 0; j < 3; j++)
    determinant += m.at[0][j] * inverse.at[j][0];
  for (int i = 0; i < 9; i++)
    inverse.at[i / 3][i % 3] /= determinant;
  return inverse;
}

static void
multiply (float product[3][3], Matrix a, Matrix b)
{
  for (int i = 0; i < 3; i++)
    for (int j = 0; j < 3; j++)
      product[i][j] = a.at[i][0] * b.at[0][j] + a.at[i][1] * b.at[1][j] + a.at[i][2] * b.at[2][j];
}

/* White is always D65, so that a grey stays a grey. */
static Matrix
rgb_to_xyz (GstVideoColorPrimaries primaries)
{
  const GstVideoColorPrimariesInfo *p = gst_video_color_primaries_get_info (primaries);
  const GstVideoColorPrimariesInfo *d65 =
      gst_video_color_primaries_get_info (GST_VIDEO_COLOR_PRIMARIES_BT709);
  Matrix xyz = {{{p->Rx, p->Gx, p->Bx},
                 {p->Ry, p->Gy, p->By},
                 {1 - p->Rx - p->Ry, 1 - p->Gx - p->Gy, 1 - p->Bx - p->By}}};
  Matrix inverse = invert (xyz);

  for (int j = 0; j < 3; j++) {
    const double *row = inverse.at[j];
    double in_white = (row[0] * d65->Wx + row[2] * (1 - d65->Wx - d65->Wy)) / d65->Wy + row[1];

    for (int i = 0; i < 3; i++)
      xyz.at[i][j] *= in_white;
  }
  return xyz;
}

GlassColourSpace
glass_colour_space (const GstVideoColorimetry *colorimetry)
{
  Matrix video = rgb_to_xyz (primaries_of (colorimetry));
  Matrix bt709 = rgb_to_xyz (GST_VIDEO_COLOR_PRIMARIES_BT709);
  GlassColourSpace space = {transfer_of (colorimetry),
                            .luminance = {video.at[1][0], video.at[1][1], video.at[1][2]}};

  multiply (space.to_709, invert (bt709), video);
  multiply (space.from_709, invert (video), bt709);
  return space;
}
