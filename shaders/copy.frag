// SPDX-License-Identifier: LGPL-2.1-or-later
// Copies texels as they are, alpha included.
#ifdef GL_ES
precision highp float;
precision highp sampler2D;
#endif

varying vec2 position;
uniform sampler2D source;
uniform vec4 source_map; // Scale and offset, from px to a texture coordinate.

void main ()
{
  gl_FragColor = texture2D (source, (floor (position) + 0.5) * source_map.xy + source_map.zw);
}
