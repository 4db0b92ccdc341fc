/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cpu/renderer.h"

#include "cpu/hdr.h"
#include "cpu/sdr.h"
#include "model/colourspace.h"

struct GlassCpuRenderer {
  guint n_processors;
  GlassCpuSdr *sdr;
  GlassCpuHdr *hdr; /* Made for the first HDR frame. */
};

GlassCpuRenderer *
glass_cpu_renderer_new (void)
{
  GlassCpuRenderer renderer = {g_get_num_processors (), glass_cpu_sdr_new ()};

  return g_memdup2 (&renderer, sizeof renderer);
}

void
glass_cpu_renderer_free (GlassCpuRenderer *renderer)
{
  glass_cpu_sdr_free (renderer->sdr);
  g_clear_pointer (&renderer->hdr, glass_cpu_hdr_free);
  g_free (renderer);
}

void
glass_cpu_renderer_copy (GlassCpuRenderer *renderer, const GstVideoFrame *input,
                         GstVideoFrame *output, guint n_threads)
{
  glass_cpu_sdr_copy (renderer->sdr, input, output, n_threads ? n_threads : renderer->n_processors);
}

void
glass_cpu_renderer_draw (GlassCpuRenderer *renderer, const GlassPlan *plan,
                         const GstVideoFrame *input, GstVideoFrame *output, guint n_threads)
{
  if (n_threads == 0)
    n_threads = renderer->n_processors;
  if (plan->panes->len == 0 || !glass_colorimetry_is_hdr (&input->info.colorimetry)) {
    glass_cpu_sdr_draw (renderer->sdr, plan, input, output, n_threads);
    return;
  }
  if (!renderer->hdr)
    renderer->hdr = glass_cpu_hdr_new ();
  glass_cpu_sdr_copy (renderer->sdr, input, output, n_threads);
  glass_cpu_hdr_draw (renderer->hdr, plan, output, n_threads);
}
