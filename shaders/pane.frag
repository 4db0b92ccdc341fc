// SPDX-License-Identifier: LGPL-2.1-or-later
// A pane, as draw_pixel () of the reference renderer draws it. Alpha is the fraction of the frame
// that stays.
//
// llvmpipe pays even for a branch not taken, so there are versions that leave things out. SHADOW is
// for outside the glass, and FLAT for deep inside it. PLAIN leaves out each HAS (), which small
// in-app glass on SDR does not need. FROST leaves out the wide blur too.
#ifdef PLAIN
#define HAS(condition) false
#else
#define HAS(condition) (condition)
#endif

#define LENS_TAPS 8
#define UNFILTERED_PX 1.5

uniform vec3 luma_weights;

float luma (vec3 colour)
{
  return dot (colour, luma_weights);
}

// A tone is its offsets and gain, and then its bend and its three terms of chroma.
vec3 toned (vec3 colour, vec4 first, vec4 second)
{
  float y = luma (colour);

  return first.rgb + (first.w + second.x * y) * y +
         (second.y + (second.z + second.w * y) * y) * (colour - y);
}

uniform sampler2D lens, images;
uniform vec4 lens_map, wide_map, outer_map, bleed_map, cast_map;
uniform vec4 lens_bounds, wide_bounds, outer_bounds, bleed_bounds, cast_bounds;
uniform vec4 weights; // `wide_lighter`, `wide_darker`, `bleed_on_light` and `bleed_on_dark`.
uniform vec4 tone[2], bleed_tone[2], cast_tone[2], highlight_tone[2], excess_tone[2];
uniform vec4 tint_offset; // With the opacity.
uniform vec3 tint_gain;
uniform float under, dim, drop_px, ceiling;
uniform vec2 backdrop_signal; // As `frame_signal`.

vec3 colour_of (vec3 texel, vec2 signal)
{
  return HAS (true) ? texel * signal.x + signal.y : texel;
}

vec3 within_range (vec3 texel, vec2 signal)
{
  return HAS (true) ? clamp (colour_of (texel, signal), 0.0, 1.0) : texel;
}

vec3 excess_of (vec3 texel)
{
  return toned (colour_of (texel, backdrop_signal) - within_range (texel, backdrop_signal),
                excess_tone[0], excess_tone[1]);
}

vec3 lens_at (vec2 point)
{
  return image_at (lens, lens_map, lens_bounds, zoomed (point));
}

vec3 with_wide (vec3 colour, vec2 point)
{
  vec3 change = image_at (images, wide_map, wide_bounds, point) - colour;

  return colour + weights.x * max (change, 0.0) + weights.y * min (change, 0.0);
}

vec3 with_tone_and_bleed (vec3 texel, vec2 point)
{
  vec3 colour = toned (within_range (texel, backdrop_signal), tone[0], tone[1]);

  if (HAS (weights.z + weights.w > 0.0)) {
    vec3 bleed = within_range (image_at (images, bleed_map, bleed_bounds, point), backdrop_signal);
    float y = saturated (luma (colour));
    vec2 squares = vec2 (y * y, (1.0 - y) * (1.0 - y));

    colour = mix (colour, toned (bleed, bleed_tone[0], bleed_tone[1]),
                  dot (weights.zw, squares * squares));
  }
  return colour;
}

vec3 tinted (vec3 colour)
{
  return (1.0 - tint_offset.w) * colour + tint_offset.rgb + tint_gain * luma (colour);
}

vec3 cast_at (vec2 point)
{
  vec3 colour = within_range (image_at (images, cast_map, cast_bounds, point), backdrop_signal);

  return clamp (toned (colour, cast_tone[0], cast_tone[1]), 0.0, 1.0);
}

uniform vec4 shift, straight_shift, fringe, shade, fade, rim, shadow;
uniform vec4 rim_lobe, contour_lobe, shadow_lobe;

float lobe_position (vec2 normal)
{
  return 0.5 + 0.5 * normal.y / (abs (normal.x) + abs (normal.y) + 1e-9);
}

#if defined(FLAT)

void main ()
{
  vec2 point = floor (position) * grid.xy + grid.zw;
  vec3 seen = lens_at (point);

#ifndef FROST
  seen = with_wide (seen, point);
#endif

  vec3 colour = clamp (with_tone_and_bleed (seen, point), 0.0, 1.0);

  if (HAS (true))
    gl_FragColor = finished (vec4 (clamp (tinted (colour), 0.0, 1.0) + excess_of (seen), under), point);
  else
    gl_FragColor = vec4 (colour, under);
}

#elif defined(SHADOW)

void main ()
{
  vec2 point = floor (position) * grid.xy + grid.zw;
  float dropped = outline_at (point - vec2 (0.0, drop_px)).depth;
  float shadowed = curve_at (shadow, drop_px - dropped) *
                   table_at (shadow_lobe, lobe_position (outline_at (point).facing));

  gl_FragColor = finished (vec4 (shadowed * cast_at (point), (1.0 - shadowed) * (1.0 - dim)), point);
}

#else

uniform float straight_fade_px, side_squeeze, filtering;

float shift_at (Outline outline, float squeeze, float deeper_px)
{
  float depth = (outline.depth + deeper_px) * squeeze, shift_px = curve_at (shift, depth);

  if (HAS (straight_fade_px > 0.0))
    shift_px = mix (shift_px, curve_at (straight_shift, depth),
                    smoothstep (0.0, straight_fade_px, outline.past_arc));
  return shift_px / squeeze;
}

vec3 with_fringe (vec2 source, vec2 apart)
{
  vec3 seen = lens_at (source);

  if (HAS (fringe.z > 0.0))
    seen = vec3 (lens_at (source - apart).r, seen.g, lens_at (source + apart).b);
  return seen;
}

vec3 through_lens (Outline outline, vec2 point, float squeeze)
{
  vec2 source = point - outline.toward * shift_at (outline, squeeze, 0.0);
  vec2 apart = outline.toward * curve_at (fringe, outline.depth * squeeze);

  if (HAS (filtering > 0.0)) {
    float covered = abs (1.0 + shift_at (outline, squeeze, 0.5) - shift_at (outline, squeeze, -0.5));
    vec2 spread = outline.toward * filtering * max (min (covered - 1.0, 3.0 * (covered - UNFILTERED_PX)), 0.0);
    vec3 sum = vec3 (0.0);

    for (int i = 0; i < LENS_TAPS; i++)
      sum += with_fringe (source + spread * ((float (i) + 0.5) / float (LENS_TAPS) - 0.5), apart);
    return sum / float (LENS_TAPS);
  }
  return with_fringe (source, apart);
}

float ease (float value, float amount)
{
  return value / (1.0 + amount * (1.0 - value));
}

float lobe (float along, float cosine)
{
  return saturated ((along - cosine) / (1.0 - cosine));
}

uniform vec4 highlight;   // Its axis, `strength` and `most`.
uniform vec3 line, sheen; // The depth, the fall or the ease, and the cosine.
uniform float line_cut;

float highlight_at (vec2 facing, float depth, float ramp, float coverage)
{
  float along = abs (dot (highlight.xy, unit (facing))), within = (line.x - depth) / ramp;
  float thin = (1.0 - line.y * saturated (depth / line.x)) *
               saturated (0.5 + min (within, line_cut * within)) *
               (lobe (along, line.z) + lobe (-along, line.z));
  float wide = sheen.x > 0.0 ? saturated (1.0 - depth / sheen.x) * lobe (along, sheen.z) : 0.0;

  return highlight.z * min (coverage * thin + ease (coverage * wide, sheen.y), highlight.w);
}

// A ramp is its value, the depth at which it is gone, and its slope.
float ramp_at (vec3 ramp, float depth)
{
  return ramp.x * saturated ((ramp.y - depth) * ramp.z);
}

uniform sampler2D frame;
uniform vec4 frame_map;
uniform float least_slope, diagonal_softness;
uniform vec2 outer; // `amount_px` and `band_px`.
uniform vec3 outer_weight, lip;
uniform vec3 contour_line;    // `from_px`, `to_px` and `ease`.
uniform vec3 contour_weights; // `toning`, `darkening` and `sparing`.
uniform vec4 glow;            // x, y, radius_px and amount.

void main ()
{
  vec2 point = floor (position) * grid.xy + grid.zw;
  Outline outline = outline_at (point);
  float sideways = outline.toward.x * outline.toward.x;
  float squeeze = 1.0 + side_squeeze * sideways * sideways;

  // A merged field is flatter than a distance; dividing by its slope keeps the lines thin.
  float depth = outline.depth / max (length (outline.normal), least_slope);
  float facing = lobe_position (outline.facing);
  vec2 spans = abs (unit (outline.normal));
  float ramp = mix (1.0, max (spans.x + spans.y, 1.0), diagonal_softness);
  float coverage = saturated (depth / ramp + 0.5);
  float on_line = saturated ((depth - contour_line.x) / ramp + 0.5) *
                  saturated ((contour_line.y - depth) / ramp + 0.5);
  vec3 contour = contour_weights * ease (on_line * table_at (contour_lobe, facing), contour_line.z);
  float dropped = outline_at (point - vec2 (0.0, drop_px)).depth;
  float shadowed = curve_at (shadow, drop_px - dropped) * table_at (shadow_lobe, facing);
  float unshadowed = (1.0 - shadowed) * (1.0 - dim);
  float unshaded =
      (1.0 - curve_at (shade, drop_px + dropped * squeeze)) * (1.0 + ramp_at (lip, depth));
  float shine = highlight_at (outline.facing, depth, ramp, coverage);

  vec2 beside = point + outline.toward * outer.x * circle_law (outline.depth / outer.y);
  vec3 seen = mix (with_wide (through_lens (outline, point, squeeze), point),
                   image_at (images, outer_map, outer_bounds, beside), ramp_at (outer_weight, depth));
  vec3 own = within_range (texture2D (frame, (floor (position) + 0.5) * frame_map.xy + frame_map.zw).rgb,
                           frame_signal);
  vec3 face = with_tone_and_bleed (seen, point);
  vec3 colour = mix (own, clamp (toned (own, tone[0], tone[1]), vec3 (0.0), own), contour.x);

  colour *= unshadowed;
  if (HAS (true))
    colour += shadowed * cast_at (point);
  if (HAS (true))
    face = max (face, min (face + curve_at (rim, depth) * table_at (rim_lobe, facing), 1.0));
  colour = mix (colour, unshaded * face, coverage);
  colour = clamp (colour * (1.0 - contour.y + contour.z * clamp (colour, 0.0, 1.0)), 0.0, 1.0);
  if (HAS (true)) {
    colour = mix (colour, tinted (colour), coverage);
    if (glow.w > 0.0)
      colour += coverage * glow.w * (1.0 - smoothstep (glow.z / 2.0, glow.z, distance (point, glow.xy)));
    colour = clamp (colour, 0.0, 1.0);
  }
  colour = mix (colour, clamp (toned (colour, highlight_tone[0], highlight_tone[1]), 0.0, ceiling), shine);

  // What is sure to be left of the frame is kept by blending, and so keeps its precision.
  float kept = (1.0 - coverage) * unshadowed * (1.0 - contour.x) * (1.0 - contour.y) *
               (1.0 - coverage * saturated (tint_offset.w)) * saturated (1.0 - shine);
  vec4 overlay = vec4 (max (clamp (colour, 0.0, ceiling) - kept * own, 0.0), kept + under * coverage);

  if (HAS (true))
    overlay = finished (mix (overlay + vec4 (coverage * excess_of (seen), 0.0),
                            vec4 (vec3 (0.0), unshadowed), curve_at (fade, depth)), point);
  gl_FragColor = overlay;
}

#endif
