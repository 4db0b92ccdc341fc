// SPDX-License-Identifier: LGPL-2.1-or-later
// Fills the viewport, and tells each fragment which pixel of `box` it is.
attribute vec2 corner; // 0 or 1.
uniform vec4 box;      // x0, y0, x1, y1

void main ()
{
  position = mix (box.xy, box.zw, corner);
  gl_Position = vec4 (2.0 * corner - 1.0, 0.0, 1.0);
}
