/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "minimise.h"

#include <string.h>

/* Authored. */
#define MAX_ROUNDS 100
#define MIN_GAIN 1e-4

double
minimise (CostFunc cost_of, gpointer data, double *values, const double *steps, int n_values,
          int n_halvings)
{
  double min = cost_of (values, data), stride[MAX_UNKNOWNS] = {0}, fraction = 1;

  for (int round = 0; round < MAX_ROUNDS && n_halvings >= 0; round++) {
    double trial[MAX_UNKNOWNS];
    gboolean is_striding = FALSE;

    /* Going on as the last round did follows a valley that no one value runs along. */
    for (int i = 0; i < n_values; i++) {
      trial[i] = values[i] + stride[i];
      is_striding |= stride[i] != 0;
    }

    double cost = is_striding ? cost_of (trial, data) : min;

    for (int i = 0; i < n_values; i++)
      for (int sign = 1; sign >= -1; sign -= 2) {
        double before = trial[i];

        trial[i] += sign * fraction * steps[i];

        double other = cost_of (trial, data);

        if (other < cost * (1 - MIN_GAIN)) {
          cost = other;
          break;
        }
        trial[i] = before;
      }
    if (cost < min * (1 - MIN_GAIN)) {
      for (int i = 0; i < n_values; i++) {
        stride[i] = trial[i] - values[i];
        values[i] = trial[i];
      }
      min = cost;
    } else if (is_striding) {
      memset (stride, 0, sizeof stride);
    } else {
      fraction /= 2;
      n_halvings--;
    }
  }
  return min;
}
