/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "gl/renderer.h"

#include "gl/fields.h"
#include "gl/pane.h"
#include "gl/probe.h"
#include "gl/transfer.h"

struct GlassGlRenderer {
  GlassGlKit kit;
  GlassGlProbe probe;
  GlassGlTransfer *transfer;
  GlassGlTexture layer_input; /* The parts of the frame that a layer reads, as it found them. */
  GlassGlTexture field;       /* One field of an interlaced frame. */
};

/* The arguments of a call, on their way to the context's thread. */
typedef struct {
  GlassGlRenderer *renderer;
  const GlassPlan *plan;
  const GstVideoFrame *input;
  GstVideoFrame *output;
  GlassBox box;
  float *luma;
  GError **error;
  gboolean done;
} Job;

static void
start (GstGLContext *context, gpointer data)
{
  Job *job = data;
  GlassGlDevice *device = glass_gl_device_new (context, job->error);

  if (!device)
    return;
  job->renderer = g_new0 (GlassGlRenderer, 1);
  job->renderer->kit.device = device;
  job->renderer->kit.images = glass_gl_images_new (device);
  job->renderer->transfer = glass_gl_transfer_new (device);
}

GlassGlRenderer *
glass_gl_renderer_new (GstGLContext *context, GError **error)
{
  Job job = {.error = error};

  gst_gl_context_thread_add (context, start, &job);
  return job.renderer;
}

static void
stop (GstGLContext *context, gpointer data)
{
  GlassGlRenderer *renderer = data;
  GlassGlDevice *device = renderer->kit.device;

  glass_gl_transfer_free (renderer->transfer);
  glass_gl_images_free (renderer->kit.images);
  glass_gl_faces_clear (device, &renderer->kit.faces);
  glass_gl_probe_clear (device, &renderer->probe);
  glass_gl_texture_clear (device, &renderer->kit.tables.texture);
  glass_gl_texture_clear (device, &renderer->kit.wallpaper_field);
  glass_gl_texture_clear (device, &renderer->layer_input);
  glass_gl_texture_clear (device, &renderer->field);
  glass_gl_device_free (device);
}

void
glass_gl_renderer_free (GlassGlRenderer *renderer)
{
  /* A context must not lose its last reference on its own thread. */
  g_autoptr (GstGLContext) context = gst_object_ref (renderer->kit.device->context);

  gst_gl_context_thread_add (context, stop, renderer);
  g_free (renderer);
}

/* The first pane finds the frame as the layer's input, so only the later ones need a copy. */
static void
draw_layer (GlassGlRenderer *renderer, GlassGlPicture picture, guint first, guint end,
            const GlassGlTexture *frame)
{
  GlassGlDevice *device = renderer->kit.device;

  for (guint i = first + 1; i < end; i++)
    if (!glass_gl_picture_pane (picture, i)->reads_output) {
      glass_gl_texture_resize (device, &renderer->layer_input, frame->width, frame->height,
                               frame->texels);
      glass_gl_copy (device, frame, &renderer->layer_input,
                     glass_gl_face_reach (glass_gl_picture_pane (picture, i), picture));
    }
  for (guint i = first; i < end && !device->error; i++) {
    gboolean reads_frame = i == first || glass_gl_picture_pane (picture, i)->reads_output;

    glass_gl_pane_draw (&renderer->kit, picture, i, reads_frame ? frame : &renderer->layer_input,
                        frame);
  }
}

static void
draw_layers (GlassGlRenderer *renderer, GlassGlPicture picture, const GlassGlTexture *frame)
{
  for (guint first = 0, end = 0; first < picture.plan->panes->len; first = end) {
    while (end < picture.plan->panes->len && glass_gl_picture_pane (picture, end)->layer ==
                                                 glass_gl_picture_pane (picture, first)->layer)
      end++;
    draw_layer (renderer, picture, first, end, frame);
  }
}

static void
draw_field (GlassGlRenderer *renderer, GlassGlPicture picture, const GlassGlTexture *frame)
{
  GlassGlDevice *device = renderer->kit.device;
  guint n_panes = picture.plan->panes->len;

  for (guint i = 0; i < n_panes; i++) {
    const GlassPane *pane = glass_gl_picture_pane (picture, i);

    glass_gl_field_take (device, picture, frame, &renderer->field,
                         glass_box_union (glass_gl_pane_extent (pane, picture),
                                          glass_gl_face_reach (pane, picture)));
  }
  draw_layers (renderer, picture, &renderer->field);
  for (guint i = 0; i < n_panes; i++)
    glass_gl_field_weave (device, picture, &renderer->field, frame,
                          glass_gl_pane_extent (glass_gl_picture_pane (picture, i), picture));
}

/* The frame's alpha is multiplied by `alpha_factor`, a factor of glBlendFunc. */
static void
draw_plan (const Job *job, const GlassGlTexture *frame, guint alpha_factor)
{
  GlassGlRenderer *renderer = job->renderer;
  const GstGLFuncs *gl = renderer->kit.device->gl;

  if (renderer->kit.device->error)
    return;
  glass_gl_images_sweep (renderer->kit.images);
  gl->BlendEquation (GL_FUNC_ADD);
  gl->BlendFuncSeparate (GL_ONE, GL_SRC_ALPHA, GL_ZERO, alpha_factor);
  if (glass_gl_count_fields (job->output) == 2) {
    draw_field (renderer, (GlassGlPicture){job->plan, 0, 2}, frame);
    draw_field (renderer, (GlassGlPicture){job->plan, 1, 2}, frame);
  } else {
    draw_layers (renderer, (GlassGlPicture){job->plan, 0, 1}, frame);
  }
  gl->BlendFunc (GL_ONE, GL_ZERO);
}

static GlassGlTexture
texture_of (const GstVideoFrame *frame)
{
  GstGLMemory *memory = (GstGLMemory *) frame->map[0].memory;

  return (GlassGlTexture){memory->tex_id, gst_gl_memory_get_texture_width (memory),
                          gst_gl_memory_get_texture_height (memory), GLASS_GL_COLOUR};
}

static void
draw_texture (GstGLContext *context, gpointer data)
{
  Job *job = data;
  GlassGlDevice *device = job->renderer->kit.device;
  GlassGlTexture input = texture_of (job->input), output = texture_of (job->output);

  glass_gl_begin (device);
  glass_gl_copy (device, &input, &output, glass_gl_whole (&output).box);
  draw_plan (job, &output, GL_ONE);
  job->done = glass_gl_end (device, job->error);
}

gboolean
glass_gl_renderer_draw_texture (GlassGlRenderer *renderer, const GlassPlan *plan,
                                const GstVideoFrame *input, GstVideoFrame *output, GError **error)
{
  Job job = {renderer, plan, input, output, .error = error};

  gst_gl_context_thread_add (renderer->kit.device->context, draw_texture, &job);
  return job.done;
}

static void
draw_frame (GstGLContext *context, gpointer data)
{
  Job *job = data;
  GlassGlTransfer *transfer = job->renderer->transfer;

  glass_gl_begin (job->renderer->kit.device);
  draw_plan (job, glass_gl_transfer_upload (transfer, job->plan, job->output), GL_SRC_ALPHA);
  glass_gl_transfer_download (transfer, job->output);
  job->done = glass_gl_end (job->renderer->kit.device, job->error);
}

gboolean
glass_gl_renderer_draw_frame (GlassGlRenderer *renderer, const GlassPlan *plan,
                              GstVideoFrame *frame, GError **error)
{
  Job job = {renderer, plan, .output = frame, .error = error};

  gst_gl_context_thread_add (renderer->kit.device->context, draw_frame, &job);
  return job.done;
}

static void
probe (GstGLContext *context, gpointer data)
{
  Job *job = data;
  GlassGlDevice *device = job->renderer->kit.device;
  GlassGlTexture input = texture_of (job->input);

  glass_gl_begin (device);
  glass_gl_probe_read (device, &job->renderer->probe, &input, job->box, job->luma);
  /* A probe has no way to fail, so the next drawing reports its error. */
  glass_gl_end (device, &device->error);
}

void
glass_gl_renderer_probe (GlassGlRenderer *renderer, const GstVideoFrame *input, GlassBox box,
                         float luma[GLASS_PROBE_POINTS])
{
  Job job = {renderer, .input = input, .box = box, .luma = luma};

  gst_gl_context_thread_add (renderer->kit.device->context, probe, &job);
}
