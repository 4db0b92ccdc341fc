/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "model/tone.h"

GlassTone
glass_tone_straight (float black_level, float white_level)
{
  GlassTone tone = {0};

  glass_tone_add (&tone, (white_level - black_level) / 255, black_level);
  return tone;
}

GlassTone
glass_tone_bowed (float black_level, float white_level, float bow_levels)
{
  GlassTone tone = glass_tone_straight (black_level, white_level);

  for (int c = 0; c < 3; c++) {
    tone.gain[c] += bow_levels / 255;
    tone.bend[c] = -bow_levels / 255;
  }
  return tone;
}

void
glass_tone_set_chroma (GlassTone *tone, float gain)
{
  for (int c = 0; c < 3; c++)
    tone->chroma[c] = gain;
}

void
glass_tone_lerp (GlassTone *tone, GlassTone to, float fraction)
{
  for (int c = 0; c < 3; c++) {
    tone->offset[c] = glass_lerp (tone->offset[c], to.offset[c], fraction);
    tone->gain[c] = glass_lerp (tone->gain[c], to.gain[c], fraction);
    tone->bend[c] = glass_lerp (tone->bend[c], to.bend[c], fraction);
    tone->chroma[c] = glass_lerp (tone->chroma[c], to.chroma[c], fraction);
    tone->chroma_slope[c] = glass_lerp (tone->chroma_slope[c], to.chroma_slope[c], fraction);
  }
}

void
glass_tone_scale_input (GlassTone *tone, float factor)
{
  for (int c = 0; c < 3; c++) {
    tone->gain[c] *= factor;
    tone->chroma[c] *= factor;
    tone->bend[c] *= factor * factor;
    tone->chroma_slope[c] *= factor * factor;
  }
}

void
glass_tone_scale_output (GlassTone *tone, float factor)
{
  glass_tone_lerp (tone, (GlassTone){0}, 1 - factor);
}

void
glass_tone_add (GlassTone *tone, float gain, float levels)
{
  for (int c = 0; c < 3; c++) {
    tone->offset[c] += levels / 255;
    tone->gain[c] += gain;
    tone->chroma[c] += gain;
  }
}

float
glass_tone_luma (const GlassTone *tone, float grey)
{
  float luma = 0;

  for (int c = 0; c < 3; c++)
    luma += glass_luma_weights[c] *
            glass_saturate (tone->offset[c] + (tone->gain[c] + tone->bend[c] * grey) * grey);
  return luma;
}
