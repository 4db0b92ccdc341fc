/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cpu/bands.h"

#include <string.h>

/* A function of light is a table that the top bits of a float index. That gives it the same
 * relative precision, one part in 2048, from far below one code of any band to above PQ's peak. */
#define MIN_LIGHT 0x1p-30f
#define MAX_LIGHT 0x1p7f
#define DROPPED_BITS 13
#define LIGHT_STEPS (37 << (23 - DROPPED_BITS))

typedef float LightTable[LIGHT_STEPS + 1];
typedef float Channel[GLASS_BAND_CHUNK];

struct GlassBandTables {
  GlassColourSpace space;
  float level_to_light[GLASS_WHITE + 1], code_to_light[GLASS_BAND_MAX_CODE + 1];
  LightTable light_to_code, light_to_overlay;
  LightTable display_gain, scene_gain; /* HLG only. */
};

typedef union {
  float value;
  gint32 bits;
} Float;

GlassBandTables *
glass_band_tables_new (const GlassColourSpace *space)
{
  GlassBandTables *tables = g_new0 (GlassBandTables, 1);

  tables->space = *space;
  for (int i = 0; i <= GLASS_WHITE; i++)
    tables->level_to_light[i] = glass_transfer_decode (space->transfer, (float) i / GLASS_WHITE);
  for (int i = 0; i <= GLASS_BAND_MAX_CODE; i++)
    tables->code_to_light[i] = powf ((float) i / GLASS_BAND_MAX_CODE, GLASS_SDR_GAMMA);
  /* Each entry is for the middle of its step, but the first stays 0, for black. */
  for (int i = 1; i <= LIGHT_STEPS; i++) {
    Float light = {MIN_LIGHT};

    light.bits += (2 * i + 1) << (DROPPED_BITS - 1);
    tables->light_to_code[i] =
        rintf (GLASS_BAND_MAX_CODE * powf (MIN (light.value, 1), 1 / GLASS_SDR_GAMMA));
    tables->light_to_overlay[i] =
        GLASS_OVERLAY_WHITE * glass_saturate (glass_transfer_encode (space->transfer, light.value));
    if (space->transfer == GLASS_TRANSFER_HLG) {
      tables->display_gain[i] = glass_hlg_display_gain (light.value);
      tables->scene_gain[i] = glass_hlg_scene_gain (light.value);
    }
  }
  return tables;
}

/* In place. */
INLINE void
look_up (const LightTable table, Channel light, int n)
{
  gint32 indices[GLASS_BAND_CHUNK];

  for (int i = 0; i < n; i++) {
    float above_min = MAX (light[i], MIN_LIGHT);

    indices[i] =
        ((Float){MIN (above_min, MAX_LIGHT)}.bits - (Float){MIN_LIGHT}.bits) >> DROPPED_BITS;
  }
  for (int i = 0; i < n; i++)
    light[i] = table[indices[i]];
}

INLINE void
apply_matrix (Channel out[3], const float matrix[3][3], Channel in[3], int n)
{
  for (int c = 0; c < 3; c++)
    for (int i = 0; i < n; i++)
      out[c][i] = glass_dot (matrix[c], in[0][i], in[1][i], in[2][i]);
}

/* Between HLG's scene light and display light. */
INLINE void
apply_gain (const GlassBandTables *tables, const LightTable table, Channel rgb[3], int n)
{
  Channel gains;

  if (tables->space.transfer != GLASS_TRANSFER_HLG)
    return;
  for (int i = 0; i < n; i++)
    gains[i] = glass_dot (tables->space.luminance, rgb[0][i], rgb[1][i], rgb[2][i]);
  look_up (table, gains, n);
  for (int c = 0; c < 3; c++)
    for (int i = 0; i < n; i++)
      rgb[c][i] *= gains[i];
}

/* Returns the bits of the bands that it has put light into. */
INLINE guint
split_channel (const GlassBandTables *tables, const GlassBandRow *row, int x, int c,
               const Channel light, const Channel own, const Channel peaks, int n)
{
  guint16 *restrict codes = row->codes[GLASS_BAND_BASE][c] + x;
  guint16 *restrict above = row->codes[GLASS_BAND_ABOVE][c] + x;
  guint16 *restrict below = row->codes[GLASS_BAND_BELOW][c] + x;
  Channel base, excess, size;
  int has_above = 0, has_below = 0;

  for (int i = 0; i < n; i++) {
    base[i] = glass_base_light (&tables->space, c, light[i], own[i], peaks[i]);
    excess[i] = light[i] - base[i];
    size[i] = fabsf (excess[i]) * (1 / GLASS_EXCESS_RANGE);
    has_above |= excess[i] > 0;
    has_below |= excess[i] < 0;
  }
  look_up (tables->light_to_code, base, n);
  if (has_above || has_below)
    look_up (tables->light_to_code, size, n);
  for (int i = 0; i < n; i++) {
    int code = size[i];

    codes[i] = (int) base[i];
    above[i] = excess[i] > 0 ? code : 0;
    below[i] = excess[i] < 0 ? code : 0;
  }
  return 1 << GLASS_BAND_BASE | has_above << GLASS_BAND_ABOVE | has_below << GLASS_BAND_BELOW;
}

INLINE guint
split (const GlassBandTables *tables, const GlassBandRow *row, int x, int n)
{
  Channel own[3], light[3], peaks;
  guint bands = 0;

  for (int c = 0; c < 3; c++)
    for (int i = 0; i < n; i++)
      own[c][i] = tables->level_to_light[row->levels[c][x + i]];
  apply_gain (tables, tables->display_gain, own, n);
  apply_matrix (light, tables->space.to_709, own, n);
  for (int i = 0; i < n; i++) {
    float red_or_green = MAX (light[0][i], light[1][i]);

    peaks[i] = MAX (red_or_green, light[2][i]);
  }
  for (int c = 0; c < 3; c++)
    bands |= split_channel (tables, row, x, c, light[c], own[c], peaks, n);
  return bands;
}

/* Whole chunks get loops of a known length. */
guint
glass_bands_split (const GlassBandTables *tables, const GlassBandRow *row, int n)
{
  guint bands = 0;
  int x = 0;

  for (; x + GLASS_BAND_CHUNK <= n; x += GLASS_BAND_CHUNK)
    bands |= split (tables, row, x, GLASS_BAND_CHUNK);
  return x < n ? bands | split (tables, row, x, n - x) : bands;
}

INLINE void
add_band (const GlassBandTables *tables, Channel light, const guint16 *codes, float scale, int n)
{
  guint16 any = 0;

  for (int i = 0; i < n; i++)
    any |= codes[i];
  if (any)
    for (int i = 0; i < n; i++)
      light[i] += scale * tables->code_to_light[codes[i]];
}

/* `signal` is the R'G'B' wanted, in the overlay's units. */
INLINE void
make_overlay (const GlassBandRow *row, int x, Channel signal[3], GlassOverlayRow out, int n)
{
  Channel before[3], keep;
  int is_covered[GLASS_BAND_CHUNK];

  for (int i = 0; i < n; i++) {
    keep[i] = row->keep[x + i] * (1.0f / G_MAXUINT8);
    is_covered[i] = -(row->keep[x + i] < G_MAXUINT8);
  }
  /* An overlay can only add, so it must keep no more than is wanted of any channel. */
  for (int c = 0; c < 3; c++)
    for (int i = 0; i < n; i++) {
      before[c][i] = 4 * row->levels[c][x + i];
      keep[i] = MIN (keep[i], (signal[c][i] + 0.25f) / (before[c][i] + 0.25f));
    }
  for (int c = 0; c < 3; c++)
    for (int i = 0; i < n; i++)
      /* NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative, and lrintf () is slow. */
      out.colour[c][i] = is_covered[i] & (int) (signal[c][i] - keep[i] * before[c][i] + 0.5f);
  for (int i = 0; i < n; i++)
    out.keep[i] = GLASS_ONE - (is_covered[i] & (int) ((1 - keep[i]) * GLASS_ONE));
}

INLINE void
join (const GlassBandTables *tables, const GlassBandRow *row, int x, GlassOverlayRow out, int n)
{
  Channel light[3] = {{0}}, own[3];
  guint8 least_kept = G_MAXUINT8;

  for (int i = 0; i < n; i++)
    least_kept = MIN (least_kept, row->keep[x + i]);
  if (least_kept == G_MAXUINT8) {
    for (int c = 0; c < 3; c++)
      memset (out.colour[c], 0, n * sizeof *out.colour[c]);
    for (int i = 0; i < n; i++)
      out.keep[i] = GLASS_ONE;
    return;
  }

  for (int c = 0; c < 3; c++) {
    add_band (tables, light[c], row->codes[GLASS_BAND_BASE][c] + x, 1, n);
    add_band (tables, light[c], row->codes[GLASS_BAND_ABOVE][c] + x, GLASS_EXCESS_RANGE, n);
    add_band (tables, light[c], row->codes[GLASS_BAND_BELOW][c] + x, -GLASS_EXCESS_RANGE, n);
  }
  apply_matrix (own, tables->space.from_709, light, n);
  for (int c = 0; c < 3; c++)
    for (int i = 0; i < n; i++)
      own[c][i] = MAX (own[c][i], 0);
  apply_gain (tables, tables->scene_gain, own, n);
  for (int c = 0; c < 3; c++)
    look_up (tables->light_to_overlay, own[c], n);
  make_overlay (row, x, own, out, n);
}

void
glass_bands_join (const GlassBandTables *tables, const GlassBandRow *row, GlassOverlayRow out,
                  int n)
{
  int x = 0;

  for (; x + GLASS_BAND_CHUNK <= n; x += GLASS_BAND_CHUNK)
    join (tables, row, x, glass_overlay_row_from (out, x), GLASS_BAND_CHUNK);
  if (x < n)
    join (tables, row, x, glass_overlay_row_from (out, x), n - x);
}
