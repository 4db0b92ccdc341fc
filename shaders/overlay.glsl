// SPDX-License-Identifier: LGPL-2.1-or-later
// The last step for all that is blended over the frame: the clips of gst/engine/model/clip.h, and
// the range that the frame's texture holds.
#define MAX_CLIPS 4

uniform int n_clips;
uniform vec3 clips[2 * MAX_CLIPS]; // Each GlassClip, in two halves.
// Scale and offset, from a texel to its colour, which on HDR can be beyond black and white.
uniform vec2 frame_signal;

// An overlay's alpha is the fraction of the frame that stays.
vec4 finished (vec4 overlay, vec2 point)
{
  for (int i = 0; i < MAX_CLIPS; i++) {
    if (i >= n_clips)
      break;

    vec3 first = clips[2 * i], second = clips[2 * i + 1];
    vec2 beyond = abs (point - first.xy) - vec2 (first.z, second.x);
    float depth = second.y - length (max (beyond + second.y, 0.0));

    overlay = mix (vec4 (0.0, 0.0, 0.0, 1.0), overlay, clamp (0.5 + second.z * depth, 0.0, 1.0));
  }
  return vec4 ((overlay.rgb - (1.0 - overlay.a) * frame_signal.y) / frame_signal.x, overlay.a);
}
