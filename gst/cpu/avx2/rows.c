/* Filtering and resampling rows of samples. */
#include "cpu/avx2/vector.h"

void
glass_avx2_halve (guint16 *out, const guint16 *in, int n)
{
  for (int i = 0; i < n; i += 16, in += 32) {
    Vector a, b, c, d;

    split (load (in), load (in + 16), &a, &b);
    split (load (in + 2), load (in + 18), &c, &d);
    put (out + i, in_order (mean (mean (mean (a, d), mean (b, c)), mean (b, c))));
  }
}

/* Short filters keep their taps and weights in registers. */
INLINE void
filter_short (guint16 *out, const guint16 *const *taps, const GlassFilter *with, int radius, int n)
{
  const guint16 *before[3], *after[3];
  Vector weights[3], bias = all (with->bias);

  for (int tap = 0; tap <= radius; tap++) {
    before[tap] = taps[-tap];
    after[tap] = taps[tap];
    weights[tap] = all (with->weights[tap]);
  }
  for (int i = 0; i < n; i += 16) {
    Vector sum = add (bias, times (_mm256_slli_epi16 (load (*after + i), 1), *weights));

    for (int tap = 1; tap <= radius; tap++)
      sum = add (sum, times (add (load (before[tap] + i), load (after[tap] + i)), weights[tap]));
    put (out + i, sum);
  }
}

/* Long ones fetch each for three vectors. */
INLINE void
filter_long (guint16 *out, const guint16 *const *taps, const GlassFilter *with, int n)
{
  for (int i = 0; i < n; i += 3 * 16) {
    Vector sums[3] = {all (with->bias), all (with->bias), all (with->bias)};

    for (int tap = 0; tap <= with->radius; tap++)
      for (int j = 0, at = i; j < 3; j++, at += 16)
        sums[j] = add (sums[j], times (add (load (taps[-tap] + at), load (taps[tap] + at)),
                                       all (with->weights[tap])));
    for (int j = 0; j < 3; j++)
      put (out + i + 16 * j, sums[j]);
  }
}

void
glass_avx2_filter (guint16 *out, const guint16 *const *taps, const GlassFilter *with, int n)
{
  if (with->radius == 1)
    filter_short (out, taps, with, 1, n);
  else if (with->radius == 2)
    filter_short (out, taps, with, 2, n);
  else
    filter_long (out, taps, with, n);
}

void
glass_avx2_twice (guint16 *out, const guint16 *in, gboolean cosited, int n)
{
  Vector leftward = all (cosited ? 0 : 16384), rightward = all (cosited ? 32767 : 16384);

  for (int i = 0; i < n; i += 16, out += 32) {
    Vector even = in_order (between (load (in + i), load (in + i - 1), leftward));
    Vector odd = in_order (between (load (in + i), load (in + i + 1), rightward));

    put (out, _mm256_unpacklo_epi16 (even, odd));
    put (out + 16, _mm256_unpackhi_epi16 (even, odd));
  }
}

void
glass_avx2_mix (guint16 *out, GlassRowMix rows, int n)
{
  for (int i = 0; i < n; i += 16)
    put (out + i, mix_at (rows, i));
}

void
glass_avx2_fill (guint16 *out, guint16 value, int n)
{
  for (int i = 0; i < n; i += 16)
    put (out + i, all (value));
}

void
glass_avx2_subsample (guint16 *out, const guint16 *above, const guint16 *below, gboolean cosited,
                      int n)
{
  for (int i = 0; i < n; i += 16, above += 32, below += 32) {
    Vector even, odd, before, unused;

    split (mean (load (above), load (below)), mean (load (above + 16), load (below + 16)), &even,
           &odd);
    if (cosited) {
      split (mean (load (above - 1), load (below - 1)), mean (load (above + 15), load (below + 15)),
             &before, &unused);
      odd = mean (odd, before);
    }
    put (out + i, in_order (mean (even, odd)));
  }
}
