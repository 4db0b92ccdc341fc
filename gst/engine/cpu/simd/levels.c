/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* From one level of a backdrop to another. */
#include "cpu/plain.h"
#include "cpu/simd/vector.h"

void
KERNEL (split) (guint16 *even, guint16 *odd, const guint16 *in, int n)
{
  for (int i = 0; i < n; i += N_WORDS) {
    Vector low, high;

    load_pairs (in + 2 * i, &low, &high);
    put (even + i, low);
    put (odd + i, high);
  }
}

void
KERNEL (pair_means) (guint16 *out, const guint16 *in, int n)
{
  for (int i = 0; i < n; i += N_WORDS) {
    Vector low, high;

    load_pairs (in + 2 * i, &low, &high);
    put (out + i, mean (low, high));
  }
}

/* It weighs differences from the first pair, so that a flat colour keeps its exact level. */
INLINE void
reduce_pairs (guint16 *out, const guint16 *const *rows, const GlassConstant *weights, int n_pairs,
              GlassRowSet set)
{
  const guint16 *own[2 * GLASS_MAX_LEVEL_PAIRS];

  for (int j = 0; j < 2 * GLASS_MAX_LEVEL_PAIRS; j++)
    own[j] = rows[j < 2 * n_pairs ? j : 0];
  for (gssize row = 0; row < set.n_rows; row++, out += set.out_pitch - set.in_pitch)
    for (gssize i = row * set.in_pitch; i < row * set.in_pitch + set.n; i += N_WORDS) {
      Vector first = add (load (own[0] + i), load (own[1] + i)), sum = first;

      for (int j = 1; j < n_pairs; j++)
        sum = add (sum, scale (sub (add (load (own[2 * j] + i), load (own[2 * j + 1] + i)), first),
                               load_constant (&weights[j])));
      put (out + i, mean (max (sum, splat (0)), splat (0)));
    }
}

void
KERNEL (reduce) (guint16 *out, const guint16 *const *rows, const GlassConstant *weights,
                 int n_pairs, GlassRowSet set)
{
  if (n_pairs == 5)
    reduce_pairs (out, rows, weights, 5, set);
  else
    reduce_pairs (out, rows, weights, n_pairs, set);
}

void
KERNEL (mix_levels) (guint16 *out, GlassRowMix from, GlassRowMix to, const gint16 *wanted,
                     int level, int n)
{
  for (int i = 0; i < n; i += N_WORDS) {
    Vector past = min (max (sub (load (wanted + i), splat (level << GLASS_LEVEL_BITS)), splat (0)),
                       splat (1 << GLASS_LEVEL_BITS));
    /* The second term makes a whole level the largest fraction. */
    Vector fraction =
        sub (shift_up (past, 15 - GLASS_LEVEL_BITS), shift_down (past, GLASS_LEVEL_BITS));

    put (out + i, towards (mix_at (from, i), mix_at (to, i), fraction));
  }
}
