// SPDX-License-Identifier: LGPL-2.1-or-later
// From HDR video to a texture of extended-range signal, or with BACK, from that as drawn to video.
// It follows hdr.glsl.
uniform sampler2D source;
uniform vec4 source_map; // Scale and offset, from px to a texture coordinate.
uniform vec2 signal;     // The same, from a texel to extended-range signal.

#ifdef BACK
uniform sampler2D extended;
uniform vec4 extended_map;
uniform float scales_alpha; // 0 or 1.
uniform float rounding;     // A texel that has changed by less has not been drawn on.
#endif

void main ()
{
  vec2 pixel = floor (position) + 0.5;
  vec4 before = texture2D (source, pixel * source_map.xy + source_map.zw);
  vec3 own = decode (before.rgb), texel = clamp ((seen_of (own) - signal.y) / signal.x, 0.0, 1.0);

#ifdef BACK
  // Its alpha is the fraction of the pixel that stays.
  vec4 drawn = texture2D (extended, pixel * extended_map.xy + extended_map.zw);

  if (all (lessThan (abs (drawn - vec4 (texel, 1.0)), vec4 (rounding))))
    discard;

  // What stays is the frame itself, with all that the texture did not hold.
  vec3 after = (drawn.rgb - drawn.a * texel) * signal.x + (1.0 - drawn.a) * signal.y +
               drawn.a * extended_of (own * to_709);

  gl_FragColor = vec4 (encode (light_of (after) * from_709),
                       before.a * mix (1.0, drawn.a, scales_alpha));
#else
  gl_FragColor = vec4 (texel, 1.0);
#endif
}
