/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A few pixels of a frame as levels. It is plain C that the compiler vectorises for common units.
 */
#include "cpu/plain.h"
#include "cpu/surface.h"

/* `n` is GLASS_BLOCK wherever it is a constant. */
INLINE void
read_units (guint16 *restrict out, const guint8 *restrict row, GlassPacking packing, int unit_bytes,
            int x_sub, int n)
{
  const guint16 mask = (1 << packing.depth) - 1;

  for (int i = 0; i < (n + x_sub) >> x_sub; i++) {
    guint32 unit = 0;

    if (unit_bytes <= 4 && unit_bytes != 3)
      memcpy (&unit, row + i * unit_bytes, unit_bytes);

    guint16 code = unit_bytes == 1   ? unit
                   : unit_bytes == 2 ? (guint16) unit >> packing.shift & mask
                   : unit_bytes == 4 ? unit >> packing.shift & mask
                                     : (guint) glass_packing_read (packing, row + i * unit_bytes);
    guint16 sample = (guint16) (code << (16 - packing.depth)) >> 1;

    out[i << x_sub] = out[(i << x_sub) + x_sub] = sample;
  }
}

INLINE void
read_channel (guint16 *out, const GlassChannel *channel, int x, int y, int n)
{
  const GlassPacking packing = channel->packing;
  const guint8 *row = glass_channel_at (channel, x >> channel->x_sub,
                                        MIN (y >> channel->y_sub, channel->height - 1));

#define KNOWN(bytes, sub)                                                                          \
  if (n == GLASS_BLOCK && packing.unit_bytes == (bytes) && channel->x_sub == (sub)) {              \
    read_units (out, row, packing, bytes, sub, GLASS_BLOCK);                                       \
    return;                                                                                        \
  }
  KNOWN (1, 0)
  KNOWN (2, 1)
  KNOWN (1, 1)
  KNOWN (4, 0)
  KNOWN (2, 0)
  KNOWN (4, 1)
#undef KNOWN
  for (int i = 0; i < n; i++)
    out[i] = glass_packing_read (packing, row + (i >> channel->x_sub) * packing.unit_bytes)
                 << (16 - packing.depth) >>
             1;
}

INLINE guint16
times (guint16 sample, guint16 gain)
{
  return (guint32) sample * gain >> 16;
}

INLINE guint16
clamp_level (gint16 level)
{
  level = MAX (level, 0);
  return MIN (level, GLASS_WHITE);
}

INLINE void
decode (guint16 *restrict red, guint16 *restrict green, guint16 *restrict blue,
        guint16 samples[3][GLASS_BLOCK], GlassDecoding with)
{
  for (int i = 0; i < GLASS_BLOCK && with.has_chroma; i++) {
    guint16 grey = times (samples[0][i], with.luma), u = samples[1][i], v = samples[2][i];

    red[i] = clamp_level (grey + times (v, with.red_v) + with.offset[0]);
    green[i] =
        clamp_level (grey - times (u, with.green_u) - times (v, with.green_v) + with.offset[1]);
    blue[i] = clamp_level (grey + times (u, with.blue_u) + with.offset[2]);
  }
  for (int i = 0; i < GLASS_BLOCK && !with.has_chroma; i++) {
    red[i] = clamp_level (times (samples[0][i], with.luma) + with.offset[0]);
    green[i] = clamp_level (times (samples[1][i], with.luma) + with.offset[1]);
    blue[i] = clamp_level (times (samples[2][i], with.luma) + with.offset[2]);
  }
}

void
KERNEL (read_pixels) (guint16 *const levels[3], const GlassSurface *surface, int x, int y, int n)
{
  guint16 samples[3][GLASS_BLOCK] = {0};

  for (int i = 0; i < n; i += GLASS_BLOCK) {
    for (int c = 0; c < 3; c++)
      read_channel (samples[c], &surface->channels[MIN (c, surface->n_channels - 1)], x + i, y,
                    MIN (n - i, GLASS_BLOCK));
    decode (levels[0] + i, levels[1] + i, levels[2] + i, samples, surface->decoding);
  }
}
