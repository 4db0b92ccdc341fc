/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Follows add_highlight () of the reference renderer, on an overlay's colour, which is already
 * multiplied by the gain. It keeps to 16 bits, so that the compiler can vectorise it. */
#include <string.h>

#include "cpu/plain.h"

/* a b / 65536 */
INLINE gint16
times (gint16 a, gint16 b)
{
  return a * b >> 16;
}

INLINE guint16
times_unsigned (guint16 a, guint16 b)
{
  return (guint32) a * b >> 16;
}

INLINE gint16
clamp (gint16 value, gint16 max)
{
  value = MAX (value, 0);
  return MIN (value, max);
}

/* `base` is the part of the lit colour that all channels share, in eighths of the overlay's. */
INLINE guint16
light_channel (gint16 colour, gint16 white, gint16 base, gint16 own, gint16 weight)
{
  gint16 lit = 8 * clamp (base + times (colour, own), white >> 3);

  return 4 * clamp ((colour >> 2) + times (lit - colour, weight), white >> 2);
}

INLINE void
light_block (guint16 *restrict red, guint16 *restrict green, guint16 *restrict blue,
             const GlassBlock *restrict block, GlassHighlightMath math)
{
  for (int i = 0; i < GLASS_BLOCK; i++) {
    gint16 white = times_unsigned (8 * GLASS_WHITE, block->gain[i]);
    gint16 luma = times_unsigned (red[i], glass_luma_weights[0] * 65536) +
                  times_unsigned (green[i], glass_luma_weights[1] * 65536) +
                  times_unsigned (blue[i], glass_luma_weights[2] * 65536);
    gint16 base = times (white, math.white) + times (luma, math.luma);

    red[i] = light_channel (red[i], white, base, math.own, block->highlight[i]);
    green[i] = light_channel (green[i], white, base, math.own, block->highlight[i]);
    blue[i] = light_channel (blue[i], white, base, math.own, block->highlight[i]);
  }
}

void
KERNEL (highlight) (GlassOverlayRow row, const GlassBlock *blocks, int step, int n_blocks,
                    GlassHighlightMath math)
{
  static const guint16 none[GLASS_BLOCK];

  for (int i = 0; i < n_blocks * GLASS_BLOCK; i += GLASS_BLOCK, blocks += step)
    if (memcmp (blocks->highlight, none, sizeof none) != 0)
      light_block (row.colour[0] + i, row.colour[1] + i, row.colour[2] + i, blocks, math);
}
