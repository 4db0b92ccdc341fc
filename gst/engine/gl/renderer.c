/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "gl/renderer.h"

#include "gl/colour.h"
#include "gl/planes.h"
#include "gl/probe.h"
#include "gl/selftest.h"
#include "gl/transfer.h"
#include "model/recolour.h"

GST_DEBUG_CATEGORY (glass_gl_debug);

struct GlassGlRenderer {
  GlassGlDevice *device;
  GlassRecolourer recolourer;
  GArray *faces; /* GlassGlFace */
  GlassGlRegions regions;
  GlassGlLayers layers;
  GlassGlColour colour;
  GlassGlTransfer transfer;
  GlassGlPlanes planes;
  GlassGlProbe probe;
};

/* The arguments of a call, on their way to the context's thread. */
typedef struct {
  GlassGlRenderer *renderer;
  const GlassPlan *plan;
  const GstVideoFrame *input; /* NULL to draw in place, in system memory. */
  GstVideoFrame *output;
  GlassBox box;
  GlassProbed *probed;
  GError **error;
  gboolean done;
} Job;

static void
start (GstGLContext *context, gpointer data)
{
  Job *job = data;
  GlassGlDevice *device = glass_gl_device_new (context, job->error);

  if (device && !glass_gl_self_test (device, job->error))
    g_clear_pointer (&device, glass_gl_device_free);
  if (!device)
    return;
  job->renderer = g_new0 (GlassGlRenderer, 1);
  job->renderer->device = device;
  job->renderer->faces = g_array_new (FALSE, FALSE, sizeof (GlassGlFace));
  job->renderer->transfer.sent = g_byte_array_new ();
  job->renderer->transfer.received = g_byte_array_new ();
}

GlassGlRenderer *
glass_gl_renderer_new (GstGLContext *context, GError **error)
{
  Job job = {.error = error};

  GST_DEBUG_CATEGORY_INIT (glass_gl_debug, "glassgl", 0, "Liquid Glass GL renderer");
  gst_gl_context_thread_add (context, start, &job);
  return job.renderer;
}

static void
stop (GstGLContext *context, gpointer device)
{
  glass_gl_device_free (device);
}

void
glass_gl_renderer_free (GlassGlRenderer *renderer)
{
  /* A context must not lose its last reference on its own thread. */
  g_autoptr (GstGLContext) context = gst_object_ref (renderer->device->context);

  gst_gl_context_thread_add (context, stop, renderer->device);
  glass_recolourer_clear (&renderer->recolourer);
  g_byte_array_unref (renderer->transfer.sent);
  g_byte_array_unref (renderer->transfer.received);
  g_array_unref (renderer->faces);
  g_free (renderer->regions.of);
  g_free (renderer);
}

/* Both textures hold the video's own R'G'B'. HDR is drawn in extended range and converted back. */
static void
draw_plan (GlassGlRenderer *renderer, const GlassPlan *plan, const GlassGlTexture *input,
           const GlassGlTexture *output, GlassGlAlpha alpha)
{
  GlassGlDevice *device = renderer->device;
  const GlassColourSpace *space = &renderer->recolourer.space;
  GlassGlColour *colour = &renderer->colour;

  /* In 8 bits, the roundings of a blur add up to half a level of SDR, and to far more of HDR. */
  device->blur_texels = plan->is_extended || device->finest_texels == GLASS_GL_DEEP_COLOUR
                            ? device->finest_texels
                            : GLASS_GL_COLOUR;
  if (!plan->is_extended) {
    glass_gl_layers_draw (device, &renderer->layers, renderer->faces, input, output, alpha);
    return;
  }
  glass_gl_colour_to_extended (device, colour, &renderer->regions, space, input);
  glass_gl_layers_draw (device, &renderer->layers, renderer->faces, &colour->extended,
                        &colour->extended, GLASS_GL_ALPHA_SCALED);
  glass_gl_colour_to_video (device, colour, &renderer->regions, space, input, output, alpha);
}

static void
draw (GstGLContext *context, gpointer data)
{
  Job *job = data;
  GlassGlRenderer *renderer = job->renderer;
  GlassGlDevice *device = renderer->device;
  GlassGlRegions *regions = &renderer->regions;
  const GlassPlan *plan =
      glass_recolour (&renderer->recolourer, job->plan, &job->output->info.colorimetry);
  gboolean is_rgba_texture = job->input && !GST_VIDEO_INFO_IS_YUV (&job->input->info);

  glass_gl_faces_plan (renderer->faces, plan, glass_gl_count_fields (job->output));
  glass_gl_regions_find (regions, renderer->faces);
  glass_gl_begin (device);
  if (is_rgba_texture) {
    GlassGlTexture input = glass_gl_texture_borrow (device, job->input, 0);
    GlassGlTexture output = glass_gl_texture_borrow (device, job->output, 0);

    draw_plan (renderer, plan, &input, &output, GLASS_GL_ALPHA_UNCHANGED);
  } else if (job->input) {
    const GlassGlTexture *rgba =
        glass_gl_planes_unpack (device, &renderer->planes, regions, job->input);

    draw_plan (renderer, plan, rgba, rgba, GLASS_GL_ALPHA_SCALED);
    glass_gl_planes_merge (device, &renderer->planes, regions, job->input, job->output);
  } else {
    const GlassGlTexture *rgba =
        glass_gl_transfer_upload (device, &renderer->transfer, regions, job->output);

    draw_plan (renderer, plan, rgba, rgba, GLASS_GL_ALPHA_SCALED);
    glass_gl_transfer_download (device, &renderer->transfer, regions, job->output);
  }
  job->done = glass_gl_end (device, job->error);
}

gboolean
glass_gl_renderer_draw_texture (GlassGlRenderer *renderer, const GlassPlan *plan,
                                const GstVideoFrame *input, GstVideoFrame *output, GError **error)
{
  Job job = {renderer, plan, input, output, .error = error};

  gst_gl_context_thread_add (renderer->device->context, draw, &job);
  return job.done;
}

gboolean
glass_gl_renderer_draw_frame (GlassGlRenderer *renderer, const GlassPlan *plan,
                              GstVideoFrame *frame, GError **error)
{
  return glass_gl_renderer_draw_texture (renderer, plan, NULL, frame, error);
}

static void
probe (GstGLContext *context, gpointer data)
{
  Job *job = data;
  GlassGlDevice *device = job->renderer->device;

  glass_gl_begin (device);
  glass_gl_probe_read (device, &job->renderer->probe, job->input, job->box, job->probed);
  /* A probe has no way to fail, so the next drawing reports its error. */
  glass_gl_end (device, &device->error);
}

void
glass_gl_renderer_probe (GlassGlRenderer *renderer, const GstVideoFrame *input, GlassBox box,
                         GlassProbed *probed)
{
  Job job = {renderer, .input = input, .box = box, .probed = probed};

  gst_gl_context_thread_add (renderer->device->context, probe, &job);
}
