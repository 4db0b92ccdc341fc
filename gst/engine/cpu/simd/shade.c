/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* From what a run of pixels reads to its overlay. Follows draw_pixel () of the reference renderer.
 */
#include "cpu/plain.h"
#include "cpu/simd/decode.h"

#define CONSTANT(name) load_constant (&(name))
#define FOR_CHANNELS(c) _Pragma ("GCC unroll 3") for (int (c) = 0; (c) < 3; (c)++)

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

/* `levels` are within black and white. Only the face's tone is bent, and a plain one is grey. */
INLINE Colours
toned (Colours levels, const GlassToneMath *tone, gboolean is_bent, gboolean is_plain)
{
  Vector fraction = shift_up (luma_of (levels), 2);
  Vector gain = CONSTANT (tone->gain), chroma = CONSTANT (tone->chroma);

  if (is_bent) {
    gain = add (gain, scale (fraction, CONSTANT (tone->bend)));
    chroma = add (chroma, scale (fraction, add (CONSTANT (tone->chroma_slope),
                                                scale (fraction, CONSTANT (tone->chroma_bend)))));
  }

  Vector grey = scale (fraction, sub (gain, chroma));

  FOR_CHANNELS (c)
    levels.of[c] = add (add (grey, CONSTANT (tone->offset[is_plain ? 0 : c])),
                        scale (shift_up (levels.of[c], 2), chroma));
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

/* From the levels of extended-range signal to those of SDR, which then pass black and white. */
INLINE Colours
expanded (Colours levels)
{
  FOR_CHANNELS (c)
    levels.of[c] = add (shift_up (levels.of[c], 2), splat (GLASS_EXTENDED_LEAST * GLASS_WHITE));
  return levels;
}

G_STATIC_ASSERT (GLASS_EXTENDED_MOST - GLASS_EXTENDED_LEAST == 4);

/* A view that shows nothing beyond black and white, under its tone. */
INLINE Colours
read_view (const GlassLevelRow *row, const GlassToneMath *tone, const GlassShadeMath *math, int x)
{
  Colours levels = read_row (row, splat (row->down), x);

  return toned (math->is_extended ? clamp_colours (expanded (levels)) : levels, tone, FALSE, FALSE);
}

INLINE Colours
with_bleed (Colours levels, Colours bleed, const GlassShadeMath *math)
{
  Vector y = clamp_level (luma_of (levels));

  return mix_colours (
      levels, bleed,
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
with_highlight (Colours levels, Vector half_weight, const GlassShadeMath *math, gboolean is_plain)
{
  Colours lit = toned (levels, &math->highlight_tone, FALSE, is_plain);
  Vector ceiling = CONSTANT (math->ceiling);

  FOR_CHANNELS (c) {
    Vector change = sub (min (max (lit.of[c], splat (0)), ceiling), levels.of[c]);

    levels.of[c] = min (
        max (add (levels.of[c], scale (shift_up (change, 1), half_weight)), splat (0)), ceiling);
  }
  return levels;
}

INLINE Colours
with_excess (Colours levels, Colours excess, Vector coverage, const GlassShadeMath *math)
{
  Vector chroma = scale (coverage, CONSTANT (math->excess_chroma));
  Vector grey =
      scale (shift_up (luma_of (excess), 1), scale (coverage, CONSTANT (math->excess_luma)));

  FOR_CHANNELS (c)
    levels.of[c] = add (add (levels.of[c], grey), scale (shift_up (excess.of[c], 1), chroma));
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
            const GlassLevelRow *cast, int x, gboolean is_plain)
{
  Colours outside = frame, shadow = {{splat (0), splat (0), splat (0)}};

  if (math->has_toning) {
    Colours darker = toned (frame, &math->tone, TRUE, is_plain);

    FOR_CHANNELS (c)
      darker.of[c] = min (max (darker.of[c], splat (0)), frame.of[c]);
    outside = mix_colours (frame, darker, scale (rim.contour, CONSTANT (math->toning)));
  }
  if (!is_plain && math->has_cast)
    shadow = clamp_colours (read_view (cast, &math->cast_tone, math, x));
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
  /* The last term makes whole coverage keep exactly nothing. */
  Vector kept = less (add (add (splat (G_MININT16), rim.coverage), shift_down (rim.coverage, 14)),
                      rim.shadow);

  kept = less (kept, scale (rim.contour, CONSTANT (math->toning)));
  kept = less (kept, scale (rim.contour, CONSTANT (math->darkening)));
  kept = less (kept, scale (rim.coverage, CONSTANT (math->tint_opacity)));
  return less (kept, shift_up (min (half_highlight, splat (G_MAXINT16 / 2)), 1));
}

/* A tint can take light away, and leave less than what was to be kept of the frame. An overlay
 * only adds, so it then keeps less: nothing, if it is 8 levels of 255 short. */
INLINE Vector
keep_no_more (Vector minus_keep, Colours levels, Colours frame)
{
  Vector spare = splat (0);

  FOR_CHANNELS (c)
    spare = min (spare, add (levels.of[c], scale (frame.of[c], minus_keep)));
  return min (sub (minus_keep, shift_up (max (spare, splat (-255)), 7)), splat (0));
}

/* The sum of two, the first negative, without passing -1. */
INLINE Vector
keep_more (Vector minus_keep, Vector fraction)
{
  return sub (max (minus_keep, add (splat (G_MININT16), fraction)), fraction);
}

INLINE Colours
read_frame (const GlassLevelRow *row, const GlassShadeMath *math, int x, gboolean is_extended)
{
  Colours levels = load_row (row, x);

  return clamp_colours (is_extended ? expanded (levels)
                                    : decode (levels.of[0], levels.of[1], levels.of[2],
                                              &math->decoding, math->decoding.has_chroma));
}

INLINE Colours
load_colours (const GlassOverlayRow *row, int i)
{
  return (Colours){
      {load (row->colour[0] + i), load (row->colour[1] + i), load (row->colour[2] + i)}};
}

INLINE void
put_colours (const GlassOverlayRow *row, int i, Colours levels)
{
  FOR_CHANNELS (c)
    put (row->colour[c] + i, levels.of[c]);
}

/* The last three are constants. */
INLINE void
shade_run (const GlassOverlayRow *overlay, const GlassShadeMath *math, const GlassShadeRows *rows,
           const guint8 *blocks, guint parts, int x, int n, gboolean is_rim, gboolean is_flat,
           gboolean is_plain)
{
  const GlassOverlayRow out = *overlay;
  const GlassLevelRow lens = rows->lens, wide = rows->wide;
  const GlassWeights *weights = (gconstpointer) blocks;
  const GlassRim *rims = (gconstpointer) (blocks + glass_block_offset (parts, GLASS_BLOCK_RIM));
  const GlassExtras *extras =
      is_plain ? NULL : glass_block_part (blocks, parts, GLASS_BLOCK_EXTRAS);
  const int stride = glass_block_stride (parts);
  const gboolean has_wide = math->has_wide, has_bleed = !is_plain && math->has_bleed;
  const gboolean has_tint = !is_plain && math->has_tint;
  const gboolean is_extended = !is_plain && math->is_extended;
  const Vector lens_down = splat (lens.down), wide_down = splat (wide.down);
  const Vector minus_under =
      splat (*math->under.lanes == G_MAXINT16 ? G_MININT16 : -*math->under.lanes);

  const Vector flat_brightening = load_from_blocks (weights->brightening, 0, 0);
  const Vector flat_highlight = load_from_blocks (weights->highlight, 0, 0);

#define ENTRIES(array) load_from_blocks (array, is_flat ? 0 : stride, is_flat ? 0 : i)
  /* Three loops, because one would stall on its own dependency chain. */
  for (int i = 0; i < n; i += N_WORDS) {
    Colours levels = lens.down ? read_row (&lens, lens_down, x + i) : load_row (&lens, x + i);

    if (has_wide)
      levels = with_wide (levels, read_row (&wide, wide_down, x + i), math);
    if (is_rim && math->has_outer)
      levels = mix_colours (levels, load_row (&rows->outer, x + i), ENTRIES (rims->outer_weight));
    put_colours (&out, i, levels);
  }
  for (int i = 0; i < n && !is_extended; i += N_WORDS)
    put_colours (&out, i, toned (load_colours (&out, i), &math->tone, TRUE, is_plain));
  for (int i = 0; i < n; i += N_WORDS, x += N_WORDS) {
    Colours levels = load_colours (&out, i);
    Colours frame = {0}, excess = {0};
    Vector brightening = is_flat ? flat_brightening : ENTRIES (weights->brightening);
    Vector highlight = is_flat ? flat_highlight : ENTRIES (weights->highlight);
    Vector minus_keep = minus_under;
    Rim rim = {0};

    if (is_rim)
      rim = (Rim){ENTRIES (rims->coverage), ENTRIES (rims->contour), ENTRIES (rims->shadow)};

    /* Passing over the steps for the frame changes no bit of a pixel that shows none of it. */
    gboolean shows_frame = is_rim && (!is_plain || N_WORDS >= GLASS_BLOCK ||
                                      !is_zero (rim.contour | (rim.coverage ^ splat (G_MAXINT16))));

    if (is_extended) {
      excess = expanded (levels);
      levels = clamp_colours (excess);
      FOR_CHANNELS (c)
        excess.of[c] = sub (excess.of[c], levels.of[c]);
      levels = toned (levels, &math->tone, TRUE, FALSE);
    }
    if (has_bleed)
      levels = with_bleed (levels, read_view (&rows->bleed, &math->bleed_tone, math, x), math);
    if (extras)
      levels = lightened (levels, ENTRIES (extras->light));
    if (!is_flat || !is_zero (brightening))
      FOR_CHANNELS (c)
        levels.of[c] = add (levels.of[c], scale (levels.of[c], brightening));
    if (shows_frame) {
      frame = read_frame (&rows->frame, math, x, is_extended);
      levels = over_frame (levels, frame, rim, math, &rows->cast, x, is_plain);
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
      levels = with_highlight (levels, highlight, math, is_plain);

    if (shows_frame) {
      minus_keep = minus_kept (rim, highlight, math);
      if (has_tint)
        minus_keep = keep_no_more (minus_keep, levels, frame);
      FOR_CHANNELS (c)
        levels.of[c] = max (add (levels.of[c], scale (frame.of[c], minus_keep)), splat (0));
      if (!is_plain)
        minus_keep = keep_more (minus_keep, scale (rim.coverage, CONSTANT (math->under)));
    }
    if (is_extended)
      levels = with_excess (levels, excess, is_rim ? rim.coverage : splat (G_MAXINT16), math);
    if (extras) {
      Vector fade = ENTRIES (extras->fade);

      FOR_CHANNELS (c)
        levels.of[c] = less (levels.of[c], fade);
      minus_keep = keep_more (less (minus_keep, fade), ENTRIES (extras->faded_keep));
    }
    FOR_CHANNELS (c)
      put (out.colour[c] + i, is_extended ? levels.of[c] : shift_up (levels.of[c], 2));
    put (out.keep + i, sub (splat (0), minus_keep));
  }
#undef ENTRIES
}

/* Each is a function of its own, so that the compiler gives each loop all the registers. */
#define SHADE_RUN(name, ...)                                                                       \
  static __attribute__ ((noinline)) void name (                                                    \
      const GlassOverlayRow *out, const GlassShadeMath *math, const GlassShadeRows *rows,          \
      const guint8 *blocks, guint parts, int x, int n)                                             \
  {                                                                                                \
    shade_run (out, math, rows, blocks, parts, x, n, __VA_ARGS__);                                 \
  }
SHADE_RUN (shade_rim, TRUE, FALSE, FALSE)
SHADE_RUN (shade_flat, FALSE, TRUE, FALSE)
SHADE_RUN (shade_band, FALSE, FALSE, FALSE)
SHADE_RUN (shade_plain_rim, TRUE, FALSE, TRUE)
SHADE_RUN (shade_plain_flat, FALSE, TRUE, TRUE)
SHADE_RUN (shade_plain_band, FALSE, FALSE, TRUE)

void
KERNEL (shade) (const GlassOverlayRow *out, const GlassShadeMath *math, const GlassShadeRows *rows,
                const guint8 *blocks, guint parts, int x, int n)
{
  gboolean is_plain = math->is_plain && !(parts & GLASS_BLOCK_EXTRAS);

  if (parts & GLASS_BLOCK_RIM)
    (is_plain ? shade_plain_rim : shade_rim) (out, math, rows, blocks, parts, x, n);
  else if (parts & GLASS_BLOCK_FLAT)
    (is_plain ? shade_plain_flat : shade_flat) (out, math, rows, blocks, parts, x, n);
  else
    (is_plain ? shade_plain_band : shade_band) (out, math, rows, blocks, parts, x, n);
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
  for (int i = 0; i < n; i += N_WORDS) {
    Vector taken = sub (splat (GLASS_ONE), load (out->keep + i));
    Colours levels = clamp_colours (read_view (cast, &math->cast_tone, math, x + i));

    FOR_CHANNELS (c)
      put (out->colour[c] + i,
           scale (math->is_extended ? levels.of[c] : shift_up (levels.of[c], 2), taken));
  }
}
