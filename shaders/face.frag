// SPDX-License-Identifier: LGPL-2.1-or-later
// GlassFace: mixes the blurs and applies the tone. DETAIL adds the fine blur, and LINE the third.
#ifdef GL_ES
precision highp float;
precision highp sampler2D;
#endif

varying vec2 position;
uniform sampler2D wide, fine, line;
uniform vec4 wide_map, fine_map, line_map; // Scale and offset, from px to a texture coordinate.
uniform float detail, contrast;
uniform vec3 luma_weights, offset, gain, bend, chroma, chroma_slope;
uniform float alpha;

void main ()
{
  vec2 pixel = floor (position) + 0.5;
  vec3 level = texture2D (wide, pixel * wide_map.xy + wide_map.zw).rgb;

#ifdef DETAIL
  vec3 difference = texture2D (fine, pixel * fine_map.xy + fine_map.zw).rgb;
#ifdef LINE
  difference -= texture2D (line, pixel * line_map.xy + line_map.zw).rgb;
#else
  difference -= level;
#endif
  level += detail * difference + contrast * abs (difference);
#endif

  vec3 mixed = clamp (level, 0.0, 1.0);
  float y = dot (mixed, luma_weights);
  vec3 toned = offset + (gain + bend * y) * y + (chroma + chroma_slope * y) * (mixed - y);

  gl_FragColor = vec4 (clamp (toned, 0.0, 1.0), alpha);
}
