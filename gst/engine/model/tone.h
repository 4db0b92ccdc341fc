/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Arithmetic on tones. */
#pragma once

#include "model/plan.h"

/* The tone that takes black and white to these levels along a straight line. */
GlassTone glass_tone_straight (float black_level, float white_level);

/* The same with a parabola added, which is a quarter of `bow_levels` high in the middle. */
GlassTone glass_tone_bowed (float black_level, float white_level, float bow_levels);

/* Sets the gain on colour, which is otherwise the gain on grey. */
void glass_tone_set_chroma (GlassTone *tone, float gain);

void glass_tone_lerp (GlassTone *tone, GlassTone to, float fraction);

/* As if the backdrop were multiplied by `factor` first. */
void glass_tone_scale_input (GlassTone *tone, float factor);
void glass_tone_scale_output (GlassTone *tone, float factor);

/* Adds `gain` times the backdrop, and `levels`. */
void glass_tone_add (GlassTone *tone, float gain, float levels);

/* The luma that comes out for a grey. Both are from 0 to 1. */
float glass_tone_luma (const GlassTone *tone, float grey);
