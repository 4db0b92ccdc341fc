/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "media/colour.h"

#include <lcms2.h>
#include <math.h>

#include "media/messages.h"

/* ITU-R BT.2100 and BT.2408, in cd/m2. */
#define REFERENCE_WHITE 203.0f
#define PQ_PEAK 10000.0f
#define HLG_PEAK 1000.0f
#define HLG_SYSTEM_GAMMA 1.2f
/* The fraction of reference white up to which light is shown as it is. Authored. */
#define KNEE 0.4f
#define N_SIGNALS 4096 /* Of HDR_PIXELS. */
#define N_LEVELS 16384

struct Colours {
  /* The input that the tables below were made for. */
  enum AVColorPrimaries primaries;
  enum AVColorTransferCharacteristic transfer;
  GBytes *profile;

  cmsHTRANSFORM sdr;
  float to_bt709[3][3]; /* Linear light; a row for each of the frame's primaries. */
  float linear[N_SIGNALS];
  float gain[N_LEVELS]; /* From linear light to units of reference white, by luminance. */
  guint8 srgb[N_LEVELS];
};

Colours *
colours_new (void)
{
  return g_new0 (Colours, 1);
}

void
colours_free (Colours *colours)
{
  g_clear_pointer (&colours->sdr, cmsDeleteTransform);
  g_clear_pointer (&colours->profile, g_bytes_unref);
  g_free (colours);
}

gboolean
colours_differ_from_srgb (const AVFrame *frame)
{
  Format format = format_of (frame);

  return format_is_hdr (&format) || av_frame_get_side_data (frame, AV_FRAME_DATA_ICC_PROFILE) ||
         format.primaries == AVCOL_PRI_SMPTE432 || format.primaries == AVCOL_PRI_SMPTE431 ||
         format.primaries == AVCOL_PRI_BT2020;
}

static cmsHPROFILE
make_profile (enum AVColorPrimaries primaries, gboolean is_linear)
{
  GstVideoColorPrimaries known = gst_video_color_primaries_from_iso (primaries);
  const GstVideoColorPrimariesInfo *xy =
      gst_video_color_primaries_get_info (known ? known : GST_VIDEO_COLOR_PRIMARIES_BT2020);
  cmsHPROFILE srgb = cmsCreate_sRGBProfile ();
  cmsToneCurve *curve =
      is_linear ? cmsBuildGamma (NULL, 1) : cmsDupToneCurve (cmsReadTag (srgb, cmsSigRedTRCTag));
  cmsHPROFILE profile = cmsCreateRGBProfile (
      &(cmsCIExyY){xy->Wx, xy->Wy, 1},
      &(cmsCIExyYTRIPLE){{xy->Rx, xy->Ry, 1}, {xy->Gx, xy->Gy, 1}, {xy->Bx, xy->By, 1}},
      (cmsToneCurve *[]){curve, curve, curve});

  cmsFreeToneCurve (curve);
  cmsCloseProfile (srgb);
  return profile;
}

/* Takes both profiles. */
static cmsHTRANSFORM
make_transform (cmsHPROFILE from, cmsHPROFILE to, cmsUInt32Number type)
{
  cmsHTRANSFORM transform =
      cmsCreateTransform (from, type, to, type, INTENT_RELATIVE_COLORIMETRIC, 0);

  cmsCloseProfile (from);
  cmsCloseProfile (to);
  return transform;
}

/* Without an ICC profile the curve is taken to be sRGB's, whatever the tag says, because a screen
 * recording holds the screen's own values. */
static void
prepare_sdr (Colours *colours)
{
  gsize size = 0;
  const void *data = colours->profile ? g_bytes_get_data (colours->profile, &size) : NULL;
  cmsHPROFILE profile =
      data ? cmsOpenProfileFromMem (data, size) : make_profile (colours->primaries, FALSE);

  if (profile && cmsGetColorSpace (profile) != cmsSigRgbData) {
    cmsCloseProfile (profile); /* Grey or CMYK, which the decoder has made RGB already. */
    return;
  }
  colours->sdr = profile ? make_transform (profile, cmsCreate_sRGBProfile (), TYPE_BGRA_8) : NULL;
  if (!colours->sdr)
    warn ("The picture's colour profile is damaged, so it is taken as sRGB");
}

static void
prepare_hdr (Colours *colours)
{
  GstVideoTransferFunction transfer = gst_video_transfer_function_from_iso (colours->transfer);
  cmsHTRANSFORM gamut = make_transform (make_profile (colours->primaries, TRUE),
                                        make_profile (AVCOL_PRI_BT709, TRUE), TYPE_RGB_FLT);

  cmsDoTransform (gamut, (float[]){1, 0, 0, 0, 1, 0, 0, 0, 1}, colours->to_bt709, 3);
  cmsDeleteTransform (gamut);
  for (int i = 0; i < N_SIGNALS; i++)
    colours->linear[i] = gst_video_transfer_function_decode (transfer, i / (N_SIGNALS - 1.0));
  for (int i = 0; i < N_LEVELS; i++) {
    double light = i / (N_LEVELS - 1.0);

    colours->srgb[i] =
        lround (255 * gst_video_transfer_function_encode (GST_VIDEO_TRANSFER_SRGB, light));
    colours->gain[i] = transfer == GST_VIDEO_TRANSFER_SMPTE2084
                           ? PQ_PEAK / REFERENCE_WHITE
                           : HLG_PEAK / REFERENCE_WHITE * pow (light, HLG_SYSTEM_GAMMA - 1);
  }
}

static inline int
level_of (float light)
{
  return CLAMP ((int) (light * (N_LEVELS - 1) + 0.5f), 0, N_LEVELS - 1);
}

static void
tone_map_row (const Colours *colours, const AVFrame *hdr, int y, guint8 *restrict bgra)
{
  const float (*matrix)[3] = colours->to_bt709;
  const guint16 *signals[3];

  for (int c = 0; c < 3; c++) /* The planes are G, B and R. */
    signals[c] =
        (const guint16 *) (hdr->data[(c + 2) % 3] + (gssize) y * hdr->linesize[(c + 2) % 3]);
  for (int x = 0; x < hdr->width; x++, bgra += 4) {
    float light[3], rgb[3];

    for (int c = 0; c < 3; c++)
      light[c] = colours->linear[signals[c][x] % N_SIGNALS];
    for (int c = 0; c < 3; c++)
      rgb[c] = matrix[0][c] * light[0] + matrix[1][c] * light[1] + matrix[2][c] * light[2];

    /* The brightest channel rolls off towards white, and the others keep their ratio to it. */
    float gain = colours->gain[level_of (0.2126f * rgb[0] + 0.7152f * rgb[1] + 0.0722f * rgb[2])];
    float peak = MAX (rgb[0], MAX (rgb[1], rgb[2])), over = gain * peak - KNEE;

    if (over > 0)
      gain = (KNEE + over * (1 - KNEE) / (over + 1 - KNEE)) / peak;
    for (int c = 0; c < 3; c++)
      bgra[2 - c] = colours->srgb[level_of (gain * rgb[c])];
    bgra[3] = 0xff;
  }
}

static AVFrame *
tone_map (const Colours *colours, AVFrame *hdr)
{
  AVFrame *sdr = frame_new (AV_PIX_FMT_BGRA, hdr->width, hdr->height);

  av_frame_remove_side_data (hdr, AV_FRAME_DATA_MASTERING_DISPLAY_METADATA);
  av_frame_remove_side_data (hdr, AV_FRAME_DATA_CONTENT_LIGHT_LEVEL);
  av_frame_copy_props (sdr, hdr);
  for (int y = 0; y < hdr->height; y++)
    tone_map_row (colours, hdr, y, sdr->data[0] + (gssize) y * sdr->linesize[0]);
  frame_free (hdr);
  return sdr;
}

AVFrame *
colours_to_srgb (Colours *colours, AVFrame *frame)
{
  const AVFrameSideData *icc = av_frame_get_side_data (frame, AV_FRAME_DATA_ICC_PROFILE);
  g_autoptr (GBytes) profile = g_bytes_new (icc ? icc->data : NULL, icc ? icc->size : 0);
  Format format = format_of (frame), srgb = format_in_srgb (format, TRUE);

  if (!colours->profile || !g_bytes_equal (profile, colours->profile) ||
      format.primaries != colours->primaries || format.transfer != colours->transfer) {
    g_clear_pointer (&colours->sdr, cmsDeleteTransform);
    g_clear_pointer (&colours->profile, g_bytes_unref);
    colours->profile = g_steal_pointer (&profile);
    colours->primaries = format.primaries;
    colours->transfer = format.transfer;
    (format_is_hdr (&format) ? prepare_hdr : prepare_sdr) (colours);
  }
  if (format_is_hdr (&format))
    frame = tone_map (colours, frame);
  else if (colours->sdr && av_frame_make_writable (frame) == 0)
    for (int y = 0; y < frame->height; y++) {
      guint8 *row = frame->data[0] + (gssize) y * frame->linesize[0];

      cmsDoTransform (colours->sdr, row, row, frame->width);
    }
  format_stamp (&srgb, frame);
  return frame;
}
