/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* From HDR video to its bands and back, several pixels at a time. It follows bands.frag. */
#include "cpu/bandtables.h"
#include "cpu/lanes.h"
#include "cpu/plain.h"

#define MANTISSA_BITS 23

typedef guint16 LaneWords __attribute__ ((vector_size (2 * N_LANES)));
typedef guint8 LaneBytes __attribute__ ((vector_size (N_LANES)));

typedef struct {
  Floats of[3];
} Colours;

INLINE Floats
load_words (const guint16 *from)
{
  LaneWords words;

  memcpy (&words, from, sizeof words);
  return to_floats (__builtin_convertvector(words, Ints));
}

INLINE Ints
load_bytes (const guint8 *from)
{
  LaneBytes bytes;

  memcpy (&bytes, from, sizeof bytes);
  return __builtin_convertvector(__builtin_convertvector(bytes, LaneWords), Ints);
}

/* To one part in 10,000, by the series of the logarithm and of the exponential. The base is taken
 * as at least GLASS_MIN_LIGHT. */
INLINE Floats
power (Floats base, float exponent)
{
  Ints bits = (Ints) max (base, splat (GLASS_MIN_LIGHT));
  Ints octaves = (bits - (Ints) splat (G_SQRT2 / 2)) >> MANTISSA_BITS;
  Floats near_one = (Floats) (bits - octaves * (1 << MANTISSA_BITS));
  Floats s = (near_one - 1) / (near_one + 1), square = s * s;
  Floats log2 = to_floats (octaves) +
                s * (float) (2 / G_LN2) * (1 + square * (1.0f / 3 + square * (1.0f / 5)));
  Floats biased = exponent * log2 + 127;
  Ints whole = to_ints (biased + 0.5f);
  Floats x = (biased - to_floats (whole)) * (float) G_LN2;

  return (Floats) (whole << MANTISSA_BITS) *
         (1 + x + x * x * (1.0f / 2 + x * (1.0f / 6) + x * x * (1.0f / 24)));
}

INLINE Floats
dot (const float weights[3], Colours colours)
{
  return weights[0] * colours.of[0] + weights[1] * colours.of[1] + weights[2] * colours.of[2];
}

INLINE Colours
transform (const float matrix[3][3], Colours colours)
{
  return (Colours){{dot (matrix[0], colours), dot (matrix[1], colours), dot (matrix[2], colours)}};
}

/* Between HLG's scene light and its display light: the luminance times `before` is raised to
 * `gamma`, and multiplied by `after`. */
INLINE Colours
apply_system_gamma (const GlassColourSpace *space, Colours light, float before, float gamma,
                    float after)
{
  Floats gain = before * after * power (before * dot (space->luminance, light), gamma - 1);

  return (Colours){{gain * light.of[0], gain * light.of[1], gain * light.of[2]}};
}

INLINE Ints
light_to_codes (Floats light)
{
  return to_ints (GLASS_BAND_MAX_CODE * power (min (light, splat (1)), 1 / GLASS_SDR_GAMMA) +
                  0.5f) &
         (light > GLASS_MIN_LIGHT);
}

/* Both kernels take a chunk through several short loops, because one long one would stall on its
 * own dependency chain. A group is N_LANES pixels. */
#define CHUNK_GROUPS 8
#define CHUNK_PX (CHUNK_GROUPS * N_LANES)

INLINE int
count_groups (int n_pixels)
{
  return MIN ((n_pixels + N_LANES - 1) / N_LANES, CHUNK_GROUPS);
}

INLINE Colours
decode (const GlassBandTables *tables, const GlassBandRow *row, int x)
{
  Colours own = {0};

  for (int c = 0; c < 3; c++)
#pragma GCC unroll 16
    for (int lane = 0; lane < N_LANES; lane++)
      own.of[c][lane] = tables->level_to_light[row->levels[c][x + lane]];
  return own;
}

/* As glass_base_light (). `excess` is the rest of the light. */
INLINE void
part_light (const GlassColourSpace *space, Colours own, Colours *base, Colours *excess)
{
  Colours light = transform (space->to_709, own);
  Floats peak = max (max (light.of[0], light.of[1]), light.of[2]);
  Floats scale = 1 / max (peak, splat (1));

  for (int c = 0; c < 3; c++) {
    Floats noise = GLASS_CHANNEL_NOISE * space->to_709[c][c] * own.of[c] + GLASS_PEAK_NOISE * peak;

    base->of[c] = max (min (light.of[c], 2 * (light.of[c] - noise)), splat (0)) * scale;
    excess->of[c] = light.of[c] - base->of[c];
  }
}

guint
KERNEL (split_bands) (const GlassBandTables *tables, const GlassBandRow *rows, int n)
{
  const GlassColourSpace space = tables->space;
  const GlassBandRow row = *rows;
  Colours own[CHUNK_GROUPS], base[CHUNK_GROUPS], excess[CHUNK_GROUPS];
  Ints above = {0}, below = {0};

  for (int from = 0; from < n; from += CHUNK_PX) {
    int n_groups = count_groups (n - from);

    for (int i = 0; i < n_groups; i++)
      own[i] = decode (tables, &row, from + i * N_LANES);
    for (int i = 0; i < n_groups && space.transfer == GLASS_TRANSFER_HLG; i++)
      own[i] = apply_system_gamma (&space, own[i], 1, GLASS_HLG_SYSTEM_GAMMA, GLASS_HLG_PEAK);
    for (int i = 0; i < n_groups; i++)
      part_light (&space, own[i], &base[i], &excess[i]);
    for (int i = 0, x = from; i < n_groups; i++, x += N_LANES)
      for (int c = 0; c < 3; c++)
        store_words (row.codes[GLASS_BAND_BASE][c] + x, light_to_codes (base[i].of[c]));
    for (int c = 0; c < 3; c++)
      for (int i = 0, x = from; i < n_groups; i++, x += N_LANES) {
        Floats rest = excess[i].of[c];
        Ints codes = {0};

        if (any (rest != 0))
          codes = light_to_codes (magnitude (rest) * (1 / GLASS_EXCESS_RANGE));
        store_words (row.codes[GLASS_BAND_ABOVE][c] + x, codes & (rest > 0));
        store_words (row.codes[GLASS_BAND_BELOW][c] + x, codes & (rest < 0));
        above |= codes & (rest > 0);
        below |= codes & (rest < 0);
      }
  }
  return 1 << GLASS_BAND_BASE | any (above != 0) << GLASS_BAND_ABOVE |
         any (below != 0) << GLASS_BAND_BELOW;
}

INLINE void
add_band (Colours *light, guint16 *const codes[3], float scale, int from, int n_groups)
{
  for (int c = 0; c < 3; c++)
    for (int i = 0; i < n_groups; i++) {
      Floats signal = load_words (codes[c] + from + i * N_LANES) * (1.0f / GLASS_BAND_MAX_CODE);

      if (any (signal > 0))
        light[i].of[c] += where (signal > 0, scale * power (signal, GLASS_SDR_GAMMA), splat (0));
    }
}

/* From light to R'G'B' in the overlay's units. */
INLINE Floats
encode (const GlassBandTables *tables, Floats light)
{
  Ints bits = (Ints) clamp (light, GLASS_MIN_LIGHT, GLASS_MAX_LIGHT);
  Ints steps = (bits - (Ints) splat (GLASS_MIN_LIGHT)) >> GLASS_LIGHT_DROPPED_BITS;
  Floats signal = {0};

#pragma GCC unroll 16
  for (int lane = 0; lane < N_LANES; lane++)
    signal[lane] = tables->light_to_overlay[steps[lane]];
  return signal;
}

INLINE void
make_overlay (GlassOverlayRow out, const GlassBandRow *row, Colours after, int x)
{
  Ints kept = load_bytes (row->keep + x), is_covered = kept < G_MAXUINT8;
  Floats keep = to_floats (kept) * (1.0f / G_MAXUINT8);
  Colours before;

  /* An overlay can only add, so it must keep no more than is wanted of any channel. */
  for (int c = 0; c < 3; c++) {
    before.of[c] = 4 * load_words (row->levels[c] + x);
    keep = min (keep, (after.of[c] + 0.25f) / (before.of[c] + 0.25f));
  }
  for (int c = 0; c < 3; c++)
    store_words (out.colour[c] + x,
                 is_covered & to_ints (after.of[c] - keep * before.of[c] + 0.5f));
  store_words (out.keep + x, GLASS_ONE - (is_covered & to_ints ((1 - keep) * GLASS_ONE)));
}

void
KERNEL (join_bands) (GlassOverlayRow out, const GlassBandTables *tables, const GlassBandRow *rows,
                     int n)
{
  static const float scales[GLASS_N_BANDS] = {1, GLASS_EXCESS_RANGE, -GLASS_EXCESS_RANGE};
  const GlassColourSpace space = tables->space;
  const GlassBandRow row = *rows;

  for (int from = 0; from < n; from += CHUNK_PX) {
    int n_groups = count_groups (n - from);
    Colours light[CHUNK_GROUPS] = {0};

    for (int band = 0; band < GLASS_N_BANDS; band++)
      add_band (light, row.codes[band], scales[band], from, n_groups);
    for (int i = 0; i < n_groups; i++) {
      light[i] = transform (space.from_709, light[i]);
      for (int c = 0; c < 3; c++)
        light[i].of[c] = max (light[i].of[c], splat (0));
    }
    for (int i = 0; i < n_groups && space.transfer == GLASS_TRANSFER_HLG; i++)
      light[i] =
          apply_system_gamma (&space, light[i], 1 / GLASS_HLG_PEAK, 1 / GLASS_HLG_SYSTEM_GAMMA, 1);
    for (int i = 0; i < n_groups; i++)
      for (int c = 0; c < 3; c++)
        light[i].of[c] = encode (tables, light[i].of[c]);
    for (int i = 0; i < n_groups; i++)
      make_overlay (out, &row, light[i], from + i * N_LANES);
  }
}
