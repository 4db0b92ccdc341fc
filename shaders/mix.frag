// SPDX-License-Identifier: LGPL-2.1-or-later
// One level's part of a GlassMix. It is blended over the finer levels, by its alpha.
uniform sampler2D source;
uniform vec4 source_map, source_bounds;
uniform vec2 cell;   // In pixels.
uniform vec4 level;  // The curve that gives the lens's level from the depth.
uniform vec2 levels; // The level wanted, or -1 to use that curve; and the level before this one.
uniform vec3 move;   // `amount_px`, `band_px`, and 1 to apply the zoom.

void main ()
{
  vec2 point = ((floor (position) + 0.5) * cell - 0.5) * grid.xy + grid.zw;
  Outline outline = outline_at (point);
  float wanted = levels.x < 0.0 ? curve_at (level, outline.depth) : levels.x;

  point = mix (point, zoomed (point), move.z);
  point += outline.toward * move.x * circle_law (outline.depth / move.y);
  gl_FragColor = vec4 (image_at (source, source_map, source_bounds, point),
                       saturated (wanted - levels.y));
}
