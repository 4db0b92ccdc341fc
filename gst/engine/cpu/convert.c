/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Between HDR video and extended-range signal, a group of N_LANES pixels at a time. It follows
 * hdr.glsl. */
#include "cpu/hdr.h"
#include "cpu/lanes.h"
#include "cpu/plain.h"

#define MANTISSA_BITS 23
/* A chunk goes through several short loops, because one long one would stall on its own dependency
 * chain. */
#define CHUNK_GROUPS 8

typedef struct {
  Floats of[3];
} Colours;

INLINE Floats
cubic_at (const GlassCubics *table, Ints piece, Floats x)
{
  Quads terms;

#if GLASS_VECTOR_BITS == 256
  /* Neighbouring pixels are mostly within eight pieces, which one shuffle can look up. */
  int first = CLAMP (piece[0] - N_LANES / 2, 0, GLASS_N_PIECES - N_LANES);

  if (any (((piece - first) & -N_LANES) != 0))
    terms = look_up_quads (*table->by_piece, 4 * piece);
  else
    for (int i = 0; i < 4; i++)
      terms.of[i] = look_up_in_8 (table->by_term[i] + first, piece - first);
#elif GLASS_VECTOR_BITS == 512
  for (int i = 0; i < 4; i++)
    terms.of[i] = look_up (table->by_term[i], GLASS_N_PIECES, piece);
#else
  terms = look_up_quads (*table->by_piece, 4 * piece);
#endif

  return terms.of[0] + terms.of[1] * x + (terms.of[2] + terms.of[3] * x) * (x * x);
}

INLINE Floats
of_signal (const GlassCubics *table, float pieces_per_signal, Floats signal)
{
  Floats position = signal * pieces_per_signal;
  Ints piece = to_ints (min (position, splat (GLASS_N_PIECES - 1)));

  return cubic_at (table, piece, position - to_floats (piece));
}

/* A float's exponent is its octave, and its mantissa the place within that. */
INLINE Floats
of_light (const GlassCubics *table, Floats light)
{
  const float most = GLASS_MIN_LIGHT * (1ull << GLASS_N_PIECES) * 0.999f;
  Ints bits = (Ints) clamp (light, GLASS_MIN_LIGHT, most) - (Ints) splat (GLASS_MIN_LIGHT);

  return cubic_at (table, bits >> MANTISSA_BITS,
                   to_floats (bits & ((1 << MANTISSA_BITS) - 1)) * (1.0f / (1 << MANTISSA_BITS)));
}

INLINE Floats
dot (const float weights[3], Colours colours)
{
  return weights[0] * colours.of[0] + weights[1] * colours.of[1] + weights[2] * colours.of[2];
}

/* See GLASS_CHANNEL_NOISE. */
INLINE Colours
without_noise (const GlassConversion *with, Colours light, Colours own)
{
  Floats least = GLASS_PEAK_NOISE * max (max (light.of[0], light.of[1]), light.of[2]);

  for (int c = 0; c < 3; c++) {
    Floats size = magnitude (light.of[c]);
    Floats noise = GLASS_CHANNEL_NOISE * with->matrix[c][c] * own.of[c] + least;
    Floats clear = magnitude (light.of[c] + noise) - 2 * noise;

    light.of[c] = with_sign_of (max (min (size, clear + clear), splat (0)), light.of[c]);
  }
  return light;
}

/* Up to white the factor is exactly 1, so passing over a group changes no bit. */
INLINE void
scale_highlights (Colours *groups, int n_groups, const GlassConversion *with)
{
  for (int i = 0; i < n_groups; i++) {
    Floats peak = max (max (groups[i].of[0], groups[i].of[1]), groups[i].of[2]);

    if (!any (peak > 1))
      continue;

    Floats factor = of_light (&with->highlights, max (peak, splat (1)));

    for (int c = 0; c < 3; c++)
      groups[i].of[c] *= factor;
  }
}

typedef enum {
  TO_BE_SEEN, /* To extended-range signal, without noise. */
  TO_EXTENDED,
  TO_VIDEO
} Way;

/* `way` is a constant. Only extended-range signal has a sign. */
INLINE void
convert (Colours *groups, int n_groups, const GlassHdr *hdr, Way way)
{
  const GlassConversion *with = way == TO_VIDEO ? &hdr->to_video : &hdr->to_extended;
  Floats gains[CHUNK_GROUPS];

  for (int i = 0; i < n_groups; i++)
    for (int c = 0; c < 3; c++) {
      Floats signal = groups[i].of[c];
      Floats light = of_signal (&with->to_light, with->pieces_per_signal,
                                way == TO_VIDEO ? magnitude (signal) : signal);

      groups[i].of[c] = way == TO_VIDEO ? with_sign_of (light, signal) : light;
    }
  if (way == TO_VIDEO)
    scale_highlights (groups, n_groups, with);
  for (int i = 0; i < n_groups; i++)
    gains[i] =
        with->has_gain ? of_light (&with->gain, dot (with->luminance, groups[i])) : splat (1);
  for (int i = 0; i < n_groups; i++) {
    Colours own = {
        {gains[i] * groups[i].of[0], gains[i] * groups[i].of[1], gains[i] * groups[i].of[2]}};
    Colours light = {
        {dot (with->matrix[0], own), dot (with->matrix[1], own), dot (with->matrix[2], own)}};

    groups[i] = way == TO_BE_SEEN ? without_noise (with, light, own) : light;
  }
  if (way != TO_VIDEO)
    scale_highlights (groups, n_groups, with);
  for (int i = 0; i < n_groups; i++)
    for (int c = 0; c < 3; c++) {
      Floats light = groups[i].of[c];

      groups[i].of[c] = way == TO_VIDEO
                            ? of_light (&with->to_signal, light)
                            : with_sign_of (of_light (&with->to_signal, magnitude (light)), light);
    }
}

INLINE Colours
load_colours (guint16 *const rows[3], int x, float white)
{
  Colours colours;

  for (int c = 0; c < 3; c++)
    colours.of[c] = to_floats (load_words (rows[c] + x)) * (1 / white);
  return colours;
}

void
KERNEL (extend) (guint16 *const levels[3], const GlassHdr *hdr, int n)
{
  const float per_signal = (float) GLASS_WHITE / (GLASS_EXTENDED_MOST - GLASS_EXTENDED_LEAST);
  Colours groups[CHUNK_GROUPS];

  for (int from = 0; from < n; from += CHUNK_GROUPS * N_LANES) {
    int n_groups = MIN ((n - from + N_LANES - 1) / N_LANES, CHUNK_GROUPS);

    for (int i = 0; i < n_groups; i++)
      groups[i] = load_colours (levels, from + i * N_LANES, GLASS_WHITE);
    convert (groups, n_groups, hdr, TO_BE_SEEN);
    for (int i = 0; i < n_groups; i++)
      for (int c = 0; c < 3; c++)
        store_words (levels[c] + from + i * N_LANES,
                     nearest (clamp ((groups[i].of[c] - GLASS_EXTENDED_LEAST) * per_signal, 0,
                                     GLASS_WHITE)));
  }
}

INLINE Floats
keep_at (const GlassOverlayRow *row, int x)
{
  return to_floats (load_words (row->keep + x) & G_MAXUINT16) * (1.0f / GLASS_ONE);
}

INLINE Ints
is_touched (const GlassOverlayRow *row, int x)
{
  return (load_words (row->colour[0] + x) | load_words (row->colour[1] + x) |
          load_words (row->colour[2] + x) | (load_words (row->keep + x) + GLASS_ONE)) != 0;
}

/* Some groups that the overlay covers, or some through which the frame shows. */
typedef struct {
  int n_groups, x[CHUNK_GROUPS];
} Chunk;

static void
recode_opaque (const GlassOverlayRow *row, const GlassHdr *hdr, float white, Chunk *chunk)
{
  Colours groups[CHUNK_GROUPS];

  for (int i = 0; i < chunk->n_groups; i++)
    groups[i] = load_colours (row->colour, chunk->x[i], white);
  convert (groups, chunk->n_groups, hdr, TO_VIDEO);
  for (int i = 0; i < chunk->n_groups; i++)
    for (int c = 0; c < 3; c++)
      store_words (row->colour[c] + chunk->x[i],
                   nearest (clamp (groups[i].of[c], 0, 1) * (4 * GLASS_WHITE)));
  chunk->n_groups = 0;
}

/* An overlay can only add, so it must keep no more than is wanted of any channel. */
INLINE void
store_overlay (const GlassOverlayRow *row, int x, Colours before, Colours after)
{
  Ints touched = is_touched (row, x);
  Floats keep = keep_at (row, x);

  for (int c = 0; c < 3; c++) {
    after.of[c] = clamp (after.of[c], 0, 1);
    keep = min (keep, (after.of[c] + 1e-5f) / (before.of[c] + 1e-5f));
  }
  for (int c = 0; c < 3; c++)
    store_words (row->colour[c] + x,
                 touched & nearest ((after.of[c] - keep * before.of[c]) * (4 * GLASS_WHITE)));
  store_words (row->keep + x, GLASS_ONE - (touched & nearest ((1 - keep) * GLASS_ONE)));
}

static void
recode_translucent (const GlassOverlayRow *row, guint16 *const frame[3], const GlassHdr *hdr,
                    float white, Chunk *chunk)
{
  Colours groups[CHUNK_GROUPS];

  for (int i = 0; i < chunk->n_groups; i++)
    groups[i] = load_colours (frame, chunk->x[i], GLASS_WHITE);
  convert (groups, chunk->n_groups, hdr, TO_EXTENDED);
  for (int i = 0; i < chunk->n_groups; i++) {
    Colours colours = load_colours (row->colour, chunk->x[i], white);

    for (int c = 0; c < 3; c++)
      groups[i].of[c] = colours.of[c] + keep_at (row, chunk->x[i]) * groups[i].of[c];
  }
  convert (groups, chunk->n_groups, hdr, TO_VIDEO);
  for (int i = 0; i < chunk->n_groups; i++)
    store_overlay (row, chunk->x[i], load_colours (frame, chunk->x[i], GLASS_WHITE), groups[i]);
  chunk->n_groups = 0;
}

void
KERNEL (recode) (GlassOverlayRow row, int white, guint16 *const frame[3], const GlassHdr *hdr,
                 int n)
{
  Chunk opaque = {0}, translucent = {0};

  for (int x = 0; x < n; x += N_LANES) {
    if (!frame || !any (load_words (row.keep + x) != 0))
      opaque.x[opaque.n_groups++] = x;
    else if (any (is_touched (&row, x)))
      translucent.x[translucent.n_groups++] = x;
    if (opaque.n_groups == CHUNK_GROUPS || (x + N_LANES >= n && opaque.n_groups > 0))
      recode_opaque (&row, hdr, white, &opaque);
    if (translucent.n_groups == CHUNK_GROUPS || (x + N_LANES >= n && translucent.n_groups > 0))
      recode_translucent (&row, frame, hdr, white, &translucent);
  }
}
