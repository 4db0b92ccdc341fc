/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "light.h"

#include <math.h>

#define PQ_M1 0.1593017578125
#define PQ_M2 78.84375
#define PQ_C1 0.8359375
#define PQ_C2 18.8515625
#define PQ_C3 18.6875
#define HLG_A 0.17883277
#define HLG_B 0.28466892
#define HLG_C 0.55991073
#define HLG_PEAK (1000.0 / LIGHT_WHITE_NITS)

typedef double Matrix[3][3];

/* To BT.709, and from it. */
static const Matrix bt2020[2] = {
    {{1.660491, -0.587641, -0.072850},
     {-0.124550, 1.132900, -0.008349},
     {-0.018151, -0.100579, 1.118730}},
    {{0.627404, 0.329283, 0.043313},
     {0.069097, 0.919540, 0.011362},
     {0.016391, 0.088013, 0.895595}},
};
static const Matrix display_p3[2] = {
    {{1.224940, -0.224940, 0}, {-0.042057, 1.042057, 0}, {-0.019638, -0.078636, 1.098274}},
    {{0.822462, 0.177538, 0}, {0.033194, 0.966806, 0}, {0.017083, 0.072397, 0.910520}},
};

static void
change_primaries (const GstVideoColorimetry *colorimetry, gboolean from_709, double rgb[3])
{
  const Matrix *matrices = colorimetry->primaries == GST_VIDEO_COLOR_PRIMARIES_BT2020 ? bt2020
                           : colorimetry->primaries == GST_VIDEO_COLOR_PRIMARIES_SMPTEEG432
                               ? display_p3
                               : NULL;
  double red = rgb[0], green = rgb[1], blue = rgb[2];

  for (int c = 0; c < 3 && matrices; c++) {
    const double *row = matrices[from_709][c];

    rgb[c] = row[0] * red + row[1] * green + row[2] * blue;
  }
}

static double
decode (GstVideoTransferFunction transfer, double signal)
{
  double root = pow (signal, 1 / PQ_M2);

  switch (transfer) {
  case GST_VIDEO_TRANSFER_SMPTE2084:
    return pow (MAX (root - PQ_C1, 0) / (PQ_C2 - PQ_C3 * root), 1 / PQ_M1) * 10000 /
           LIGHT_WHITE_NITS;
  case GST_VIDEO_TRANSFER_ARIB_STD_B67:
    return signal <= 0.5 ? signal * signal / 3 : (exp ((signal - HLG_C) / HLG_A) + HLG_B) / 12;
  case GST_VIDEO_TRANSFER_SRGB:
    return signal <= 0.04045 ? signal / 12.92 : pow ((signal + 0.055) / 1.055, 2.4);
  default:
    return pow (signal, 2.4);
  }
}

static double
encode (GstVideoTransferFunction transfer, double light)
{
  double root = pow (light * LIGHT_WHITE_NITS / 10000, PQ_M1);

  switch (transfer) {
  case GST_VIDEO_TRANSFER_SMPTE2084:
    return pow ((PQ_C1 + PQ_C2 * root) / (1 + PQ_C3 * root), PQ_M2);
  case GST_VIDEO_TRANSFER_ARIB_STD_B67:
    return light <= 1.0 / 12 ? sqrt (3 * light) : HLG_A * log (12 * light - HLG_B) + HLG_C;
  case GST_VIDEO_TRANSFER_SRGB:
    return light <= 0.0031308 ? 12.92 * light : 1.055 * pow (light, 1 / 2.4) - 0.055;
  default:
    return pow (light, 1 / 2.4);
  }
}

/* Raises the luminance of an HLG pixel to a power. */
static void
apply_system_gamma (double rgb[3], double before, double gamma, double after)
{
  double luminance = before * (0.2627 * rgb[0] + 0.6780 * rgb[1] + 0.0593 * rgb[2]);

  for (int c = 0; c < 3 && luminance > 0; c++)
    rgb[c] *= before * pow (luminance, gamma - 1) * after;
}

Picture *
light_from_video (const Picture *video, const GstVideoColorimetry *colorimetry)
{
  Picture *light = picture_new (video->width, video->height);

  for (int i = 0; i < video->width * video->height; i++) {
    double rgb[3];

    for (int c = 0; c < 3; c++)
      rgb[c] = decode (colorimetry->transfer, CLAMP (video->levels[i][c] / 255.0, 0, 1));
    if (colorimetry->transfer == GST_VIDEO_TRANSFER_ARIB_STD_B67)
      apply_system_gamma (rgb, 1, 1.2, HLG_PEAK);
    change_primaries (colorimetry, FALSE, rgb);
    for (int c = 0; c < 3; c++)
      light->levels[i][c] = rgb[c];
  }
  return light;
}

Picture *
light_to_video (const Picture *light, const GstVideoColorimetry *colorimetry)
{
  Picture *video = picture_new (light->width, light->height);

  for (int i = 0; i < light->width * light->height; i++) {
    double rgb[3] = {light->levels[i][0], light->levels[i][1], light->levels[i][2]};

    change_primaries (colorimetry, TRUE, rgb);
    for (int c = 0; c < 3; c++)
      rgb[c] = MAX (rgb[c], 0);
    if (colorimetry->transfer == GST_VIDEO_TRANSFER_ARIB_STD_B67)
      apply_system_gamma (rgb, 1 / HLG_PEAK, 1 / 1.2, 1);
    for (int c = 0; c < 3; c++)
      video->levels[i][c] = 255 * fmin (encode (colorimetry->transfer, rgb[c]), 1);
  }
  return video;
}

Picture *
light_convert (const Picture *video, const char *from, const char *to)
{
  GstVideoColorimetry source, target;

  g_assert_true (gst_video_colorimetry_from_string (&source, from));
  g_assert_true (gst_video_colorimetry_from_string (&target, to));

  g_autoptr (Picture) light = light_from_video (video, &source);

  return light_to_video (light, &target);
}
