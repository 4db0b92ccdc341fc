#include "filter/painter.h"

#include "cpu/renderer.h"

struct GlassPainter {
  GstElement *element;
  GlassComposer *composer;
  GlassPlan plan;
  GlassCpuRenderer *cpu;
  GlassGlPath *gl;
  gboolean gl_failed; /* It is not tried again, and so warns once. */

  GlassBackend wanted, backend;
  GstCaps *caps;
  GstVideoInfo info;
  GstBufferPool *copies; /* For frames that are not ours to write on. */
};

/* Returns whether the CPU takes over. */
static gboolean
give_up_gl (GlassPainter *painter, const GError *error)
{
  if (painter->wanted == GLASS_BACKEND_GL) {
    GST_ELEMENT_ERROR (painter->element, RESOURCE, SETTINGS,
                       ("backend=gl cannot draw, though backend=auto can. %s", error->message),
                       (NULL));
    return FALSE;
  }
  GST_ELEMENT_WARNING (painter->element, RESOURCE, SETTINGS,
                       ("OpenGL cannot draw the glass, so the CPU will. %s", error->message),
                       (NULL));
  painter->gl_failed = TRUE;
  painter->backend = GLASS_BACKEND_CPU;
  return TRUE;
}

GlassPainter *
glass_painter_new (GstElement *element, GlassGlPath *gl, GlassBackend wanted)
{
  GlassPainter *painter = g_new (GlassPainter, 1);
  g_autoptr (GError) error = NULL;

  *painter = (GlassPainter){element,  glass_composer_new (), .cpu = glass_cpu_renderer_new (),
                            .gl = gl, .wanted = wanted,      .backend = wanted};
  glass_plan_init (&painter->plan);
  if (wanted == GLASS_BACKEND_GL && !glass_gl_path_open (gl, &error) &&
      !give_up_gl (painter, error))
    g_clear_pointer (&painter, glass_painter_free);
  return painter;
}

static void
drop_pool (GstBufferPool *pool)
{
  gst_buffer_pool_set_active (pool, FALSE);
  gst_object_unref (pool);
}

void
glass_painter_free (GlassPainter *painter)
{
  g_clear_pointer (&painter->copies, drop_pool);
  gst_clear_caps (&painter->caps);
  glass_gl_path_close (painter->gl);
  glass_cpu_renderer_free (painter->cpu);
  glass_composer_free (painter->composer);
  glass_plan_clear (&painter->plan);
  g_free (painter);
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
glass_painter_set_caps (GlassPainter *painter, GstCaps *caps, const GstVideoInfo *info)
{
  gboolean suits_gl = glass_gl_caps_are_textures (caps) && !painter->gl_failed;
  float white = glass_format_white (info);
  g_autoptr (GError) error = NULL;

  if (white < 1 && white != painter->plan.white)
    GST_ELEMENT_WARNING (painter->element, STREAM, FORMAT,
                         ("Glass was measured on SDR video only: on this HDR video, its white is "
                          "the reference white, and highlights behind it are clipped to that"),
                         (NULL));
  painter->plan.white = white;
  painter->info = *info;
  gst_caps_replace (&painter->caps, caps);
  g_clear_pointer (&painter->copies, drop_pool);
  painter->copies = new_pool (caps, info->size);

  if (painter->wanted == GLASS_BACKEND_AUTO)
    painter->backend = suits_gl ? GLASS_BACKEND_GL : GLASS_BACKEND_CPU;
  if (painter->backend == GLASS_BACKEND_GL && !glass_gl_path_open (painter->gl, &error))
    give_up_gl (painter, error);
}

GlassBackend
glass_painter_backend (const GlassPainter *painter)
{
  return painter->backend;
}

void
glass_painter_flush (GlassPainter *painter)
{
  glass_composer_flush (painter->composer);
}

/* The caps decide: those of system memory can carry GL memory too. */
static gboolean
is_texture (const GlassPainter *painter, GstBuffer *input)
{
  return glass_gl_caps_are_textures (painter->caps) &&
         glass_gl_buffer_is_texture (input, &painter->info);
}

GstFlowReturn
glass_painter_prepare (GlassPainter *painter, GstBuffer *input, GstBuffer **output)
{
  /* Never in place: a buffer can be writable while another wraps the same texture. */
  if (is_texture (painter, input))
    return glass_gl_path_acquire (painter->gl, painter->caps, input, output);
  if (!gst_buffer_is_writable (input) || !gst_buffer_is_all_memory_writable (input))
    return gst_buffer_pool_acquire_buffer (painter->copies, output, NULL);
  *output = input;
  return GST_FLOW_OK;
}

static gboolean
plan_frame (GlassPainter *painter, GlassMoment *moment, GlassProbeFunc probe, gpointer probe_data)
{
  g_autoptr (GError) error = NULL;

  moment->probe = probe;
  moment->probe_data = probe_data;
  if (glass_composer_plan (painter->composer, moment, &painter->plan, &error))
    return TRUE;
  GST_ELEMENT_ERROR (painter->element, RESOURCE, READ, ("%s", error->message), (NULL));
  return FALSE;
}

/* Sets `gl_error` if it is GL that fails. */
static gboolean
paint_texture (GlassPainter *painter, GlassMoment *moment, GstBuffer *input, GstBuffer *output,
               GError **gl_error)
{
  if (!glass_gl_path_begin_texture (painter->gl, input, &painter->info, gl_error))
    return FALSE;

  gboolean painted = plan_frame (painter, moment, glass_gl_path_probe, painter->gl) &&
                     glass_gl_path_draw_texture (painter->gl, &painter->plan, output, gl_error);

  glass_gl_path_end_texture (painter->gl);
  return painted;
}

/* gst_video_frame_copy () would lose the last chroma of YUY2 at an odd width. */
static void
copy_frame (GlassPainter *painter, const GstVideoFrame *input, GstVideoFrame *output,
            guint n_threads)
{
  GlassPlan empty = painter->plan;

  empty.panes = &(GArray){0};
  glass_cpu_renderer_draw (painter->cpu, &empty, input, output, n_threads);
}

static gboolean
paint_mapped (GlassPainter *painter, GlassMoment *moment, GstVideoFrame *input,
              GstVideoFrame *output, guint n_threads)
{
  g_autoptr (GError) error = NULL;

  if (!plan_frame (painter, moment, glass_cpu_probe, input))
    return FALSE;
  if (painter->backend == GLASS_BACKEND_GL) {
    copy_frame (painter, input, output, n_threads);
    if (glass_gl_path_draw_frame (painter->gl, &painter->plan, output, &error))
      return TRUE;
    if (!give_up_gl (painter, error))
      return FALSE;
  }
  glass_cpu_renderer_draw (painter->cpu, &painter->plan, input, output, n_threads);
  return TRUE;
}

static gboolean
map_frame (GlassPainter *painter, GstVideoFrame *frame, GstBuffer *buffer, GstMapFlags flags)
{
  if (gst_video_frame_map (frame, &painter->info, buffer,
                           flags | (GstMapFlags) GST_VIDEO_FRAME_MAP_FLAG_NO_REF))
    return TRUE;
  GST_ELEMENT_ERROR (painter->element, STREAM, FORMAT,
                     ("A buffer does not hold the frame that its caps state"), (NULL));
  return FALSE;
}

/* Mapping a texture brings it to system memory. */
static gboolean
paint_in_memory (GlassPainter *painter, GlassMoment *moment, GstBuffer *input, GstBuffer *output,
                 guint n_threads)
{
  GstVideoFrame from, to;
  gboolean painted = FALSE;

  if (!map_frame (painter, &to, output, input == output ? GST_MAP_READWRITE : GST_MAP_WRITE))
    return FALSE;
  if (input == output) {
    painted = paint_mapped (painter, moment, &to, &to, n_threads);
  } else if (map_frame (painter, &from, input, GST_MAP_READ)) {
    painted = paint_mapped (painter, moment, &from, &to, n_threads);
    gst_video_frame_unmap (&from);
  }
  gst_video_frame_unmap (&to);
  return painted;
}

gboolean
glass_painter_paint (GlassPainter *painter, GlassMoment *moment, GstBuffer *input,
                     GstBuffer *output, guint n_threads)
{
  g_autoptr (GError) gl_error = NULL;

  if (painter->backend == GLASS_BACKEND_GL && is_texture (painter, input)) {
    if (paint_texture (painter, moment, input, output, &gl_error))
      return TRUE;
    if (!gl_error || !give_up_gl (painter, gl_error))
      return FALSE;
  }
  return paint_in_memory (painter, moment, input, output, n_threads);
}
