/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The usual summary of a list of numbers. */
#pragma once

#include <glib.h>

/* All NAN for an empty list. */
typedef struct {
  guint count;
  double min, median, p99, max;
} Spread;

/* Sorts the array of double. */
Spread spread_of (GArray *values);

/* The mean of the middle half of the values: as deaf to outliers as a median, but finer than the
 * values' own steps. Sorts them, and suits short lists. 0 for none. */
float midmean (float *values, int n_values);
