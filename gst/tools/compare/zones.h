/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The error between two frames, apart for each part of the glass. */
#pragma once

#include "renderer.h"

typedef enum {
  ZONE_FACE,
  ZONE_LENS,
  ZONE_RIM,
  ZONE_OUTSIDE,
  ZONE_GLASS, /* The first three together. */
  ZONE_FRAME,
  N_ZONES
} Zone;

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

/* One glass's zones by depth inside its outline, in px of the capture. */
typedef struct {
  const char *name;
  Outline outline;
  double rim_from_px, lens_from_px, face_from_px;
} Region;

/* The Region of each glass that `renderer` draws at `time_s`, for a capture of another size than
 * the `black` frame that it draws on. */
GArray *regions_find (Renderer *renderer, const Picture *black, double time_s, double scale,
                      const Picture *capture);

/* Where regions overlap, the last holds. */
void zones_measure (Tally tallies[N_ZONES], const Picture *capture, const Picture *render,
                    const GArray *regions);
