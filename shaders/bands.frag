// SPDX-License-Identifier: LGPL-2.1-or-later
// Splits HDR video into the bands of gst/engine/model/colourspace.h, one for each draw. JOIN adds the
// three up again. The curves are those of ITU-R BT.2100.
#ifdef GL_ES
precision highp float;
precision highp sampler2D;
#endif

varying vec2 position;
uniform sampler2D source;
uniform vec4 source_map; // Scale and offset, from px to a texture coordinate.
uniform bool is_hlg;
uniform float peak_light, system_gamma, sdr_gamma, excess_range, channel_noise, peak_noise;
uniform vec3 luminance;
uniform mat3 to_709; // By rows, so the vector goes on the left.

const float PQ_M1 = 2610.0 / 16384.0, PQ_M2 = 2523.0 / 32.0;
const float PQ_C1 = 107.0 / 128.0, PQ_C2 = 2413.0 / 128.0, PQ_C3 = 2392.0 / 128.0;
const float HLG_A = 0.17883277, HLG_B = 0.28466892, HLG_C = 0.55991073;
// GLSL does not define pow () for a negative base, and some drivers not for 0.
const float TINY = 1e-12;

vec3 power (vec3 base, float exponent)
{
  return pow (max (base, TINY), vec3 (exponent));
}

// To display light in the video's primaries, with reference white as 1.
vec3 decode (vec3 signal)
{
  if (is_hlg) {
    vec3 scene = mix (signal * signal / 3.0, (exp ((signal - HLG_C) / HLG_A) + HLG_B) / 12.0,
                      step (0.5, signal));

    return peak_light * scene * pow (max (dot (scene, luminance), TINY), system_gamma - 1.0);
  }

  vec3 root = power (signal, 1.0 / PQ_M2);

  return peak_light * power ((root - PQ_C1) / (PQ_C2 - PQ_C3 * root), 1.0 / PQ_M1);
}

// As glass_base_light ().
vec3 base_light (vec3 light, vec3 own)
{
  float peak = max (light.r, max (light.g, light.b));
  vec3 noise = channel_noise * vec3 (to_709[0][0], to_709[1][1], to_709[2][2]) * own +
               peak_noise * peak;

  return max (min (light, 2.0 * (light - noise)), 0.0) / max (peak, 1.0);
}

#ifdef JOIN
uniform sampler2D base, above, below;
uniform vec4 band_map;
uniform mat3 from_709;
uniform float scales_alpha; // 0 or 1.

// A band of 8 bits that is this close to what went into it has not been drawn on.
const float UNCHANGED = 0.75 / 255.0;

vec3 encode (vec3 light)
{
  light /= peak_light;
  if (is_hlg) {
    float gain = pow (max (dot (light, luminance), TINY), 1.0 / system_gamma - 1.0);
    vec3 scene = light * gain;

    return mix (sqrt (3.0 * scene), HLG_A * log (max (12.0 * scene - HLG_B, TINY)) + HLG_C,
                step (1.0 / 12.0, scene));
  }

  vec3 root = power (light, PQ_M1);

  return power ((PQ_C1 + PQ_C2 * root) / (1.0 + PQ_C3 * root), PQ_M2);
}
#else
uniform vec2 band; // The weights of the base's light and of the rest.
#endif

void main ()
{
  vec2 pixel = floor (position) + 0.5;
  vec4 before = texture2D (source, pixel * source_map.xy + source_map.zw);
  vec3 own = decode (before.rgb), light = own * to_709, in_base = base_light (light, own);

#ifdef JOIN
  vec2 at = pixel * band_map.xy + band_map.zw;
  vec4 drawn = texture2D (base, at); // Its alpha is the fraction of the pixel that stays.
  vec3 change = abs (drawn.rgb - power (in_base, 1.0 / sdr_gamma));

  if (drawn.a > 1.0 - UNCHANGED / 2.0 && all (lessThan (change, vec3 (UNCHANGED))))
    discard;
  light = power (drawn.rgb, sdr_gamma) +
          excess_range * (power (texture2D (above, at).rgb, sdr_gamma) -
                          power (texture2D (below, at).rgb, sdr_gamma));
  gl_FragColor = vec4 (encode (max (light * from_709, 0.0)),
                       before.a * mix (1.0, drawn.a, scales_alpha));
#else
  vec3 part = band.x * in_base + band.y * (light - in_base) / excess_range;

  gl_FragColor = vec4 (power (part, 1.0 / sdr_gamma), 1.0);
#endif
}
