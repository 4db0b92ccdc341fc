/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The tables that take HDR video to the extended-range signal of model/colourspace.h, and back. */
#pragma once

#include "model/colourspace.h"

#define GLASS_N_PIECES 32
/* A table of light has a piece for each octave from this on, which is far below any video's first
 * code. */
#define GLASS_MIN_LIGHT 0x1p-24f

/* A function as a cubic from 0 to 1 within each piece. Its terms are there twice, since some
 * processors look them up in registers and others in memory. */
typedef struct {
  float by_term[4][GLASS_N_PIECES], by_piece[GLASS_N_PIECES][4];
} GlassCubics;

/* Both ways take these steps in this order, except that the way to the video expands its highlights
 * straight after `to_light`. The curves keep a value's sign. */
typedef struct {
  float pieces_per_signal;
  GlassCubics to_light;
  gboolean has_gain; /* For HLG's system gamma: a factor that depends on the luminance. */
  float luminance[3];
  GlassCubics gain;
  float matrix[3][3];
  GlassCubics highlights; /* A factor that depends on the largest channel. */
  GlassCubics to_signal;
} GlassConversion;

typedef struct GlassHdr {
  GlassConversion to_extended, to_video;
} GlassHdr;

void glass_hdr_init (GlassHdr *hdr, const GlassColourSpace *space);
