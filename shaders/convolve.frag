// SPDX-License-Identifier: LGPL-2.1-or-later
// One axis of a blur or of a decimation. Each tap falls between two texels and weighs both.
// TAPS is a constant so that the loop unrolls, which makes it three times as fast on llvmpipe.
#ifndef TAPS
#define TAPS 16
#endif

uniform sampler2D source;
uniform vec4 source_bounds; // The first and last texel centres that hold the picture.
// Scale and offset, from a pixel drawn to where its row or column meets the frame's edge.
uniform vec4 line_map;
uniform vec4 axis;         // Along it: cells to a pixel drawn, and the texture's step to a cell.
uniform float frame_cells; // The frame's length. Beyond both of its ends it is mirrored.
uniform vec2 taps[TAPS];   // Offset in cells, and weight.

void main ()
{
  vec2 line = floor (position) * line_map.xy + line_map.zw;
  float origin = dot (floor (position), axis.xy);
  vec3 sum = vec3 (0.0);

  for (int i = 0; i < TAPS; i++) {
    float cell = frame_cells - abs (mod (origin + taps[i].x, 2.0 * frame_cells) - frame_cells);
    vec2 at = clamp (line + cell * axis.zw, source_bounds.xy, source_bounds.zw);

    sum += taps[i].y * texture2D (source, at).rgb;
  }
  gl_FragColor = vec4 (sum, 1.0);
}
