/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The usual summary of a list of numbers. */
#pragma once

#include <glib.h>

/* All NAN for an empty list. */
typedef struct {
  guint count;
  double least, median, p99, most;
} Spread;

/* Sorts the array of double. */
Spread spread_of (GArray *values);
