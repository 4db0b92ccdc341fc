/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What a video's R'G'B' means as light, and the extended-range signal in which HDR is drawn.
 *
 * The material is defined on SDR. So HDR is taken to display light, in BT.709 primaries and with
 * the reference white of ITU-R BT.2408 as 1, and encoded as SDR would be. A highlight is then above
 * 1, and a colour outside BT.709 has a negative channel. Above 1, a pixel whose largest channel is
 * p is multiplied by (1 + ln p) / p. All channels share that gain, so that a shadow on the signal
 * keeps a bright colour's hue. */
#pragma once

#include <gst/video/video.h>

typedef enum {
  GLASS_TRANSFER_SDR,
  GLASS_TRANSFER_PQ,
  GLASS_TRANSFER_HLG,
} GlassTransfer;

/* From ITU-R BT.1886, BT.2408 and BT.2100. HLG is taken as shown on its reference display. */
#define GLASS_SDR_GAMMA 2.4f
#define GLASS_REFERENCE_WHITE_NITS 203.0f
#define GLASS_PQ_PEAK (10000 / GLASS_REFERENCE_WHITE_NITS)
#define GLASS_HLG_PEAK (1000 / GLASS_REFERENCE_WHITE_NITS)
#define GLASS_HLG_SYSTEM_GAMMA 1.2f

/* The rounding error of 10-bit HDR, as fractions of a channel's light and of the brightest
 * channel's. Fitted to colour bars and random colours.
 *
 * In BT.709, the weak channel of a saturated colour is a small difference of large terms. The SDR
 * curve is steep near 0, and would turn that error into as much as 30 levels of 255. So there is a
 * dead zone: the glass sees a channel as 0 from -3 to +1 times the error. Outside that, the value
 * rises at twice the slope until it is true again. */
#define GLASS_CHANNEL_NOISE 0.01f
#define GLASS_PEAK_NOISE 0.0004f

typedef struct {
  GlassTransfer transfer;
  float to_709[3][3], from_709[3][3]; /* For linear light; by rows. */
  float luminance[3];                 /* The weights of the video's own primaries. */
} GlassColourSpace;

/* Fills in what the caps leave unsaid: YUV with no range is limited, as decoders take it. */
void glass_colour_fill_defaults (GstVideoInfo *info);

gboolean glass_colorimetry_is_hdr (const GstVideoColorimetry *colorimetry);
/* BT.2020, P3 and Adobe RGB are wide. The older standards' primaries are taken as BT.709's. */
gboolean glass_colorimetry_is_wide (const GstVideoColorimetry *colorimetry);

GlassColourSpace glass_colour_space (const GstVideoColorimetry *colorimetry);
