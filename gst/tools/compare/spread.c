/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "spread.h"

#include <math.h>

static int
by_value (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

Spread
spread_of (GArray *values)
{
  guint n = values->len;

  if (n == 0)
    return (Spread){0, NAN, NAN, NAN, NAN};
  g_array_sort (values, by_value);

  const double *sorted = (const double *) values->data;

  return (Spread){n, sorted[0], (sorted[(n - 1) / 2] + sorted[n / 2]) / 2,
                  sorted[(guint) ceil (0.99 * n) - 1], sorted[n - 1]};
}

float
midmean (float *values, int n_values)
{
  int first = n_values / 4, n_kept = n_values - 2 * first;
  float sum = 0;

  for (int i = 1; i < n_values; i++) {
    float value = values[i];
    int place = i;

    for (; place > 0 && values[place - 1] > value; place--)
      values[place] = values[place - 1];
    values[place] = value;
  }
  for (int i = 0; i < n_kept; i++)
    sum += values[first + i];
  return sum / MAX (n_kept, 1);
}
