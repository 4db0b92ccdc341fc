/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A lens at rest: how much further in a pixel reads, against its depth inside the outline. */
#pragma once

#include "model/params.h"

typedef struct {
  float (*shape) (float fraction_of_band); /* The shift, over `amount_px`. */
  float amount_px, band_px;
  float fringe_px, fringe_fraction; /* Red less blue: a fixed part, and a part of the shift. */
  gboolean arcs_only;
  float roundness;
} GlassLens;
