/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A few pixels of a frame as samples. */
#include "cpu/plain.h"
#include "cpu/simd/vector.h"
#include "cpu/surface.h"

/* N_WORDS units of 1, 2, 4 or 8 bytes. */
INLINE Vector
samples_at (const guint8 *at, GlassPacking packing)
{
  Vector low, high;

  if (packing.unit_bytes == 1)
    return shift_up (load_bytes (at), 7);
  if (packing.unit_bytes == 2)
    low = high = load (at);
  else if (packing.unit_bytes == 8)
    low = high = load_fourth (at, packing.shift / 16);
  else
    load_pairs (at, &low, &high);
  /* Multiplying puts a code's top bit at bit 15. */
  return shift_down (times_low (packing.shift < 16 ? low : high,
                                splat (1 << (16 - packing.depth - packing.shift % 16))) &
                         splat (-(1 << (16 - packing.depth))),
                     1);
}

INLINE void
read_channel (guint16 *out, const GlassChannel *channel, int x, int y, int n)
{
  const GlassPacking packing = channel->packing;
  const int sub = channel->x_sub, n_units = (n + sub) >> sub;
  const guint8 *row =
      glass_channel_at (channel, x >> sub, MIN (y >> channel->y_sub, channel->height - 1));
  /* A vector may read on past the last pixel, but not past the row. */
  const int last =
      packing.unit_bytes == 3 ? -1 : MIN (n_units - 1, channel->width - (x >> sub) - N_WORDS);
  int i = 0;

  for (; i <= last; i += N_WORDS) {
    Vector samples = samples_at (row + i * packing.unit_bytes, packing);

    if (sub)
      put_pairs (out + 2 * i, samples, samples);
    else
      put (out + i, samples);
  }
  for (; i < n_units; i++)
    out[i << sub] = out[(i << sub) + sub] =
        glass_packing_read (packing, row + i * packing.unit_bytes) << (16 - packing.depth) >> 1;
}

void
KERNEL (read_pixels) (guint16 *const samples[3], const GlassSurface *surface, int x, int y, int n)
{
#pragma GCC unroll 3
  for (int c = 0; c < 3; c++)
    read_channel (samples[c], &surface->channels[MIN (c, surface->n_channels - 1)], x, y, n);
}
