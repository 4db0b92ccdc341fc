// SPDX-License-Identifier: LGPL-2.1-or-later
// Applies to one plane of NV12 the change that turned `before` into `after`, as
// glass_gl_samples_merge () does for system memory. The plane is luma, or with CHROMA, U and V.
// It follows nv12.glsl.
uniform sampler2D before, after; // The alpha of `after` is the fraction that stayed.
uniform vec4 after_map;          // Scale and offset, from px to a texture coordinate.
uniform vec2 frame_size;
uniform mat3 from_rgb; // By rows, so the vector goes on the left.

// The light added to a pixel, and the fraction of it that stayed.
vec4 change_at (vec2 pixel)
{
  vec2 at = (pixel + 0.5) * after_map.xy;
  vec4 drawn = texture2D (after, at);

  return vec4 (drawn.rgb - drawn.a * texture2D (before, at).rgb, drawn.a);
}

// Filters the change over the pixels of a chroma sample, within its own field.
vec4 change_around (vec2 index)
{
  float row = floor (index.y / n_fields), field = index.y - row * n_fields;
  vec2 last = vec2 (frame_size.x - 1.0, floor ((frame_size.y - 1.0 - field) / n_fields));
  vec4 sum = vec4 (0.0);

  for (int y = -1; y <= 1; y++)
    for (int x = -1; x <= 1; x++) {
      vec2 tap = vec2 (x, y);
      // A quarter, a half and a quarter when cosited; otherwise a half each of the last two.
      vec2 weights = mix (0.5 - 0.25 * abs (tap), 0.5 * step (0.0, tap), 2.0 * siting);
      vec2 at = clamp (2.0 * vec2 (index.x, row) + tap, vec2 (0.0), last);

      sum += weights.x * weights.y * change_at (vec2 (at.x, at.y * n_fields + field));
    }
  return sum;
}

void main ()
{
  vec2 index = floor (position);
#ifdef CHROMA
  vec4 texel = texture2D (chroma, (index + 0.5) * chroma_map.xy), change = change_around (index);
#else
  vec4 texel = texture2D (luma, (index + 0.5) * luma_map.xy), change = change_at (index);
#endif
  vec3 was = v_in_alpha ? texel.rra : texel.rrg;
  vec3 yuv = mix (offsets, was, change.a) + ranges * (change.rgb * from_rgb);

#ifdef CHROMA
  gl_FragColor = yuv.yzzz; // V is green or alpha, as the target has it.
#else
  gl_FragColor = vec4 (yuv.x, 0.0, 0.0, 1.0);
#endif
}
