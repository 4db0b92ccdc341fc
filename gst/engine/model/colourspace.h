/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What a video's R'G'B' means as light, and how HDR video is split into bands for drawing.
 *
 * The material was measured in SDR. So an HDR frame is taken to display light, in BT.709 primaries
 * and with the reference white of ITU-R BT.2408 as 1, and split into three pictures:
 *
 *   light = base^GAMMA + EXCESS_RANGE (above^GAMMA - below^GAMMA)
 *
 * `base` is the SDR picture, and the plan is drawn on it as on any other. `above` holds highlights
 * and `below` the negative light of colours outside BT.709. The glass only blurs, bends and dims
 * those two: see model/recolour.h. */
#pragma once

#include <gst/video/video.h>

typedef enum {
  GLASS_TRANSFER_SDR,
  GLASS_TRANSFER_PQ,
  GLASS_TRANSFER_HLG,
} GlassTransfer;

typedef enum {
  GLASS_BAND_BASE,
  GLASS_BAND_ABOVE,
  GLASS_BAND_BELOW,
  GLASS_N_BANDS
} GlassBand;

/* From ITU-R BT.1886, BT.2408 and BT.2100. HLG is taken as shown on its reference display. */
#define GLASS_SDR_GAMMA 2.4f
#define GLASS_REFERENCE_WHITE_NITS 203.0f
#define GLASS_PQ_PEAK (10000 / GLASS_REFERENCE_WHITE_NITS)
#define GLASS_HLG_PEAK (1000 / GLASS_REFERENCE_WHITE_NITS)
#define GLASS_HLG_SYSTEM_GAMMA 1.2f

/* The largest value in BT.709 primaries: BT.2020's red is 1.66 there. */
#define GLASS_EXCESS_RANGE (1.67f * GLASS_PQ_PEAK)

/* The rounding error of 10-bit HDR, as fractions of a channel's light and of the brightest
 * channel's. A saturated colour's weak channel is a small difference of large terms in BT.709, and
 * the steep foot of the SDR curve would turn its error into as much as 30 levels of 255. So a
 * channel that is within the error of 0 is left out of `base`. Fitted to colour bars and random
 * colours. */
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

/* One channel of an HDR signal to linear light and back. Reference white is 1 in PQ.  In HLG it is
 * scene light, from 0 to 1, before the system gamma. */
float glass_transfer_decode (GlassTransfer transfer, float signal);
float glass_transfer_encode (GlassTransfer transfer, float light);

/* The luma, 0 to 1, of an HDR pixel's base band. Its R'G'B' runs from 0 to `max_signal`. */
float glass_colour_space_base_luma (const GlassColourSpace *space, const float signal[3],
                                    float max_signal);

static inline float
glass_dot (const float weights[3], float red, float green, float blue)
{
  return weights[0] * red + weights[1] * green + weights[2] * blue;
}

/* The base band's part of channel `c` of linear light in BT.709. `own` is the same channel in the
 * video's primaries. `peak` is the brightest of the three in BT.709: a highlight is scaled as a
 * whole, which keeps its hue. */
static inline float
glass_base_light (const GlassColourSpace *space, int c, float light, float own, float peak)
{
  float noise = GLASS_CHANNEL_NOISE * space->to_709[c][c] * own + GLASS_PEAK_NOISE * peak;
  float gated = MIN (light, 2 * (light - noise));

  return MAX (gated, 0) * (1 / MAX (peak, 1));
}
