// SPDX-License-Identifier: LGPL-2.1-or-later
// A pane's outline and its tables. The shape is a field with SDF, or else up to MEMBERS rounded
// rectangles. The names are those of gst/engine/model/plan.h.
#ifndef MEMBERS
#define MEMBERS 1
#endif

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
  vec2 normal;    // Outward,
  vec2 facing;    // and the same for the lights
  vec2 toward;    // and for the lenses.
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

  return Outline (depth, unit (found.yz), unit (found.yz), found.yz, 0.0);
}

#else

uniform int n_members;
uniform vec4 member_boxes[MEMBERS];   // Centre and half size.
uniform vec4 member_corners[MEMBERS]; // corner_px, turn_px, and the tightness of each side.
uniform float member_reaches[MEMBERS]; // 0 where the corners are arcs.
uniform float merge_px, aligned_merge_px, turn_merge_px, roundness;
uniform float corner_reach, corner_polynomial[5];

// In the quadrant where both axes are positive, with q measured from the centre of the arc.
vec2 box_normal (vec2 q)
{
  return min (q.x, q.y) > 0.0 ? unit (q) : q.x > q.y ? vec2 (1.0, 0.0) : vec2 (0.0, 1.0);
}

float continuous_depth (vec2 beyond, float reach, vec2 tightness)
{
  vec2 at = max (beyond / reach + 1.0, 0.0);
  float rho = length (at), tau = min (at.x, at.y) / (max (at.x, at.y) + 1e-9);
  float lead = 1.0 - 1.0 / corner_reach, polynomial = 0.0;

  for (int i = 0; i < 5; i++)
    polynomial = polynomial * tau + corner_polynomial[i];

  float curve = rho + 1.0 - 1.0 / (1.0 - tau * tau * min (rho, 1.0) * polynomial);
  float arc = length (max (at - lead, 0.0)) + lead;
  float side = saturated (at.y > at.x ? tau - 0.5 : 1.5 - tau);

  return reach * (1.0 - mix (curve, arc, mix (tightness.x, tightness.y, side)));
}

Outline member_outline (vec4 box, vec4 corner, float reach, vec2 point)
{
  vec2 p = point - box.xy, side = 2.0 * step (0.0, p) - 1.0;
  vec2 beyond = abs (p) - box.zw, q = beyond + corner.x;
  vec2 normal = box_normal (q), turned = box_normal (beyond + corner.y);
  float depth = (reach > 0.0 ? continuous_depth (beyond, reach, corner.zw)
                             : corner.x - length (max (q, 0.0))) - min (max (q.x, q.y), 0.0);

  vec2 ray = unit (abs (p) / box.zw);

  return Outline (depth, side * normal, side * unit (mix (normal, ray, roundness)),
                  side * unit (mix (turned, ray, roundness)), max (-min (q.x, q.y), 0.0));
}

Outline merge (Outline a, Outline b)
{
  float k = mix (aligned_merge_px, merge_px, (1.0 - dot (a.normal, b.normal)) / 2.0);
  float fraction = saturated (0.5 + 0.5 * (b.depth - a.depth) / max (k, 1e-3));
  float turn = saturated (0.5 + 0.5 * (b.depth - a.depth) / max (turn_merge_px, 1e-3));

  return Outline (mix (a.depth, b.depth, fraction) + k * fraction * (1.0 - fraction),
                  mix (a.normal, b.normal, fraction), mix (a.facing, b.facing, fraction),
                  mix (a.toward, b.toward, turn), mix (a.past_arc, b.past_arc, turn));
}

Outline outline_at (vec2 point)
{
  Outline outline = member_outline (member_boxes[0], member_corners[0], member_reaches[0], point);

#if MEMBERS > 1
  for (int i = 1; i < MEMBERS; i++) {
    if (i >= n_members)
      break;
    outline = merge (outline,
                     member_outline (member_boxes[i], member_corners[i], member_reaches[i], point));
  }
  if (n_members == 0)
    outline = Outline (1e9, vec2 (0.0, 1.0), vec2 (0.0, 1.0), vec2 (0.0), 0.0);
#endif
  return outline;
}

#endif

// Texel i of a table holds its entries i and i + 1. A table is given as its first column, its
// steps, its largest magnitude and, for a curve, its extent.
uniform sampler2D tables;
uniform vec2 tables_place; // A column's width, and this pane's row.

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

float circle_law (float t)
{
  t = saturated (t);
  return 1.0 - sqrt (t * (2.0 - t));
}

uniform vec3 zoom; // The shape's centre, and `zoom_pull`.

vec2 zoomed (vec2 point)
{
  return mix (point, zoom.xy, zoom.z);
}

// `map` takes pixels to texture coordinates, which stay within `bounds`.
vec3 image_at (sampler2D image, vec4 map, vec4 bounds, vec2 point)
{
  vec2 at = ((point - grid.zw) / grid.xy + 0.5) * map.xy + map.zw;

  return texture2D (image, clamp (at, bounds.xy, bounds.zw)).rgb;
}
