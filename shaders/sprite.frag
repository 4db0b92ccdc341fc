// SPDX-License-Identifier: LGPL-2.1-or-later
// A label or an icon. Alpha is the fraction of the frame that stays.
uniform sampler2D image;
uniform vec2 image_size;
uniform vec4 grid; // The size of a pixel, and the centre of the first.
uniform vec4 rect;
uniform float opacity;

void main ()
{
  vec2 point = floor (position) * grid.xy + grid.zw;
  vec2 at = (point - rect.xy) / rect.zw;
  // GLES has no transparent border to clamp to, so fade the edge texel as one would.
  vec2 within = clamp (min (at, 1.0 - at) * image_size + 0.5, 0.0, 1.0);
  vec4 ink = texture2D (image, at) * (opacity * within.x * within.y);

  gl_FragColor = finished (vec4 (ink.rgb, 1.0 - ink.a), point);
}
