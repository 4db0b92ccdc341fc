// SPDX-License-Identifier: LGPL-2.1-or-later
// One level of a backdrop from the last, or from the frame. Each tap falls between four texels and
// weighs them all. With TAPS the loops unroll, which llvmpipe needs to be fast.
#ifdef TAPS
#define IS_PAST(i, n) false
#else
#define TAPS 16
#define IS_PAST(i, n) (float (i) >= n)
#endif

uniform sampler2D source;
uniform vec4 source_map;    // Scale and offset, from a cell drawn to its first texel's coordinate.
uniform vec4 source_bounds; // The first and last texel centres that hold the picture.
uniform vec4 region;        // Beyond these cells, it repeats its edge.
uniform vec2 n_taps;
uniform vec4 taps[TAPS]; // Offsets across and down, and then their weights.

void main ()
{
  vec2 origin = clamp (floor (position), region.xy, region.zw) * source_map.xy + source_map.zw;
  vec3 sum = vec3 (0.0);

  for (int j = 0; j < TAPS; j++) {
    if (IS_PAST (j, n_taps.y))
      break;
    for (int i = 0; i < TAPS; i++) {
      if (IS_PAST (i, n_taps.x))
        break;

      vec2 at = clamp (origin + vec2 (taps[i].x, taps[j].y), source_bounds.xy, source_bounds.zw);

      sum += taps[i].z * taps[j].w * texture2D (source, at).rgb;
    }
  }
  gl_FragColor = vec4 (sum, 1.0);
}
