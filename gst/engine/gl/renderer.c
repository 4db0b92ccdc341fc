/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "gl/renderer.h"

#include "gl/colour.h"
#include "gl/debug.h"
#include "gl/planes.h"
#include "gl/probe.h"
#include "gl/selftest.h"
#include "gl/transfer.h"

GST_DEBUG_CATEGORY (glass_gl_debug);

struct GlassGlRenderer {
  GlassGlDevice *device;
  GlassGlColour *colour;
  GlassGlTransfer *transfer;
  GlassGlPlanes *planes;
  GlassGlProbe probe;
};

/* The arguments of a call, on their way to the context's thread. */
typedef struct {
  GlassGlRenderer *renderer;
  const GlassPlan *plan;
  const GstVideoFrame *input;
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
  job->renderer->colour = glass_gl_colour_new (device);
  job->renderer->transfer = glass_gl_transfer_new (device);
  job->renderer->planes = glass_gl_planes_new (device);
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
stop (GstGLContext *context, gpointer data)
{
  GlassGlRenderer *renderer = data;
  GlassGlDevice *device = renderer->device;

  glass_gl_transfer_free (renderer->transfer);
  glass_gl_planes_free (renderer->planes);
  glass_gl_colour_free (renderer->colour);
  glass_gl_probe_clear (device, &renderer->probe);
  glass_gl_device_free (device);
}

void
glass_gl_renderer_free (GlassGlRenderer *renderer)
{
  /* A context must not lose its last reference on its own thread. */
  g_autoptr (GstGLContext) context = gst_object_ref (renderer->device->context);

  gst_gl_context_thread_add (context, stop, renderer);
  g_free (renderer);
}

static void
draw_plan (const Job *job, const GlassGlTexture *input, const GlassGlTexture *output,
           GlassGlAlpha alpha)
{
  glass_gl_colour_draw (job->renderer->colour, job->plan, job->output, input, output, alpha);
}

static void
draw_texture (GstGLContext *context, gpointer data)
{
  Job *job = data;
  GlassGlDevice *device = job->renderer->device;
  GlassGlPlanes *planes = job->renderer->planes;

  glass_gl_begin (device);
  if (GST_VIDEO_INFO_IS_YUV (&job->input->info)) {
    const GlassGlTexture *texture = glass_gl_planes_unpack (planes, job->plan, job->input);

    draw_plan (job, texture, texture, GLASS_GL_ALPHA_SCALED);
    glass_gl_planes_merge (planes, job->input, job->output);
  } else {
    GlassGlTexture input = glass_gl_texture_borrow (device, job->input, 0);
    GlassGlTexture output = glass_gl_texture_borrow (device, job->output, 0);

    draw_plan (job, &input, &output, GLASS_GL_ALPHA_UNCHANGED);
  }
  job->done = glass_gl_end (device, job->error);
}

gboolean
glass_gl_renderer_draw_texture (GlassGlRenderer *renderer, const GlassPlan *plan,
                                const GstVideoFrame *input, GstVideoFrame *output, GError **error)
{
  Job job = {renderer, plan, input, output, .error = error};

  gst_gl_context_thread_add (renderer->device->context, draw_texture, &job);
  return job.done;
}

static void
draw_frame (GstGLContext *context, gpointer data)
{
  Job *job = data;
  GlassGlTransfer *transfer = job->renderer->transfer;

  glass_gl_begin (job->renderer->device);

  const GlassGlTexture *texture = glass_gl_transfer_upload (transfer, job->plan, job->output);

  draw_plan (job, texture, texture, GLASS_GL_ALPHA_SCALED);
  glass_gl_transfer_download (transfer, job->output);
  job->done = glass_gl_end (job->renderer->device, job->error);
}

gboolean
glass_gl_renderer_draw_frame (GlassGlRenderer *renderer, const GlassPlan *plan,
                              GstVideoFrame *frame, GError **error)
{
  Job job = {renderer, plan, .output = frame, .error = error};

  gst_gl_context_thread_add (renderer->device->context, draw_frame, &job);
  return job.done;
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
