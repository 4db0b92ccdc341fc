// SPDX-License-Identifier: LGPL-2.1-or-later
// A pane: its outline, the face seen through its lens, and the light and dark at its edge.
// Alpha is the fraction of the frame that stays. The shape is a field with SDF, or else up to
// MEMBERS rounded rectangles. PLAIN leaves out what most panes lack, as llvmpipe pays even for a
// branch not taken. The names are those of gst/engine/model/plan.h.
#ifdef GL_ES
precision highp float;
precision highp sampler2D;
#endif

#ifndef MEMBERS
#define MEMBERS 1
#endif
#ifdef PLAIN
#define HAS(condition) false
#else
#define HAS(condition) (condition)
#endif

varying vec2 position;
uniform vec4 grid; // The size of a pixel, and the centre of the first.

// Two signed 16-bit numbers to a texel, as fractions of 32767. See glass_gl_pack_pair ().
vec2 read_pair (sampler2D pairs, vec2 at)
{
  vec4 bytes = floor (texture2D (pairs, at) * 255.0 + 0.5);

  return (bytes.xz * 256.0 + bytes.yw - 32768.0) / 32767.0;
}

float saturated (float value)
{
  return clamp (value, 0.0, 1.0);
}

vec2 unit (vec2 v)
{
  return v * inversesqrt (dot (v, v) + 1e-18);
}

struct Outline {
  float depth;    // Positive inside.
  vec2 normal;    // Outward; for the light.
  vec2 toward;    // Outward; for the lens.
  float past_arc; // How far along a straight run.
};

#ifdef SDF

uniform sampler2D sdf_depths; // The whole px, and the rest.
uniform sampler2D sdf_towards;
uniform vec2 sdf_size;
uniform vec3 sdf_place; // x, y and zoom.

vec3 sdf_point (vec2 index)
{
  vec2 at = (index + 0.5) / sdf_size;

  return vec3 (dot (read_pair (sdf_depths, at), vec2 (32767.0, 1.0)),
               read_pair (sdf_towards, at));
}

Outline outline_at (vec2 point)
{
  vec2 wanted = (point - sdf_place.xy) / sdf_place.z - 0.5;
  vec2 at = clamp (wanted, vec2 (0.0), sdf_size - 1.0);
  vec2 index = floor (at), fraction = at - index;
  vec3 above = mix (sdf_point (index), sdf_point (index + vec2 (1.0, 0.0)), fraction.x);
  vec3 below = mix (sdf_point (index + vec2 (0.0, 1.0)), sdf_point (index + 1.0), fraction.x);
  vec3 found = mix (above, below, fraction.y);
  float depth = (found.x - distance (wanted, at)) * sdf_place.z;

  return Outline (depth, unit (found.yz), found.yz, 0.0);
}

#else

uniform int n_members;
uniform vec4 member_boxes[MEMBERS];   // Centre and half size.
uniform vec4 member_corners[MEMBERS]; // radius_px, corner_px, turn_px and lead_px.
uniform float merge_px, turn_merge_px, roundness, corner_pinch;
uniform vec3 lead_shape; // GLASS_LEAD_DIP, GLASS_LEAD_BULGE and GLASS_LEAD_DEPTH.

// In the quadrant where both axes are positive, with q measured from the centre of the arc.
vec2 box_normal (vec2 q)
{
  return min (q.x, q.y) > 0.0 ? unit (q) : q.x > q.y ? vec2 (1.0, 0.0) : vec2 (0.0, 1.0);
}

// How far a long side dips as it leads into the corner.
float dip_at (vec4 corner, float past_arc, float depth)
{
  float lead = max (corner.w, 1e-3), t = clamp (past_arc / lead, -1.0, 1.0), left = 1.0 - abs (t);

  return lead_shape.x * max (corner.w - (corner.y - corner.x), 0.0) * left *
         (1.0 + lead_shape.y * max (t, 0.0) * left * left) *
         saturated (1.0 - depth / (lead_shape.z * lead));
}

Outline member_outline (vec4 box, vec4 corner, vec2 point)
{
  vec2 p = point - box.xy, side = 2.0 * step (0.0, p) - 1.0;
  vec2 q = abs (p) - box.zw + corner.y;
  vec2 normal = box_normal (q);
  float from_centre = length (max (q, 0.0));
  float s = 4.0 * normal.x * normal.x * normal.y * normal.y;
  float push = (sqrt (2.0) - 1.0) * (corner.y - corner.x) * s * (1.0 - corner_pinch * (1.0 - s)) *
               min (from_centre / max (corner.y, 1e-9), 1.0);
  vec2 turned = box_normal (abs (p) - box.zw + corner.z);
  float depth = corner.y - from_centre - min (max (q.x, q.y), 0.0) + push;

  depth -= dip_at (corner, (box.z > box.w ? q.x : q.y) - corner.y + corner.x, depth);
  return Outline (depth, side * normal,
                  side * unit (mix (turned, unit (abs (p) / box.zw), roundness)),
                  max (-min (q.x, q.y), 0.0));
}

Outline merge (Outline a, Outline b)
{
  float fraction = saturated (0.5 + 0.5 * (b.depth - a.depth) / max (merge_px, 1e-3));
  float turn = saturated (0.5 + 0.5 * (b.depth - a.depth) / max (turn_merge_px, 1e-3));

  return Outline (mix (a.depth, b.depth, fraction) + merge_px * fraction * (1.0 - fraction),
                  mix (a.normal, b.normal, fraction), mix (a.toward, b.toward, turn),
                  mix (a.past_arc, b.past_arc, turn));
}

Outline outline_at (vec2 point)
{
  Outline outline = member_outline (member_boxes[0], member_corners[0], point);

#if MEMBERS > 1
  for (int i = 1; i < MEMBERS; i++) {
    if (i >= n_members)
      break;
    outline = merge (outline, member_outline (member_boxes[i], member_corners[i], point));
  }
#endif
  if (HAS (n_members == 0))
    outline = Outline (1e9, vec2 (0.0, 1.0), vec2 (0.0), 0.0);
  return outline;
}

#endif

// Texel i of a table holds its entries i and i + 1. A table is given as its first column, its
// steps, its largest magnitude and, for a curve, its extent.
uniform sampler2D tables;
uniform vec2 tables_place; // A column's width, and this pane's row.
uniform vec4 shift, straight_shift, fringe, shade, fade, rim, highlight, shadow;
uniform vec4 rim_lobe, contour_lobe, shadow_lobe;

float table_at (vec4 table, float fraction)
{
  float along = saturated (fraction) * table.y, below = min (floor (along), table.y - 1.0);
  vec2 ends = read_pair (tables, vec2 ((table.x + below + 0.5) * tables_place.x, tables_place.y));

  return table.z * mix (ends.x, ends.y, along - below);
}

float curve_at (vec4 curve, float distance_px)
{
  return table_at (curve, curve.w > 0.0 ? sqrt (max (distance_px, 0.0) / curve.w) : 1.0);
}

float lobe_position (vec2 normal)
{
  return 0.5 + 0.5 * normal.y / (abs (normal.x) + abs (normal.y) + 1e-9);
}

uniform sampler2D face;
uniform vec4 face_map, face_bounds;

vec3 face_at (vec2 point)
{
  vec2 at = ((point - grid.zw) / grid.xy + 0.5) * face_map.xy + face_map.zw;

  return texture2D (face, clamp (at, face_bounds.xy, face_bounds.zw)).rgb;
}

uniform float straight_fade_px, side_squeeze, least_slope, under, dim;
uniform float diagonal_softness, rim_slant, contour_hidden, drop_px;
uniform vec2 contour_px; // Depth and width.
uniform vec4 glow;       // x, y, radius_px and amount.

vec3 seen_through_lens (Outline outline, vec2 point, float squeeze)
{
  float depth = outline.depth * squeeze, shift_px = curve_at (shift, depth);

  if (HAS (straight_fade_px > 0.0))
    shift_px = mix (shift_px, curve_at (straight_shift, depth),
                    smoothstep (0.0, straight_fade_px, outline.past_arc));

  vec2 source = point - outline.toward * shift_px / squeeze;
  vec3 seen = face_at (source);

  if (HAS (fringe.z > 0.0)) {
    vec2 spread = outline.toward * curve_at (fringe, depth);

    seen.r = face_at (source - spread).r;
    seen.b = face_at (source + spread).b;
  }
  return seen;
}

uniform vec3 highlight_colour; // Offset, gain and chroma.
uniform vec3 luma_weights;

vec3 with_highlight (vec3 colour, float weight)
{
  float y = dot (colour, luma_weights);
  vec3 lit = colour + dot (highlight_colour.xy, vec2 (1.0, y)) + highlight_colour.z * (colour - y);

  return clamp (mix (colour, clamp (lit, 0.0, 1.0), weight), 0.0, 1.0);
}

void main ()
{
  vec2 point = floor (position) * grid.xy + grid.zw;
  Outline outline = outline_at (point);
  float sideways = outline.toward.x * outline.toward.x;
  float squeeze = 1.0 + side_squeeze * sideways * sideways;

  // A merged field is flatter than a distance; dividing by its slope keeps the lines thin.
  float depth = outline.depth / max (length (outline.normal), least_slope);
  float facing = lobe_position (outline.normal);
  vec2 spans = abs (unit (outline.normal));
  float ramp = mix (1.0, max (spans.x + spans.y, 1.0), diagonal_softness);
  float coverage = saturated (depth / ramp + 0.5);
  float dropped = outline_at (point - vec2 (0.0, drop_px)).depth;
  float lit = 1.0 - curve_at (shade, drop_px + dropped * squeeze);

  if (HAS (fade.z > 0.0))
    coverage *= 1.0 - curve_at (fade, depth);

  float past_line = (depth - contour_px.x) / ramp + 0.5, half_line = contour_px.y / 2.0 / ramp;
  float on_line = saturated (past_line + half_line) - saturated (past_line - half_line);
  float contour = on_line * table_at (contour_lobe, facing);
  vec2 slanted = outline.normal + rim_slant * vec2 (-outline.normal.y, outline.normal.x);
  float facing_light = table_at (rim_lobe, lobe_position (slanted));
  float light = curve_at (rim, depth) * facing_light;
  float weight = curve_at (highlight, depth) * facing_light;
  float spread = 1.0 + (1.0 - coverage) * saturated (-highlight_colour.y * weight);

  coverage *= spread;

  if (HAS (glow.w > 0.0))
    light += glow.w * (1.0 - smoothstep (glow.z / 2.0, glow.z, distance (point, glow.xy)));

  vec3 colour = min (seen_through_lens (outline, point, squeeze) + light, 1.0);
  vec3 inside = lit * with_highlight (colour, weight / spread);
  float shadowed = curve_at (shadow, drop_px - dropped) * table_at (shadow_lobe, facing);
  float outside = (1.0 - shadowed) * (1.0 - dim);

  gl_FragColor = mix (vec4 (vec3 (0.0), outside) * (1.0 - contour),
                      vec4 (inside, under) * (1.0 - contour * (1.0 - contour_hidden)), coverage);
}
