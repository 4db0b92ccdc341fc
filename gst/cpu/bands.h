/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Converts rows of an HDR frame to the bands of model/colourspace.h, and back. The curves are
 * tables, and the rest is plain C that the compiler vectorises, so there is one set of bits. */
#pragma once

#include "cpu/colour.h"

#define GLASS_BAND_FORMAT GST_VIDEO_FORMAT_GBR_12LE
#define GLASS_BAND_MAX_CODE 4095
/* Rows are converted this many pixels at a time, and are quickest in multiples of it. */
#define GLASS_BAND_CHUNK 32

typedef struct GlassBandTables GlassBandTables;

/* Free it with g_free (). */
GlassBandTables *glass_band_tables_new (const GlassColourSpace *space);

/* The same pixels in each plane. */
typedef struct {
  guint16 *levels[3]; /* The frame's R'G'B', before anything is drawn. */
  guint16 *codes[GLASS_N_BANDS][3];
  guint8 *keep; /* See GLASS_RECOLOUR_KEEP. */
} GlassBandRow;

/* Fills in `codes` from `levels`. Returns a bit for each band that is not all black. */
guint glass_bands_split (const GlassBandTables *tables, const GlassBandRow *row, int n);

/* Makes the overlay that turns `levels` into the light of `codes`. It keeps as much of the frame as
 * `keep` allows, and with it what R'G'B' cannot hold: low bits and sharp chroma. */
void glass_bands_join (const GlassBandTables *tables, const GlassBandRow *row, GlassOverlayRow out,
                       int n);
