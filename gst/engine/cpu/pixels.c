/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A few pixels of a frame as samples, a block at a time for the common units.
 */
#include "cpu/plain.h"
#include "cpu/surface.h"

/* `unit_bytes` and `x_sub` are constants, so that the compiler vectorises the loop. */
INLINE void
read_block (guint16 *restrict out, const guint8 *restrict row, GlassPacking packing, int unit_bytes,
            int x_sub)
{
  /* Multiplying puts a code's top bit at bit 15, where a shift would not stay within 16 bits. */
  const guint16 up = 1 << (16 - packing.depth - packing.shift % 16),
                mask = -(1 << (16 - packing.depth));

  for (int i = 0; i < GLASS_BLOCK >> x_sub; i++) {
    guint32 unit = 0;
    guint16 word = 0;

    if (unit_bytes == 2)
      memcpy (&word, row + 2 * i, sizeof word);
    if (unit_bytes == 4)
      memcpy (&unit, row + 4 * i, sizeof unit);
    if (unit_bytes != 2)
      word = unit_bytes == 1 ? row[i] : unit >> (packing.shift & 16);
    out[i << x_sub] = out[(i << x_sub) + x_sub] = (guint16) (word * up & mask) >> 1;
  }
}

INLINE void
read_channel (guint16 *out, const GlassChannel *channel, int x, int y, int n)
{
  const GlassPacking packing = channel->packing;
  const guint8 *row = glass_channel_at (channel, x >> channel->x_sub,
                                        MIN (y >> channel->y_sub, channel->height - 1));

  int i = 0;

#define KNOWN(bytes, sub)                                                                          \
  if (packing.unit_bytes == (bytes) && channel->x_sub == (sub))                                    \
    for (; i + GLASS_BLOCK <= n; i += GLASS_BLOCK)                                                 \
      read_block (out + i, row + (i >> (sub)) * (bytes), packing, bytes, sub);
  KNOWN (1, 0)
  KNOWN (2, 1)
  KNOWN (1, 1)
  KNOWN (4, 0)
  KNOWN (2, 0)
  KNOWN (4, 1)
#undef KNOWN
  for (; i < n; i++)
    out[i] = glass_packing_read (packing, row + (i >> channel->x_sub) * packing.unit_bytes)
                 << (16 - packing.depth) >>
             1;
}

void
KERNEL (read_pixels) (guint16 *const samples[3], const GlassSurface *surface, int x, int y, int n)
{
  for (int c = 0; c < 3; c++)
    read_channel (samples[c], &surface->channels[MIN (c, surface->n_channels - 1)], x, y, n);
}
