/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "lists.h"

#include <math.h>

GArray *
array_with_clear_func (GArray *array, GDestroyNotify clear)
{
  g_array_set_clear_func (array, clear);
  return array;
}

static int
by_falling (gconstpointer a, gconstpointer b, gpointer offset)
{
  double first = G_STRUCT_MEMBER (double, a, *(gsize *) offset);
  double second = G_STRUCT_MEMBER (double, b, *(gsize *) offset);

  return (first < second) - (first > second);
}

void
sort_by_falling (GArray *array, gsize offset)
{
  g_array_sort_with_data (array, by_falling, &offset);
}

Spread
spread_of (GArray *values)
{
  guint n = values->len;

  if (n == 0)
    return (Spread){0, NAN, NAN, NAN, NAN};
  sort_by_falling (values, 0);

  const double *sorted = (const double *) values->data;

  return (Spread){n, sorted[n - 1], (sorted[(n - 1) / 2] + sorted[n / 2]) / 2,
                  sorted[n - (guint) ceil (0.99 * n)], sorted[0]};
}

float
midmean (float *values, int n_values)
{
  int first = n_values / 4, n_kept = n_values - 2 * first;
  float sum = 0;

  /* An insertion sort with no branch to mispredict: each place takes the middle one of the new
   * value, its own, and the one below. */
  for (int i = 1; i < n_values; i++) {
    float value = values[i];

    for (int j = i; j > 0; j--)
      values[j] = MAX (values[j - 1], MIN (values[j], value));
    values[0] = MIN (values[0], value);
  }
  for (int i = 0; i < n_kept; i++)
    sum += values[first + i];
  return sum / MAX (n_kept, 1);
}
