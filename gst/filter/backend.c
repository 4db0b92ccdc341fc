/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "filter/backend.h"

#include "cpu/renderer.h"

struct GlassBackend {
  GstElement *element;
  GlassComposer *composer;
  GlassPlan plan;
  GlassCpuRenderer *cpu;
  GlassGlPath *gl;
  gboolean gl_failed; /* It is not tried again, and so warns once. */

  GlassBackendKind wanted, kind;
  GstCaps *caps;
  GstVideoInfo info;
  GstBufferPool *copies; /* For frames that are not ours to write on. */
};

/* Returns whether the CPU takes over. */
static gboolean
give_up_gl (GlassBackend *backend, const GError *error)
{
  if (backend->wanted == GLASS_BACKEND_GL) {
    GST_ELEMENT_ERROR (backend->element, RESOURCE, SETTINGS,
                       ("backend=gl cannot draw, though backend=auto can. %s", error->message),
                       (NULL));
    return FALSE;
  }
  GST_ELEMENT_WARNING (backend->element, RESOURCE, SETTINGS,
                       ("OpenGL cannot draw the glass, so the CPU will. %s", error->message),
                       (NULL));
  backend->gl_failed = TRUE;
  backend->kind = GLASS_BACKEND_CPU;
  return TRUE;
}

GlassBackend *
glass_backend_new (GstElement *element, GlassGlPath *gl, GlassBackendKind wanted)
{
  GlassBackend *backend = g_new (GlassBackend, 1);
  g_autoptr (GError) error = NULL;

  *backend = (GlassBackend){element,  glass_composer_new (), .cpu = glass_cpu_renderer_new (),
                            .gl = gl, .wanted = wanted,      .kind = wanted};
  glass_plan_init (&backend->plan);
  if (wanted == GLASS_BACKEND_GL && !glass_gl_path_open (gl, &error) &&
      !give_up_gl (backend, error))
    g_clear_pointer (&backend, glass_backend_free);
  return backend;
}

static void
drop_pool (GstBufferPool *pool)
{
  gst_buffer_pool_set_active (pool, FALSE);
  gst_object_unref (pool);
}

void
glass_backend_free (GlassBackend *backend)
{
  g_clear_pointer (&backend->copies, drop_pool);
  gst_clear_caps (&backend->caps);
  glass_gl_path_close (backend->gl);
  glass_cpu_renderer_free (backend->cpu);
  glass_composer_free (backend->composer);
  glass_plan_clear (&backend->plan);
  g_free (backend);
}

static GstBufferPool *
new_pool (GstCaps *caps, gsize size)
{
  GstBufferPool *pool = gst_video_buffer_pool_new ();
  GstStructure *config = gst_buffer_pool_get_config (pool);

  gst_buffer_pool_config_set_params (config, caps, size, 0, 0);
  gst_buffer_pool_config_set_allocator (config, NULL, &(GstAllocationParams){.align = 63});
  gst_buffer_pool_set_config (pool, config);
  gst_buffer_pool_set_active (pool, TRUE);
  return pool;
}

void
glass_backend_set_caps (GlassBackend *backend, GstCaps *caps, const GstVideoInfo *info)
{
  gboolean suits_gl = glass_gl_caps_are_textures (caps) && !backend->gl_failed;
  float white = glass_format_white (info);
  g_autoptr (GError) error = NULL;

  if (white < 1 && white != backend->plan.white)
    GST_ELEMENT_WARNING (backend->element, STREAM, FORMAT,
                         ("Glass was measured on SDR video only: on this HDR video, its white is "
                          "the reference white, and highlights behind it are clipped to that"),
                         (NULL));
  backend->plan.white = white;
  backend->info = *info;
  glass_colour_fill_defaults (&backend->info);
  gst_caps_replace (&backend->caps, caps);
  g_clear_pointer (&backend->copies, drop_pool);
  backend->copies = new_pool (caps, info->size);

  if (backend->wanted == GLASS_BACKEND_AUTO)
    backend->kind = suits_gl ? GLASS_BACKEND_GL : GLASS_BACKEND_CPU;
  if (backend->kind == GLASS_BACKEND_GL && !glass_gl_path_open (backend->gl, &error))
    give_up_gl (backend, error);
}

GlassBackendKind
glass_backend_kind (const GlassBackend *backend)
{
  return backend->kind;
}

void
glass_backend_flush (GlassBackend *backend)
{
  glass_composer_flush (backend->composer);
}

/* The caps decide: those of system memory can carry GL memory too. */
static gboolean
is_texture (const GlassBackend *backend, GstBuffer *input)
{
  return glass_gl_caps_are_textures (backend->caps) &&
         glass_gl_buffer_is_texture (input, &backend->info);
}

GstFlowReturn
glass_backend_prepare (GlassBackend *backend, GstBuffer *input, GstBuffer **output)
{
  /* Never in place: a buffer can be writable while another wraps the same texture. */
  if (is_texture (backend, input))
    return glass_gl_path_acquire (backend->gl, backend->caps, input, output);
  if (!gst_buffer_is_writable (input) || !gst_buffer_is_all_memory_writable (input))
    return gst_buffer_pool_acquire_buffer (backend->copies, output, NULL);
  *output = input;
  return GST_FLOW_OK;
}

static gboolean
plan_frame (GlassBackend *backend, GlassFrameState *state, GlassProbeFunc probe,
            gpointer probe_data)
{
  g_autoptr (GError) error = NULL;

  state->probe = probe;
  state->probe_data = probe_data;
  if (glass_composer_plan (backend->composer, state, &backend->plan, &error))
    return TRUE;
  GST_ELEMENT_ERROR (backend->element, RESOURCE, READ, ("%s", error->message), (NULL));
  return FALSE;
}

/* Sets `gl_error` if it is GL that fails. */
static gboolean
draw_texture (GlassBackend *backend, GlassFrameState *state, GstBuffer *input, GstBuffer *output,
              GError **gl_error)
{
  if (!glass_gl_path_begin_texture (backend->gl, input, &backend->info, gl_error))
    return FALSE;

  gboolean drawn = plan_frame (backend, state, glass_gl_path_probe, backend->gl) &&
                   glass_gl_path_draw_texture (backend->gl, &backend->plan, output, gl_error);

  glass_gl_path_end_texture (backend->gl);
  return drawn;
}

/* gst_video_frame_copy () would lose the last chroma of YUY2 at an odd width. */
static void
copy_frame (GlassBackend *backend, const GstVideoFrame *input, GstVideoFrame *output,
            guint n_threads)
{
  GlassPlan empty = backend->plan;

  empty.panes = &(GArray){0};
  glass_cpu_renderer_draw (backend->cpu, &empty, input, output, n_threads);
}

static gboolean
draw_mapped (GlassBackend *backend, GlassFrameState *state, GstVideoFrame *input,
             GstVideoFrame *output, guint n_threads)
{
  g_autoptr (GError) error = NULL;

  if (!plan_frame (backend, state, glass_cpu_probe, input))
    return FALSE;
  if (backend->kind == GLASS_BACKEND_GL) {
    copy_frame (backend, input, output, n_threads);
    if (glass_gl_path_draw_frame (backend->gl, &backend->plan, output, &error))
      return TRUE;
    if (!give_up_gl (backend, error))
      return FALSE;
  }
  glass_cpu_renderer_draw (backend->cpu, &backend->plan, input, output, n_threads);
  return TRUE;
}

static gboolean
map_frame (GlassBackend *backend, GstVideoFrame *frame, GstBuffer *buffer, GstMapFlags flags)
{
  if (gst_video_frame_map (frame, &backend->info, buffer,
                           flags | (GstMapFlags) GST_VIDEO_FRAME_MAP_FLAG_NO_REF))
    return TRUE;
  GST_ELEMENT_ERROR (backend->element, STREAM, FORMAT,
                     ("A buffer does not hold the frame that its caps state"), (NULL));
  return FALSE;
}

/* Mapping a texture brings it to system memory. */
static gboolean
draw_in_memory (GlassBackend *backend, GlassFrameState *state, GstBuffer *input, GstBuffer *output,
                guint n_threads)
{
  GstVideoFrame from, to;
  gboolean drawn = FALSE;

  if (!map_frame (backend, &to, output, input == output ? GST_MAP_READWRITE : GST_MAP_WRITE))
    return FALSE;
  if (input == output) {
    drawn = draw_mapped (backend, state, &to, &to, n_threads);
  } else if (map_frame (backend, &from, input, GST_MAP_READ)) {
    drawn = draw_mapped (backend, state, &from, &to, n_threads);
    gst_video_frame_unmap (&from);
  }
  gst_video_frame_unmap (&to);
  return drawn;
}

gboolean
glass_backend_draw (GlassBackend *backend, GlassFrameState *state, GstBuffer *input,
                    GstBuffer *output, guint n_threads)
{
  g_autoptr (GError) gl_error = NULL;

  if (backend->kind == GLASS_BACKEND_GL && is_texture (backend, input)) {
    if (draw_texture (backend, state, input, output, &gl_error))
      return TRUE;
    if (!gl_error || !give_up_gl (backend, gl_error))
      return FALSE;
  }
  return draw_in_memory (backend, state, input, output, n_threads);
}
