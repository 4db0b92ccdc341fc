/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* From the planned poses to pixels. */
#include "config.h"

#include "private.h"

#ifdef HAVE_GL
#include "gl/renderer.h"
#endif

gboolean
glass_engine_use_gl (GlassEngine *engine, GstObject *context, GError **error)
{
#ifdef HAVE_GL
  g_clear_pointer (&engine->gl, glass_gl_renderer_free);
  engine->gl = context ? glass_gl_renderer_new (GST_GL_CONTEXT (context), error) : NULL;
#endif
  return engine->gl != NULL;
}

static gboolean
fail_as (GstResourceError code, const GError *cause, GError **error)
{
  g_set_error_literal (error, GST_RESOURCE_ERROR, code, cause->message);
  return FALSE;
}

typedef struct {
  GlassEngine *engine;
  const GstVideoFrame *input;
} Probe;

static void
probe_frame (gpointer data, GlassBox box, GlassProbed *probed)
{
  const Probe *probe = data;

  glass_cpu_renderer_probe (probe->engine->cpu, probe->input, box, probed);
}

/* A material may depend on the backdrop, which `probe` reads of `input`. */
static gboolean
compose (GlassEngine *engine, GlassProbeFunc probe, const GstVideoFrame *input, GError **error)
{
  g_autoptr (GError) cause = NULL;

  engine->state.probe = probe;
  engine->state.probe_data = &(Probe){engine, input};
  if (!glass_composer_plan (engine->composer, &engine->state, &engine->plan, &cause))
    return fail_as (GST_RESOURCE_ERROR_READ, cause, error);
  for (char *text; (text = glass_warnings_pop (glass_composer_warnings (engine->composer)));
       g_free (text))
    glass_engine_warn (engine, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_NOT_FOUND, text);
  return TRUE;
}

#ifdef HAVE_GL
static void
probe_texture (gpointer data, GlassBox box, GlassProbed *probed)
{
  const Probe *probe = data;

  glass_gl_renderer_probe (probe->engine->gl, probe->input, box, probed);
}

static gboolean
draw_with_gl (GlassEngine *engine, gboolean are_textures, GstVideoFrame *input,
              GstVideoFrame *output, guint n_threads, GError **error)
{
  g_autoptr (GError) cause = NULL;

  if (!compose (engine, are_textures ? probe_texture : probe_frame, input, error))
    return FALSE;

  if (!are_textures)
    glass_cpu_renderer_copy (engine->cpu, input, output, n_threads);
  return (are_textures
              ? glass_gl_renderer_draw_texture (engine->gl, &engine->plan, input, output, &cause)
              : glass_gl_renderer_draw_frame (engine->gl, &engine->plan, output, &cause)) ||
         fail_as (GST_RESOURCE_ERROR_SETTINGS, cause, error);
}
#endif

gboolean
glass_engine_draw (GlassEngine *engine, GlassDrawing drawing, GstVideoFrame *input,
                   GstVideoFrame *output, guint n_threads, GError **error)
{
#ifdef HAVE_GL
  if (drawing != GLASS_DRAW_CPU)
    return draw_with_gl (engine, drawing == GLASS_DRAW_TEXTURE, input, output, n_threads, error);
#endif
  if (!compose (engine, probe_frame, input, error))
    return FALSE;
  glass_cpu_renderer_draw (engine->cpu, &engine->plan, input, output, n_threads);
  return TRUE;
}

void
glass_engine_flush (GlassEngine *engine)
{
  glass_composer_flush (engine->composer);
}
