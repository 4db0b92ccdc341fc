/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* One frame of the capture, and what it is compared with. */
#pragma once

#include "zones.h"

/* It is a GRcBox. The pictures have one size. */
typedef struct {
  double time_s, scale; /* The capture's. */
  Picture *capture, *backdrop;
  GArray *regions;    /* Region */
  Renderer *sketcher; /* The footage's. */

  /* These are filled in by whoever compares. */
  Picture *render;
  guint8 *ink; /* A byte for each pixel, and 1 on ink; NULL unless ink is left out. */
  Tally tallies[N_ZONES];
  double score;
} Pair;

/* The capture's current frame. Takes `regions`. Without a `backdrop`, one is rebuilt under them. */
Pair *pair_new (const Footage *footage, GArray *regions, const Picture *backdrop);
/* Goes to a time of the capture, with the glass of an array of Track, which may be NULL. */
Pair *pair_at (Footage *footage, const GArray *tracks, double time_s);
void pair_unref (Pair *pair);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Pair, pair_unref)

/* Fills its tallies, and those of each region. Where regions overlap, the last holds. With a mask
 * of ink, indicators are measured apart too. */
void pair_measure (Pair *pair);
