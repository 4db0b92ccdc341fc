/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cpu/renderer.h"
#include "cpu/surface.h"

/* Points are read in batches, so that their cache misses overlap and the arithmetic vectorises. */
#define BATCH 256

static void
read_samples (float samples[BATCH], const GlassChannel *channel, const int *x, const int *y)
{
  const GlassChannel from = *channel;
  const float scale = ldexpf (1, 15 - from.packing.depth);
  int codes[BATCH];

  for (int i = 0; i < BATCH; i++)
    codes[i] = glass_packing_read (
        from.packing, glass_channel_at (&from, x[i] >> from.x_sub, y[i] >> from.y_sub));
  for (int i = 0; i < BATCH; i++)
    samples[i] = codes[i] * scale;
}

/* In place, from samples to levels. */
static void
decode (float rows[3][BATCH], GlassDecoding with)
{
  for (int i = 0; i < BATCH; i++) {
    float samples[3] = {rows[0][i], rows[1][i], rows[2][i]};
    float colour[3] = {samples[2] * with.red_v,
                       -samples[1] * with.green_u - samples[2] * with.green_v,
                       samples[1] * with.blue_u};

    for (int c = 0; c < 3; c++)
      rows[c][i] = ((with.has_chroma ? samples[0] : samples[c]) * with.luma + colour[c]) / 65536 +
                   with.offset[c];
  }
}

/* `hdr` is NULL for SDR video. */
static void
find_luma (float *restrict luma, float levels[3][BATCH], const GlassColourSpace *hdr)
{
  for (int i = 0; i < BATCH && hdr; i++)
    luma[i] = glass_colour_space_base_luma (
        hdr, (float[]){levels[0][i], levels[1][i], levels[2][i]}, GLASS_WHITE);
  for (int i = 0; i < BATCH && !hdr; i++)
    luma[i] = glass_saturate ((glass_luma_weights[0] * levels[0][i] +
                               glass_luma_weights[1] * levels[1][i] +
                               glass_luma_weights[2] * levels[2][i]) /
                              GLASS_WHITE);
}

G_STATIC_ASSERT (GLASS_PROBE_POINTS % BATCH == 0);

void
glass_cpu_probe (gpointer frame, GlassBox box, GlassProbed *probed)
{
  const GstVideoColorimetry *colorimetry = &((GstVideoFrame *) frame)->info.colorimetry;
  gboolean is_hdr = glass_colorimetry_is_hdr (colorimetry);
  GlassColourSpace space = is_hdr ? glass_colour_space (colorimetry) : (GlassColourSpace){0};
  GlassSurface surface;

  glass_surface_init (&surface, frame, &(GlassPlan){0});
  for (int first = 0; first < GLASS_PROBE_POINTS; first += BATCH) {
    int x[BATCH], y[BATCH];
    float rows[3][BATCH];

    for (int i = 0; i < BATCH; i++)
      glass_probe_point (box, first + i, &x[i], &y[i]);
    for (int c = 0; c < 3; c++)
      read_samples (rows[c], &surface.channels[MIN (c, surface.n_channels - 1)], x, y);
    decode (rows, surface.decoding);
    find_luma (probed->luma + first, rows, is_hdr ? &space : NULL);
    for (int c = 0; c < 3; c++)
      for (int i = 0; i < BATCH; i++)
        probed->colour[c][first + i] =
            is_hdr ? probed->luma[first + i] : rows[c][i] * (1.0f / GLASS_WHITE);
  }
}
