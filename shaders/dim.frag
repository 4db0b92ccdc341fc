// SPDX-License-Identifier: LGPL-2.1-or-later
// The frame around a menu or a sheet. Alpha is the fraction of the frame that stays.
uniform vec4 grid; // The size of a pixel, and the centre of the first.
uniform float dim;

void main ()
{
  gl_FragColor = finished (vec4 (0.0, 0.0, 0.0, 1.0 - dim), floor (position) * grid.xy + grid.zw);
}
