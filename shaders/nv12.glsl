// SPDX-License-Identifier: LGPL-2.1-or-later
// Reads NV12 as opaque RGB, as glass_gl_samples_read () does for system memory.
uniform sampler2D luma, chroma;
uniform vec4 luma_map, chroma_map; // Scale and offset, from a sample to its texture coordinate.
uniform bool v_in_alpha;
uniform vec2 n_chroma; // Columns and rows.
uniform vec2 siting;   // 0 where chroma lies on the first of its two pixels, 0.5 between them.
uniform float n_fields;
uniform vec3 offsets, ranges; // Of Y, U and V, in texture values.
uniform mat3 to_rgb;

// `row` counts within the field.
vec2 chroma_at (float column, float row, float field)
{
  float last_row = floor ((n_chroma.y - 1.0 - field) / n_fields);
  vec2 at = clamp (vec2 (column, row), vec2 (0.0), vec2 (n_chroma.x - 1.0, last_row));
  vec4 texel = texture2D (chroma, (vec2 (at.x, at.y * n_fields + field) + 0.5) * chroma_map.xy);

  return v_in_alpha ? texel.ra : texel.rg;
}

vec4 unpacked (vec2 pixel)
{
  float row = floor (pixel.y / n_fields), field = pixel.y - row * n_fields;
  vec2 at = (vec2 (pixel.x, row) - siting) / 2.0;
  float above = floor (at.y);
  vec3 yuv = vec3 (texture2D (luma, (pixel + 0.5) * luma_map.xy).r,
                   mix (chroma_at (at.x, above, field), chroma_at (at.x, above + 1.0, field),
                        at.y - above));

  return vec4 (to_rgb * ((yuv - offsets) / ranges), 1.0);
}
