/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* From rows to rows: filtering, resampling and mixing. */
#include "cpu/simd/vector.h"

#define N_SUMS (N_WORDS == 32 ? 2 : N_WORDS == 16 ? 3 : 4)

void
KERNEL (halve) (guint16 *out, const guint16 *in, int n)
{
  for (int i = 0; i < n; i += N_WORDS, in += 2 * N_WORDS) {
    Vector a, b, c, d;

    split (load (in), load (in + N_WORDS), &a, &b);
    split (load (in + 2), load (in + N_WORDS + 2), &c, &d);
    put (out + i, in_order (mean (mean (mean (a, d), mean (b, c)), mean (b, c))));
  }
}

/* Short filters keep their taps and weights in registers. */
INLINE void
filter_short (guint16 *out, const guint16 *const *taps, const GlassFilter *with, int radius, int n)
{
  const guint16 *before[3], *after[3];
  Vector weights[3], bias = splat (with->bias);

  for (int tap = 0; tap <= radius; tap++) {
    before[tap] = taps[-tap];
    after[tap] = taps[tap];
    weights[tap] = splat (with->weights[tap]);
  }
  for (int i = 0; i < n; i += N_WORDS) {
    Vector sum = add (bias, times (shift_up (load (*after + i), 1), *weights));

    for (int tap = 1; tap <= radius; tap++)
      sum = add (sum, times (add (load (before[tap] + i), load (after[tap] + i)), weights[tap]));
    put (out + i, sum);
  }
}

/* Long filters load each weight once for several vectors. */
INLINE void
filter_long (guint16 *out, const guint16 *const *taps, const GlassFilter *with, int n)
{
  for (int i = 0; i < n; i += N_SUMS * N_WORDS) {
    Vector sums[N_SUMS];

    for (int j = 0; j < N_SUMS; j++)
      sums[j] = splat (with->bias);
    for (int tap = 0; tap <= with->radius; tap++)
      for (int j = 0, at = i; j < N_SUMS; j++, at += N_WORDS)
        sums[j] = add (sums[j], times (add (load (taps[-tap] + at), load (taps[tap] + at)),
                                       splat (with->weights[tap])));
    for (int j = 0; j < N_SUMS; j++)
      put (out + i + N_WORDS * j, sums[j]);
  }
}

void
KERNEL (filter) (guint16 *out, const guint16 *const *taps, const GlassFilter *with, int n)
{
  if (with->radius == 1)
    filter_short (out, taps, with, 1, n);
  else if (with->radius == 2)
    filter_short (out, taps, with, 2, n);
  else
    filter_long (out, taps, with, n);
}

void
KERNEL (upsample) (guint16 *out, const guint16 *in, gboolean cosited, int n)
{
  Vector leftward = splat (cosited ? 0 : 16384), rightward = splat (cosited ? 32767 : 16384);

  for (int i = 0; i < n; i += N_WORDS)
    put_pairs (out + 2 * i, lerp (load (in + i), load (in + i - 1), leftward),
               lerp (load (in + i), load (in + i + 1), rightward));
}

void
KERNEL (mix) (guint16 *out, GlassRowMix rows, int n)
{
  for (int i = 0; i < n; i += N_WORDS)
    put (out + i, mix_at (rows, i));
}
