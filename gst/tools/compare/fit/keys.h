/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Reduces a number's course over time to a few straight stretches. */
#pragma once

#include "fit/track.h"

typedef struct {
  double time_s, value;
} Key;

/* An array of Key, for the samples from `first` up to but without `end`. A number that only wavers
 * gives one. */
GArray *keys_find (const Track *track, guint first, guint end, GlassNumber number);
