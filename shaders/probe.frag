// SPDX-License-Identifier: LGPL-2.1-or-later
// Gathers scattered pixels of the frame into a small square. It follows hdr.glsl and, with NV12,
// nv12.glsl.
uniform sampler2D frame;
uniform sampler2D points; // Column and row, each as a high and a low byte.
uniform vec4 frame_map;   // Scale and offset, from px to a texture coordinate.
uniform float side;
uniform bool is_hdr;

void main ()
{
  vec4 bytes = floor (texture2D (points, position / side) * 255.0 + 0.5);
  vec2 pixel = bytes.xz * 256.0 + bytes.yw;

#ifdef NV12
  vec3 colour = clamp (unpacked (pixel).rgb, 0.0, 1.0);
#else
  vec3 colour = texture2D (frame, (pixel + 0.5) * frame_map.xy).rgb;
#endif

  gl_FragColor = vec4 (is_hdr ? seen_of (decode (colour)) : colour, 1.0);
}
