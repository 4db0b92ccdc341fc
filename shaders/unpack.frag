// SPDX-License-Identifier: LGPL-2.1-or-later
// Converts NV12 to RGB. It follows nv12.glsl.
void main ()
{
  gl_FragColor = unpacked (floor (position));
}
