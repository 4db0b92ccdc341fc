// SPDX-License-Identifier: LGPL-2.1-or-later
// One axis of a blur or of a decimation. Each tap falls between two texels and weighs both.
// TAPS is a constant so that the loop unrolls, which makes it three times as fast on llvmpipe.
#ifdef GL_ES
precision highp float;
precision highp sampler2D;
#endif

#ifndef TAPS
#define TAPS 16
#endif

varying vec2 position;
uniform sampler2D source;
uniform vec4 source_map;    // Scale and offset, from a pixel drawn to a texture coordinate.
uniform vec4 source_bounds; // The first and last texel centres that hold the picture.
uniform vec3 taps[TAPS];    // Offset and weight.

void main ()
{
  vec2 origin = floor (position) * source_map.xy + source_map.zw;
  vec3 sum = vec3 (0.0);

  for (int i = 0; i < TAPS; i++) {
    vec2 at = clamp (origin + taps[i].xy, source_bounds.xy, source_bounds.zw);
    sum += taps[i].z * texture2D (source, at).rgb;
  }
  gl_FragColor = vec4 (sum, 1.0);
}
