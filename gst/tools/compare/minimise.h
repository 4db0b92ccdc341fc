/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Hooke and Jeeves's pattern search, which needs no slopes. */
#pragma once

#include <glib.h>

#define MAX_UNKNOWNS 12

typedef double (*CostFunc) (const double *values, gpointer data);

/* Moves `values` downhill by `steps`, which it halves `n_halvings` times. Returns the cost. */
double minimise (CostFunc cost_of, gpointer data, double *values, const double *steps, int n_values,
                 int n_halvings);
