/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Arithmetic on tones. */
#pragma once

#include "model/plan.h"

/* The tone that takes black and white to these levels along a straight line. */
GlassTone glass_tone_straight (float black_level, float white_level);

/* The same from 0 to 1, with its own gain on colour: the form of Apple's parameters. */
static inline GlassTone
glass_tone_graded (float black, float white, float saturation)
{
  return (GlassTone){{black, black, black}, white - black, .chroma = saturation};
}

void glass_tone_lerp (GlassTone *tone, GlassTone to, float fraction);

/* As if the backdrop were multiplied by `factor` first. */
void glass_tone_scale_input (GlassTone *tone, float factor);
void glass_tone_scale_output (GlassTone *tone, float factor);

/* Lays a grey over the result. */
void glass_tone_veil (GlassTone *tone, float grey, float opacity);

/* Multiplies the result by `factor`, and then adds `levels`. */
void glass_tint_adjust (GlassTint *tint, float factor, float levels);

/* The luma that a face gives to a grey. Both are from 0 to 1. */
float glass_face_luma (const GlassFace *face, float grey);
