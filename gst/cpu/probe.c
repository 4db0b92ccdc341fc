/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cpu/renderer.h"
#include "cpu/surface.h"

static float
sample_at (const GlassChannel *channel, int x, int y)
{
  const guint8 *unit = glass_channel_at (channel, x >> channel->x_sub, y >> channel->y_sub);

  return glass_packing_read (channel->packing, unit) << 15 >> channel->packing.depth;
}

/* `hdr` is NULL for SDR video. */
static float
luma_at (const GlassSurface *surface, const GlassColourSpace *hdr, int x, int y)
{
  const GlassDecoding *with = &surface->decoding;
  float samples[3], levels[3], luma = 0;

  for (int c = 0; c < 3; c++)
    samples[c] = sample_at (&surface->channels[MIN (c, surface->n_channels - 1)], x, y);

  float colour[3] = {samples[2] * with->red_v,
                     -samples[1] * with->green_u - samples[2] * with->green_v,
                     samples[1] * with->blue_u};

  for (int c = 0; c < 3; c++)
    levels[c] =
        (samples[with->has_chroma ? 0 : c] * with->luma + colour[c]) / 65536 + with->offset[c];
  if (hdr)
    return glass_colour_space_base_luma (hdr, levels, GLASS_WHITE);
  for (int c = 0; c < 3; c++)
    luma += glass_luma_weights[c] * levels[c];
  return glass_saturate (luma / GLASS_WHITE);
}

void
glass_cpu_probe (gpointer frame, GlassBox box, float luma[GLASS_PROBE_POINTS])
{
  const GstVideoColorimetry *colorimetry = &((GstVideoFrame *) frame)->info.colorimetry;
  gboolean is_hdr = glass_colorimetry_is_hdr (colorimetry);
  GlassColourSpace space = is_hdr ? glass_colour_space (colorimetry) : (GlassColourSpace){0};
  GlassSurface surface;

  glass_surface_init (&surface, frame, &(GlassPlan){0});
  for (int i = 0, x, y; i < GLASS_PROBE_POINTS; i++) {
    glass_probe_point (box, i, &x, &y);
    luma[i] = luma_at (&surface, is_hdr ? &space : NULL, x, y);
  }
}
