/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The reference renderer on video that is HDR or has a wide gamut. */
#include "light.h"
#include "model/recolour.h"
#include "reference.h"

Picture *
reference_extend (const Picture *frame, const GstVideoColorimetry *colorimetry)
{
  Picture *picture = light_from_video (frame, colorimetry);
  GlassColourSpace space = glass_colour_space (colorimetry);

  for (int i = 0; i < frame->width * frame->height; i++) {
    float *light = picture->levels[i], peak = fmaxf (light[0], fmaxf (light[1], light[2]));
    float own[3];

    for (int c = 0; c < 3; c++)
      own[c] = glass_dot (space.from_709[c], light[0], light[1], light[2]);
    for (int c = 0; c < 3; c++) {
      float noise = GLASS_CHANNEL_NOISE * space.to_709[c][c] * own[c] + GLASS_PEAK_NOISE * peak;
      float size = CLAMP (2 * (fabsf (light[c] + noise) - 2 * noise), 0, fabsf (light[c]));

      light[c] = 255 * glass_extended_encode (copysignf (size, light[c]));
    }
  }
  return picture;
}

static void
draw_hdr (const GlassPlan *plan, const GstVideoColorimetry *colorimetry, Picture *frame)
{
  g_autoptr (Picture) before = reference_extend (frame, colorimetry), after = picture_copy (before);
  g_autoptr (Picture) light = light_from_video (frame, colorimetry);
  int n_pixels = frame->width * frame->height;

  reference_draw (plan, after);
  for (int i = 0; i < n_pixels; i++)
    if (memcmp (before->levels[i], after->levels[i], sizeof *after->levels) != 0)
      for (int c = 0; c < 3; c++)
        light->levels[i][c] = glass_extended_decode (after->levels[i][c] / 255);

  g_autoptr (Picture) video = light_to_video (light, colorimetry);

  memcpy (frame->levels, video->levels, n_pixels * sizeof *frame->levels);
}

void
reference_draw_on_video (const GlassPlan *plan, const GstVideoColorimetry *colorimetry,
                         Picture *frame)
{
  GlassRecolourer recolourer = {0};

  plan = glass_recolour (&recolourer, plan, colorimetry);
  if (plan->is_extended)
    draw_hdr (plan, colorimetry, frame);
  else
    reference_draw (plan, frame);
  glass_recolourer_clear (&recolourer);
}
