// SPDX-License-Identifier: LGPL-2.1-or-later
// Between HDR video and the extended-range signal of gst/engine/model/colourspace.h. The video's
// curves are those of ITU-R BT.2100.
uniform bool is_hlg;
uniform float peak_light, system_gamma, sdr_gamma, channel_noise, peak_noise;
uniform vec3 luminance;
uniform mat3 to_709, from_709; // By rows, so the vector goes on the left.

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

vec3 encode (vec3 light)
{
  light = max (light, 0.0) / peak_light;
  if (is_hlg) {
    float gain = pow (max (dot (light, luminance), TINY), 1.0 / system_gamma - 1.0);
    vec3 scene = light * gain;

    return mix (sqrt (3.0 * scene), HLG_A * log (max (12.0 * scene - HLG_B, TINY)) + HLG_C,
                step (1.0 / 12.0, scene));
  }

  vec3 root = power (light, PQ_M1);

  return power ((PQ_C1 + PQ_C2 * root) / (1.0 + PQ_C3 * root), PQ_M2);
}

vec3 extended_of (vec3 light)
{
  vec3 signal = sign (light) * power (abs (light), 1.0 / sdr_gamma);
  float peak = max (max (signal.r, signal.g), max (signal.b, 1.0));

  return signal * (1.0 + log (peak)) / peak;
}

vec3 light_of (vec3 extended)
{
  float peak = max (max (extended.r, extended.g), max (extended.b, 1.0));

  return sign (extended) * power (abs (extended) * exp (peak - 1.0) / peak, sdr_gamma);
}

// What the glass sees of light in the video's primaries: see GLASS_CHANNEL_NOISE.
vec3 seen_of (vec3 own)
{
  vec3 light = own * to_709, size = abs (light);
  vec3 noise = channel_noise * vec3 (to_709[0][0], to_709[1][1], to_709[2][2]) * own +
               peak_noise * max (light.r, max (light.g, light.b));

  return extended_of (sign (light) * max (min (size, 2.0 * (abs (light + noise) - 2.0 * noise)), 0.0));
}
