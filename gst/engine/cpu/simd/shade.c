/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* From what a run of pixels reads to its overlay. Follows draw_pixel () of the reference renderer.
 */
#include "cpu/plain.h"
#include "cpu/simd/decode.h"

#define CONSTANT(name) load_constant (&(name))
#define FOR_CHANNELS(c) _Pragma ("GCC unroll 3") for (int c = 0; c < 3; c++)

INLINE Colours
load_row (const GlassLevelRow *row, int x)
{
  Colours levels;

  FOR_CHANNELS (c)
    levels.of[c] = load (row->above + c * row->pitch + (x - row->x));
  return levels;
}

/* `down` is the row's own, in every lane. */
INLINE Colours
read_row (const GlassLevelRow *row, Vector down, int x)
{
  Colours levels = load_row (row, x);

  FOR_CHANNELS (c)
    levels.of[c] = towards (levels.of[c], load (row->below + c * row->pitch + (x - row->x)), down);
  return levels;
}

INLINE Colours
mix_colours (Colours from, Colours to, Vector fraction)
{
  FOR_CHANNELS (c)
    from.of[c] = towards (from.of[c], to.of[c], fraction);
  return from;
}

INLINE Colours
clamp_colours (Colours levels)
{
  FOR_CHANNELS (c)
    levels.of[c] = clamp_level (levels.of[c]);
  return levels;
}

INLINE Vector
luma_of (Colours levels)
{
  Vector green = levels.of[1];

  return add (
      green, add (scale (sub (levels.of[0], green), splat (glass_luma_weights[0] * 32768 + 0.5f)),
                  scale (sub (levels.of[2], green), splat (glass_luma_weights[2] * 32768 + 0.5f))));
}

/* `levels` are within black and white. Only the face's tone is bent. */
INLINE Colours
toned (Colours levels, const GlassToneMath *tone, gboolean is_bent)
{
  Vector y = luma_of (levels), fraction = shift_up (y, 2);
  Vector gain = CONSTANT (tone->gain), chroma = CONSTANT (tone->chroma);

  if (is_bent) {
    gain = add (gain, scale (fraction, CONSTANT (tone->bend)));
    chroma = add (chroma, scale (fraction, add (CONSTANT (tone->chroma_slope),
                                                scale (fraction, CONSTANT (tone->chroma_bend)))));
  }

  Vector grey = scale (fraction, gain);

  FOR_CHANNELS (c)
    levels.of[c] = add (add (grey, CONSTANT (tone->offset[c])),
                        scale (shift_up (sub (levels.of[c], y), 2), chroma));
  return levels;
}

INLINE Colours
with_wide (Colours levels, Colours wide, const GlassShadeMath *math)
{
  FOR_CHANNELS (c) {
    Vector change = sub (wide.of[c], levels.of[c]), lighter = max (change, splat (0));

    levels.of[c] = add (add (levels.of[c], scale (change, CONSTANT (math->wide_darker))),
                        scale (lighter, CONSTANT (math->wide_excess)));
  }
  return levels;
}

INLINE Vector
fourth_power (Vector level)
{
  Vector fraction = shift_up (level, 2), square = scale (fraction, fraction);

  return scale (square, square);
}

INLINE Colours
with_bleed (Colours levels, Colours bleed, const GlassShadeMath *math)
{
  Vector y = clamp_level (luma_of (levels));

  return mix_colours (
      levels, toned (bleed, &math->bleed_tone, FALSE),
      add (scale (fourth_power (y), CONSTANT (math->bleed_on_light)),
           scale (fourth_power (sub (splat (GLASS_WHITE), y)), CONSTANT (math->bleed_on_dark))));
}

/* Up to white. */
INLINE Colours
lightened (Colours levels, Vector light)
{
  FOR_CHANNELS (c)
    levels.of[c] = max (levels.of[c], min (add (levels.of[c], light), splat (GLASS_WHITE)));
  return levels;
}

INLINE Colours
tinted (Colours levels, const GlassShadeMath *math)
{
  Vector y = shift_up (luma_of (levels), 2);

  FOR_CHANNELS (c)
    levels.of[c] =
        add (add (CONSTANT (math->tint_offset[c]), scale (y, CONSTANT (math->tint_gain[c]))),
             scale (shift_up (levels.of[c], 2), CONSTANT (math->tint_own)));
  return levels;
}

INLINE Colours
with_highlight (Colours levels, Vector half_weight, const GlassShadeMath *math)
{
  Colours lit = clamp_colours (toned (levels, &math->highlight_tone, FALSE));

  FOR_CHANNELS (c)
    levels.of[c] = clamp_level (
        add (levels.of[c], scale (shift_up (sub (lit.of[c], levels.of[c]), 1), half_weight)));
  return levels;
}

/* Takes a fraction of `value` away. */
INLINE Vector
less (Vector value, Vector fraction)
{
  return sub (value, scale (value, fraction));
}

/* N_WORDS entries of a GlassRim. */
typedef struct {
  Vector coverage, contour, shadow;
} Rim;

/* Lays the face over the frame and its shadow, and draws the contour on both. */
INLINE Colours
over_frame (Colours face, Colours frame, Rim rim, const GlassShadeMath *math,
            const GlassLevelRow *cast, int x)
{
  Colours outside = frame, shadow = {{splat (0), splat (0), splat (0)}};

  if (math->has_toning) {
    Colours darker = toned (frame, &math->tone, TRUE);

    FOR_CHANNELS (c)
      darker.of[c] = min (max (darker.of[c], splat (0)), frame.of[c]);
    outside = mix_colours (frame, darker, scale (rim.contour, CONSTANT (math->toning)));
  }
  if (math->has_cast)
    shadow =
        clamp_colours (toned (read_row (cast, splat (cast->down), x), &math->cast_tone, FALSE));
  face = mix_colours (mix_colours (outside, shadow, rim.shadow), face, rim.coverage);
  FOR_CHANNELS (c) {
    Vector spared = scale (shift_up (clamp_level (face.of[c]), 2), CONSTANT (math->sparing));

    face.of[c] = less (face.of[c], scale (rim.contour, sub (CONSTANT (math->darkening), spared)));
  }
  return face;
}

/* Minus the fraction of the frame that is sure to be left in a pixel of the rim: 1 has no positive
 * word. The overlay keeps that much, with its low bits and its sharp chroma. */
INLINE Vector
minus_kept (Rim rim, Vector half_highlight, const GlassShadeMath *math)
{
  Vector kept = less (add (splat (G_MININT16), rim.coverage), rim.shadow);

  kept = less (kept, scale (rim.contour, CONSTANT (math->toning)));
  kept = less (kept, scale (rim.contour, CONSTANT (math->darkening)));
  kept = less (kept, scale (rim.coverage, CONSTANT (math->tint_opacity)));
  return less (kept, shift_up (min (half_highlight, splat (G_MAXINT16 / 2)), 1));
}

/* The sum of two, the first negative, without passing -1. */
INLINE Vector
keep_more (Vector minus_keep, Vector fraction)
{
  return sub (max (minus_keep, add (splat (G_MININT16), fraction)), fraction);
}

/* `is_rim` and `is_flat` are constants. */
INLINE void
shade_run (const GlassOverlayRow *overlay, const GlassShadeMath *math, const GlassShadeRows *rows,
           const guint8 *blocks, guint parts, int x, int n, gboolean is_rim, gboolean is_flat)
{
  const GlassOverlayRow out = *overlay;
  const GlassLevelRow lens = rows->lens, wide = rows->wide;
  const GlassWeights *weights = (gconstpointer) blocks;
  const GlassRim *rims = glass_block_part (blocks, parts, GLASS_BLOCK_RIM);
  const GlassExtras *extras = glass_block_part (blocks, parts, GLASS_BLOCK_EXTRAS);
  const int stride = glass_block_stride (parts);
  const gboolean has_wide = math->has_wide, has_bleed = math->has_bleed, has_tint = math->has_tint;
  const Vector lens_down = splat (lens.down), wide_down = splat (wide.down);
  const Vector minus_under =
      splat (*math->under.lanes == G_MAXINT16 ? G_MININT16 : -*math->under.lanes);

#define ENTRIES(array) load_from_blocks (array, is_flat ? 0 : stride, is_flat ? 0 : i)
  for (int i = 0; i < n; i += N_WORDS, x += N_WORDS) {
    Colours levels = lens.down ? read_row (&lens, lens_down, x) : load_row (&lens, x), frame;
    Vector brightening = ENTRIES (weights->brightening), highlight = ENTRIES (weights->highlight);
    Vector minus_keep = minus_under;
    Rim rim;

    if (has_wide)
      levels = with_wide (levels, read_row (&wide, wide_down, x), math);
    if (is_rim && math->has_outer)
      levels = mix_colours (levels, load_row (&rows->outer, x), ENTRIES (rims->outer_weight));
    levels = toned (levels, &math->tone, TRUE);
    if (has_bleed)
      levels = with_bleed (levels, read_row (&rows->bleed, splat (rows->bleed.down), x), math);
    if (extras)
      levels = lightened (levels, ENTRIES (extras->light));
    FOR_CHANNELS (c)
      levels.of[c] = add (levels.of[c], scale (levels.of[c], brightening));
    if (is_rim) {
      rim = (Rim){ENTRIES (rims->coverage), ENTRIES (rims->contour), ENTRIES (rims->shadow)};
      frame = load_row (&rows->frame, x);
      frame = clamp_colours (decode (frame.of[0], frame.of[1], frame.of[2], &math->decoding,
                                     math->decoding.has_chroma));
      levels = over_frame (levels, frame, rim, math, &rows->cast, x);
    }
    levels = clamp_colours (levels);

    if (has_tint || extras) {
      Vector glow = extras ? ENTRIES (extras->glow) : splat (0);

      if (has_tint)
        levels = is_rim ? mix_colours (levels, tinted (levels, math), rim.coverage)
                        : tinted (levels, math);
      FOR_CHANNELS (c)
        levels.of[c] = clamp_level (add (levels.of[c], glow));
    }
    if (!is_zero (highlight))
      levels = with_highlight (levels, highlight, math);

    if (is_rim) {
      minus_keep = minus_kept (rim, highlight, math);
      FOR_CHANNELS (c)
        levels.of[c] = max (add (levels.of[c], scale (frame.of[c], minus_keep)), splat (0));
      minus_keep = keep_more (minus_keep, scale (rim.coverage, CONSTANT (math->under)));
    }
    if (extras) {
      Vector fade = ENTRIES (extras->fade);

      FOR_CHANNELS (c)
        levels.of[c] = less (levels.of[c], fade);
      minus_keep = keep_more (less (minus_keep, fade), ENTRIES (extras->faded_keep));
    }
    FOR_CHANNELS (c)
      put (out.colour[c] + i, shift_up (levels.of[c], 2));
    put (out.keep + i, sub (splat (0), minus_keep));
  }
#undef ENTRIES
}

void
KERNEL (shade) (const GlassOverlayRow *out, const GlassShadeMath *math, const GlassShadeRows *rows,
                const guint8 *blocks, guint parts, int x, int n)
{
  if (parts & GLASS_BLOCK_RIM)
    shade_run (out, math, rows, blocks, parts, x, n, TRUE, FALSE);
  else if (parts & GLASS_BLOCK_FLAT)
    shade_run (out, math, rows, blocks, parts, x, n, FALSE, TRUE);
  else
    shade_run (out, math, rows, blocks, parts, x, n, FALSE, FALSE);
}

void
KERNEL (darken) (GlassOverlayRow out, const guint16 *keeps, guint16 keep, int n)
{
  for (int i = 0; i < n; i += N_WORDS) {
    FOR_CHANNELS (c)
      put (out.colour[c] + i, splat (0));
    put (out.keep + i, keeps ? load (keeps + i) : splat (keep));
  }
}

void
KERNEL (cast) (const GlassOverlayRow *out, const GlassShadeMath *math, const GlassLevelRow *cast,
               int x, int n)
{
  const Vector down = splat (cast->down);

  for (int i = 0; i < n; i += N_WORDS) {
    Vector taken = sub (splat (GLASS_ONE), load (out->keep + i));
    Colours levels = clamp_colours (toned (read_row (cast, down, x + i), &math->cast_tone, FALSE));

    FOR_CHANNELS (c)
      put (out->colour[c] + i, scale (shift_up (levels.of[c], 2), taken));
  }
}
