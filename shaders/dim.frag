// SPDX-License-Identifier: LGPL-2.1-or-later
// The frame around a menu or a sheet. Alpha is the fraction of the frame that stays.
#ifdef GL_ES
precision highp float;
precision highp sampler2D;
#endif

varying vec2 position;
uniform vec4 grid; // The size of a pixel, and the centre of the first.
uniform float dim;

void main ()
{
  gl_FragColor = finished (vec4 (0.0, 0.0, 0.0, 1.0 - dim), floor (position) * grid.xy + grid.zw);
}
