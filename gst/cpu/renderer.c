#include "cpu/renderer.h"

GlassCpuRenderer *
glass_cpu_renderer_new (void)
{
  return g_malloc (1);
}

void
glass_cpu_renderer_free (GlassCpuRenderer *renderer)
{
  g_free (renderer);
}

void
glass_cpu_renderer_draw (GlassCpuRenderer *renderer, const GlassPlan *plan,
                         const GstVideoFrame *input, GstVideoFrame *output, guint n_threads)
{
  if (input != output)
    gst_video_frame_copy (output, input);
}

void
glass_cpu_probe (gpointer frame, GlassBox box, float luma[GLASS_PROBE_POINTS])
{
  memset (luma, 0, GLASS_PROBE_POINTS * sizeof *luma);
}
