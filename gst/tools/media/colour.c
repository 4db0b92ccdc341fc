/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "media/colour.h"

#include <lcms2.h>

#include "media/failure.h"

struct ColourConverter {
  GstVideoConverter *unpacker;
  GstVideoFrame planes; /* Y444, for a source in Y'CbCr. */
  cmsHTRANSFORM gamut;  /* NULL where the primaries are near sRGB's. */
};

/* Takes `profile`. */
static cmsHTRANSFORM
transform_to_srgb (cmsHPROFILE profile)
{
  cmsHPROFILE srgb = cmsCreate_sRGBProfile ();
  cmsHTRANSFORM transform =
      cmsCreateTransform (profile, TYPE_BGRA_8, srgb, TYPE_BGRA_8, INTENT_RELATIVE_COLORIMETRIC, 0);

  cmsCloseProfile (srgb);
  cmsCloseProfile (profile);
  return transform;
}

static void
transform_picture (cmsHTRANSFORM transform, Picture *picture)
{
  cmsDoTransform (transform, picture->pixels, picture->pixels, picture->width * picture->height);
}

gboolean
colour_apply_profile (Picture *picture, const guint8 *profile, gsize size, GError **error)
{
  cmsHPROFILE opened = cmsOpenProfileFromMem (profile, size);

  if (opened && cmsGetColorSpace (opened) != cmsSigRgbData) {
    cmsCloseProfile (opened); /* Grey or CMYK, which the loader has made RGB already. */
    return TRUE;
  }

  cmsHTRANSFORM transform = opened ? transform_to_srgb (opened) : NULL;

  if (!transform)
    return FAIL (error, "Its colour profile is damaged");
  transform_picture (transform, picture);
  cmsDeleteTransform (transform);
  return TRUE;
}

/* A recording holds the screen's own values, so its curve is sRGB's whatever its tag says. */
static cmsHTRANSFORM
wide_gamut_transform (GstVideoColorPrimaries primaries)
{
  if (primaries != GST_VIDEO_COLOR_PRIMARIES_SMPTEEG432 &&
      primaries != GST_VIDEO_COLOR_PRIMARIES_SMPTERP431 &&
      primaries != GST_VIDEO_COLOR_PRIMARIES_BT2020)
    return NULL;

  const GstVideoColorPrimariesInfo *xy = gst_video_color_primaries_get_info (primaries);
  cmsHPROFILE srgb = cmsCreate_sRGBProfile ();
  cmsToneCurve *curve = cmsReadTag (srgb, cmsSigRedTRCTag);
  cmsHPROFILE profile = cmsCreateRGBProfile (
      &(cmsCIExyY){xy->Wx, xy->Wy, 1},
      &(cmsCIExyYTRIPLE){{xy->Rx, xy->Ry, 1}, {xy->Gx, xy->Gy, 1}, {xy->Bx, xy->By, 1}},
      (cmsToneCurve *[]){curve, curve, curve});

  cmsCloseProfile (srgb);
  return transform_to_srgb (profile);
}

ColourConverter *
colour_converter_new (const GstVideoInfo *info, int width, int height)
{
  ColourConverter *converter = g_new0 (ColourConverter, 1);
  GstVideoInfo *to = &converter->planes.info;
  gboolean is_yuv = GST_VIDEO_INFO_IS_YUV (info);

  gst_video_info_set_interlaced_format (to, is_yuv ? GST_VIDEO_FORMAT_Y444 : GST_VIDEO_FORMAT_BGRx,
                                        info->interlace_mode, width, height);
  to->fps_n = info->fps_n;
  to->fps_d = info->fps_d;
  if (is_yuv) {
    to->colorimetry = info->colorimetry;
    for (int i = 0; i < 3; i++)
      converter->planes.data[i] = g_malloc ((gsize) to->stride[i] * GST_ROUND_UP_2 (height));
  }
  converter->unpacker = gst_video_converter_new (
      info, to,
      gst_structure_new ("options", GST_VIDEO_CONVERTER_OPT_DITHER_METHOD,
                         GST_TYPE_VIDEO_DITHER_METHOD, GST_VIDEO_DITHER_NONE, NULL));
  converter->gamut = wide_gamut_transform (info->colorimetry.primaries);
  return converter;
}

void
colour_converter_free (ColourConverter *converter)
{
  gst_video_converter_free (converter->unpacker);
  g_clear_pointer (&converter->gamut, cmsDeleteTransform);
  for (int i = 0; i < 3; i++)
    g_free (converter->planes.data[i]);
  g_free (converter);
}

static inline guint32
to_level (float value)
{
  value = value > 0 ? value : 0;
  return (int) (value < 255 ? value : 255);
}

/* GstVideoConverter's own 8-bit matrix comes out 2 to 3 levels dark, which is 5 steps of tint. */
static void
apply_matrix (const GstVideoFrame *planes, Picture *picture)
{
  const GstVideoColorimetry *colorimetry = &planes->info.colorimetry;
  int offsets[GST_VIDEO_MAX_COMPONENTS], spans[GST_VIDEO_MAX_COMPONENTS], width = picture->width;
  double kr = 0, kb = 0;

  gst_video_color_matrix_get_Kr_Kb (colorimetry->matrix, &kr, &kb);
  gst_video_color_range_offsets (colorimetry->range, planes->info.finfo, offsets, spans);

  float gain = 255.0 / spans[0], lift = 0.5f - offsets[0] * gain;
  float blue_gain = 510 * (1 - kb) / spans[1], red_gain = 510 * (1 - kr) / spans[2];
  float green_by_cb = blue_gain * kb / (1 - kr - kb), green_by_cr = red_gain * kr / (1 - kr - kb);

  for (int y = 0; y < picture->height; y++) {
    gsize start = (gsize) y * planes->info.stride[0];
    const guint8 *ys = planes->data[0], *cbs = planes->data[1], *crs = planes->data[2];
    guint32 *restrict row = (guint32 *) picture_at (picture, 0, y);

    for (int x = 0; x < width; x++) {
      float luma = ys[start + x] * gain + lift, cb = cbs[start + x] - 128,
            cr = crs[start + x] - 128;

      row[x] = GUINT32_TO_LE (to_level (luma + blue_gain * cb) |
                              to_level (luma - green_by_cb * cb - green_by_cr * cr) << 8 |
                              to_level (luma + red_gain * cr) << 16 | 0xff000000);
    }
  }
}

Picture *
colour_converter_run (ColourConverter *converter, const GstVideoFrame *frame)
{
  const GstVideoInfo *to = &converter->planes.info;
  Picture *picture = picture_new (to->width, to->height);

  if (GST_VIDEO_INFO_IS_YUV (to)) {
    gst_video_converter_frame (converter->unpacker, frame, &converter->planes);
    apply_matrix (&converter->planes, picture);
  } else {
    gst_video_converter_frame (converter->unpacker, frame,
                               &(GstVideoFrame){.info = *to, .data = {picture->pixels}});
  }
  if (converter->gamut)
    transform_picture (converter->gamut, picture);
  return picture;
}
