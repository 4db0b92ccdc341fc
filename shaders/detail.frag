// SPDX-License-Identifier: LGPL-2.1-or-later
// Level 0 of a GlassBackdrop that has detail: a mix of three Gaussians.
uniform sampler2D wide, fine, line;
uniform vec4 wide_map, fine_map, line_map; // Scale and offset, from px to a texture coordinate.
uniform float detail;

vec3 blur_at (sampler2D blur, vec4 map)
{
  return texture2D (blur, (floor (position) + 0.5) * map.xy + map.zw).rgb;
}

void main ()
{
  vec3 difference = blur_at (fine, fine_map) - blur_at (line, line_map);

  gl_FragColor = vec4 (clamp (blur_at (wide, wide_map) + detail * difference, 0.0, 1.0), 1.0);
}
