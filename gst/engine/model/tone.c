/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "model/tone.h"

GlassTone
glass_tone_straight (float black_level, float white_level)
{
  float black = black_level / 255, gain = (white_level - black_level) / 255;

  return (GlassTone){{black, black, black}, gain, .chroma = gain};
}

void
glass_tone_lerp (GlassTone *tone, GlassTone to, float fraction)
{
  glass_lerp_floats (tone, &to, sizeof to, fraction);
}

void
glass_tone_scale_input (GlassTone *tone, float factor)
{
  tone->gain *= factor;
  tone->chroma *= factor;
  tone->bend *= factor * factor;
  tone->chroma_slope *= factor * factor;
  tone->chroma_bend *= factor * factor * factor;
}

void
glass_tone_scale_output (GlassTone *tone, float factor)
{
  glass_tone_veil (tone, 0, 1 - factor);
}

void
glass_tone_veil (GlassTone *tone, float grey, float opacity)
{
  glass_tone_lerp (tone, glass_tone_graded (grey, grey, 0), opacity);
}

void
glass_tint_adjust (GlassTint *tint, float factor, float levels)
{
  tint->opacity = 1 - factor * (1 - tint->opacity);
  for (int c = 0; c < 3; c++) {
    tint->offset[c] = factor * tint->offset[c] + levels / 255;
    tint->gain[c] *= factor;
  }
}

float
glass_face_luma (const GlassFace *face, float grey)
{
  const GlassTone *tone = &face->tone;
  const GlassTint *tint = &face->tint;
  float toned = 0, tinted = 0;

  for (int c = 0; c < 3; c++)
    toned += glass_luma_weights[c] *
             glass_saturate (tone->offset[c] + (tone->gain + tone->bend * grey) * grey);
  for (int c = 0; c < 3; c++)
    tinted += glass_luma_weights[c] *
              glass_saturate (tint->offset[c] + (1 - tint->opacity + tint->gain[c]) * toned);
  return tinted;
}
