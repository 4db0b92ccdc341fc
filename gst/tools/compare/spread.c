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
