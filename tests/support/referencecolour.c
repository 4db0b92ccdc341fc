/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The reference renderer on video that is HDR or has a wide gamut. */
#include "light.h"
#include "model/recolour.h"
#include "reference.h"

Picture *
reference_band (const Picture *frame, const GstVideoColorimetry *colorimetry, GlassBand band)
{
  Picture *picture = light_from_video (frame, colorimetry);
  GlassColourSpace space = glass_colour_space (colorimetry);

  for (int i = 0; i < frame->width * frame->height; i++) {
    float *light = picture->levels[i], peak = fmaxf (light[0], fmaxf (light[1], light[2]));
    float own[3];

    for (int c = 0; c < 3; c++)
      own[c] = glass_dot (space.from_709[c], light[0], light[1], light[2]);
    for (int c = 0; c < 3; c++) {
      float base = glass_base_light (&space, c, light[c], own[c], peak);
      float excess = (light[c] - base) / GLASS_EXCESS_RANGE;
      float part = band == GLASS_BAND_BASE ? base : band == GLASS_BAND_ABOVE ? excess : -excess;

      light[c] = 255 * powf (MAX (part, 0), 1 / GLASS_SDR_GAMMA);
    }
  }
  return picture;
}

static void
draw_hdr (GlassRecolourer *recolourer, const GlassPlan *plan,
          const GstVideoColorimetry *colorimetry, Picture *frame)
{
  static const float scales[GLASS_N_BANDS] = {1, GLASS_EXCESS_RANGE, -GLASS_EXCESS_RANGE};
  g_autoptr (Picture) light = picture_new (frame->width, frame->height);
  int n_pixels = frame->width * frame->height;

  for (int band = 0; band < GLASS_N_BANDS; band++) {
    g_autoptr (Picture) picture = reference_band (frame, colorimetry, band);

    reference_draw (
        glass_recolour (recolourer, plan, colorimetry,
                        band == GLASS_BAND_BASE ? GLASS_RECOLOUR_PICTURE : GLASS_RECOLOUR_EXCESS),
        picture);
    for (int i = 0; i < n_pixels; i++)
      for (int c = 0; c < 3; c++)
        light->levels[i][c] +=
            scales[band] * powf (glass_saturate (picture->levels[i][c] / 255), GLASS_SDR_GAMMA);
  }

  g_autoptr (Picture) video = light_to_video (light, colorimetry);

  memcpy (frame->levels, video->levels, n_pixels * sizeof *frame->levels);
}

void
reference_draw_on_video (const GlassPlan *plan, const GstVideoColorimetry *colorimetry,
                         Picture *frame)
{
  GlassRecolourer recolourer = {0};

  if (glass_colorimetry_is_hdr (colorimetry))
    draw_hdr (&recolourer, plan, colorimetry, frame);
  else
    reference_draw (glass_recolour (&recolourer, plan, colorimetry, GLASS_RECOLOUR_PICTURE), frame);
  glass_recolourer_clear (&recolourer);
}
