/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* GArrays, and the usual summaries of numbers. */
#pragma once

#include <glib.h>

/* An empty array, whose new elements are zero. */
#define ARRAY_OF(Type) g_array_new (FALSE, TRUE, sizeof (Type))
/* The same, for elements that `clear` releases when they leave it. */
#define ARRAY_OWNING(Type, clear) array_with_clear_func (ARRAY_OF (Type), (GDestroyNotify) (clear))
#define APPEND(array, ...) g_array_append_vals (array, (__typeof__ (__VA_ARGS__)[]){__VA_ARGS__}, 1)
/* `for (EACH (Move, move, moves))` points to each element in turn. The array must not grow. */
#define EACH(Type, item, array)                                                                    \
  __typeof__ (Type) *(item) = (gpointer) (array)->data;                                            \
  (item) && (item) - (__typeof__ (item)) (array)->data < (array)->len;                             \
  (item)++

GArray *array_with_clear_func (GArray *array, GDestroyNotify clear);

/* Sorts by the double at `offset` in each element, the greatest first. */
void sort_by_falling (GArray *array, gsize offset);

/* All NAN for an empty list. */
typedef struct {
  guint count;
  double min, median, p99, max;
} Spread;

/* Sorts the array of double, the greatest first. */
Spread spread_of (GArray *values);

/* The mean of the middle half of the values: as deaf to outliers as a median, but finer than the
 * values' own steps. Sorts them, and suits short lists. 0 for none. */
float midmean (float *values, int n_values);
