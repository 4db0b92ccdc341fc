/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What the `split_bands` and `join_bands` kernels work on. model/colourspace.h explains bands. */
#pragma once

#include "cpu/colour.h"

#define GLASS_BAND_FORMAT GST_VIDEO_FORMAT_GBR_12LE
#define GLASS_BAND_MAX_CODE 4095

/* A table of light is indexed by the top bits of a float. That gives it the same relative
 * precision, one part in 2048, from far below a code of any video to above PQ's peak. */
#define GLASS_MIN_LIGHT 0x1p-30f
#define GLASS_MAX_LIGHT 0x1p7f
#define GLASS_LIGHT_DROPPED_BITS 13
#define GLASS_LIGHT_STEPS (37 << (23 - GLASS_LIGHT_DROPPED_BITS))

/* The video's curve, both ways. */
struct GlassBandTables {
  GlassColourSpace space;
  float level_to_light[GLASS_WHITE + 1];
  float light_to_overlay[GLASS_LIGHT_STEPS + 1];
};

/* Free it with g_free (). */
GlassBandTables *glass_band_tables_new (const GlassColourSpace *space);

/* The same pixels in each plane. Rows are padded to whole blocks. */
struct GlassBandRow {
  guint16 *levels[3]; /* The frame's R'G'B', before anything is drawn. */
  guint16 *codes[GLASS_N_BANDS][3];
  guint8 *keep; /* See GLASS_RECOLOUR_KEEP. */
};
