/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "tonemap.h"

/* ITU-R BT.2100 and BT.2408, in cd/m2. */
#define REFERENCE_WHITE 203.0f
#define PQ_PEAK 10000.0f
#define HLG_PEAK 1000.0f
#define HLG_SYSTEM_GAMMA 1.2f
/* The fraction of reference white up to which light is shown as it is. Authored. */
#define KNEE 0.7f
#define TABLE_BITS 12
#define TABLE_SIZE (1 << TABLE_BITS)

/* Linear light from BT.2020 to BT.709: ITU-R BT.2407. */
static const float to_bt709[3][3] = {
    {1.6605f, -0.5876f, -0.0728f},
    {-0.1246f, 1.1329f, -0.0083f},
    {-0.0182f, -0.1006f, 1.1187f},
};

typedef struct {
  gboolean is_hlg;
  float linear[TABLE_SIZE]; /* By signal. */
  guint8 srgb[TABLE_SIZE];  /* By light. */
} Tables;

static void
map_pixel (const Tables *tables, const guint16 *signal, guint8 *bgrx)
{
  float light[3], mapped[3], gain = PQ_PEAK / REFERENCE_WHITE;

  for (int c = 0; c < 3; c++)
    light[c] = tables->linear[signal[c] >> (16 - TABLE_BITS)];
  if (tables->is_hlg)
    gain =
        HLG_PEAK / REFERENCE_WHITE *
        powf (0.2627f * light[0] + 0.6780f * light[1] + 0.0593f * light[2], HLG_SYSTEM_GAMMA - 1);
  for (int c = 0; c < 3; c++)
    mapped[c] =
        gain * (to_bt709[c][0] * light[0] + to_bt709[c][1] * light[1] + to_bt709[c][2] * light[2]);

  /* The brightest channel rolls off towards white, and the others keep their ratio to it. */
  float peak = fmaxf (mapped[0], fmaxf (mapped[1], mapped[2])), over = peak - KNEE;
  float scale = over > 0 ? (KNEE + over * (1 - KNEE) / (over + 1 - KNEE)) / peak : 1;

  for (int c = 0; c < 3; c++)
    bgrx[RED - c] = tables->srgb[lroundf (CLAMP (mapped[c] * scale, 0, 1) * (TABLE_SIZE - 1))];
  bgrx[3] = 0xff;
}

Picture *
tonemap (const GstVideoFrame *frame, int width)
{
  GstVideoTransferFunction transfer = frame->info.colorimetry.transfer;
  g_autofree Tables *tables = g_new (Tables, 1);
  GstVideoFrame rgb = {0};

  tables->is_hlg = transfer == GST_VIDEO_TRANSFER_ARIB_STD_B67;
  for (int i = 0; i < TABLE_SIZE; i++) {
    double fraction = i / (TABLE_SIZE - 1.0);

    tables->linear[i] = gst_video_transfer_function_decode (transfer, fraction);
    tables->srgb[i] =
        lround (255 * gst_video_transfer_function_encode (GST_VIDEO_TRANSFER_SRGB, fraction));
  }

  gst_video_info_set_interlaced_format (&rgb.info, GST_VIDEO_FORMAT_ARGB64,
                                        frame->info.interlace_mode, width, frame->info.height);
  rgb.info.fps_n = frame->info.fps_n;
  rgb.info.fps_d = frame->info.fps_d;

  g_autofree guint16 *signals = rgb.data[0] = g_malloc (rgb.info.size);
  GstVideoConverter *converter = gst_video_converter_new (&frame->info, &rgb.info, NULL);
  Picture *picture = picture_new (width, frame->info.height);

  gst_video_converter_frame (converter, frame, &rgb);
  gst_video_converter_free (converter);
  for (gsize i = 0; i < (gsize) picture->width * picture->height; i++)
    map_pixel (tables, signals + 4 * i + 1, picture->pixels + 4 * i);
  return picture;
}
