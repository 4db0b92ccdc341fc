// SPDX-License-Identifier: LGPL-2.1-or-later
// Copies rows between a frame and one of its fields. A row that would come from between two is
// the other field's, and is left alone.
#ifdef GL_ES
precision highp float;
precision highp sampler2D;
#endif

varying vec2 position;
uniform sampler2D source;
uniform vec2 source_size;
uniform vec2 row_map; // Scale and offset, from the row drawn to the row read.

void main ()
{
  vec2 pixel = floor (position);
  float row = pixel.y * row_map.x + row_map.y;

  if (fract (row) > 0.25)
    discard;
  gl_FragColor = texture2D (source, (vec2 (pixel.x, row) + 0.5) / source_size);
}
