// SPDX-License-Identifier: LGPL-2.1-or-later
// Copies rows between a frame and one of its fields. A row that would come from between two is
// the other field's, and is left alone.
uniform sampler2D source;
uniform vec4 source_map; // Scale and offset, from px to a texture coordinate.
uniform vec2 row_map;    // The same, from the row drawn to the row read.

void main ()
{
  vec2 pixel = floor (position);
  float row = pixel.y * row_map.x + row_map.y;

  if (fract (row) > 0.25)
    discard;
  gl_FragColor = texture2D (source, (vec2 (pixel.x, row) + 0.5) * source_map.xy);
}
