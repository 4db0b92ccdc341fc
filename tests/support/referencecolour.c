/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The reference renderer on video that is HDR, has a wide gamut or has subsampled chroma. */
#include "frames.h"
#include "light.h"
#include "model/recolour.h"
#include "reference.h"

static float
largest (const float *colour)
{
  return fmaxf (colour[0], fmaxf (colour[1], colour[2]));
}

static float
signed_power (float value, float exponent)
{
  return copysignf (powf (fabsf (value), exponent), value);
}

/* The gains of model/colourspace.h, for light. Each takes the largest channel. */
static float
highlight_compression (float light)
{
  return light > 1 ? powf (1 + logf (light) / GLASS_SDR_GAMMA, GLASS_SDR_GAMMA) / light : 1;
}

static float
highlight_expansion (float compressed)
{
  if (compressed <= 1)
    return 1;
  return expf (GLASS_SDR_GAMMA * (powf (compressed, 1 / GLASS_SDR_GAMMA) - 1)) / compressed;
}

Picture *
reference_extend (const Picture *frame, const GstVideoColorimetry *colorimetry)
{
  Picture *picture = light_from_video (frame, colorimetry);
  GlassColourSpace space = glass_colour_space (colorimetry);

  for (int i = 0; i < frame->width * frame->height; i++) {
    float *light = picture->levels[i], peak = largest (light);
    float own[3];

    for (int c = 0; c < 3; c++)
      own[c] = glass_dot (space.from_709[c], light[0], light[1], light[2]);
    for (int c = 0; c < 3; c++) {
      float noise = GLASS_CHANNEL_NOISE * space.to_709[c][c] * own[c] + GLASS_PEAK_NOISE * peak;
      float size = CLAMP (2 * (fabsf (light[c] + noise) - 2 * noise), 0, fabsf (light[c]));

      light[c] = copysignf (size, light[c]);
    }

    float gain = highlight_compression (largest (light));

    for (int c = 0; c < 3; c++)
      light[c] = 255 * signed_power (gain * light[c], 1 / GLASS_SDR_GAMMA);
  }
  return picture;
}

static guint
draw_hdr_layer (const GlassPlan *plan, guint first, const GstVideoColorimetry *colorimetry,
                const Picture *input, Picture *frame)
{
  g_autoptr (Picture) seen = reference_extend (input, colorimetry);
  g_autoptr (Picture) before = reference_extend (frame, colorimetry), after = picture_copy (before);
  g_autoptr (Picture) light = light_from_video (frame, colorimetry);
  int n_pixels = frame->width * frame->height;
  guint next = reference_draw_layer (plan, first, seen, after, NULL);

  for (int i = 0; i < n_pixels; i++) {
    const float *was = before->levels[i], *is = after->levels[i];
    float gain = highlight_expansion (signed_power (largest (is) / 255, GLASS_SDR_GAMMA));

    if (is[0] != was[0] || is[1] != was[1] || is[2] != was[2])
      for (int c = 0; c < 3; c++)
        light->levels[i][c] = gain * signed_power (is[c] / 255, GLASS_SDR_GAMMA);
  }

  g_autoptr (Picture) video = light_to_video (light, colorimetry);

  memcpy (frame->levels, video->levels, n_pixels * sizeof *frame->levels);
  return next;
}

void
reference_round_trip (Picture *picture, const GstVideoInfo *info)
{
  g_autoptr (GstBuffer) coded = frame_from_picture (picture, info);
  g_autoptr (Picture) stored = frame_to_picture (coded, info);

  memcpy (picture->levels, stored->levels,
          sizeof *picture->levels * picture->width * picture->height);
}

/* What the glass leaves is not coded again, so it starts sharper by what that would blur. */
static void
sharpen_for_coding (Picture *picture, const GstVideoInfo *info)
{
  g_autoptr (Picture) blurred = picture_copy (picture);

  reference_round_trip (blurred, info);
  for (int i = 0; i < picture->width * picture->height; i++)
    for (int c = 0; c < 3; c++)
      picture->levels[i][c] = 2 * picture->levels[i][c] - blurred->levels[i][c];
}

void
reference_draw_on_video (const GlassPlan *plan, const GstVideoColorimetry *colorimetry,
                         const GstVideoInfo *subsampled, Picture *frame)
{
  GlassRecolourer recolourer = {0};

  plan = glass_recolour (&recolourer, plan, colorimetry);
  for (guint first = 0; first < plan->panes->len;) {
    g_autoptr (Picture) input = picture_copy (frame);

    if (subsampled)
      sharpen_for_coding (frame, subsampled);
    first = plan->is_extended ? draw_hdr_layer (plan, first, colorimetry, input, frame)
                              : reference_draw_layer (plan, first, input, frame, subsampled);
    if (subsampled)
      reference_round_trip (frame, subsampled);
  }
  glass_recolourer_clear (&recolourer);
}
