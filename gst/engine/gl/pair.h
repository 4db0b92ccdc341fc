/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* GLES 2 has only 8-bit textures, so numbers reach the shaders as pairs of bytes. */
#pragma once

#include <glib.h>
#include <math.h>

#define GLASS_GL_PAIR_STEPS 32767

/* Both are from -1 to 1, and 0 is exact. read_pair () in outline.glsl is the inverse. */
static inline void
glass_gl_pack_pair (guint8 texel[4], float first, float second)
{
  for (int i = 0; i < 2; i++) {
    float value = i == 0 ? first : second;
    long code = 32768 + lrintf (fminf (fmaxf (value, -1), 1) * GLASS_GL_PAIR_STEPS);

    texel[2 * i] = code >> 8;
    texel[2 * i + 1] = code & 0xff;
  }
}
