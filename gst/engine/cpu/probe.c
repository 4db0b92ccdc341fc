/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cpu/probe.h"

/* Points are read in batches, so that their cache misses overlap and the arithmetic vectorises. */
#define BATCH 256

G_STATIC_ASSERT (GLASS_PROBE_POINTS % BATCH == 0);

static void
read_samples (guint16 *restrict samples, const GlassChannel *channel, const int *x, const int *y)
{
  const GlassChannel from = *channel;

  for (int i = 0; i < BATCH; i++)
    samples[i] = glass_packing_read (
                     from.packing, glass_channel_at (&from, x[i] >> from.x_sub, y[i] >> from.y_sub))
                     << (16 - from.packing.depth) >>
                 1;
}

void
glass_probe_surface (const GlassKernels *kernels, const GlassSurface *surface, GlassBox box,
                     GlassProbed *probed)
{
  const float least = surface->hdr ? GLASS_EXTENDED_LEAST : 0;
  const float per_level = ((surface->hdr ? GLASS_EXTENDED_MOST : 1) - least) / GLASS_WHITE;
  _Alignas(GLASS_CACHE_LINE) guint16 memory[3][BATCH];
  guint16 *const rows[3] = {memory[0], memory[1], memory[2]};

  for (int first = 0; first < GLASS_PROBE_POINTS; first += BATCH) {
    int x[BATCH], y[BATCH];

    for (int i = 0; i < BATCH; i++)
      glass_probe_point (box, first + i, &x[i], &y[i]);
    for (int c = 0; c < 3; c++)
      read_samples (rows[c], &surface->channels[MIN (c, surface->n_channels - 1)], x, y);
    glass_surface_decode (surface, kernels, rows, BATCH);
    if (surface->hdr)
      kernels->extend (rows, surface->hdr, BATCH);
    for (int c = 0; c < 3; c++)
      for (int i = 0; i < BATCH; i++)
        probed->colour[c][first + i] = glass_saturate (least + memory[c][i] * per_level);
  }
  glass_probed_find_luma (probed);
}
