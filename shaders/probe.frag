// SPDX-License-Identifier: LGPL-2.1-or-later
// Gathers scattered pixels of the frame into a small square. With NV12, it follows nv12.glsl.
#ifdef GL_ES
precision highp float;
precision highp sampler2D;
#endif

varying vec2 position;
uniform sampler2D frame;
uniform sampler2D points; // Column and row, each as a high and a low byte.
uniform vec2 frame_size;
uniform float side;

void main ()
{
  vec4 bytes = floor (texture2D (points, position / side) * 255.0 + 0.5);
  vec2 pixel = bytes.xz * 256.0 + bytes.yw;

#ifdef NV12
  gl_FragColor = unpacked (pixel);
#else
  gl_FragColor = texture2D (frame, (pixel + 0.5) / frame_size);
#endif
}
