/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The parts of a glass, for each of which the error is measured apart. */
#pragma once

#include "footage.h"

typedef enum {
  ZONE_FACE,
  ZONE_LENS,
  ZONE_RIM,
  ZONE_OUTSIDE,
  ZONE_GLASS, /* The face, the lens band, the rim and the indicator together. */
  ZONE_FRAME, /* All but the ink. */
  /* These two have pixels only where ink is left out. */
  ZONE_INDICATOR,
  ZONE_INK,
  N_ZONES
} Zone;

/* Authored: the rim takes in the contour and the bright line. */
#define RIM_OUTSIDE_PT 1.0
#define RIM_INSIDE_PT 2.0

/* Ink is left out together with this much around it. 5 px on a phone. */
#define INK_MARGIN_PT (5 / 3.0)

/* How deep the lens of in-app glass reaches. Measured. */
static inline double
lens_band_px (Outline outline, double scale)
{
  return MIN (outline_short_side (outline) / 4, 20 * scale);
}

extern const char *const zone_names[N_ZONES];

/* In levels, over R', G' and B'. */
typedef struct {
  guint64 sum_of_squares, n_pixels;
  int maximum;
} Tally;

void tally_add (Tally *tally, const Tally *more);
/* NAN with no pixels. */
double tally_rms (const Tally *tally);
/* In dB; INFINITY with no error. */
double tally_psnr (const Tally *tally);

/* Why a glass's look cannot be measured in a frame. */
typedef enum {
  FLAW_NONE,
  FLAW_BACKDROP,
  FLAW_LENS,
  FLAW_INK,
  N_FLAWS
} Flaw;

/* A clause for each; NULL for none. */
extern const char *const flaw_reasons[N_FLAWS];

/* One glass's zones by depth inside its outline, in px of the capture. */
typedef struct {
  const char *name;
  Outline outline;
  double rim_from_px, lens_from_px, face_from_px;
  Outline indicator;   /* Of a tab bar; otherwise it has no width. */
  Flaw flaw;           /* With one, its pixels count in no zone. */
  gboolean is_lacking; /* The capture has it, and the scene does not. */
  Tally tallies[N_ZONES];
} Region;

/* Arrays of Region, at a time of the capture: the glass that `renderer` draws, and that of an array
 * of Track, which may be NULL. */
GArray *regions_find (Renderer *renderer, const Footage *footage, double time_s);
GArray *regions_of_tracks (const GArray *tracks, double time_s, double scale);
