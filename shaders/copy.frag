// SPDX-License-Identifier: LGPL-2.1-or-later
// Copies texels as they are, alpha included.
uniform sampler2D source;
uniform vec4 source_map; // Scale and offset, from px to a texture coordinate.
uniform bool v_in_alpha; // The source is chroma as luminance and alpha, the target as red and green.

void main ()
{
  vec4 texel = texture2D (source, (floor (position) + 0.5) * source_map.xy + source_map.zw);

  gl_FragColor = v_in_alpha ? texel.raaa : texel;
}
