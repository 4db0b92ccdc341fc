/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Reads a row of a sprite, bilinearly. The loops are plain, so that the compiler vectorises them.
 */
#include <string.h>

#include "cpu/plain.h"

/* Authored: a shorter stretch of equal texels is not worth two divisions. */
#define MIN_LEVEL_TEXELS 8

/* A pixel's four channels, which are mixed at once, with weights over 256. */
typedef union {
  guint64 packed;
  guint16 channels[4];
} Texel;

/* `width` texels of row `y` from `x` on, `down` of the way to the next row, with a transparent one
 * added at each end. */
static void
mix_rows (Texel *out, const GlassImage *image, int x, int width, int y, guint16 down)
{
  gsize n = (gsize) width * 4, stride = (gsize) image->width * 4;
  const guint8 *above = image->pixels + CLAMP (y, 0, image->height - 1) * stride + 4 * x;
  const guint8 *below = image->pixels + CLAMP (y + 1, 0, image->height - 1) * stride + 4 * x;
  guint16 above_weight = y >= 0 && y < image->height ? 256 - down : 0;
  guint16 below_weight = y >= -1 && y < image->height - 1 ? down : 0;
  guint16 *restrict channels = (guint16 *) (out + 1);

  /* At rest a sprite lies on whole rows, and the one below need not be fetched. */
  if (below_weight == 0)
    below = above;
  for (gsize i = 0; i < n; i++)
    channels[i] = (guint16) (above[i] * above_weight + below[i] * below_weight + 128) >> 8;
  out[0].packed = out[width + 1].packed = 0;
}

/* `u` and `step` are as in GlassSpriteRow, in a row of `n_in`. */
static void
stretch (Texel *restrict out, int n_out, const Texel *in, int n_in, gint64 u, gint64 step)
{
  for (int i = 0; i < n_out; i++, u += step) {
    guint64 x = u >> 32, across = u >> 24 & 255;

    out[i].packed =
        x < (guint64) n_in - 1 ? in[x].packed * (256 - across) + in[x + 1].packed * across : 0;
  }
}

/* The same for an enlarged image, which is often level for long stretches. */
static void
enlarge (Texel *restrict out, int n_out, const Texel *in, int n_in, gint64 u, gint64 step)
{
  int done = 0;

  for (int first = 0, last; first < n_in; first = last + 1) {
    for (last = first; last + 1 < n_in && in[last + 1].packed == in[first].packed;)
      last++;
    if (last - first < MIN_LEVEL_TEXELS)
      continue;

    int from = CLAMP ((((gint64) first << 32) - u) / step + 1, done, n_out);
    int to = CLAMP ((((gint64) last << 32) - u) / step, from, n_out);

    stretch (out + done, from - done, in, n_in, u + done * step, step);
    for (int i = from; i < to; i++)
      out[i].packed = in[first].packed * 256;
    done = to;
  }
  stretch (out + done, n_out - done, in, n_in, u + done * step, step);
}

/* The same for a step of a whole number of texels, a constant. Every weight is then the same. */
INLINE void
slide (Texel *restrict out, int n_out, const Texel *in, int n_in, gint64 u, int step)
{
  gint64 x = u >> 32;
  int from = CLAMP ((step - 1 - x) / step, 0, n_out);
  int to = CLAMP ((n_in - 2 + step - x) / step, from, n_out);
  guint16 across = u >> 24 & 255, rest = 256 - across;

  memset (out, 0, from * sizeof *out);
  for (gint64 i = from; i < to; i++)
    for (int c = 0; c < 4; c++)
      out[i].channels[c] =
          in[step * i + x].channels[c] * rest + in[step * i + x + 1].channels[c] * across;
  memset (out + to, 0, (n_out - to) * sizeof *out);
}

static void
split_channels (guint16 *restrict red, guint16 *restrict green, guint16 *restrict blue,
                guint16 *restrict keep, const Texel *texels, float opacity, int n)
{
  /* An alpha of 255 must hide the frame entirely. */
  guint16 gain = lrintf (opacity * GLASS_ONE), cover = gain * 256 / 255 + (gain > 0);

  for (gssize i = 0; i < n; i++) {
    guint16 covered = texels[i].channels[3] * (guint) cover >> 16;

    red[i] = texels[i].channels[0] * (guint) gain >> 16;
    green[i] = texels[i].channels[1] * (guint) gain >> 16;
    blue[i] = texels[i].channels[2] * (guint) gain >> 16;
    keep[i] = GLASS_ONE - MIN (covered, GLASS_ONE);
  }
}

void
KERNEL (sprite) (GlassOverlayRow out, const GlassSpriteRow *row, guint16 *scratch, int n)
{
  int first = CLAMP (row->u >> 32, 0, row->image->width);
  int width = CLAMP (((row->u + (n - 1) * row->step) >> 32) + 2, first, row->image->width) - first;
  gint64 u = row->u + (1 - first) * GLASS_TEXEL;
  Texel *mixed = (Texel *) scratch, *stretched = mixed + width + 2;

  mix_rows (mixed, row->image, first, width, row->v >> 32, row->v >> 24 & 255);
  if (row->step == GLASS_TEXEL)
    slide (stretched, n, mixed, width + 2, u, 1);
  else if (row->step == 2 * GLASS_TEXEL)
    slide (stretched, n, mixed, width + 2, u, 2);
  else if (row->step < GLASS_TEXEL / 2)
    enlarge (stretched, n, mixed, width + 2, u, row->step);
  else
    stretch (stretched, n, mixed, width + 2, u, row->step);
  split_channels (out.colour[0], out.colour[1], out.colour[2], out.keep, stretched, row->opacity,
                  n);
}
